//! Shares copies among several bins, by bin completion (Korf 2002).
//!
//! It fills the smallest bin first, in every *maximal* way: one that leaves no copy which the bin could
//! still take. That loses nothing, since such a copy could be moved in from a later bin. The largest bin
//! gets what remains. Copies that stack go in a stack at a time, or one at a time where their weight counts.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::one_bin::{Arranger, match_by_size};
use super::verdict::{Laid, Verdict};
use crate::lean_sort::LeanSorted;
use crate::solver::coroutine::{Effort, Exhausted};
use crate::solver::presolve::bin::Bin;
use crate::solver::presolve::kind::{Kind, UNLIMITED};
use crate::solver::presolve::plain::{PlainProblem, Spot};
use crate::solver::presolve::rules::Rules;
use crate::solver::space::lots::{Lot, standardise};
use crate::solver::tuning::fit::{MAX_REMEMBERED, QUESTIONS_PER_SHARING};

/// Copies that must all be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Demand {
    pub kind: Kind,
    pub figure: u32,
    pub stack: u32,
    pub copies: u32,
}

impl Hash for Demand {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Kind { shape, weight, class, access } = self.kind;
        let rules = u64::from(class ^ self.figure << 16) << 32 | u64::from(access);
        (shape.summary(self.copies), rules ^ weight.rotate_left(12)).hash(state);
    }
}

impl Demand {
    /// The spots that so many copies need, when pinned stacks can take `spare` of them.
    fn spots(&self, copies: u32, spare: u32) -> u32 {
        if self.stack == 1 { copies } else { copies.saturating_sub(spare).div_ceil(self.stack) }
    }
}

/// Where some of them go. The spot names no piece yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub demand: Demand,
    pub spot: Spot,
}

/// `None` proves that there is no way.
pub(super) async fn share(
    plain: &PlainProblem,
    demands: &[Demand],
    arranger: &mut Arranger,
    effort: Effort<'_>,
) -> Result<Option<Vec<Share>>, Exhausted> {
    let bins = &plain.bins;
    let slots = bins.iter().enumerate().map(|(index, bin)| {
        let is_alike = |other: &Bin| {
            (other.size(), &other.blocks, &other.saw) == (bin.size(), &bin.blocks, &bin.saw)
        };
        Slot {
            index,
            first_alike: bins.iter().position(is_alike).unwrap_or(index),
            bin,
            area: bin.open_area(),
        }
    });
    let sharing = Sharing {
        slots: slots.lean_sorted_by_key(|slot| (slot.bin.admission.is_none(), slot.area)).collect(),
        rules: &plain.rules,
        arranger,
        demands,
        left: demands.iter().map(|demand| demand.copies).collect(),
        taken: vec![vec![0; demands.len()]; bins.len()],
        path: Vec::new(),
        dead_ends: HashSet::new(),
        has_doubt: false,
        work_per_bin: effort.left() / QUESTIONS_PER_SHARING,
        effort,
    };
    sharing.search().await
}

/// A bin, in the order of filling.
#[derive(Clone, Copy)]
struct Slot<'a> {
    index: usize,
    /// The first bin of the same outline, whose verdicts hold for this one too.
    first_alike: usize,
    bin: &'a Bin,
    area: u64,
}

/// A bin with some copies in it: a node of the search.
struct Filling {
    slot: usize,
    /// The demand that the last copy came from; `None` for an empty bin. Only it and later ones are added next.
    added: Option<usize>,
    /// How many copies came with it.
    batch: u32,
    rects: Vec<Laid>,
    area_left: u64,
    weight_left: u64,
    /// The area that this bin and the later ones may leave empty.
    slack: u64,
    /// How many demands have been tried on it. One more than all of them means that it was closed as it is.
    tried: usize,
    is_maximal: bool,
}

struct Sharing<'a, 'b> {
    slots: Vec<Slot<'a>>,
    rules: &'a Rules,
    arranger: &'a mut Arranger,
    demands: &'a [Demand],
    left: Vec<u32>,
    /// The copies of each demand in each slot.
    taken: Vec<Vec<u32>>,
    path: Vec<Filling>,
    /// Slots, each with copies that it and the later ones could not take.
    dead_ends: HashSet<(usize, Vec<u32>)>,
    /// Whether a branch was dropped without proof.
    has_doubt: bool,
    work_per_bin: u64,
    effort: Effort<'b>,
}

