//! Does this exact selection of copies fit? The answer is a packing, a proof that there is none, or neither.
//!
//! [`several_bins`] shares the copies among the bins, and [`one_bin`] arranges each share.

mod dive;
mod grid;
mod guillotine;
mod largest_first;
mod one_bin;
mod reduce;
mod several_bins;
#[cfg(test)]
mod tests;
mod verdict;
mod x_search;
mod y_check;

use std::cmp::Reverse;

use itertools::Itertools;

use self::one_bin::{Arranger, match_by_size};
use self::several_bins::{Demand, Share};
use self::verdict::Memory;
pub(crate) use self::verdict::Verdict;
use super::construct::{Catalogue, Draft};
use super::coroutine::{Effort, Meter};
use super::presolve::plain::{Bin, Kind, Pick, Piece, PlainProblem, Spot, UNLIMITED};
use super::space::lots::{Lot, standardise};
use super::tuning::fit::{MAX_BINS, MAX_COPIES};
use crate::random::Random;

/// Answers for the selections of one problem, always the same, and remembers what it has settled.
pub(crate) struct Fitter {
    arranger: Arranger,
    sharings: Memory<Vec<Demand>, Vec<Share>>,
}

impl Fitter {
    pub(crate) fn new(random: Random) -> Self {
        Self { arranger: Arranger::new(random), sharings: Memory::new() }
    }

    /// The verdict after about this much work. The selection's total area and weight must be within the limits.
    pub(crate) async fn fit(
        &mut self,
        plain: &PlainProblem,
        selection: &[Pick],
        work: u64,
        meter: &mut Meter,
    ) -> Verdict<Vec<Spot>> {
        meter.spend(50 + 20 * selection.len()).await;
        let (bins, copies) = (&plain.bins, selection.iter().map(|pick| pick.copies).sum::<u32>());
        if copies > MAX_COPIES || bins.len() > MAX_BINS || bins.iter().any(Bin::is_cluttered) {
            Self::fit_greedily(plain, selection, meter).await
        } else if let [bin] = &bins[..] {
            let lot = |pick: &Pick| Lot {
                shape: plain.pieces[pick.piece as usize].kind.shape,
                count: pick.copies,
            };
            let lots = selection.iter().map(lot).collect_vec();
            let verdict =
                self.arranger.arrange(0, bin, standardise(lots.iter().copied()), work, meter).await;
            verdict.map(|rects| {
                match_by_size(&lots, rects)
                    .map(|(lot, rect)| Spot { piece: selection[lot].piece, bin: 0, rect })
                    .collect()
            })
        } else {
            self.fit_in_several(plain, selection, copies, work, meter).await
        }
    }

    async fn fit_in_several(
        &mut self,
        plain: &PlainProblem,
        selection: &[Pick],
        copies: u32,
        work: u64,
        meter: &mut Meter,
    ) -> Verdict<Vec<Spot>> {
        // The selection's total weight is within its limit, so weight tells copies apart only if a bin has its own.
        let weighs = plain.bins.iter().any(|bin| bin.max_weight != UNLIMITED);
        let kind = |piece: u32| {
            let kind = plain.pieces[piece as usize].kind;
            Kind { weight: if weighs { kind.weight } else { 0 }, ..kind }
        };
        let mut pieces = selection
            .iter()
            .flat_map(|pick| std::iter::repeat_n(pick.piece, pick.copies as usize))
            .into_group_map_by(|&piece| kind(piece));
        let mut demands = pieces
            .iter()
            .map(|(&kind, pieces)| Demand { kind, copies: pieces.len() as u32 })
            .collect_vec();
        demands.sort_unstable_by_key(|demand| (Reverse(demand.kind.shape.area()), demand.kind));
        let verdict = match self.sharings.recall(&demands, work) {
            Some(verdict) => verdict,
            None => {
                let effort = Effort::new(meter, work);
                let verdict =
                    several_bins::share(&plain.bins, &demands, &mut self.arranger, effort)
                        .await
                        .into();
                self.sharings.record(demands, copies, work, &verdict);
                verdict
            }
        };
        let mut spot = |Share { kind, bin, rect }| {
            let piece =
                pieces.get_mut(&kind).and_then(Vec::pop).expect("each share is one selected copy");
            Spot { piece, bin, rect }
        };
        verdict.map(|shares| shares.into_iter().map(&mut spot).collect())
    }

    /// One pass of best fit, for selections too large to search. It settles those that only area or weight constrains.
    async fn fit_greedily(
        plain: &PlainProblem,
        selection: &[Pick],
        meter: &mut Meter,
    ) -> Verdict<Vec<Spot>> {
        let required = |pick: &Pick| Piece {
            copies: pick.copies,
            required: true,
            ..plain.pieces[pick.piece as usize]
        };
        let required_only = PlainProblem {
            pieces: selection.iter().map(required).collect(),
            bins: plain.bins.clone(),
            max_weight: UNLIMITED,
        };
        let catalogue =
            Catalogue::new(&required_only, &(0..selection.len() as u32).collect_vec(), meter).await;
        let mut draft = Draft::new(&required_only, &catalogue, &[]);
        draft.finish(meter).await;
        let spots = draft.into_spots();
        if !required_only.holds_everything(&spots) {
            return Verdict::Unsettled;
        }
        Verdict::Fits(
            spots
                .into_iter()
                .map(|spot| Spot { piece: selection[spot.piece as usize].piece, ..spot })
                .collect(),
        )
    }
}
