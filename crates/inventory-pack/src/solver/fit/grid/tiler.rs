//! Settles whether copies that do not turn can fill a small bin exactly: whether they *tile* it.
//!
//! This is what the last unit of profit usually hangs on. With no area to spare, some copy must stand in
//! each corner of the skyline, so a skyline search is complete (Lesh et al. 2004), and arithmetic prunes
//! it. One spare cell is treated as a copy of 1 x 1.

use std::collections::HashMap;

use super::dead_ends::DeadEnds;
use super::diver::{Board, Diver};
use super::orientations::suits;
use super::tiling_rules::TilingRules;
use crate::random::Random;
use crate::solver::bounds::colouring::{Colouring, excess_sums};
use crate::solver::coroutine::Effort;
use crate::solver::fit::verdict::{Arrangement, Verdict};
use crate::solver::presolve::plain::Bin;
use crate::solver::presolve::shape::Shape;
use crate::solver::space::lots::{Lot, total_area, total_count};
use crate::solver::space::symmetry::Symmetry;
use crate::solver::tuning::grid::{MAX_QUESTIONS, MAX_SPARE_CELLS, PROBES, TILER_NODES};

/// Lots whose area is exactly that of a bin. The last is the spare cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Tiles {
    bin_size: (u32, u32),
    lots: Vec<Lot>,
}

impl Tiles {
    /// `None` when the question does not suit a tiler. Every lot must fit the bin.
    pub(crate) fn new(bin: &Bin, lots: &[Lot]) -> Option<Self> {
        let spare = bin.open_area() - total_area(lots);
        if spare > MAX_SPARE_CELLS || lots.iter().any(|lot| lot.shape.turns) {
            return None;
        }
        let cells = Lot::rectangles(Shape::new(1, 1, false), spare as u32);
        let lots = [lots, &[cells]].concat();
        suits(bin, &lots).then_some(Self { bin_size: (bin.width, bin.height), lots })
    }

    /// False proves that they do not fit. It takes no search.
    pub(crate) fn balance(&self) -> bool {
        let sizes = self.lots.iter().flat_map(|lot| {
            std::iter::repeat_n((lot.shape.width, lot.shape.height), lot.count as usize)
        });
        let (width, height) = self.bin_size;
        Colouring::new(width, height, sizes.clone()).can_balance(excess_sums(sizes))
    }
}

/// Keeps what it has learnt about each question, so that asking again goes on from there.
#[derive(Default)]
pub(crate) struct Tiler {
    questions: HashMap<Tiles, Question>,
    dead_ends: Option<DeadEnds>,
}

struct Question {
    id: u32,
    /// The size of the tree in each view: as given, and transposed.
    estimates: [f64; 2],
    probes: u32,
}

impl Tiler {
    /// A packing has a rectangle for the spare cell too.
    pub(crate) async fn search(
        &mut self,
        bin: &Bin,
        tiles: Tiles,
        random: &mut Random,
        mut effort: Effort<'_>,
    ) -> Arrangement {
        if self.questions.len() == MAX_QUESTIONS {
            *self = Self::default();
        }
        let fresh = Question { id: self.questions.len() as u32, estimates: [0.0; 2], probes: 0 };
        let question = self.questions.entry(tiles.clone()).or_insert(fresh);
        let views = [false, true].map(Symmetry::transposing);
        let mut divers = [0, 1].map(|side| {
            let board = Board::new(bin, &tiles.lots, views[side]);
            let rules = TilingRules::new(&board, &tiles.lots);
            Diver::new(2 * question.id + side as u32, board, rules)
        });
        effort.meter.count(200 * (total_count(&tiles.lots) * (bin.width + bin.height)) as usize);

        let for_diving = effort.left() / 4 * 3;
        while question.probes < PROBES
            && effort.left() > for_diving
            && effort.spend(40).await.is_ok()
        {
            question.probes += 1;
            for (estimate, diver) in question.estimates.iter_mut().zip(&mut divers) {
                *estimate += diver.estimate(random, &mut effort);
            }
        }
        let side = usize::from(question.estimates[1] < question.estimates[0]);
        let dead_ends = self.dead_ends.get_or_insert_with(|| DeadEnds::new(u64::MAX));
        loop {
            let verdict: Arrangement =
                divers[side].dive(TILER_NODES, dead_ends, random, &mut effort).await.into();
            if verdict.is_settled() {
                return verdict.undone(views[side], bin);
            } else if effort.spend(100).await.is_err() {
                return Verdict::Unsettled;
            }
        }
    }
}
