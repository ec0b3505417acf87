//! The searches that improve the incumbent and its bound. The schedule gives them turns.

pub(crate) mod assembler;
pub(super) mod beam;
pub(super) mod climber;
mod pallet;
pub(super) mod prover;
pub(crate) mod recreator;
pub(super) mod repacker;
pub(super) mod team;
