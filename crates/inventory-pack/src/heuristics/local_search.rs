//! Two local searches. Each keeps a random change unless it loses profit, and goes on until the
//! budget is spent or everything is packed.

use std::iter;

use itertools::Itertools;

use super::allowance::Allowance;
use super::bottom_left::Rule;
use super::packing::Packing;
use super::problem::{Batch, TextbookProblem};
use crate::model::Rect;
use crate::random::Random;

/// Up to this many copies move one by one in a sequence. More than that move in batches.
const MOST_SINGLE_COPIES: u64 = 4096;

/// The most items that jump the queue in one refill.
const MOST_PROMOTED: usize = 3;

/// Search over sequences: moves one item to another place in the order, or swaps two, and packs the
/// new order by Bottom-Left-Fill. `best` is what that gives for the paper's order.
pub(super) fn search_sequences<'a>(
    mut best: Packing<'a>,
    random: &mut Random,
    work: &mut Allowance<'_>,
) -> Packing<'a> {
    let textbook = best.textbook;
    let total = total_copies(textbook);
    let batch_size = total.div_ceil(MOST_SINGLE_COPIES);
    let mut sequence = textbook.in_order().flat_map(|batch| split(batch, batch_size)).collect_vec();
    work.end_grace();
    while (best.packed.len() as u64) < total && work.spend(sequence.len()) {
        // Items far down the order are seldom packed, so one end of each move is near the front.
        let early = random.below(sequence.len().min(best.packed.len()));
        let other = random.below(sequence.len());
        let mut changed = sequence.clone();
        if random.coin() {
            changed.swap(early, other);
        } else {
            let (from, to) = if random.coin() { (early, other) } else { (other, early) };
            let moved = changed.remove(from);
            changed.insert(to, moved);
        }
        let trial = Packing::build(textbook, changed.iter().copied(), Rule::LowestAnywhere, work);
        if trial.profit >= best.profit {
            (best, sequence) = (trial, changed);
        }
    }
    best
}

/// Search over the layout: removes the items that touch a random window, and fills the gaps with
/// everything left over, a few random items first and the rest in the paper's order.
pub(super) fn search_layouts<'a>(
    mut best: Packing<'a>,
    random: &mut Random,
    work: &mut Allowance<'_>,
) -> Packing<'a> {
    let textbook = best.textbook;
    let total = total_copies(textbook);
    work.end_grace();
    while (best.packed.len() as u64) < total && work.spend(textbook.pieces.len()) {
        let window = random_window(textbook, random);
        let Some(mut trial) = best.without(|copy| copy.rect.overlaps(&window), work) else { break };
        let mut sequence = trial.left_over();
        for _ in 0..random.below(MOST_PROMOTED + 1) {
            // Drawing twice favours the items of high profit per area.
            let reach = 1 + random.below(sequence.len());
            sequence[..=random.below(reach)].rotate_right(1);
        }
        trial.place(sequence, Rule::LowestAnywhere, work);
        if trial.profit >= best.profit {
            best = trial;
        }
    }
    best
}

fn total_copies(textbook: &TextbookProblem) -> u64 {
    textbook.pieces.iter().fold(0, |sum, piece| sum.saturating_add(piece.copies))
}

fn split(batch: Batch, size: u64) -> impl Iterator<Item = Batch> {
    iter::successors(Some(batch.copies), move |left| {
        left.checked_sub(size).filter(|&left| left > 0)
    })
    .map(move |left| Batch { copies: left.min(size), ..batch })
}

/// A rectangle in the container, up to half as wide and half as high.
fn random_window(textbook: &TextbookProblem, random: &mut Random) -> Rect {
    let [(x, width), (y, height)] = [textbook.width, textbook.height].map(|side| {
        let length = 1 + random.below(side as usize / 2) as u32;
        (random.below((side - length + 1) as usize) as u32, length)
    });
    Rect::new(x, y, width, height)
}
