//! Packing in rows.

use std::cmp::Reverse;

use itertools::Itertools;

use super::log::{Log, Skip, Step};
use super::problem::{Packed, TextbookProblem, height};
use crate::model::Rect;

/// Next-Fit Decreasing Height: items go left to right on a shelf, tallest first. One that is too
/// wide for the rest of the shelf opens a new shelf above, or is skipped if the ceiling is too low.
///
/// It packs what `packed` lacks, above that. It needs no budget, as it spends a constant time on
/// each item and on each packed copy.
pub(super) fn next_fit_decreasing_height(
    textbook: &TextbookProblem,
    mut packed: Vec<Packed>,
    log: &mut Log,
) -> Vec<Packed> {
    // It starts as if a shelf of no height were full.
    let (mut x, mut shelf_floor, mut shelf_top) = (textbook.width, 0, height(&packed));
    let batches = textbook.left_over(&packed).into_iter();
    for batch in batches.sorted_by_key(|batch| Reverse(textbook.pieces[batch.piece].height)) {
        let piece = &textbook.pieces[batch.piece];
        for copies in (1..=batch.copies).rev() {
            if x + piece.width > textbook.width {
                if shelf_top + piece.height > textbook.height {
                    log.note(Step::Skipped { item: piece.item, copies, cause: Skip::NoShelf });
                    break;
                }
                log.note(Step::NewShelf);
                (x, shelf_floor, shelf_top) = (0, shelf_top, shelf_top + piece.height);
            }
            let rect = Rect::new(x, shelf_floor, piece.width, piece.height);
            log.note(Step::Placed { item: piece.item, rect });
            packed.push(Packed { piece: batch.piece, rect });
            x += piece.width;
        }
    }
    packed
}
