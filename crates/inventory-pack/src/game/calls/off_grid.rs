//! The three buttons for problems that cannot be searched cell by cell, and so have only the solver.

use std::collections::HashSet;

use itertools::Itertools;

use super::fewest_moves::{FewestMoves, layout_of};
use super::listed::Listed;
use crate::game::buttons::{Order, Outcome, in_order, keep_on_ties, requiring_exactly};
use crate::game::effort::Effort;
use crate::game::tuning::loot::TIE_SHARE;
use crate::game::tuning::off_grid::{MOVES_SHARE, STRAIGHTEN_SHARE, UPRIGHT_SHARE};
use crate::model::{Item, Layout, Placement, Problem, Solution, Status, check};

/// Packs afresh with nothing turned. If that fails it allows turns, and then sets upright what it can.
pub(super) async fn sort(
    problem: &Problem,
    carried: &Layout,
    order: &Order,
    effort: &mut Effort,
) -> Layout {
    let (items, whole) =
        (in_order(problem, carried, order), requiring_exactly(problem, carried.counts(problem)));
    let free = Problem {
        items: items.iter().map(|&own| whole.items[own].clone()).collect(),
        ..whole.clone()
    };
    let is_upright =
        |own: &Placement| free.items[own.item].first_alike(own.pose()) == Default::default();
    let can_stand = |item: &Item| {
        let standing = item.clone().with_rotation(false);
        item.pins.iter().all(|pin| pin.turns() == 0 && !pin.flipped)
            && free.containers.iter().any(|own| own.takes(item) && free.fits_within(&standing, own))
    };
    let turnable = (free.items.iter())
        .positions(|item| free.poses(item).count() > 1 && can_stand(item))
        .collect_vec();
    let standing = |problem: &Problem, items: &[usize]| {
        let mut problem = problem.clone();
        for &own in items {
            problem.items[own] = problem.items[own].clone().with_rotation(false).with_flip(false);
        }
        problem
    };
    let mut sorted = None;
    if !turnable.is_empty() {
        let steps = effort.share(UPRIGHT_SHARE);
        sorted = layout_of(effort.solve(&standing(&free, &turnable), None, steps).await);
    }
    if sorted.is_none() {
        let reserve = if turnable.is_empty() { 0 } else { UPRIGHT_SHARE };
        sorted = layout_of(effort.solve(&free, None, effort.rest_but(reserve)).await);
    }
    let Some(mut sorted) = sorted else {
        return effort.solve(&whole, Some(carried), 0).await.into_layout();
    };
    let turned_in = |layout: &Layout| -> HashSet<_> {
        layout.placements.iter().filter(|own| !is_upright(own)).map(|own| own.item).collect()
    };
    let (mut turned, end) = (turned_in(&sorted), effort.spent() + effort.share(UPRIGHT_SHARE));
    for &item in &turnable {
        if turned.contains(&item) && effort.has_time_before(end) {
            let upright =
                turnable.iter().copied().filter(|own| *own == item || !turned.contains(own));
            let (stricter, steps) =
                (standing(&free, &upright.collect_vec()), effort.share(STRAIGHTEN_SHARE));
            if let Some(straighter) = layout_of(effort.solve(&stricter, None, steps).await) {
                (turned, sorted) = (turned_in(&straighter), straighter);
            }
        }
    }
    sorted.placements.iter().map(|own| Placement { item: items[own.item], ..*own }).collect()
}

pub(super) async fn loot(problem: &Problem, carried: &Layout, effort: &mut Effort) -> Solution {
    let solved =
        effort.solve(problem, Some(carried), effort.rest_but(TIE_SHARE + MOVES_SHARE)).await;
    let bound = solved.upper_bound();
    if !solved.status().has_layout() {
        return solved;
    } else if solved.profit() == carried.profit(problem) && check(problem, carried).is_empty() {
        return Solution::found(carried.clone(), solved.profit(), bound);
    }
    let steps = effort.share(TIE_SHARE);
    let mut chosen = keep_on_ties(problem, carried, solved.into_layout(), steps, effort).await;
    if !carried.placements.is_empty() {
        let both = carried.placements.iter().chain(&chosen.placements).copied().collect();
        let mut listed = Listed::new(problem, &both, 1);
        let repacked = listed.carried.placements.split_off(carried.placements.len());
        let mut fewest = FewestMoves::new(&listed, chosen.counts(problem));
        fewest.consider(repacked.into_iter().collect());
        fewest.try_lifting(&[], effort).await;
        fewest.improve(effort).await;
        chosen = fewest.best.map_or(chosen, |best| listed.unlist_all(&best.1));
    }
    let profit = chosen.profit(problem);
    Solution::found(chosen, profit, bound)
}

/// `counts` has the new copy of the item.
pub(super) async fn pick_up(
    listed: &Listed,
    counts: Vec<u64>,
    item: usize,
    effort: &mut Effort,
) -> Outcome {
    let mut fewest = FewestMoves::new(listed, counts);
    let partial = (listed.carried.placements.iter().enumerate())
        .filter(|(_, own)| own.item == item && own.count < listed.problem.items[item].stack());
    for (index, _) in partial.unique_by(|(_, own)| own.container) {
        let mut layout = listed.carried.clone();
        layout.placements[index].count += 1;
        if check(&fewest.problem, &layout).is_empty() {
            return Outcome::Done { layout, is_proven: true };
        }
    }
    // The first layout, which takes no steps, finds any free place for a lone copy.
    let is_free_space_full = fewest.try_lifting(&[], effort).await;
    if fewest.best.is_none() {
        let solution = effort
            .solve(&fewest.problem, Some(&listed.carried), effort.rest_but(MOVES_SHARE))
            .await;
        if solution.status() == Status::Infeasible {
            return Outcome::NoRoom;
        }
        layout_of(solution).into_iter().for_each(|layout| fewest.consider(layout));
    }
    // Lifting whole stacks leaves out the ways that move only a part of one.
    let has_stacks = listed.carried.placements.iter().any(|own| own.count > 1);
    let is_proven = fewest.improve(effort).await && is_free_space_full && !has_stacks;
    fewest.best.map_or(Outcome::Unsettled, |(moves, layout)| Outcome::Done {
        layout,
        is_proven: is_proven || moves == 0,
    })
}
