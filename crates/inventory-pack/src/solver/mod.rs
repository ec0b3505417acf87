//! The full solver. `docs/solver.md` has a map from each idea to its file, and a glossary.
//!
//! Imports point one way: `presolve`, `space`, `bounds`, `construct`, `fit`, `engines`, and then
//! `portfolio` and `search`, which tie them together. `coroutine`, `incumbent`, `schedule`, `sums` and
//! `tuning` are tools that know nothing of the engines.

pub(crate) mod bounds;
mod consolidate;
pub(crate) mod construct;
pub(crate) mod context;
pub(crate) mod coroutine;
mod engines;
pub(crate) mod fit;
pub(crate) mod incumbent;
pub(crate) mod portfolio;
pub(crate) mod presolve;
mod repeater;
pub(crate) mod schedule;
mod search;
pub(crate) mod space;
pub(crate) mod sums;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;

pub(crate) use self::search::{ProfitSearch, before_postsolve};
use crate::budget::Budget;
use crate::model::{Layout, Problem, Solution, check};
use crate::options::Options;
use crate::progress::{Listener, Progress};

/// Runs a [`ProfitSearch`] until it is finished or the budget is over.
pub(crate) fn solve(
    problem: &Problem,
    start: Option<&Layout>,
    options: &Options,
    budget: &mut Budget,
    listener: Listener<'_>,
) -> Solution {
    let mut search = ProfitSearch::new(problem, start, options, &budget.alarm);
    search.run(budget, listener);
    let solution = search.solution(&budget.alarm);
    let has_layout = solution.status().has_layout();
    debug_assert!(!has_layout || check(problem, solution.layout()).is_empty(), "an illegal layout");
    debug_assert_eq!(solution.layout().profit(problem), solution.profit());
    if has_layout && Some(solution.profit()) > search.figures().0 {
        // Finishing found room for more.
        listener(&Progress {
            profit: Some(solution.profit()),
            upper_bound: solution.upper_bound(),
            layout: &|| solution.layout().clone(),
        });
    }
    solution
}
