//! Fits lots into one bin: reduces the question, then lets the searches and the bounds take turns.

use super::grid::{Tiler, Tiles};
use super::{Effort, Lot, Verdict, dive, grid, total_area, total_count, x_search};
use crate::budget::Meter;
use crate::model::Rect;
use crate::random::Random;
use crate::solver::bounds::bars;
use crate::solver::presolve::plain::{Bin, Spot};
use crate::solver::space::sums::longest_sum;
use crate::solver::space::symmetry::Symmetry;

/// The work of each search's first turn. Each later turn gets four times more.
const FIRST_TURN: u64 = 1000;
/// More work than this is for a question that was asked before, and goes into one turn each.
const RETRY_WORK: u64 = 200_000;
/// With less work than this, setting the tiler up does not pay.
const TILER_WORK: u64 = 500_000;
const MANY_COPIES: u64 = 17;

/// What the searches of one bin keep from one question to the next.
pub(super) struct OneBin {
    tiler: Tiler,
    bars_have_refuted: bool,
    random: Random,
}

impl OneBin {
    pub(super) fn new(random: Random) -> Self {
        Self { tiler: Tiler::default(), bars_have_refuted: false, random }
    }

    /// Spots name lots, and bin 0.
    pub(super) fn fit(&mut self, bin: &Bin, lots: &[Lot], work: u64, meter: &mut Meter) -> Verdict {
        let (mut bin, mut lots, mut set_aside) = (bin.clone(), lots.to_vec(), Vec::new());
        meter.spend(40 * lots.len());
        if reduce(&mut bin, &mut lots, &mut set_aside).is_none() {
            return Verdict::Impossible;
        }
        let kept: Vec<u32> =
            (0..lots.len() as u32).filter(|&lot| lots[lot as usize].count > 0).collect();
        lots.retain(|lot| lot.count > 0);
        match if lots.is_empty() {
            Verdict::Fits(Vec::new())
        } else {
            self.tile_or_search(&bin, &lots, work, meter)
        } {
            Verdict::Fits(spots) => {
                set_aside.extend(
                    spots.into_iter().map(|spot| Spot { piece: kept[spot.piece as usize], ..spot }),
                );
                Verdict::Fits(set_aside)
            }
            verdict => verdict,
        }
    }

    fn tile_or_search(&mut self, bin: &Bin, lots: &[Lot], work: u64, meter: &mut Meter) -> Verdict {
        match Tiles::new(bin, lots) {
            Some(tiles) if !tiles.balance() => Verdict::Impossible,
            Some(tiles) if work >= TILER_WORK => {
                // A spare cell multiplies the tiler's tree, and costs the other searches little.
                let rest = work / if total_area(lots) == bin.open_area() { 32 } else { 2 };
                match self.tiler.search(
                    bin,
                    tiles,
                    &mut self.random,
                    &mut Effort::new(meter, work - rest),
                ) {
                    Verdict::Unsettled => self.search(bin, lots, rest, meter),
                    verdict => verdict,
                }
            }
            _ => self.search(bin, lots, work, meter),
        }
    }

    fn search(&mut self, bin: &Bin, lots: &[Lot], work: u64, meter: &mut Meter) -> Verdict {
        let views = [false, true].map(Symmetry::transposing).map(|view| {
            (
                view,
                view.bin(bin),
                lots.iter()
                    .map(|lot| Lot { shape: view.shape(lot.shape), ..*lot })
                    .collect::<Vec<_>>(),
            )
        });
        // Only diving finds packings of many copies, and a complete search of them seldom ends.
        let copies = u64::from(total_count(lots));
        let dive_share = if copies < MANY_COPIES { 1 } else { (copies * copies / 40).min(64) };
        let is_grid = grid::suits(bin, lots);
        let dive = if is_grid { grid::search } else { dive::search };
        // Many copies on a grid nearly always fit, so there the bars wait until they have proved useful.
        let bars_wait = is_grid && copies >= MANY_COPIES && !self.bars_have_refuted;
        let bars_from = bars::cost(bin, lots) * if bars_wait { 16 } else { 1 };
        let until = meter.spent().saturating_add(work);
        let (mut turn, mut bars_tried) =
            (if work > RETRY_WORK { work / (2 + dive_share) } else { FIRST_TURN }, false);
        while meter.is_running() {
            for (view, viewed_bin, lots) in &views {
                let verdict = x_search::search(viewed_bin, lots, &mut Effort::new(meter, turn));
                if verdict != Verdict::Unsettled {
                    return verdict.undone(*view, bin);
                }
            }
            let verdict =
                dive(bin, lots, &mut self.random, &mut Effort::new(meter, turn * dive_share));
            if verdict != Verdict::Unsettled {
                return verdict;
            }
            if !bars_tried && 4 * turn * dive_share >= bars_from {
                bars_tried = true;
                if views.iter().any(|(_, bin, lots)| bars::refutes(bin, lots, meter)) {
                    self.bars_have_refuted = true;
                    return Verdict::Impossible;
                }
            }
            if work > RETRY_WORK || meter.spent() >= until {
                break;
            }
            turn *= 4;
        }
        Verdict::Unsettled
    }
}

/// Shrinks the bin to sums of sides, and sets aside each copy that no other can be beside or above:
/// in any packing it can be moved to the far wall. `None` proves that the lots do not fit.
pub(super) fn reduce(bin: &mut Bin, lots: &mut [Lot], set_aside: &mut Vec<Spot>) -> Option<()> {
    loop {
        for lot in lots.iter_mut().filter(|lot| lot.count > 0) {
            lot.shape = lot.shape.within(bin.width, bin.height)?;
        }
        if !bin.blocks.is_empty() {
            break;
        }
        let before = (bin.width, bin.height);
        for transpose in [false, true] {
            peel(bin, lots, Symmetry::transposing(transpose), set_aside)?;
        }
        let present = lots.iter().filter(|lot| lot.count > 0);
        bin.width = longest_sum(
            present.clone().map(|lot| (lot.shape.widths(), lot.count)),
            bin.width,
            &mut 4000,
        );
        bin.height =
            longest_sum(present.map(|lot| (lot.shape.heights(), lot.count)), bin.height, &mut 4000);
        if before == (bin.width, bin.height) {
            break;
        }
    }
    (total_area(lots) <= bin.open_area()).then_some(())
}

/// Takes the copies that span the bin's width in this view off its top.
fn peel(bin: &mut Bin, lots: &mut [Lot], view: Symmetry, set_aside: &mut Vec<Spot>) -> Option<()> {
    let widths = lots.iter().flat_map(|lot| {
        std::iter::repeat_n(view.shape(lot.shape).least_width(), lot.count.min(2) as usize)
    });
    let [least, second] = widths.fold([u32::MAX; 2], |[least, second], width| {
        [least.min(width), second.min(least.max(width))]
    });
    let (across, along) =
        if view.transpose { (bin.height, &mut bin.width) } else { (bin.width, &mut bin.height) };
    for (index, lot) in
        lots.iter_mut().enumerate().filter(|(_, lot)| lot.count > 0 && !lot.shape.turns)
    {
        let shape = view.shape(lot.shape);
        let narrowest_other = if shape.width == least { second } else { least };
        if across.checked_sub(shape.width)? < narrowest_other {
            for _ in 0..std::mem::take(&mut lot.count) {
                *along = along.checked_sub(shape.height)?;
                let rect = Rect::new(0, *along, shape.width, shape.height);
                set_aside.push(Spot {
                    piece: index as u32,
                    bin: 0,
                    rect: if view.transpose { rect.transposed() } else { rect },
                });
            }
        }
    }
    Some(())
}
