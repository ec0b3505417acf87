//! Does this exact set of rectangles fit? The answer is a packing, a proof that there is none, or neither.

mod dive;
mod grid;
mod one_bin;
mod several_bins;
mod x_search;
mod y_check;

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use self::one_bin::OneBin;
use crate::budget::Meter;
use crate::random::Random;
use crate::solver::construct::{self, Stock};
use crate::solver::presolve::plain::{Bin, Piece, PlainProblem, Shape, Spot, UNLIMITED};
use crate::solver::space::symmetry::Symmetry;

/// The most copies and bins that are searched, which bounds the depth of recursion.
pub(crate) const MAX_COPIES: u32 = 600;
const MAX_BINS: usize = 200;
/// The remembered verdicts are forgotten when they hold this many lots and spots, some 30 MB.
const MAX_REMEMBERED: usize = 1_000_000;

/// Equal rectangles that must all be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lot {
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

pub(crate) fn total_count(lots: &[Lot]) -> u32 {
    lots.iter().map(|lot| lot.count).sum()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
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

/// Answers for one plain, and remembers what it has settled.
pub(crate) struct Fitter<'a> {
    plain: &'a PlainProblem,
    /// Weight matters to the placing only when a bin has a limit of its own.
    weighs: bool,
    /// By bin, or by the number of bins for all together. Spots name lots in place of pieces.
    remembered: HashMap<(usize, Vec<Lot>), (Verdict, u64)>,
    remembered_size: usize,
    one_bin: OneBin,
}

impl<'a> Fitter<'a> {
    pub(crate) fn new(plain: &'a PlainProblem, random: Random) -> Self {
        let weighs = plain.bins.iter().any(|bin| bin.max_weight != UNLIMITED);
        Self {
            plain,
            weighs,
            remembered: HashMap::new(),
            remembered_size: 0,
            one_bin: OneBin::new(random),
        }
    }

    /// Whether these (piece, copies) fit together, by about `work`. Their total area and weight must be within the limits.
    pub(crate) fn fit(
        &mut self,
        selection: &[(u32, u32)],
        work: u64,
        meter: &mut Meter,
    ) -> Verdict {
        let (pieces, weighs) = (&self.plain.pieces, self.weighs);
        let lot = |&(piece, count): &(u32, u32)| {
            let Piece { shape, weight, .. } = pieces[piece as usize];
            Lot { shape, weight: if weighs { weight } else { 0 }, count }
        };
        let lots = standardise(selection.iter().map(lot));
        meter.spend(50 + 20 * selection.len());
        let bins = &self.plain.bins;
        let mut verdict = if total_count(&lots) > MAX_COPIES
            || bins.len() > MAX_BINS
            || bins.iter().any(Bin::is_cluttered)
        {
            fit_greedily(bins, &lots, meter)
        } else if bins.len() == 1 {
            self.fit_in_bin(0, &lots, work, meter)
        } else {
            self.remembering(bins.len(), &lots, work, |fitter| {
                several_bins::assign(fitter, &lots, work, meter)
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
            fitter.one_bin.fit(&fitter.plain.bins[bin], lots, work, meter)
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
    let plain =
        PlainProblem { pieces: pieces.collect(), bins: bins.to_vec(), max_weight: UNLIMITED };
    let mut stock = Stock::new(&plain, &(0..lots.len() as u32).collect_vec());
    let spots = construct::finished(&plain, &mut stock, &[]);
    meter.spend(200 * (spots.len() + bins.iter().map(|bin| 1 + bin.blocks.len()).sum::<usize>()));
    if spots.len() == total_count(lots) as usize {
        Verdict::Fits(spots)
    } else {
        Verdict::Unsettled
    }
}

#[cfg(test)]
mod tests;
