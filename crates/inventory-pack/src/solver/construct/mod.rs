//! Finishing a packing: nothing can slide toward the origin, and nothing left over would fit.
//!
//! Finishing the empty packing gives the first layout, in about n log n time.

mod fill;
mod slide;
mod stock;

use itertools::Itertools;

use self::fill::Filler;
pub(crate) use self::slide::drop_all;
use self::slide::slide;
pub(crate) use self::stock::Stock;
use self::stock::{CORE_BAND, LAST_BAND, REQUIRED_BAND};
use crate::solver::presolve::plain::{PlainProblem, Spot};

pub(crate) fn finished(plain: &PlainProblem, stock: &mut Stock, spots: &[Spot]) -> Vec<Spot> {
    let mut draft = Draft::new(plain, stock, spots);
    draft.finish();
    draft.spots()
}

/// A packing under way, bin by bin.
pub(crate) struct Draft<'a> {
    plain: &'a PlainProblem,
    stock: &'a mut Stock,
    contents: Vec<Vec<Spot>>,
    loads: Vec<u64>,
    total_load: u64,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(plain: &'a PlainProblem, stock: &'a mut Stock, spots: &[Spot]) -> Self {
        let mut contents = vec![Vec::new(); plain.bins.len()];
        let mut loads = vec![0; plain.bins.len()];
        for spot in spots {
            contents[spot.bin as usize].push(*spot);
            loads[spot.bin as usize] += plain.piece(spot).weight;
        }
        Self { plain, stock, contents, total_load: loads.iter().sum(), loads }
    }

    pub(crate) fn spots(&self) -> Vec<Spot> {
        self.contents.concat()
    }

    /// Slides and fills until neither changes anything.
    fn finish(&mut self) {
        // Filling a ledge with a lesser piece would break up the outline that the better ones need.
        for last_band in [REQUIRED_BAND, CORE_BAND, LAST_BAND] {
            self.stock.restock(&self.plain.left_over(&self.spots()), last_band);
            if last_band != LAST_BAND && self.stock.is_empty() {
                continue;
            }
            for bin in 0..self.contents.len() {
                self.slide(bin);
                while !self.fill(bin, self.plain.max_weight - self.total_load).is_empty() {
                    self.slide(bin);
                }
            }
        }
    }

    /// Moves copies from later bins into any free space of earlier ones.
    pub(crate) fn gather(&mut self) {
        let spots = self.spots();
        let placed = self
            .plain
            .pieces
            .iter()
            .zip(self.plain.left_over(&spots))
            .map(|(piece, left)| piece.copies - left);
        self.stock.restock(&placed.collect_vec(), LAST_BAND);
        // The bins that hold each piece's copies, the last bin last.
        let mut homes = spots.iter().map(|spot| (spot.piece, spot.bin as usize)).into_group_map();
        let mut departures = vec![Vec::new(); self.contents.len()];
        for bin in 0..self.contents.len() {
            let mut leaving = std::mem::take(&mut departures[bin]).into_iter().counts();
            self.contents[bin].retain(|spot| {
                leaving.get_mut(&spot.piece).filter(|n| **n > 0).map(|n| *n -= 1).is_none()
            });
            self.loads[bin] =
                self.contents[bin].iter().map(|spot| self.plain.piece(spot).weight).sum();
            for spot in &self.contents[bin] {
                self.stock.take(spot.piece, 1);
            }
            loop {
                self.slide(bin);
                let arrivals = self.fill(bin, u64::MAX);
                if arrivals.is_empty() {
                    break;
                }
                for spot in arrivals {
                    let home = homes
                        .get_mut(&spot.piece)
                        .and_then(Vec::pop)
                        .expect("the stock holds only later copies");
                    departures[home].push(spot.piece);
                }
            }
        }
        self.total_load = self.loads.iter().sum();
    }

    fn slide(&mut self, bin: usize) {
        if !self.contents[bin].is_empty() {
            slide(&mut self.contents[bin], &self.plain.bins[bin].blocks);
        }
    }

    /// One sweep over a bin, which adds at most `spare_weight`. Returns what it added.
    fn fill(&mut self, index: usize, spare_weight: u64) -> Vec<Spot> {
        let bin = &self.plain.bins[index];
        let spare_weight = spare_weight.min(bin.max_weight - self.loads[index]);
        let mut filler =
            Filler { stock: self.stock, bin_index: index as u32, spare_weight, added: Vec::new() };
        filler.sweep(bin, &self.contents[index]);
        self.loads[index] += spare_weight - filler.spare_weight;
        self.total_load += spare_weight - filler.spare_weight;
        self.contents[index].extend(&filler.added);
        filler.added
    }
}
