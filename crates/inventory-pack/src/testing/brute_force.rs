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

/// Every place where one more copy of the item could go.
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
    for (index, container) in problem.containers.iter().enumerate() {
        if !within_weight(problem, &[placed, &[Placement::new(item, index, 0, 0)]].concat()) {
            continue;
        }
        let neighbours = placed.iter().filter(|other| other.container == index).map(rect);
        let obstacles = neighbours.chain(container.blocked.iter().copied()).collect_vec();
        let margin = container.margin;
        for (x, y, &rotated) in iproduct!(margin..container.width, margin..container.height, turns)
        {
            let placement = Placement::new(item, index, x, y).with_rotated(rotated);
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

fn within_weight(problem: &Problem, placed: &[Placement]) -> bool {
    let weight = |container: Option<usize>| {
        let inside = placed
            .iter()
            .filter(|placement| container.is_none_or(|index| index == placement.container));
        inside.map(|placement| problem.items[placement.item].weight).sum::<u64>()
    };
    let limits = problem
        .containers
        .iter()
        .enumerate()
        .map(|(index, container)| (Some(index), container.max_weight));
    limits
        .chain([(None, problem.max_weight)])
        .all(|(container, limit)| limit.is_none_or(|limit| weight(container) <= limit))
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
    let reachable = (0..)
        .zip(&problem.items)
        .map(|(other, item)| item.profit * if other < index { count(other) } else { item.copies });
    let reachable = Some(reachable.sum());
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
