//! Iterative doubling binary search, after Wei, Oon, Zhu and Lim (2011).
//!
//! A binary search asks "does everything fit under this height?", and a tabu search over the order
//! given to a scored skyline answers. Its "no" may be wrong, so when the binary search ends it starts
//! again with twice the effort for each question.
//!
//! A problem of profit has no height to search. There the question is "do the first so many items of
//! the paper's order fit?", and the others then fill the gaps.

use std::cmp::Reverse;

use super::best_fit::scored_skyline;
use super::improve::fill_gaps;
use super::packing::Packing;
use super::problem::{Merit, TextbookItem, TextbookProblem};
use super::sequence::{Member, batches, first_sequence};
use super::tabu::TabuWalk;
use super::tries::Tries;

/// The tabu search starts from each of these orders, greatest first.
const ORDERS: [fn(&TextbookItem) -> u64; 4] = [
    TextbookItem::area,
    |piece| piece.width.into(),
    |piece| piece.height.into(),
    |piece| u64::from(piece.width) + u64::from(piece.height),
];

pub(super) fn doubling_search(tries: &mut Tries<'_, '_>) -> Option<()> {
    let textbook = tries.textbook;
    let all = first_sequence(textbook);
    // A level is a height, or the number of members that are left out. Lower is harder.
    let (hardest, mut reached) = match textbook.least_height {
        Some(least) => {
            (least, textbook.figure(&tries.best).unwrap_or(u64::from(textbook.height) + 1))
        }
        None => ((all.len() - most_by_area(textbook, &all)) as u64, all.len() as u64),
    };
    let mut effort = 1u64;
    while hardest < reached {
        let mut least = hardest;
        while least < reached {
            let level = least.midpoint(reached);
            let (members, ceiling) = match textbook.least_height {
                Some(_) => (&all[..], level as u32),
                None => (&all[..all.len() - level as usize], textbook.height),
            };
            if fits(members, ceiling, effort, tries)? {
                reached = level;
            } else {
                least = level + 1;
            }
        }
        effort = effort.saturating_mul(2);
    }
    Some(())
}

/// Whether a tabu search from any of the orders packs all the members, within `effort - 1` steps.
/// `None` when the search is over.
fn fits(members: &[Member], ceiling: u32, effort: u64, tries: &mut Tries<'_, '_>) -> Option<bool> {
    let textbook = tries.textbook;
    let whole: Merit = members.iter().map(|member| area(textbook, member)).sum();
    let packed_area = |sequence: &[Member], tries: &mut Tries<'_, '_>| {
        tries.allow(sequence.len()).then(|| try_skyline(sequence, ceiling, tries))
    };
    for order in ORDERS {
        let mut start = members.to_vec();
        start.sort_by_key(|member| Reverse(order(&textbook.pieces[member.batch.piece])));
        let first = packed_area(&start, tries)?;
        let mut walk = TabuWalk::new(start, first);
        while walk.best_merit < whole && walk.steps + 1 < effort {
            walk.step(tries, packed_area)?;
        }
        if walk.best_merit == whole {
            return Some(true);
        }
    }
    Some(false)
}

/// One try. It gives the area that the skyline packs under the ceiling.
fn try_skyline(sequence: &[Member], ceiling: u32, tries: &mut Tries<'_, '_>) -> Merit {
    let textbook = tries.textbook;
    let packed = scored_skyline(textbook, batches(sequence), ceiling, tries.work);
    let area = packed.iter().map(|copy| Merit::from(copy.rect.area())).sum();
    if textbook.least_height.is_some() {
        tries.judge(&packed);
    } else if let Some(packing) = Packing::of(textbook, packed.into_iter(), tries.work) {
        let filled = fill_gaps(packing, tries.work);
        tries.judge(&filled.packed);
    }
    area
}

/// How many members from the front have no more area than the container.
fn most_by_area(textbook: &TextbookProblem, members: &[Member]) -> usize {
    let mut room = Merit::from(textbook.width) * Merit::from(textbook.height);
    let has_room = |member: &&Member| {
        room -= area(textbook, member);
        room >= 0
    };
    members.iter().take_while(has_room).count()
}

fn area(textbook: &TextbookProblem, member: &Member) -> Merit {
    Merit::from(textbook.pieces[member.batch.piece].area()) * Merit::from(member.batch.copies)
}
