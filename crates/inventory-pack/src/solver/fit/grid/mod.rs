//! Dives as in [`dive`](super::dive), for small open bins, where every set fits in a machine word:
//! the copies that are left, the sums of their sides, and the edges of the outline.
//!
//! With no area to spare every branch is tried, so a dive that ends within its budget is a proof.

mod board;
mod dead_ends;
mod move_order;
mod orientations;
mod tiler;

use self::board::Board;
use self::dead_ends::DeadEnds;
pub(super) use self::tiler::{Tiler, Tiles};
use super::{Effort, Lot, Verdict, total_area, total_count};
use crate::random::Random;
use crate::solver::presolve::plain::Bin;
use crate::solver::space::bits::WORD;
use crate::solver::space::symmetry::Symmetry;

/// From this much work on, longer dives pay for a memory of dead ends.
const THOROUGH_WORK: u64 = 1_000_000;
/// The nodes of the shortest dive, for each copy.
const HASTY_NODES: u64 = 6;
const THOROUGH_NODES: u64 = 60;

/// Whether this search can take the question.
pub(super) fn suits(bin: &Bin, lots: &[Lot]) -> bool {
    let choices: u32 = lots.iter().map(|lot| lot.count << u32::from(lot.shape.turns)).sum();
    bin.blocks.is_empty() && bin.width.max(bin.height) < WORD as u32 && choices <= WORD as u32
}

/// Every orientation of every lot must fit the bin.
pub(super) fn search(
    bin: &Bin,
    lots: &[Lot],
    random: &mut Random,
    effort: &mut Effort<'_>,
) -> Verdict {
    let slack = (bin.open_area() - total_area(lots)) as u32;
    let views = [false, true].map(Symmetry::transposing);
    let is_thorough = effort.left() >= THOROUGH_WORK;
    let dead_ends = || if is_thorough { DeadEnds::new(effort.left()) } else { DeadEnds::default() };
    let mut boards = views.map(|view| Board::new(bin, lots, view, dead_ends()));
    let shortest =
        u64::from(total_count(lots)) * if is_thorough { THOROUGH_NODES } else { HASTY_NODES };
    let mut round = 0u64;
    while effort.spend(100) {
        let side = round as usize % 2;
        round += 1;
        let nodes = shortest * move_order::stretch(round.div_ceil(2));
        match boards[side].dive(slack, nodes, random, effort) {
            fits @ Verdict::Fits(_) => return fits.undone(views[side], bin),
            Verdict::Impossible if slack == 0 => return Verdict::Impossible,
            // Not every place for the spare area was tried, but another dive would try no more.
            Verdict::Impossible if side == 1 => break,
            _ => {}
        }
    }
    Verdict::Unsettled
}
