//! Does this exact set of rectangles fit? The answer is a packing, a proof that there is none, or neither.

mod assign;
mod bars;
mod columns;
mod dive;
mod grid;
mod one_bin;
mod stack;
mod strips;

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use self::one_bin::OneBin;
use super::instance::{Bin, Instance, Piece, Shape, Spot, UNLIMITED};
use super::symmetry::Symmetry;
use super::tidy::{self, Stock};
use crate::budget::Meter;
use crate::random::Random;

/// The most copies and bins that are searched, which bounds the depth of recursion.
pub(super) const MAX_COPIES: u32 = 600;
const MAX_BINS: usize = 200;
/// The remembered verdicts are forgotten when they hold this many lots and spots, some 30 MB.
const MAX_REMEMBERED: usize = 1_000_000;

/// Equal rectangles that must all be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Lot {
    pub shape: Shape,
    pub weight: u64,
    pub count: u32,
}

/// Lots in their one standard order, largest first, with equal ones merged.
fn standardise(lots: impl Iterator<Item = Lot>) -> Vec<Lot> {
    let sorted = lots
        .filter(|lot| lot.count > 0)
        .sorted_unstable_by_key(|lot| (Reverse(lot.shape.area()), lot.shape, lot.weight));
    sorted
        .coalesce(|a, b| {
            if (a.shape, a.weight) == (b.shape, b.weight) {
                Ok(Lot { count: a.count + b.count, ..a })
            } else {
                Err((a, b))
            }
        })
        .collect()
}

fn total_area(lots: &[Lot]) -> u64 {
    lots.iter().map(|lot| lot.shape.area() * u64::from(lot.count)).sum()
}

fn total_count(lots: &[Lot]) -> u32 {
    lots.iter().map(|lot| lot.count).sum()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Fits(Vec<Spot>),
    Impossible,
    Unsettled,
}

impl Verdict {
    /// The verdict on `bin` itself, from one on this view of it.
    fn undone(mut self, view: Symmetry, bin: &Bin) -> Self {
        if let Self::Fits(spots) = &mut self {
            spots.iter_mut().for_each(|spot| spot.rect = view.undo(spot.rect, bin));
        }
        self
    }
}

/// A share of a meter's budget.
struct Effort<'a> {
    meter: &'a mut Meter,
    until: u64,
}

impl<'a> Effort<'a> {
    fn new(meter: &'a mut Meter, work: u64) -> Self {
        Self { until: meter.spent().saturating_add(work), meter }
    }

    fn left(&self) -> u64 {
        self.until.saturating_sub(self.meter.spent())
    }

    #[inline]
    fn spend(&mut self, work: usize) -> bool {
        self.meter.spend(work) && self.meter.spent() < self.until
    }
}

/// Raised by a search whose effort ran out.
struct Exhausted;

/// Answers for one instance, and remembers what it has settled.
pub(super) struct Fitter<'a> {
    instance: &'a Instance,
    /// Weight matters to the placing only when a bin has a limit of its own.
    weighs: bool,
    /// By bin, or by the number of bins for all together. Spots name lots in place of pieces.
    remembered: HashMap<(usize, Vec<Lot>), (Verdict, u64)>,
    remembered_size: usize,
    one_bin: OneBin,
}

impl<'a> Fitter<'a> {
    pub(super) fn new(instance: &'a Instance, random: Random) -> Self {
        let weighs = instance.bins.iter().any(|bin| bin.max_weight != UNLIMITED);
        Self {
            instance,
            weighs,
            remembered: HashMap::new(),
            remembered_size: 0,
            one_bin: OneBin::new(random),
        }
    }

    /// Whether these (piece, copies) fit together, by about `work`. Their total area and weight must be within the limits.
    pub(super) fn fit(
        &mut self,
        selection: &[(u32, u32)],
        work: u64,
        meter: &mut Meter,
    ) -> Verdict {
        let (pieces, weighs) = (&self.instance.pieces, self.weighs);
        let lot = |&(piece, count): &(u32, u32)| {
            let Piece { shape, weight, .. } = pieces[piece as usize];
            Lot { shape, weight: if weighs { weight } else { 0 }, count }
        };
        let lots = standardise(selection.iter().map(lot));
        meter.spend(50 + 20 * selection.len());
        let bins = &self.instance.bins;
        let mut verdict = if total_count(&lots) > MAX_COPIES
            || bins.len() > MAX_BINS
            || bins.iter().any(Bin::is_cluttered)
        {
            fit_greedily(bins, &lots, meter)
        } else if bins.len() == 1 {
            self.fit_in_bin(0, &lots, work, meter)
        } else {
            self.remembering(bins.len(), &lots, work, |fitter| {
                assign::assign(fitter, &lots, work, meter)
            })
        };
        if let Verdict::Fits(spots) = &mut verdict {
            let copies = selection.iter().flat_map(|entry| {
                std::iter::repeat_n((Lot { count: 0, ..lot(entry) }, entry.0), entry.1 as usize)
            });
            let mut copies = copies.into_group_map();
            for spot in spots {
                let kind = Lot { count: 0, ..lots[spot.piece as usize] };
                spot.piece = copies
                    .get_mut(&kind)
                    .and_then(Vec::pop)
                    .expect("each spot is one selected copy");
            }
        }
        verdict
    }

    fn fit_in_bin(&mut self, bin: usize, lots: &[Lot], work: u64, meter: &mut Meter) -> Verdict {
        meter.spend(30 + 10 * lots.len());
        self.remembering(bin, lots, work, |fitter| {
            fitter.one_bin.fit(&fitter.instance.bins[bin], lots, work, meter)
        })
    }

    fn remembering(
        &mut self,
        place: usize,
        lots: &[Lot],
        work: u64,
        decide: impl FnOnce(&mut Self) -> Verdict,
    ) -> Verdict {
        let key = (place, lots.to_vec());
        match self.remembered.get(&key) {
            Some((verdict, tried)) if *verdict != Verdict::Unsettled || *tried >= work => {
                return verdict.clone();
            }
            _ => {}
        }
        let verdict = decide(self);
        self.remembered_size += 4 + lots.len() + total_count(lots) as usize;
        if self.remembered_size > MAX_REMEMBERED {
            self.remembered.clear();
            self.remembered_size = 0;
        }
        self.remembered.insert(key, (verdict.clone(), work));
        verdict
    }
}

/// One pass of best fit, for sets too large to search. It settles those that only area or weight constrains.
fn fit_greedily(bins: &[Bin], lots: &[Lot], meter: &mut Meter) -> Verdict {
    let pieces = lots.iter().map(|lot| Piece {
        shape: lot.shape,
        weight: lot.weight,
        profit: 0,
        copies: lot.count,
        required: true,
    });
    let instance =
        Instance { pieces: pieces.collect(), bins: bins.to_vec(), max_weight: UNLIMITED };
    let mut stock = Stock::new(&instance, &(0..lots.len() as u32).collect_vec());
    let spots = tidy::finished(&instance, &mut stock, &[]);
    meter.spend(200 * (spots.len() + bins.iter().map(|bin| 1 + bin.blocks.len()).sum::<usize>()));
    if spots.len() == total_count(lots) as usize {
        Verdict::Fits(spots)
    } else {
        Verdict::Unsettled
    }
}

#[cfg(test)]
mod tests;
