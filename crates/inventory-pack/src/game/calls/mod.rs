//! The three buttons as calls on a [`Problem`] and a [`Layout`], for any valid problem.
//!
//! One that is made of cells goes to [`buttons`]. Any other, such as one in millimetres or with
//! edge-to-edge cuts, goes to [`off_grid`], which has only the solver to work with.

mod difference;
mod fewest_moves;
mod listed;
mod off_grid;
mod pick_up;
#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod tests;

use self::listed::Listed;
pub use self::pick_up::{Move, PickUp, Stowed, pick_up};
use super::buttons::{self, Order, Terms, ranks_by_tags};
use super::effort::Effort;
use crate::model::{Fault, Layout, Problem, Solution};
use crate::options::Options;
use crate::solve::{SolveError, check_profit_start};

/// Rearranges what is carried, toward the origin of the earliest containers. It holds the same copies,
/// whatever the budget, and pinned ones stay.
///
/// Items with the same tags stay together, stacks merge, and an item is turned only when no way is found
/// to keep it upright. The result depends on what is carried and not on where, unless the budget is too
/// small to pack it afresh. Then the copies only slide together. Nor does it depend on the order of the
/// problem's items, if they have ids.
///
/// # Errors
/// When `carried` is not legal.
pub fn sort(problem: &Problem, carried: &Layout, options: &Options) -> Result<Layout, SolveError> {
    check_profit_start(problem, Some(carried), Fault::is_shortfall)?;
    Ok(Effort::run(options, async |mut effort| {
        let mut order =
            Order { ranks: ranks_by_tags(problem), is_by_columns: false, is_apart: Vec::new() };
        match Listed::on_grid(problem, carried, &carried.counts(problem)) {
            Some(listed) => {
                order.is_apart.resize(listed.problem.containers.len(), false);
                let sorted =
                    buttons::sort(&listed.problem, &listed.carried, &order, &mut effort).await;
                listed.unlist_all(&sorted.0)
            }
            None => off_grid::sort(problem, carried, &order, &mut effort).await,
        }
    }))
}

/// Chooses the most profitable of what is carried and what is found: all the problem's copies.
///
/// Any carried copy may be dropped unless it is pinned or required by a minimum. Of choices with the same
/// profit it prefers to drop fewer copies, and then to move fewer. When `carried` meets the minimums, the
/// result has a layout and never earns less, whatever the budget.
///
/// # Errors
/// When `carried` is not legal.
pub fn loot(
    problem: &Problem,
    carried: &Layout,
    options: &Options,
) -> Result<Solution, SolveError> {
    check_profit_start(problem, Some(carried), Fault::is_shortfall)?;
    let copies: Vec<_> = problem.items.iter().map(|item| item.copies).collect();
    Ok(Effort::run(options, async |mut effort| {
        let Some(listed) = Listed::on_grid(problem, carried, &copies) else {
            return off_grid::loot(problem, carried, &mut effort).await;
        };
        let looted =
            buttons::loot(&listed.problem, &listed.carried, &Terms::FREE, &mut effort).await;
        let bound = looted.solution.as_ref().and_then(Solution::upper_bound);
        let meets_minimums = |layout: &Layout| {
            problem
                .limits
                .iter()
                .zip(layout.resources(problem))
                .all(|(own, taken)| taken >= own.min)
        };
        match looted.layout.filter(meets_minimums) {
            Some(layout) => {
                let profit = layout.profit(problem);
                let bound = if looted.is_proven { Some(profit) } else { bound };
                Solution::found(listed.unlist_all(&layout), profit, bound)
            }
            None if bound.is_some() => Solution::unknown(bound),
            None => Solution::infeasible(),
        }
    }))
}
