//! The searches for small open bins, where every set fits in a machine word: the copies that are left, the sums of
//! their sides, and the edges of the skyline.
//!
//! The [`diver`] is quick to find a packing if there are many. The [`tiler`] settles the questions that have few or none.

mod dead_ends;
mod diver;
mod move_order;
mod orientations;
mod stacker;
mod sweep;
mod tiler;

pub(super) use self::diver::search;
pub(super) use self::orientations::suits;
pub(super) use self::tiler::{Tiler, Tiles};
