//! The searches that improve the incumbent and its bound. The schedule gives them turns.

pub(super) mod beam;
pub(super) mod prover;
pub(super) mod repacker;
