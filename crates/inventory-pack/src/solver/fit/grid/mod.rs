//! Dives as in [`dive`](super::dive), for small open bins, where every set fits in a machine word:
//! the copies that are left, the sums of their sides, and the edges of the skyline.
//!
//! With no area to spare every branch is tried, so a dive that runs out of moves is a proof.

mod dead_ends;
mod diver;
mod move_order;
mod orientations;
mod slack_rules;
mod tiler;
mod tiling_rules;

pub(super) use self::orientations::suits;
pub(super) use self::slack_rules::search;
pub(super) use self::tiler::{Tiler, Tiles};
