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
pub(super) use sort::{Order, in_order, ranks, ranks_by_tags, sort, tag_group};
pub(super) use ties::keep_on_ties;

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

/// The problem with just these copies of each item, all required. It is valid if they cover the pins
/// and do not exceed the copies.
pub(super) fn requiring_exactly(problem: &Problem, counts: Vec<u64>) -> Problem {
    let mut problem = problem.clone();
    // What is carried may fall short of these.
    problem.limits.iter_mut().for_each(|limit| limit.min = 0);
    for (item, count) in problem.items.iter_mut().zip(counts) {
        (item.copies, item.min_copies, item.is_unlimited) = (count, count, false);
    }
    problem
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