impl Sharing<'_, '_> {
    async fn search(mut self) -> Result<Option<Vec<Share>>, Exhausted> {
        let mut is_complete = self.open(0).await;
        while !is_complete {
            self.effort.spend(2).await?;
            let Some(filling) = self.path.last_mut() else {
                return if self.has_doubt { Err(Exhausted) } else { Ok(None) };
            };
            let (nth, may_close) =
                (filling.tried, filling.is_maximal && filling.area_left <= filling.slack);
            filling.tried += 1;
            let first = filling.added.unwrap_or(0);
            if first + nth < self.demands.len() {
                self.try_adding(first + nth, true).await;
            } else if nth < self.demands.len() && may_close {
                // An earlier demand is tried only to learn whether the filling is maximal.
                self.try_adding(first + nth - self.demands.len(), false).await;
            } else if nth == self.demands.len() && may_close {
                let next = filling.slot + 1;
                is_complete = self.open(next).await;
            } else {
                self.back_up();
            }
        }
        Ok(Some(self.shares()))
    }

    /// Starts on a slot, unless that is hopeless. Says whether it is the last and takes all that is left.
    async fn open(&mut self, slot: usize) -> bool {
        let (later, Slot { bin, area, .. }) = (&self.slots[slot..], self.slots[slot]);
        self.effort.meter.count(20 + self.demands.len() * later.len());
        let waiting = || self.demands.iter().zip(&self.left).filter(|(_, left)| **left > 0);
        let weight: u64 =
            waiting().map(|(demand, &left)| demand.kind.weight * u64::from(left)).sum();
        let spots = |demand: &Demand, left: u32| {
            demand.spots(
                left,
                later
                    .iter()
                    .take_while(|_| demand.stack > 1)
                    .fold(0, |sum, slot| slot.bin.spare(demand.kind).saturating_add(sum)),
            )
        };
        let needed: u64 = waiting()
            .map(|(demand, &left)| demand.kind.shape.area() * u64::from(spots(demand, left)))
            .sum();
        let has_home = |(demand, &left): (&Demand, &u32)| {
            spots(demand, left) == 0 || later.iter().any(|slot| slot.bin.admits(demand.kind))
        };
        let bearable = later.iter().fold(0u64, |sum, slot| sum.saturating_add(slot.bin.max_weight));
        let slack = later.iter().map(|slot| slot.area).sum::<u64>().checked_sub(needed);
        let Some(slack) = slack.filter(|_| weight <= bearable && waiting().all(has_home)) else {
            return false;
        };
        let empty = Filling {
            slot,
            added: None,
            batch: 0,
            rects: Vec::new(),
            area_left: area,
            weight_left: bin.max_weight,
            slack,
            tried: 0,
            is_maximal: true,
        };
        if later.len() == 1 {
            self.taken[slot].clone_from(&self.left);
            let Some(rects) = self.arrange(slot).await else { return false };
            self.path.push(Filling { rects, ..empty });
            return true;
        }
        if !self.dead_ends.contains(&(slot, self.left.clone())) && self.can_get_full(&empty) {
            self.path.push(empty);
        }
        false
    }

    /// Tests one more copy in the current filling, and if it fits and `descends`, goes on from there.
    async fn try_adding(&mut self, demand: usize, descends: bool) {
        let parent = self.path.len() - 1;
        let Filling { slot, area_left, weight_left, slack, .. } = self.path[parent];
        let Some((batch, area, weight)) = self.next_batch(&self.path[parent], demand) else {
            return;
        };
        self.taken[slot][demand] += batch;
        self.left[demand] -= batch;
        self.effort.meter.count(10 + 3 * self.demands.len());
        let rects = if area == 0 {
            Some(self.path[parent].rects.clone())
        } else {
            self.arrange(slot).await
        };
        if let Some(rects) = rects {
            self.path[parent].is_maximal = false;
            let (area_left, weight_left) = (area_left - area, weight_left - weight);
            let child = Filling {
                slot,
                added: Some(demand),
                batch,
                rects,
                area_left,
                weight_left,
                slack,
                tried: 0,
                is_maximal: true,
            };
            if descends && self.can_get_full(&child) {
                return self.path.push(child);
            }
        }
        self.put_back(slot, demand, batch);
    }

