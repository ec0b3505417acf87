//! Arranges lots in one bin: reduces the question, then lets the searches and the bounds take turns.
//!
//! Dives find packings and rarely prove anything. The x search proves, but is slow to find a packing of
//! many copies. Nothing tells in advance which a question needs, so each gets a turn, and turns grow.

use std::collections::HashMap;

use itertools::Itertools;

use super::grid::{self, Tiler, Tiles};
use super::largest_first::Bookmark;
use super::reduce::reduce;
use super::verdict::{Arrangement, Laid, Memory, Verdict};
use super::{cover, dive, guillotine, largest_first, tight, x_search};
use crate::random::Random;
use crate::solver::bounds::bars;
use crate::solver::coroutine::{Effort, Meter};
use crate::solver::presolve::plain::Bin;
use crate::solver::presolve::rules::{RECTANGLE, Rules};
use crate::solver::presolve::shape::Shape;
use crate::solver::space::lots::{Lot, standardise, total_area, total_count};
use crate::solver::space::symmetry::Symmetry;
use crate::solver::tuning::fit::*;

/// What the searches of one bin keep from one question to the next.
pub(super) struct Arranger {
    memory: Memory<(usize, Vec<Lot>), Vec<Laid>>,
    tiler: Tiler,
    bookmarks: HashMap<(Bin, Vec<Lot>), Bookmark>,
    bars_have_refuted: bool,
    pub(super) random: Random,
}

impl Arranger {
    pub(super) fn new(random: Random) -> Self {
        Self {
            memory: Memory::new(),
            tiler: Tiler::default(),
            bookmarks: HashMap::new(),
            bars_have_refuted: false,
            random,
        }
    }

    /// The verdict after about this much work. The lots are in standard order, and `outline` is a number
    /// that only bins of the same size and blocks share.
    pub(super) async fn arrange(
        &mut self,
        rules: &Rules,
        outline: usize,
        bin: &Bin,
        lots: Vec<Lot>,
        work: u64,
        meter: &mut Meter,
    ) -> Verdict<Vec<Laid>> {
        meter.count(30 + 10 * lots.len());
        let (copies, question) = (total_count(&lots), (outline, lots));
        if let Some(verdict) = self.memory.recall(&question, work) {
            return verdict;
        }
        let lots = &question.1;
        let verdict = if lots.iter().all(|lot| lot.figure == RECTANGLE) && !bin.is_cluttered() {
            self.arrange_rectangles(bin, lots, work, meter)
                .await
                .map(|rects| rects.into_iter().map(Laid::from).collect())
        } else if cover::suits(bin, lots) {
            cover::search(rules, bin, lots, &mut self.random, Effort::new(meter, work)).await
        } else {
            self.arrange_bounding_boxes(bin, lots, work, meter).await
        };
        self.memory.record(question, copies, work, &verdict);
        verdict
    }

    /// For figures in a bin that is too large to cover. It refutes nothing.
    async fn arrange_bounding_boxes(
        &mut self,
        bin: &Bin,
        lots: &[Lot],
        work: u64,
        meter: &mut Meter,
    ) -> Verdict<Vec<Laid>> {
        let boxes = standardise(
            lots.iter().map(|lot| Lot::rectangles(Shape { missing: 0, ..lot.shape }, lot.count)),
        );
        let area = boxes
            .iter()
            .map(|lot| lot.shape.area().saturating_mul(lot.count.into()))
            .fold(0, u64::saturating_add);
        if area <= bin.open_area()
            && !bin.is_cluttered()
            && let Verdict::Fits(rects) = self.arrange_rectangles(bin, &boxes, work, meter).await
        {
            let as_boxes = lots.iter().map(|lot| Lot { figure: RECTANGLE, ..*lot }).collect_vec();
            let matched = match_by_size(&as_boxes, rects.into_iter().map(Laid::from).collect());
            return Verdict::Fits(
                matched.map(|(lot, laid)| Laid { figure: lots[lot].figure, ..laid }).collect(),
            );
        }
        Verdict::Unsettled
    }

    async fn arrange_rectangles(
        &mut self,
        bin: &Bin,
        lots: &[Lot],
        work: u64,
        meter: &mut Meter,
    ) -> Arrangement {
        let mut verdict = self.arrange_freely(bin, lots, work, meter).await;
        // What does not fit with free cuts does not fit under the guillotine rule, but the reverse is not so.
        let holds = match &verdict {
            Verdict::Fits(rects) => bin.can_cut(rects.iter().copied()),
            Verdict::Impossible => true,
            Verdict::Unsettled => bin.saw.is_none(),
        };
        if !holds {
            verdict = guillotine::search(bin, lots, Effort::new(meter, work)).await;
        }
        verdict
    }

    async fn arrange_freely(
        &mut self,
        bin: &Bin,
        lots: &[Lot],
        work: u64,
        meter: &mut Meter,
    ) -> Arrangement {
        let (mut bin, mut lots, mut set_aside) =
            (Bin { saw: None, ..bin.clone() }, lots.to_vec(), Vec::new());
        meter.count(40 * lots.len());
        if reduce(&mut bin, &mut lots, &mut set_aside).is_none() {
            return Verdict::Impossible;
        }
        lots.retain(|lot| lot.count > 0);
        if lots.is_empty() {
            return Verdict::Fits(set_aside);
        }
        self.tile_or_search(&bin, &lots, work, meter).await.map(|rects| [set_aside, rects].concat())
    }

