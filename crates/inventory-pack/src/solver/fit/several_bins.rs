//! Shares lots among several bins: fills the smallest bin first, in every way that leaves no copy
//! that it could still take, and gives the largest bin what remains.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Effort, Exhausted, Fitter, Lot, Verdict, standardise, total_area};
use crate::budget::Meter;
use crate::solver::presolve::plain::{Bin, Spot};

pub(super) fn assign(
    fitter: &mut Fitter<'_>,
    lots: &[Lot],
    work: u64,
    meter: &mut Meter,
) -> Verdict {
    let bins = &fitter.plain.bins;
    let order = (0..bins.len()).sorted_by_cached_key(|&bin| bins[bin].open_area()).collect_vec();
    let slack = fitter.plain.open_area() - total_area(lots);
    let mut sharing = Sharing {
        bins: order.iter().map(|&bin| (bin, &bins[bin], bins[bin].open_area())).collect(),
        fitter,
        lots,
        left: lots.iter().map(|lot| lot.count).collect(),
        taken: vec![vec![0; lots.len()]; order.len()],
        spots: Vec::new(),
        dead_ends: HashSet::new(),
        has_doubt: false,
        work_per_bin: work / 4,
        effort: Effort::new(meter, work),
    };
    match sharing.open_bin(0, slack) {
        Ok(true) => Verdict::Fits(sharing.spots),
        Ok(false) if !sharing.has_doubt => Verdict::Impossible,
        _ => Verdict::Unsettled,
    }
}

struct Sharing<'a, 'b> {
    fitter: &'a mut Fitter<'b>,
    /// In the order of filling, as (position in the plain, bin, open area).
    bins: Vec<(usize, &'a Bin, u64)>,
    lots: &'a [Lot],
    left: Vec<u32>,
    /// The copies of each lot in each bin.
    taken: Vec<Vec<u32>>,
    spots: Vec<Spot>,
    dead_ends: HashSet<(usize, Vec<u32>)>,
    /// Whether a branch was dropped without proof.
    has_doubt: bool,
    work_per_bin: u64,
    effort: Effort<'a>,
}

/// What a bin can still take.
#[derive(Clone, Copy)]
struct Room {
    area: u64,
    weight: u64,
}

impl Sharing<'_, '_> {
    /// `slack` is the area that this bin and the later ones may leave empty.
    fn open_bin(&mut self, position: usize, slack: u64) -> Result<bool, Exhausted> {
        if !self.effort.spend(20 + self.lots.len() * (self.bins.len() - position)) {
            return Err(Exhausted);
        }
        let later = &self.bins[position..];
        let waiting = || self.lots.iter().zip(&self.left).filter(|(_, left)| **left > 0);
        let weight: u64 = waiting().map(|(lot, &left)| lot.weight * u64::from(left)).sum();
        let has_home = |lot: &Lot| {
            later.iter().any(|(_, bin, _)| {
                lot.shape.fits(bin.width, bin.height) && lot.weight <= bin.max_weight
            })
        };
        if weight > later.iter().fold(0u64, |sum, (_, bin, _)| sum.saturating_add(bin.max_weight))
            || !waiting().all(|(lot, _)| has_home(lot))
        {
            return Ok(false);
        }
        if later.len() == 1 {
            self.taken[position].clone_from(&self.left);
            return Ok(self.record(position));
        }
        if self.dead_ends.contains(&(position, self.left.clone())) {
            return Ok(false);
        }
        let (_, bin, area) = self.bins[position];
        if self.fill(position, 0, Room { area, weight: bin.max_weight }, slack)? {
            return Ok(true);
        }
        if self.dead_ends.len() * (8 + self.lots.len()) < super::MAX_REMEMBERED {
            self.dead_ends.insert((position, self.left.clone()));
        }
        Ok(false)
    }

    /// Adds copies from lot `first` on to the bin, and then closes it.
    fn fill(
        &mut self,
        position: usize,
        first: usize,
        room: Room,
        slack: u64,
    ) -> Result<bool, Exhausted> {
        if !self.effort.spend(10 + 2 * self.lots.len()) {
            return Err(Exhausted);
        }
        let to_come = (first..self.lots.len()).filter(|&lot| self.may_take(position, lot, room));
        let to_come: u64 =
            to_come.map(|lot| self.lots[lot].shape.area() * u64::from(self.left[lot])).sum();
        if room.area > slack + to_come {
            return Ok(false);
        }
        let mut is_maximal = true;
        for lot in (first..self.lots.len()).chain(0..first) {
            let is_optional = lot < first && (!is_maximal || room.area > slack);
            if is_optional || !self.may_take(position, lot, room) {
                continue;
            }
            if !self.effort.spend(self.lots.len()) {
                return Err(Exhausted);
            }
            self.taken[position][lot] += 1;
            self.left[lot] -= 1;
            if self.pack(position).is_some() {
                is_maximal = false;
                let rest = Room {
                    area: room.area - self.lots[lot].shape.area(),
                    weight: room.weight - self.lots[lot].weight,
                };
                if lot >= first && self.fill(position, lot, rest, slack)? {
                    return Ok(true);
                }
            }
            self.left[lot] += 1;
            self.taken[position][lot] -= 1;
        }
        if is_maximal && room.area <= slack && self.open_bin(position + 1, slack - room.area)? {
            // The verdict that let this bin close may have been forgotten since.
            return if self.record(position) { Ok(true) } else { Err(Exhausted) };
        }
        Ok(false)
    }

    fn may_take(&self, position: usize, lot: usize, room: Room) -> bool {
        let (Lot { shape, weight, .. }, (_, bin, _)) = (self.lots[lot], self.bins[position]);
        self.left[lot] > 0
            && shape.area() <= room.area
            && weight <= room.weight
            && shape.fits(bin.width, bin.height)
    }

    /// A packing of what the bin has taken, with the weightless lots that its spots name.
    fn pack(&mut self, position: usize) -> Option<(Vec<Spot>, Vec<Lot>)> {
        let lots =
            standardise(self.lots.iter().zip(&self.taken[position]).map(|(lot, &count)| Lot {
                count,
                weight: 0,
                ..*lot
            }));
        match self.fitter.fit_in_bin(
            self.bins[position].0,
            &lots,
            self.work_per_bin,
            self.effort.meter,
        ) {
            Verdict::Fits(spots) => Some((spots, lots)),
            verdict => {
                self.has_doubt |= verdict == Verdict::Unsettled;
                None
            }
        }
    }

    /// Adds the bin's packing to the answer, if it has one.
    fn record(&mut self, position: usize) -> bool {
        let Some((spots, lots)) = self.pack(position) else { return false };
        let taken = &mut self.taken[position];
        for spot in spots {
            let shape = lots[spot.piece as usize].shape;
            let lot = (0..taken.len())
                .find(|&lot| taken[lot] > 0 && self.lots[lot].shape == shape)
                .expect("the bin took this shape");
            taken[lot] -= 1;
            self.spots.push(Spot {
                piece: lot as u32,
                bin: self.bins[position].0 as u32,
                rect: spot.rect,
            });
        }
        true
    }
}
