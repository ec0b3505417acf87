//! Sort, loot and pick-up on a [`Board`](super::grid::Board), from one layout to another.
//!
//! Each takes a problem whose containers have one copy each and whose pins are the locks, and a layout
//! that is legal in where things lie. They know items by position, and nothing of a game's keys.

mod first_fit;
mod judge;
mod loot;
mod pick_up;
mod shifts;
mod sort;
mod stacks;
mod ties;
mod trade;

pub(super) use loot::{Terms, loot};
pub(super) use pick_up::pick_up;
pub(super) use shifts::{Shift, shifts};
pub(super) use sort::{Order, ranks, sort, tag_group};

use crate::model::{Layout, Problem};

/// How a button ends.
pub(super) enum Outcome {
    /// `layout` is all that is then carried, and `is_proven` says that more steps could not better it.
    Done {
        layout: Layout,
        is_proven: bool,
    },
    NoRoom,
    /// There is a free place, but no arrangement keeps to the containers' weight limits.
    TooHeavy,
    Unsettled,
}

/// Whether so many copies of each item pass neither the overall weight limit nor the most of a resource.
pub(super) fn is_within_totals(problem: &Problem, counts: &[u64]) -> bool {
    let weights = problem.items.iter().zip(counts).map(|(item, &n)| item.weight.saturating_mul(n));
    let taken = problem.resources_taken(counts.iter().copied());
    problem.max_weight.is_none_or(|max| weights.fold(0, u64::saturating_add) <= max)
        && problem
            .limits
            .iter()
            .zip(taken)
            .all(|(own, taken)| own.max.is_none_or(|max| taken <= max))
}
