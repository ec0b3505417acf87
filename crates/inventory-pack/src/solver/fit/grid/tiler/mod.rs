//! Settles whether copies that do not turn can fill a small bin exactly: whether they tile it.
//!
//! This is what the last unit of profit usually hangs on. With no area to spare, some copy must
//! stand in each corner of the outline, so a skyline search is complete, and arithmetic prunes it.
//! One spare cell is treated as a copy of 1 x 1.

mod search;
mod sums;

use std::collections::HashMap;

use self::search::Search;
use self::sums::Sums;
use super::dead_ends::DeadEnds;
use crate::random::Random;
use crate::solver::bounds::colouring::Colouring;
use crate::solver::fit::{Effort, Lot, Verdict, total_area};
use crate::solver::presolve::plain::{Bin, Shape};
use crate::solver::space::symmetry::Symmetry;

const MAX_SPARE_CELLS: u64 = 1;
/// The random paths, in each view, by which to choose the view with the smaller tree.
const PROBES: u32 = 2000;
/// Everything is forgotten at this many questions.
const MAX_QUESTIONS: usize = 4096;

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
        let cells = Lot { shape: Shape::new(1, 1, false), weight: 0, count: spare as u32 };
        let lots = [lots, &[cells]].concat();
        super::suits(bin, &lots).then_some(Self { bin_size: (bin.width, bin.height), lots })
    }

    /// False proves that they do not fit. It takes no search.
    pub(crate) fn balance(&self) -> bool {
        let sizes = self.lots.iter().flat_map(|lot| {
            std::iter::repeat_n((lot.shape.width, lot.shape.height), lot.count as usize)
        });
        let (width, height) = self.bin_size;
        Colouring::new(width, height, sizes.clone()).can_balance(Sums::of(sizes).excesses)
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
    /// For each view: as given, and transposed.
    estimates: [f64; 2],
    probes: u32,
}

impl Tiler {
    pub(crate) fn search(
        &mut self,
        bin: &Bin,
        tiles: Tiles,
        random: &mut Random,
        effort: &mut Effort<'_>,
    ) -> Verdict {
        if self.questions.len() == MAX_QUESTIONS {
            *self = Self::default();
        }
        let id = self.questions.len() as u32;
        let fresh = Question { id, estimates: [0.0; 2], probes: 0 };
        let question = self.questions.entry(tiles.clone()).or_insert(fresh);
        let views = [false, true].map(Symmetry::transposing);
        let mut searches = [0, 1].map(|side| {
            Search::new(2 * question.id + side as u32, bin, &tiles.lots, views[side], effort)
        });

        let for_diving = effort.left() / 4 * 3;
        while question.probes < PROBES && effort.left() > for_diving && effort.spend(0) {
            question.probes += 1;
            for (estimate, search) in question.estimates.iter_mut().zip(&mut searches) {
                *estimate += search.estimate(random, effort);
            }
        }
        let side = usize::from(question.estimates[1] < question.estimates[0]);
        let dead_ends = self.dead_ends.get_or_insert_with(|| DeadEnds::new(u64::MAX));
        let mut verdict = searches[side].run(dead_ends, random, effort);
        if let Verdict::Fits(spots) = &mut verdict {
            spots.retain(|spot| spot.piece as usize + 1 < tiles.lots.len());
        }
        verdict.undone(views[side], bin)
    }
}
