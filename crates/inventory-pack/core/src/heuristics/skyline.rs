//! The frame of the methods that fill the lowest gap of the skyline (Burke, Kendall and Whitwell 2004).

use super::allowance::Allowance;
use super::log::Step;
use super::problem::{Packed, TextbookProblem};
use crate::model::skyline::{Ledge, lift, valleys};

/// The end of a gap at which an item goes. A wall is taller than any item, and a tie goes left.
#[derive(Clone, Copy, Debug)]
pub(super) enum Side {
    Left,
    Taller,
    Shorter,
}

/// The lowest, then leftmost, level stretch of the skyline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub(super) width: u32,
    /// How far the ceiling is above its floor.
    pub(super) headroom: u32,
    /// How far its left and right neighbours rise above its floor. A wall rises to the ceiling.
    pub(super) rises: [u32; 2],
}

/// Fills the lowest gap with the piece that `choose` names, again and again. A gap for which it
/// names none is wasted: it is raised to its lower neighbour.
pub(super) fn fill_lowest_gaps(
    textbook: &TextbookProblem,
    ceiling: u32,
    side: Side,
    work: &mut Allowance<'_>,
    mut choose: impl FnMut(Gap, &mut Allowance<'_>) -> Option<usize>,
) -> Vec<Packed> {
    let mut skyline = vec![Ledge { x: 0, y: 0, width: textbook.width }];
    let mut packed = Vec::new();
    while let Some(valley) = valleys(&skyline, u32::MAX).min_by_key(|valley| valley.y)
        && valley.y < ceiling
        && (packed.len() as u64) < textbook.copies
        && work.spend(2 * skyline.len() + 20)
    {
        let rises = [valley.left, valley.right].map(|neighbour| neighbour.min(ceiling) - valley.y);
        let gap = Gap { width: valley.width, headroom: ceiling - valley.y, rises };
        work.log.note(Step::Gap(valley.corner(valley.width, 0, false)));
        let covered = if let Some(piece) = choose(gap, work) {
            let at_right = match side {
                Side::Left => false,
                Side::Taller => valley.right > valley.left,
                Side::Shorter => valley.right < valley.left,
            };
            let rect = valley.corner(
                textbook.pieces[piece].width,
                textbook.pieces[piece].height,
                at_right,
            );
            work.log.note(Step::Placed { item: textbook.pieces[piece].item, rect });
            packed.push(Packed { piece, rect });
            rect
        } else {
            let waste = valley.corner(valley.width, rises[0].min(rises[1]), false);
            work.log.note(Step::Wasted(waste.top()));
            waste
        };
        lift(&mut skyline, valley.index, covered.x, covered.right(), covered.top());
    }
    packed
}
