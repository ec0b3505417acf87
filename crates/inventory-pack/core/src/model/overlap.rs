//! Finds overlapping rectangles by a sweep, in n log n time when there are few.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::ControlFlow;

use itertools::Itertools;

use super::Rect;

/// Calls `visit` with the positions of each overlapping pair, the smaller first, until it breaks.
pub(crate) fn for_each_overlap(
    rects: &[Rect],
    mut visit: impl FnMut(usize, usize) -> ControlFlow<()>,
) {
    // The rectangles that the sweep line crosses: a disjoint set by left edge, and those that clashed with it.
    let mut disjoint: BTreeMap<u32, usize> = BTreeMap::new();
    let mut clashed: Vec<usize> = Vec::new();
    let mut endings: BinaryHeap<Reverse<(u32, u32)>> = BinaryHeap::new();
    let upward =
        rects.iter().enumerate().filter(|(_, rect)| rect.x < rect.right() && rect.y < rect.top());
    for (index, rect) in upward.sorted_by_key(|(_, rect)| rect.y) {
        while let Some(&Reverse((top, left))) = endings.peek()
            && top <= rect.y
        {
            disjoint.remove(&left);
            endings.pop();
        }
        clashed.retain(|&other| rects[other].top() > rect.y);
        let mut hits = disjoint
            .range(..rect.right())
            .rev()
            .map(|(_, &other)| other)
            .take_while(|&other| rects[other].right() > rect.x)
            .peekable();
        let is_clear = hits.peek().is_none();
        for other in
            hits.chain(clashed.iter().copied().filter(|&other| rects[other].overlaps(rect)))
        {
            if visit(index.min(other), index.max(other)).is_break() {
                return;
            }
        }
        if is_clear {
            disjoint.insert(rect.x, index);
            endings.push(Reverse((rect.top(), rect.x)));
        } else {
            clashed.push(index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_sweep_finds_the_same_pairs_as_comparing_all() {
        let mut random = Random::new(2);
        for _ in 0..1000 {
            let mut number = |limit| random.below(limit) as u32;
            let rects = (0..8)
                .map(|_| Rect::new(number(9), number(9), 1 + number(4), 1 + number(4)))
                .collect_vec();
            let mut found = Vec::new();
            for_each_overlap(&rects, |a, b| {
                found.push((a, b));
                ControlFlow::Continue(())
            });
            found.sort_unstable();
            let pairs = (0..8).flat_map(|a| (a + 1..8).map(move |b| (a, b)));
            assert_eq!(found, pairs.filter(|&(a, b)| rects[a].overlaps(&rects[b])).collect_vec());
        }
    }
}
