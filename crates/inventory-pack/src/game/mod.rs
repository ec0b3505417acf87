//! The three buttons of a game's inventory: sort, loot and pick up.
//!
//! Each call takes a [`Problem`] that lists the containers and every item in play, carried or not,
//! and the [`Layout`] of what is carried. That layout must be legal, except that it may fall short
//! of the minimums. The calls use the full solver, with the options' budget, threads and seed.

mod difference;
mod listed;
mod pick_up;
#[cfg(test)]
mod tests;

pub use self::pick_up::{Move, PickUp, Stowed, pick_up};
use crate::model::{Fault, Layout, Problem, Solution};
use crate::options::Options;
use crate::solve::{SolveError, check_profit_start};
use crate::solver;

/// Rearranges what is carried, toward the origin of the earliest containers. It holds the same copies,
/// whatever the budget, and pinned ones stay.
///
/// The result depends on what is carried and not on where, unless the budget is too small to pack it
/// afresh. Then the copies only slide together.
///
/// # Errors
/// When `carried` is not legal.
pub fn sort(problem: &Problem, carried: &Layout, options: &Options) -> Result<Layout, SolveError> {
    let mut budget = options.budget();
    check_profit_start(problem, Some(carried), Fault::is_shortfall)?;
    let problem = requiring_exactly(problem, carried.counts(problem));
    let mut sorted = solver::solve(&problem, None, options, &mut budget, &mut |_| {});
    if !sorted.status().has_layout() {
        sorted = solver::solve(&problem, Some(carried), options, &mut budget, &mut |_| {});
    }
    Ok(sorted.into_layout())
}

/// Chooses the most profitable of what is carried and what is found: all the problem's copies.
///
/// Any carried copy may be dropped unless it is pinned or required by a minimum. When `carried` meets
/// the minimums, the result has a layout and never earns less, whatever the budget.
///
/// # Errors
/// When `carried` is not legal.
pub fn loot(
    problem: &Problem,
    carried: &Layout,
    options: &Options,
) -> Result<Solution, SolveError> {
    let mut budget = options.budget();
    check_profit_start(problem, Some(carried), Fault::is_shortfall)?;
    Ok(solver::solve(problem, Some(carried), options, &mut budget, &mut |_| {}))
}

/// The problem with just these copies of each item, all required. It is valid if they cover the pins
/// and do not exceed the copies.
fn requiring_exactly(problem: &Problem, counts: Vec<u64>) -> Problem {
    let mut problem = problem.clone();
    // What is carried may fall short of these.
    problem.limits.iter_mut().for_each(|limit| limit.min = 0);
    for (item, count) in problem.items.iter_mut().zip(counts) {
        (item.copies, item.min_copies, item.is_unlimited) = (count, count, false);
    }
    problem
}
