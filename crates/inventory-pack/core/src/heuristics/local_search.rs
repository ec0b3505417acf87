//! Two local searches. Each keeps a random change unless it makes the layout worse.

use super::bottom_left::Rule;
use super::packing::Packing;
use super::problem::TextbookProblem;
use super::sequence::{first_sequence, neighbour, try_sequence};
use super::tries::Tries;
use crate::model::Rect;
use crate::random::Random;

/// The most items that jump the queue in one refill.
const MOST_PROMOTED: usize = 3;

/// Search over sequences: moves one item to another place in the order, or swaps two, and packs the
/// new order by Bottom-Left-Fill.
pub(super) fn search_sequences(tries: &mut Tries<'_, '_>) {
    let mut current = first_sequence(tries.textbook);
    loop {
        let trial = neighbour(&current, tries);
        let Some(merit) = try_sequence(&trial, tries) else { return };
        if merit == tries.best_merit {
            current = trial;
        }
    }
}

/// Search over the layout: removes the items that touch a random window, and fills the gaps with
/// everything left over, a few random items first and the rest in the paper's order.
pub(super) fn search_layouts(mut best: Packing<'_>, tries: &mut Tries<'_, '_>) {
    let textbook = best.textbook;
    while tries.allow(textbook.pieces.len()) {
        let (random, work) = (&mut tries.random, &mut *tries.work);
        let window = random_window(textbook, random);
        let Some(mut trial) = best.without(|copy| copy.rect.overlaps(&window), work) else { break };
        let mut sequence = trial.left_over();
        for _ in 0..random.below(MOST_PROMOTED + 1) {
            // Drawing twice favours the items of high profit per area.
            let reach = 1 + random.below(sequence.len());
            sequence[..=random.below(reach)].rotate_right(1);
        }
        trial.place(sequence, Rule::LowestAnywhere, work);
        if tries.judge(&trial.packed) == tries.best_merit {
            best = trial;
        }
    }
}

/// A rectangle in the container, up to half as wide and half as high.
fn random_window(textbook: &TextbookProblem, random: &mut Random) -> Rect {
    let [(x, width), (y, height)] = [textbook.width, textbook.height].map(|side| {
        let length = 1 + random.below(side as usize / 2) as u32;
        (random.below((side - length + 1) as usize) as u32, length)
    });
    Rect::new(x, y, width, height)
}
