//! Shares copies among several bins, by bin completion (Korf 2002).
//!
//! It fills the smallest bin first, in every *maximal* way: one that leaves no copy which the bin could
//! still take. That loses nothing, since such a copy could be moved in from a later bin. The largest bin
//! gets what remains.

use std::collections::HashSet;

use itertools::Itertools;

use super::one_bin::{Arranger, match_by_size};
use super::verdict::Verdict;
use crate::model::Rect;
use crate::solver::coroutine::{Effort, Exhausted};
use crate::solver::presolve::plain::{Bin, Kind};
use crate::solver::space::lots::{Lot, standardise};
use crate::solver::tuning::fit::{MAX_REMEMBERED, QUESTIONS_PER_SHARING};

/// Copies that must all be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Demand {
    pub kind: Kind,
    pub copies: u32,
}

/// Where one of them goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub kind: Kind,
    pub bin: u32,
    pub rect: Rect,
}

/// `None` proves that there is no way. The demands' area must be within the bins'.
pub(super) async fn share(
    bins: &[Bin],
    demands: &[Demand],
    arranger: &mut Arranger,
    effort: Effort<'_>,
) -> Result<Option<Vec<Share>>, Exhausted> {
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
        slots: slots.sorted_by_key(|slot| slot.area).collect(),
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
    rects: Vec<Rect>,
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
        let needed: u64 = self
            .demands
            .iter()
            .map(|demand| demand.kind.shape.area() * u64::from(demand.copies))
            .sum();
        let slack = self.slots.iter().map(|slot| slot.area).sum::<u64>() - needed;
        let mut is_complete = self.open(0, slack).await;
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
                let (next, slack) = (filling.slot + 1, filling.slack - filling.area_left);
                is_complete = self.open(next, slack).await;
            } else {
                self.back_up();
            }
        }
        Ok(Some(self.shares()))
    }

    /// Starts on a slot, unless that is hopeless. Says whether it is the last and takes all that is left.
    async fn open(&mut self, slot: usize, slack: u64) -> bool {
        let (later, Slot { bin, area, .. }) = (&self.slots[slot..], self.slots[slot]);
        self.effort.meter.count(20 + self.demands.len() * later.len());
        let waiting = || self.demands.iter().zip(&self.left).filter(|(_, left)| **left > 0);
        let weight: u64 =
            waiting().map(|(demand, &left)| demand.kind.weight * u64::from(left)).sum();
        let has_home = |kind: Kind| later.iter().any(|slot| slot.bin.admits(kind));
        if weight > later.iter().fold(0u64, |sum, slot| sum.saturating_add(slot.bin.max_weight))
            || !waiting().all(|(demand, _)| has_home(demand.kind))
        {
            return false;
        }
        let empty = Filling {
            slot,
            added: None,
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
        let kind = self.demands[demand].kind;
        if !self.may_take(&self.path[parent], demand) {
            return;
        }
        self.taken[slot][demand] += 1;
        self.left[demand] -= 1;
        self.effort.meter.count(10 + 3 * self.demands.len());
        if let Some(rects) = self.arrange(slot).await {
            self.path[parent].is_maximal = false;
            let (area_left, weight_left) =
                (area_left - kind.shape.area(), weight_left - kind.weight);
            let child = Filling {
                slot,
                added: Some(demand),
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
        self.put_back(slot, demand);
    }

    fn back_up(&mut self) {
        match self.path.pop() {
            Some(Filling { slot, added: Some(demand), .. }) => self.put_back(slot, demand),
            Some(Filling { slot, .. })
                if self.dead_ends.len() * (8 + self.demands.len()) < MAX_REMEMBERED =>
            {
                self.dead_ends.insert((slot, self.left.clone()));
            }
            _ => {}
        }
    }

    fn put_back(&mut self, slot: usize, demand: usize) {
        self.taken[slot][demand] -= 1;
        self.left[demand] += 1;
    }

    fn may_take(&self, filling: &Filling, demand: usize) -> bool {
        let kind = self.demands[demand].kind;
        self.left[demand] > 0
            && kind.shape.area() <= filling.area_left
            && kind.weight <= filling.weight_left
            && self.slots[filling.slot].bin.admits(kind)
    }

    /// Whether the copies that may still be added could bring its empty area within the slack.
    fn can_get_full(&self, filling: &Filling) -> bool {
        let to_come = (filling.added.unwrap_or(0)..self.demands.len())
            .filter(|&demand| self.may_take(filling, demand));
        let area =
            |demand: usize| self.demands[demand].kind.shape.area() * u64::from(self.left[demand]);
        filling.area_left <= filling.slack + to_come.map(area).sum::<u64>()
    }

    fn lots(&self, slot: usize) -> impl Iterator<Item = Lot> {
        self.demands
            .iter()
            .zip(&self.taken[slot])
            .map(|(demand, &count)| Lot { shape: demand.kind.shape, count })
    }

    async fn arrange(&mut self, slot: usize) -> Option<Vec<Rect>> {
        let (Slot { first_alike, bin, .. }, lots) =
            (self.slots[slot], standardise(self.lots(slot)));
        let verdict = self
            .arranger
            .arrange(first_alike, bin, lots, self.work_per_bin, self.effort.meter)
            .await;
        self.has_doubt |= !verdict.is_settled();
        if let Verdict::Fits(rects) = verdict { Some(rects) } else { None }
    }

    /// The answer, from the last filling of each slot on the path.
    fn shares(&self) -> Vec<Share> {
        let fillings = self.path.chunk_by(|a, b| a.slot == b.slot).filter_map(<[_]>::last);
        let shares = fillings.flat_map(|filling| {
            let bin = self.slots[filling.slot].index as u32;
            let matched =
                match_by_size(&self.lots(filling.slot).collect_vec(), filling.rects.clone());
            matched.map(move |(demand, rect)| Share { kind: self.demands[demand].kind, bin, rect })
        });
        shares.collect()
    }
}
