//! Packing in rows.

use std::cmp::Reverse;

use itertools::Itertools;

use super::problem::{Packed, TextbookProblem};
use crate::model::Rect;

/// Next-Fit Decreasing Height: items go left to right on a shelf, tallest first. One that is too
/// wide for the rest of the shelf opens a new shelf above, or is skipped if the ceiling is too low.
///
/// It needs no budget, as it spends a constant time on each item and on each packed copy.
pub(super) fn next_fit_decreasing_height(textbook: &TextbookProblem) -> Vec<Packed> {
    let mut packed = Vec::new();
    // It starts as if a shelf of no height were full.
    let (mut x, mut shelf_floor, mut shelf_top) = (textbook.width, 0, 0);
    for batch in
        textbook.in_order().sorted_by_key(|batch| Reverse(textbook.pieces[batch.piece].height))
    {
        let piece = &textbook.pieces[batch.piece];
        for _ in 0..batch.copies {
            if x + piece.width > textbook.width {
                if shelf_top + piece.height > textbook.height {
                    break;
                }
                (x, shelf_floor, shelf_top) = (0, shelf_top, shelf_top + piece.height);
            }
            let rect = Rect::new(x, shelf_floor, piece.width, piece.height);
            packed.push(Packed { piece: batch.piece, rect });
            x += piece.width;
        }
    }
    packed
}
