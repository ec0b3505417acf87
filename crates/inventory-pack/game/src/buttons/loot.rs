//! Chooses the most profitable of what is carried and what is found, and disturbs the least.
//!
//! Two searches share the work. [Trading](super::trade) starts from where things lie and knows the
//! price of a move, but is a poor judge of a large choice. The solver chooses well but packs from
//! nothing, so its choice is then fitted around what is carried. The best of their layouts wins.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::judge::Judge;
use super::stacks::Stacks;
use super::ties::keep_on_ties;
use super::trade::{offer, take_parts};
use super::{Outcome, is_within_totals};
use crate::effort::Effort;
use crate::grid::{Board, Price, Refit, Request};
use crate::model::{Layout, Problem, weight_faults};
use crate::tuning::loot::{
    MAX_REPACK_MOVES, MOVES_SHARE_OF_FRAME, MOVES_SHARE_OF_LARGE_BUDGET, REPACK_MOVES_SHARE,
    STEPS_BEFORE_SOLVER, TIE_SHARE, TRADE_SHARE,
};

/// What a loot may do, and what its moves cost.
pub(crate) struct Terms {
    pub max_moves: usize,
    pub move_cost: u64,
    /// For each item, the most stacks that it may gain.
    pub found_stacks: Vec<usize>,
}

impl Terms {
    pub(super) fn move_price(&self) -> Price {
        Price::of_profit(self.move_cost) + Price::MOVE
    }
}

