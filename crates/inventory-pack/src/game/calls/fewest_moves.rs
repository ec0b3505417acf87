//! Fits a choice of copies in with few moves, when the solver is the only tool.
//!
//! To leave things where they lie, it pins all but a few and asks the solver. The few are first those
//! that lie under some place for a new item, and then every set in order of size.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::listed::Listed;
use crate::game::buttons::{requiring_exactly, shifts};
use crate::game::effort::Effort;
use crate::game::tuning::off_grid::{MAX_ANCHORS, MOVES_SHARE, STEPS_PER_TRY};
use crate::model::{Layout, Pin, Placement, Problem, Rect, Solution, Status};

/// Looks for the layout of a given choice of copies that moves the fewest carried ones.
pub(super) struct FewestMoves<'a> {
    /// It requires just that choice.
    pub problem: Problem,
    carried: &'a Layout,
    /// The carried placements that are not pinned.
    loose: Vec<Placement>,
    /// The fewest moves so far, and their layout.
    pub best: Option<(usize, Layout)>,
}

impl<'a> FewestMoves<'a> {
    pub(super) fn new(Listed { problem, carried, .. }: &'a Listed, counts: Vec<u64>) -> Self {
        let key = |own: &Placement| (own.item, own.container, problem.place(own));
        let pins: HashSet<_> = problem.pinned().map(|pin| key(&pin)).collect();
        let loose = carried.placements.iter().filter(|own| !pins.contains(&key(own))).copied();
        Self {
            problem: requiring_exactly(problem, counts),
            carried,
            loose: loose.collect(),
            best: None,
        }
    }

    fn moves(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |best| best.0)
    }

    pub(super) fn consider(&mut self, layout: Layout) {
        let moves =
            shifts(&self.problem, self.carried, &layout).iter().map(|own| own.moved.len()).sum();
        if moves < self.moves() {
            self.best = Some((moves, layout));
        }
    }

    /// Solves with all pinned but these loose placements, and says whether that is proven impossible.
    pub(super) async fn try_lifting(&mut self, lifted: &[usize], effort: &mut Effort) -> bool {
        let mut problem = self.problem.clone();
        let mut unpinned =
            problem.items.iter().map(|own| own.copies - own.pinned_copies()).collect_vec();
        for (_, own) in self.loose.iter().enumerate().filter(|(index, _)| !lifted.contains(index)) {
            let count = unpinned[own.item].min(own.count.into());
            unpinned[own.item] -= count;
            problem.items[own.item]
                .pins
                .extend((count > 0).then(|| Pin::at(own).with_count(count as u32)));
        }
        let solution = effort.solve(&problem, None, STEPS_PER_TRY).await;
        let is_impossible = solution.status() == Status::Infeasible;
        layout_of(solution).into_iter().for_each(|layout| self.consider(layout));
        is_impossible
    }

    /// Says whether every set that is smaller than the best, but for the empty one, is proven too small.
    pub(super) async fn improve(&mut self, effort: &mut Effort) -> bool {
        let end = effort.spent() + effort.share(MOVES_SHARE);
        if self.moves() > 0 && effort.has_time_before(end) {
            for lifted in self.obstacles(effort).await {
                if !effort.has_time_before(end) || lifted.len() >= self.moves() {
                    break;
                }
                self.try_lifting(&lifted, effort).await;
            }
        }
        // The least size of a set that was not proven too small.
        let mut unrefuted = usize::MAX;
        for size in 1..=self.loose.len() {
            for lifted in (0..self.loose.len()).combinations(size) {
                if size >= self.moves() || !effort.has_time_before(end) {
                    return size.min(unrefuted) >= self.moves();
                } else if !self.try_lifting(&lifted, effort).await {
                    unrefuted = unrefuted.min(size);
                }
            }
        }
        unrefuted >= self.moves()
    }

    /// The sets that lie under the largest new item when it shares a corner with a carried one, the
    /// smallest first.
    async fn obstacles(&self, effort: &mut Effort) -> Vec<Vec<usize>> {
        let problem = &self.problem;
        let items = problem.items.iter().zip(self.carried.counts(problem));
        let new = items.filter(|(item, had)| item.copies > *had).map(|own| own.0);
        let Some(new) = new.max_by_key(|item| item.area()) else { return Vec::new() };
        let rects = self.loose.iter().filter_map(|own| problem.footprint(own)).collect_vec();
        let anchors =
            self.loose.iter().zip(&rects).step_by(rects.len().div_ceil(MAX_ANCHORS).max(1));
        let mut sets = Vec::new();
        for (anchor, rect) in anchors {
            let room = problem.containers[anchor.container].interior();
            let sizes = [new.size(false), new.size(problem.may_rotate(new))];
            for (width, height) in
                sizes.into_iter().dedup().filter(|own| own.0 <= room.width && own.1 <= room.height)
            {
                let xs = [rect.x, rect.right().saturating_sub(width)]
                    .map(|x| x.clamp(room.x, room.right() - width));
                let ys = [rect.y, rect.top().saturating_sub(height)]
                    .map(|y| y.clamp(room.y, room.top() - height));
                for (x, y) in iproduct!(xs, ys) {
                    let place = Rect::new(x, y, width, height).grown(problem.spacing);
                    let under = self.loose.iter().zip(&rects).positions(|(own, rect)| {
                        own.container == anchor.container
                            && rect.grown(problem.spacing).overlaps(&place)
                    });
                    sets.push(under.collect_vec());
                }
            }
            if !effort.has_time_before(u64::MAX) {
                break;
            }
            effort.charge(2 * rects.len()).await;
        }
        let area =
            |set: &[usize]| set.iter().map(|&own| u128::from(rects[own].area())).sum::<u128>();
        sets.into_iter().unique().sorted_by_cached_key(|set| (set.len(), area(set))).collect()
    }
}

pub(super) fn layout_of(solution: Solution) -> Option<Layout> {
    solution.status().has_layout().then(|| solution.into_layout())
}
