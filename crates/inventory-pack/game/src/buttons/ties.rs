//! Of two choices with the same profit, prefers the one that drops less.

use crate::effort::{Effort, solver_set_up};
use crate::model::{Layout, Problem};

/// A layout that earns at least what `chosen` does, and keeps at least as many of the copies that were carried
/// `before`.
///
/// It solves again, with a bonus on the items that `chosen` drops. All the bonuses together are worth less
/// than one unit of profit.
pub(super) async fn keep_on_ties(
    problem: &Problem,
    before: &[u64],
    chosen: Layout,
    steps: u64,
    effort: &mut Effort,
) -> Layout {
    let after = chosen.counts(problem);
    let bonuses: u64 =
        before.iter().zip(&after).filter(|(had, has)| had > has).map(|own| own.0).sum();
    let is_affordable = solver_set_up(problem, Some(&chosen)) <= effort.rest() / 2;
    if bonuses == 0 || !is_affordable {
        return chosen;
    }
    let scale = bonuses + 1;
    let mut biased = problem.clone();
    for (item, (&had, has)) in biased.items.iter_mut().zip(before.iter().zip(after)) {
        item.profit = item.profit.saturating_mul(scale);
        if has < had {
            (item.profit, item.copies, item.is_unlimited) =
                (item.profit.saturating_add(1), had, false);
        } else {
            item.min_copies = item.min_copies.max(had);
        }
    }
    // The new profits may pass a limit.
    let Ok(biased) = biased.into_builder().build() else { return chosen };
    let solution = effort.solve(&biased, Some(&chosen), steps).await;
    if solution.profit() > chosen.profit(&biased) { solution.into_layout() } else { chosen }
}