    /// A question that can spare little area has searches of its own, which go first.
    async fn tile_or_search(
        &mut self,
        bin: &Bin,
        lots: &[Lot],
        mut work: u64,
        meter: &mut Meter,
    ) -> Arrangement {
        let (bins, copies) = (std::slice::from_ref(bin), u64::from(total_count(lots)));
        if let Some(tiles) = Tiles::new(bin, lots) {
            if !tiles.balance() {
                return Verdict::Impossible;
            } else if work >= TILER_WORK {
                let is_bogged_down = self.tiler.is_bogged_down(&tiles);
                let share = if is_bogged_down {
                    work / BOGGED_TILER
                } else {
                    work - work / BESIDE_THE_TILER
                };
                let verdict = self
                    .tiler
                    .search(bin, tiles, &mut self.random, Effort::new(meter, share))
                    .await;
                if verdict.is_settled() {
                    return verdict;
                }
                work -= share;
            }
        } else if work >= TIGHT_BEAM_WORK
            && copies >= MANY_COPIES
            && !grid::suits(bin, lots)
            && tight::suits(bins, copies, total_area(lots).into())
        {
            let effort = Effort::new(meter, work - work / BESIDE_THE_BEAM);
            if let Some(placed) = tight::search(bins, lots, &mut self.random, effort).await {
                return Verdict::Fits(placed.into_iter().map(|(_, rect)| rect).collect());
            }
            // Taking the largest first finds the packings whose lengths seldom agree, which the beam misses.
            if !tries_largest_first(bin, lots, work) {
                work /= BESIDE_THE_BEAM;
            }
        }
        self.search(bin, lots, work, meter).await
    }

    async fn search(
        &mut self,
        bin: &Bin,
        lots: &[Lot],
        work: u64,
        meter: &mut Meter,
    ) -> Arrangement {
        let views = [false, true]
            .map(Symmetry::transposing)
            .map(|view| (view, view.bin(bin), view.lots(lots)));
        let copies = u64::from(total_count(lots));
        let dive_share = if copies < MANY_COPIES { 1 } else { (copies * copies / 40).min(64) };
        let is_grid = grid::suits(bin, lots);
        // Many copies on a grid nearly always fit, so there the bars wait until they have proved useful.
        let bars_wait = is_grid && copies >= MANY_COPIES && !self.bars_have_refuted;
        let mut bars_from = Some(bars::cost(bin, lots) * if bars_wait { 16 } else { 1 });
        let until = meter.spent().saturating_add(work);
        let mut turn = if work > RETRY_WORK { work / (2 + dive_share) } else { FIRST_TURN };
        loop {
            for (view, viewed_bin, lots) in &views {
                let verdict: Arrangement =
                    x_search::search(viewed_bin, lots, Effort::new(meter, turn)).await.into();
                if verdict.is_settled() {
                    return verdict.undone(*view, bin);
                }
            }
            if tries_largest_first(bin, lots, work) {
                // The fewer columns, the fewer x's each copy has.
                let (view, viewed_bin, lots) = &views[usize::from(bin.height < bin.width)];
                let effort = Effort::new(meter, work.saturating_mul(LARGEST_FIRST_TURNS));
                if self.bookmarks.len() >= MAX_BOOKMARKS {
                    self.bookmarks.clear();
                }
                let bookmark =
                    self.bookmarks.entry((viewed_bin.clone(), lots.clone())).or_default();
                let verdict: Arrangement =
                    largest_first::search(viewed_bin, lots, bookmark, effort).await.into();
                if verdict.is_settled() {
                    return verdict.undone(*view, bin);
                }
            }
            let effort = Effort::new(meter, turn * dive_share);
            let verdict = if is_grid {
                grid::search(bin, lots, &mut self.random, effort).await
            } else {
                dive::search(bin, lots, &mut self.random, effort).await
            };
            if verdict.is_settled() {
                return verdict;
            }
            if bars_from.take_if(|cost| *cost <= 4 * turn * dive_share).is_some() {
                for (_, bin, lots) in &views {
                    if bars::refutes(bin, lots, meter).await {
                        self.bars_have_refuted = true;
                        return Verdict::Impossible;
                    }
                }
            }
            if work > RETRY_WORK || meter.spent() >= until {
                return Verdict::Unsettled;
            }
            turn *= 4;
        }
    }
}

fn tries_largest_first(bin: &Bin, lots: &[Lot], work: u64) -> bool {
    work > RETRY_WORK && largest_first::suits(bin, lots)
}

/// Gives each copy of each lot, by the lot's position, one of the rectangles that were arranged for them.
pub(super) fn match_by_size(
    lots: &[Lot],
    mut rects: Vec<Laid>,
) -> impl Iterator<Item = (usize, Laid)> + use<> {
    let mut matched = Vec::with_capacity(rects.len());
    // Those that do not turn choose first, as those that do can take whatever is left.
    for (index, lot) in lots.iter().enumerate().sorted_by_key(|(_, lot)| lot.shape.turns) {
        let has_its_size = |Laid { rect, figure, .. }: &mut Laid| {
            *figure == lot.figure && lot.shape.sizes().contains(&(rect.width, rect.height))
        };
        matched.extend(
            rects.extract_if(.., has_its_size).take(lot.count as usize).map(|rect| (index, rect)),
        );
    }
    debug_assert_eq!(matched.len(), total_count(lots) as usize, "an arrangement lacks a copy");
    matched.into_iter()
}
