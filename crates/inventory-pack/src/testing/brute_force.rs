//! Tries every copy at every whole-number position, straight from the rules.

use itertools::{Itertools, iproduct};

use crate::model::{Placement, Problem, Rect};

/// The optimum, or `None` when the problem is infeasible.
pub(crate) fn best_profit(problem: &Problem) -> Option<u64> {
    let mut placed = problem.pinned().collect_vec();
    let mut best = None;
    if within_weight(problem, &placed) {
        extend(problem, 0, None, &mut placed, &mut best);
    }
    best
}

/// Every place where one more copy of the item could go. The unused copies of a container are all
/// alike, so only the first of them is tried. It visits every position, so sides must not be open.
pub(crate) fn legal_additions(
    problem: &Problem,
    placed: &[Placement],
    item: usize,
) -> Vec<Placement> {
    let turns =
        if problem.may_rotate(&problem.items[item]) { &[false, true][..] } else { &[false] };
    let rect = |placement: &Placement| problem.footprint(placement).unwrap();
    let apart = |a: Rect, b: Rect| {
        let gap = problem.spacing;
        a.right() + gap <= b.x
            || b.right() + gap <= a.x
            || a.top() + gap <= b.y
            || b.top() + gap <= a.y
    };
    let mut found = Vec::new();
    for (index, copy) in copies_to_try(problem, placed) {
        let container = &problem.containers[index];
        let corner = Placement::new(item, index, 0, 0).with_container_copy(copy);
        if !within_weight(problem, &[placed, &[corner]].concat()) {
            continue;
        }
        let neighbours = placed.iter().filter(|other| are_together(other, &corner)).map(rect);
        let obstacles = neighbours.chain(container.blocked.iter().copied()).collect_vec();
        let margin = container.margin;
        for (x, y, &rotated) in iproduct!(margin..container.width, margin..container.height, turns)
        {
            let placement = Placement { x, y, rotated, ..corner };
            let own = rect(&placement);
            let is_inside =
                own.right() + margin <= container.width && own.top() + margin <= container.height;
            if is_inside && obstacles.iter().all(|&other| apart(own, other)) {
                found.push(placement);
            }
        }
    }
    found
}

/// The used copies of each container and its first unused one, as (container, copy), rising.
fn copies_to_try(problem: &Problem, placed: &[Placement]) -> Vec<(usize, u32)> {
    let mut copies = placed.iter().map(|spot| (spot.container, spot.container_copy)).collect_vec();
    for (index, container) in problem.containers.iter().enumerate() {
        let unused = (0..).find(|&copy| !copies.contains(&(index, copy))).unwrap();
        if container.copies.is_none_or(|in_stock| u64::from(unused) < in_stock) {
            copies.push((index, unused));
        }
    }
    copies.sort_unstable();
    copies.dedup();
    copies
}

fn are_together(a: &Placement, b: &Placement) -> bool {
    (a.container, a.container_copy) == (b.container, b.container_copy)
}

pub(super) fn within_weight(problem: &Problem, placed: &[Placement]) -> bool {
    let weight = |placement: &Placement| problem.items[placement.item].weight;
    let is_borne = |own: &Placement| {
        let load = placed.iter().filter(|other| are_together(own, other)).map(weight);
        problem.containers[own.container].max_weight.is_none_or(|limit| load.sum::<u64>() <= limit)
    };
    placed.iter().all(is_borne)
        && problem.max_weight.is_none_or(|limit| placed.iter().map(weight).sum::<u64>() <= limit)
}

/// Copies of one item are placed in order, `after` the one before.
fn extend(
    problem: &Problem,
    index: usize,
    after: Option<Placement>,
    placed: &mut Vec<Placement>,
    best: &mut Option<u64>,
) {
    let count =
        |item: usize| placed.iter().filter(|placement| placement.item == item).count() as u64;
    let reachable = (0..).zip(&problem.items).map(|(other, item)| {
        item.profit.saturating_mul(if other < index { count(other) } else { item.copies })
    });
    let reachable = Some(reachable.fold(0, u64::saturating_add));
    if reachable <= *best {
        return;
    }
    let Some(item) = problem.items.get(index) else {
        *best = reachable;
        return;
    };
    let count = count(index);
    if count < item.copies {
        for placement in legal_additions(problem, placed, index)
            .into_iter()
            .filter(|&placement| Some(placement) > after)
        {
            placed.push(placement);
            extend(problem, index, Some(placement), placed, best);
            placed.pop();
        }
    }
    if count >= item.min_copies {
        extend(problem, index + 1, None, placed, best);
    }
}