    fn back_up(&mut self) {
        match self.path.pop() {
            Some(Filling { slot, added: Some(demand), batch, .. }) => {
                self.put_back(slot, demand, batch)
            }
            Some(Filling { slot, .. })
                if self.dead_ends.len() * (8 + self.demands.len()) < MAX_REMEMBERED =>
            {
                self.dead_ends.insert((slot, self.left.clone()));
            }
            _ => {}
        }
    }

    fn put_back(&mut self, slot: usize, demand: usize, batch: u32) {
        self.taken[slot][demand] -= batch;
        self.left[demand] += batch;
    }

    /// The copies of a demand that the filling could take next, with their area and weight.
    #[inline]
    fn next_batch(&self, filling: &Filling, index: usize) -> Option<(u32, u64, u64)> {
        let (Demand { kind, stack, .. }, bin) = (self.demands[index], self.slots[filling.slot].bin);
        let mut batch = 1;
        let mut needs_a_spot = true;
        if stack > 1 {
            let (taken, spare) = (self.taken[filling.slot][index], bin.spare(kind));
            let room = u64::from(self.demands[index].spots(taken, spare)) * u64::from(stack)
                + u64::from(spare)
                - u64::from(taken);
            needs_a_spot = room == 0;
            if kind.weight == 0 || bin.max_weight == UNLIMITED {
                batch = self.left[index].min(if needs_a_spot { stack } else { room as u32 });
            }
        }
        let (area, weight) =
            (if needs_a_spot { kind.shape.area() } else { 0 }, kind.weight * u64::from(batch));
        let may_take =
            self.left[index] > 0 && area <= filling.area_left && weight <= filling.weight_left;
        (may_take && (!needs_a_spot || bin.admits(kind))).then_some((batch, area, weight))
    }

    /// Whether the copies that may still be added could bring its empty area within the slack.
    fn can_get_full(&self, filling: &Filling) -> bool {
        let to_come = (filling.added.unwrap_or(0)..self.demands.len())
            .filter(|&demand| self.next_batch(filling, demand).is_some());
        let area = |demand: usize| {
            self.demands[demand].kind.shape.area()
                * u64::from(self.demands[demand].spots(self.left[demand], 0))
        };
        filling.area_left <= filling.slack + to_come.map(area).sum::<u64>()
    }

    fn lots(&self, slot: usize) -> impl Iterator<Item = Lot> {
        self.demands.iter().zip(&self.taken[slot]).map(move |(demand, &copies)| Lot {
            shape: demand.kind.shape,
            figure: demand.figure,
            count: demand.spots(copies, self.slots[slot].bin.spare(demand.kind)),
        })
    }

    async fn arrange(&mut self, slot: usize) -> Option<Vec<Laid>> {
        let (Slot { first_alike, bin, .. }, lots) =
            (self.slots[slot], standardise(self.lots(slot)));
        let verdict = self
            .arranger
            .arrange(self.rules, first_alike, bin, lots, self.work_per_bin, self.effort.meter)
            .await;
        self.has_doubt |= !verdict.is_settled();
        if let Verdict::Fits(rects) = verdict { Some(rects) } else { None }
    }

    /// The answer, from the last filling of each slot on the path.
    fn shares(&self) -> Vec<Share> {
        let fillings = self.path.chunk_by(|a, b| a.slot == b.slot).filter_map(<[_]>::last);
        let mut shares = Vec::new();
        for filling in fillings {
            let (Slot { index, bin, .. }, mut left) =
                (self.slots[filling.slot], self.taken[filling.slot].clone());
            for (left, &demand) in left.iter_mut().zip(self.demands) {
                let count = (*left).min(bin.spare(demand.kind));
                *left -= count;
                shares.extend(
                    (count > 0)
                        .then_some(Share { demand, spot: Spot::on_pins(0, index as u32, count) }),
                );
            }
            for (nth, Laid { rect, pose, .. }) in
                match_by_size(&self.lots(filling.slot).collect_vec(), filling.rects.clone())
            {
                let count = left[nth].min(self.demands[nth].stack);
                left[nth] -= count;
                shares.push(Share {
                    demand: self.demands[nth],
                    spot: Spot { count, pose, ..Spot::new(0, index as u32, rect) },
                });
            }
        }
        shares
    }
}