/// The carried layout may be over any limit on weight or resources. The new one is within them all and has
/// the required copies, but may lack the least of a resource.
pub(crate) async fn loot(
    problem: &Problem,
    carried: &Layout,
    terms: &Terms,
    effort: &mut Effort,
) -> Outcome {
    let items = (0..problem.items.len()).filter(|&item| problem.items[item].copies > 0);
    let board = Board::new(problem, 0..problem.containers.len(), items, false);
    let before = Stacks::new(problem, &board, &carried.placements);
    let mut judge = Judge::new(problem, carried, terms);
    if is_within_totals(problem, &before.counts()) && weight_faults(problem, carried).is_empty() {
        judge.consider(carried.clone(), effort).await;
    }
    let offered = offer(&before, terms);
    let mut trade = offered.as_ref().map(|(stacks, request)| (stacks, Refit::new(request)));
    let traded = |(stacks, refit): &(&Stacks<'_>, Refit<'_>)| {
        let mut stacks = stacks.moved_to(refit.best()?);
        take_parts(&mut stacks, &before, terms);
        Some(stacks.layout())
    };
    // With nothing carried there is nothing to disturb, and the solver's layout will do.
    let is_empty = carried.placements.is_empty();
    if let Some(trade) = &mut trade {
        trade.1.fill_free_space(effort).await;
        let steps = effort.share(TRADE_SHARE).min(STEPS_BEFORE_SOLVER);
        search(&mut trade.1, if is_empty { steps / 8 } else { steps }, effort).await;
        if let Some(layout) = traded(trade) {
            judge.consider(layout, effort).await;
        }
    }
    // Trading neither splits nor merges stacks, and does not seek a minimum that is not met yet.
    let is_thorough = !problem.items.iter().any(|item| item.is_stackable())
        && problem.limits.iter().zip(carried.resources(problem)).all(|(own, had)| had >= own.min);
    let has_ended =
        |trade: &Option<(_, Refit<'_>)>| trade.as_ref().is_some_and(|own| own.1.is_finished());
    let everything = problem.items.iter().map(|item| item.profit.saturating_mul(item.copies));
    let mut bound = Some(everything.fold(0, u64::saturating_add));
    if !(judge.reaches(bound) || (is_thorough && has_ended(&trade) && judge.meets_minimums())) {
        let start = judge.best();
        let reserve =
            if is_empty { 0 } else { effort.share(TIE_SHARE) + steps_for_fewer_moves(effort) };
        let solved = effort.solve(problem, start, effort.rest().saturating_sub(reserve)).await;
        if solved.status().has_layout() && !judge.reaches(Some(solved.profit())) {
            let steps = effort.share(TIE_SHARE);
            let chosen =
                keep_on_ties(problem, carried, solved.layout().clone(), steps, effort).await;
            if !is_empty && let Some(layout) = fit_in(&before, chosen.counts(problem), effort).await
            {
                judge.consider(layout, effort).await;
            }
            let max_moves = MAX_REPACK_MOVES.max(effort.share(REPACK_MOVES_SHARE)) as usize;
            let max_moves = if judge.meets_minimums() { max_moves } else { usize::MAX };
            if !(judge.reaches(Some(chosen.profit(problem)))
                && carried.placements.len() > max_moves)
            {
                judge.consider_within(chosen, max_moves, effort).await;
            }
        }
        bound = solved.upper_bound();
    }
    let is_perfect = judge.reaches(bound) && judge.is_undisturbed();
    if let Some(trade) = trade.as_mut().filter(|trade| !is_perfect && !trade.1.is_finished()) {
        trade.1.beat(judge.price_among(trade.0));
        let steps = if judge.reaches(bound) {
            steps_for_fewer_moves(effort)
        } else {
            effort.share(TRADE_SHARE)
        };
        effort.allow(steps.min(effort.rest()));
        trade.1.search(effort).await;
        if let Some(layout) = traded(trade) {
            judge.consider(layout, effort).await;
        }
    }
    let is_proven =
        judge.reaches(bound) || (is_thorough && has_ended(&trade) && judge.meets_minimums());
    match judge.into_best() {
        Some(layout) => Outcome::Done { layout, is_proven },
        // Only a problem that is proven infeasible has no bound.
        None if bound.is_none() => Outcome::NoRoom,
        None => Outcome::Unsettled,
    }
}

/// The steps for a search that can save only moves. It seldom ends, so it gets little of a large budget.
fn steps_for_fewer_moves(effort: &Effort) -> u64 {
    let in_a_frame = effort.share(MOVES_SHARE_OF_FRAME).min(STEPS_BEFORE_SOLVER);
    in_a_frame.max(effort.share(MOVES_SHARE_OF_LARGE_BUDGET))
}

/// Tries the free space first, if there is enough of it, and then everything.
async fn search(refit: &mut Refit<'_>, steps: u64, effort: &mut Effort) {
    let end = effort.spent().saturating_add(steps);
    if refit.has_free_area() {
        effort.allow(steps / 3);
        refit.search_shallow(0, effort).await;
    }
    effort.allow(end.saturating_sub(effort.spent()));
    refit.search(effort).await;
}

/// A layout of so many copies of each item that moves few of the carried stacks.
async fn fit_in(before: &Stacks<'_>, counts: Vec<u64>, effort: &mut Effort) -> Option<Layout> {
    let (problem, mut stacks) = (before.problem, before.clone());
    let mut surplus = vec![0; counts.len()];
    for (item, (had, &wanted)) in before.counts().into_iter().zip(&counts).enumerate() {
        match wanted.cmp(&had) {
            Ordering::Greater => {
                let left = stacks.top_up(item, wanted - had);
                stacks.add(item, left);
            }
            Ordering::Less if problem.items[item].stack() > 1 => {
                stacks.trim(item, had - wanted, |_| false)
            }
            // Which of these copies go is for the search to choose.
            _ => surplus[item] = (had - wanted) as usize,
        }
    }
    for piece in &mut stacks.pieces {
        piece.drop_price = if surplus[piece.item] > 0 { Price::default() } else { Price::MOVE };
    }
    let spare = stacks.mergeable().into_iter().zip(surplus).map(|(a, b)| a + b).collect();
    let request = Request { spare, ..Request::new(stacks.board, stacks.pieces.clone()) };
    let mut refit = Refit::new(&request);
    refit.fill_free_space(effort).await;
    // The solver's set-up may have used up the budget, and its choice is worth little unless it is fitted in.
    let steps = steps_for_fewer_moves(effort);
    search(&mut refit, effort.rest().clamp(steps / 3, steps), effort).await;
    let mut fitted = stacks.merged_at(refit.best()?);
    let homes: HashSet<_> = before.pieces.iter().map(|piece| (piece.item, piece.home)).collect();
    for (item, (has, wanted)) in fitted.counts().into_iter().zip(counts).enumerate() {
        if has > wanted {
            fitted.trim(item, has - wanted, |piece| !homes.contains(&(item, piece.home)));
        }
    }
    Some(fitted.layout())
}
