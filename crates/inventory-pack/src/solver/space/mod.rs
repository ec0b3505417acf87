//! Ways to describe the room that is left in a bin, which the bounds and the searches share.

pub(super) mod bit_skyline;
pub(super) mod bits;
pub(super) mod envelope;
pub(super) mod skyline;
pub(super) mod sums;
pub(super) mod symmetry;
