//! The paper's ways to improve a Bottom-Left layout.

use std::cmp::Reverse;

use itertools::Itertools;

use super::allowance::Allowance;
use super::bottom_left::Rule;
use super::packing::Packing;
use super::problem::{Batch, TextbookProblem};

/// The improvement heuristic (IH): packs by the rule, then starts again with the items that were
/// packed, tallest first, followed by all the others. The second layout stands even when it is worse.
pub(super) fn tallest_first<'a>(
    textbook: &'a TextbookProblem,
    rule: Rule,
    work: &mut Allowance<'_>,
) -> Packing<'a> {
    let first = Packing::build(textbook, textbook.in_order(), rule, work);
    let chosen = (first.packed.iter().map(|copy| copy.piece).dedup_with_count())
        .map(|(copies, piece)| Batch { piece, copies: copies as u64 })
        .sorted_by_key(|batch| Reverse(textbook.pieces[batch.piece].height));
    let second = Packing::build(textbook, chosen.chain(first.left_over()), rule, work);
    unless_cut_short(second, first, work)
}

/// Fill gaps (FG): puts each item left over at the lowest, then leftmost, free position anywhere.
pub(super) fn fill_gaps<'a>(mut packing: Packing<'a>, work: &mut Allowance<'_>) -> Packing<'a> {
    packing.place(packing.left_over(), Rule::LowestAnywhere, work);
    packing
}

/// Takes out the largest item (of equals, the last placed) and fills the gaps. That item is tried
/// last, so it returns only if the others leave room for it.
pub(super) fn drop_largest<'a>(start: Packing<'a>, work: &mut Allowance<'_>) -> Packing<'a> {
    let Some(&largest) = start.packed.iter().max_by_key(|copy| copy.rect.area()) else {
        return start;
    };
    let Some(mut refilled) = start.without(|copy| copy.rect == largest.rect, work) else {
        return start;
    };
    let mut sequence = refilled.left_over();
    sequence.sort_by_key(|batch| batch.piece == largest.piece);
    refilled.place(sequence, Rule::LowestAnywhere, work);
    unless_cut_short(refilled, start, work)
}

/// A second pass that the budget cut short must earn its place.
fn unless_cut_short<'a>(
    second: Packing<'a>,
    first: Packing<'a>,
    work: &Allowance<'_>,
) -> Packing<'a> {
    if work.is_exhausted() && second.profit < first.profit { first } else { second }
}
