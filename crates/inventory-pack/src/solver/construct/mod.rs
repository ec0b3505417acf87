//! *Finishing* a packing: sliding and filling until nothing can slide toward the origin and nothing left
//! over would fit. Finishing the empty packing is what makes the first layout.
//!
//! Both halves take about n log n time, and can be stopped at any pause with a legal packing.

mod fill;
mod greedy;
mod shelves;
mod slide;
mod stock;

use itertools::Itertools;

use self::fill::Filler;
pub(crate) use self::greedy::{Offer, shuffle_by_worth, top_up};
pub(crate) use self::slide::slide;
use self::stock::{CORE_TIER, LAST_TIER, REQUIRED_TIER};
pub(crate) use self::stock::{Catalogue, Stock};
use super::coroutine::Meter;
use super::presolve::plain::{Bin, PlainProblem, Spot};
use super::space::cut_tree::Gap;

impl<'a> Stock<'a> {
    /// Holds these copies of each piece.
    pub(crate) fn of(catalogue: &'a Catalogue, copies: Vec<u32>) -> Self {
        Self::new(catalogue, copies, LAST_TIER)
    }

    /// Fills an empty bin from the stock, without sliding.
    pub(crate) async fn fill(&mut self, bin: &Bin, meter: &mut Meter) -> Vec<Spot> {
        let mut spots = Vec::new();
        let mut filler = Filler {
            stock: self,
            bin_index: 0,
            spare_weight: bin.max_weight,
            spots: &mut spots,
            meter,
        };
        if bin.saw.is_some() {
            filler.shelve(bin, &mut shelves::gaps(bin, &[])).await;
            return spots;
        }
        filler.sweep(bin).await;
        // One sweep can miss the space beside a block.
        let mut before = 0;
        while !bin.blocks.is_empty() && std::mem::replace(&mut before, filler.spots.len()) < before
        {
            filler.sweep(bin).await;
        }
        spots
    }
}

/// A packing under way, bin by bin.
pub(crate) struct Draft<'a> {
    plain: &'a PlainProblem,
    catalogue: &'a Catalogue,
    contents: Vec<Vec<Spot>>,
    /// How many of each bin's first spots are at rest. Adding spots does not unsettle them.
    settled: Vec<usize>,
    /// The gaps of each bin under the guillotine rule, once they are known.
    gaps: Vec<Option<Vec<Gap>>>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(plain: &'a PlainProblem, catalogue: &'a Catalogue, spots: &[Spot]) -> Self {
        let mut contents = vec![Vec::new(); plain.bins.len()];
        for spot in spots {
            contents[spot.bin as usize].push(*spot);
        }
        let gaps = vec![None; if plain.is_guillotine() { plain.bins.len() } else { 0 }];
        Self { plain, catalogue, contents, settled: vec![0; plain.bins.len()], gaps }
    }

    pub(crate) fn into_spots(self) -> Vec<Spot> {
        self.contents.into_iter().concat()
    }

    pub(crate) async fn finish(&mut self, meter: &mut Meter) {
        for bin in 0..self.contents.len() {
            self.slide(bin, meter).await;
        }
        // The better pieces go first, as a lesser one would break up the space that they need.
        for last_tier in [REQUIRED_TIER, CORE_TIER, LAST_TIER] {
            self.fill_bins(last_tier, !self.catalogue.is_large, meter).await;
        }
        if self.catalogue.is_large {
            self.fill_bins(LAST_TIER, true, meter).await;
        }
    }

    /// Fills each bin from the tiers up to the last. If it `slides`, it goes on until neither changes anything.
    async fn fill_bins(&mut self, last_tier: u8, slides: bool, meter: &mut Meter) {
        let done = if slides {
            self.settled.iter().sum()
        } else {
            self.contents.iter().map(Vec::len).sum::<usize>()
        };
        if done as u64 == self.plain.total_copies() {
            return;
        }
        let mut left_over = self.plain.pieces.iter().map(|piece| piece.copies).collect_vec();
        let mut spare_weight = self.plain.max_weight;
        for spot in self.contents.iter().flatten() {
            left_over[spot.piece as usize] -= 1;
            spare_weight -= self.plain.piece(spot).kind.weight;
        }
        let mut stock = Stock::new(self.catalogue, left_over, last_tier);
        for bin in 0..self.contents.len() {
            loop {
                if slides {
                    self.slide(bin, meter).await;
                }
                if self.fill(bin, &mut stock, &mut spare_weight, meter).await.is_empty() || !slides
                {
                    break;
                }
            }
        }
    }

    async fn slide(&mut self, bin: usize, meter: &mut Meter) {
        slide(&mut self.contents[bin], self.settled[bin], &self.plain.bins[bin], meter).await;
        self.settled[bin] = self.contents[bin].len();
    }

    /// One sweep over a bin, which takes the weight that it adds from `spare_weight`. Gives what it added.
    async fn fill(
        &mut self,
        index: usize,
        stock: &mut Stock<'_>,
        spare_weight: &mut u64,
        meter: &mut Meter,
    ) -> &[Spot] {
        if stock.is_empty() {
            return &[];
        }
        let (bin, spots) = (&self.plain.bins[index], &mut self.contents[index]);
        let load: u64 = spots.iter().map(|spot| self.plain.piece(spot).kind.weight).sum();
        let (before, allowed) = (spots.len(), (*spare_weight).min(bin.max_weight - load));
        meter.count(before);
        let mut filler =
            Filler { stock, bin_index: index as u32, spare_weight: allowed, spots, meter };
        match self.gaps.get_mut(index) {
            Some(gaps) => {
                let gaps = gaps.get_or_insert_with(|| shelves::gaps(bin, filler.spots));
                filler.shelve(bin, gaps).await;
                // Sliding would move the gaps.
                self.settled[index] = filler.spots.len();
            }
            None => filler.sweep(bin).await,
        }
        *spare_weight -= allowed - filler.spare_weight;
        &self.contents[index][before..]
    }
}

/// Moves copies from later bins into any free space of earlier ones. The packing must hold every copy.
pub(crate) async fn into_earliest_bins(
    plain: &PlainProblem,
    catalogue: &Catalogue,
    spots: &[Spot],
    meter: &mut Meter,
) -> Vec<Spot> {
    let mut draft = Draft::new(plain, catalogue, spots);
    // The stock is what the bins after the current one hold, and `homes` says which: the last bin last.
    let mut stock = Stock::new(catalogue, plain.left_over(&[]), LAST_TIER);
    let mut homes = vec![Vec::new(); plain.pieces.len()];
    draft.contents.iter().flatten().for_each(|spot| homes[spot.piece as usize].push(spot.bin));
    let mut departures = vec![Vec::new(); plain.bins.len()];
    for bin in 0..plain.bins.len() {
        let mut leaving = std::mem::take(&mut departures[bin]).into_iter().counts();
        draft.contents[bin].retain(|spot| match leaving.get_mut(&spot.piece) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => true,
        });
        for spot in &draft.contents[bin] {
            stock.take(spot.piece, 1);
        }
        loop {
            draft.slide(bin, meter).await;
            // Moving a copy leaves the total weight as it is.
            let mut no_limit = u64::MAX;
            let arrivals = draft.fill(bin, &mut stock, &mut no_limit, meter).await;
            if arrivals.is_empty() {
                break;
            }
            for spot in arrivals {
                let home =
                    homes[spot.piece as usize].pop().expect("the stock holds only later copies");
                departures[home as usize].push(spot.piece);
            }
        }
    }
    draft.into_spots()
}
