//! The three buttons for problems that cannot be searched cell by cell.
//!
//! To leave things where they lie, it pins all but a few and asks the solver. The few are first those
//! that lie under some place for a new item, and then every set in order of size.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::listed::Listed;
use crate::game::buttons::{Order, Picked, in_order, keep_on_ties, requiring_exactly, shifts};
use crate::game::effort::Effort;
use crate::game::tuning::lengths::{MAX_ANCHORS, MOVES_SHARE, STEPS_PER_TRY, UPRIGHT_SHARES};
use crate::game::tuning::loot::TIE_SHARE;
use crate::model::{Item, Layout, Pin, Placement, Problem, Rect, Solution, Status, check};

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
        let steps = effort.share(UPRIGHT_SHARES[0]);
        sorted = layout_of(effort.solve(&standing(&free, &turnable), None, steps).await);
    }
    if sorted.is_none() {
        let reserve = if turnable.is_empty() { 0 } else { UPRIGHT_SHARES[0] };
        sorted = layout_of(effort.solve(&free, None, effort.rest_but(reserve)).await);
    }
    let Some(mut sorted) = sorted else {
        return effort.solve(&whole, Some(carried), 0).await.into_layout();
    };
    let turned_in = |layout: &Layout| -> HashSet<_> {
        layout.placements.iter().filter(|own| !is_upright(own)).map(|own| own.item).collect()
    };
    let (mut turned, end) = (turned_in(&sorted), effort.spent() + effort.share(UPRIGHT_SHARES[0]));
    for &item in &turnable {
        if turned.contains(&item) && effort.has_time_before(end) {
            let upright =
                turnable.iter().copied().filter(|own| *own == item || !turned.contains(own));
            let (stricter, steps) =
                (standing(&free, &upright.collect_vec()), effort.share(UPRIGHT_SHARES[1]));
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
        let mut keeper = Keeper::new(&listed, chosen.counts(problem));
        keeper.consider(repacked.into_iter().collect());
        keeper.try_lifting(&[], effort).await;
        keeper.improve(effort).await;
        chosen = keeper.best.map_or(chosen, |best| listed.unlist_all(&best.1));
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
) -> Picked {
    let mut keeper = Keeper::new(listed, counts);
    let partial = (listed.carried.placements.iter().enumerate())
        .filter(|(_, own)| own.item == item && own.count < listed.problem.items[item].stack());
    for (index, _) in partial.unique_by(|(_, own)| own.container) {
        let mut layout = listed.carried.clone();
        layout.placements[index].count += 1;
        if check(&keeper.problem, &layout).is_empty() {
            return Picked::In(layout, true);
        }
    }
    // The first layout, which takes no steps, finds any free place for a lone copy.
    let is_free_space_full = keeper.try_lifting(&[], effort).await;
    if keeper.best.is_none() {
        let solution = effort
            .solve(&keeper.problem, Some(&listed.carried), effort.rest_but(MOVES_SHARE))
            .await;
        if solution.status() == Status::Infeasible {
            return Picked::NoRoom;
        }
        layout_of(solution).into_iter().for_each(|layout| keeper.consider(layout));
    }
    // Lifting whole stacks leaves out the ways that move only a part of one.
    let has_stacks = listed.carried.placements.iter().any(|own| own.count > 1);
    let is_proven = keeper.improve(effort).await && is_free_space_full && !has_stacks;
    keeper
        .best
        .map_or(Picked::Unsettled, |(moves, layout)| Picked::In(layout, is_proven || moves == 0))
}

fn layout_of(solution: Solution) -> Option<Layout> {
    solution.status().has_layout().then(|| solution.into_layout())
}

/// Looks for the layout of a given choice of copies that moves the fewest carried ones.
struct Keeper<'a> {
    /// It requires just that choice.
    problem: Problem,
    carried: &'a Layout,
    /// The carried placements that are not pinned.
    loose: Vec<Placement>,
    /// The fewest moves so far, and their layout.
    best: Option<(usize, Layout)>,
}

impl<'a> Keeper<'a> {
    fn new(Listed { problem, carried, .. }: &'a Listed, counts: Vec<u64>) -> Self {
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

    fn consider(&mut self, layout: Layout) {
        let moves =
            shifts(&self.problem, self.carried, &layout).iter().map(|own| own.moved.len()).sum();
        if moves < self.moves() {
            self.best = Some((moves, layout));
        }
    }

    /// Solves with all pinned but these loose placements, and says whether that is proven impossible.
    async fn try_lifting(&mut self, lifted: &[usize], effort: &mut Effort) -> bool {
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
    async fn improve(&mut self, effort: &mut Effort) -> bool {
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
            effort.count(2 * rects.len()).await;
        }
        let area =
            |set: &[usize]| set.iter().map(|&own| u128::from(rects[own].area())).sum::<u128>();
        sets.into_iter().unique().sorted_by_cached_key(|set| (set.len(), area(set))).collect()
    }
}
