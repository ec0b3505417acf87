//! A greedy randomised adaptive search procedure (GRASP), after Alvarez-Valdés, Parreño and Tamarit.
//!
//! Each round builds a layout greedily, but with some chance in each choice. It then improves that
//! layout: the pieces that use their space worst come out, and the gaps are filled again.

use itertools::Itertools;

use super::allowance::Allowance;
use super::bottom_left::Rule;
use super::improve::refill;
use super::packing::Packing;
use super::problem::Packed;
use super::sequence::{Sequence, batches, first_sequence};
use super::tries::Tries;
use crate::model::{FreeSpace, Rect};
use crate::random::Random;

/// The most items that each choice is made among.
const MOST_CANDIDATES: usize = 8;

pub(super) fn grasp(tries: &mut Tries<'_, '_>) {
    let greedy = first_sequence(tries.textbook);
    while tries.allow(greedy.len()) {
        let sequence = randomised(greedy.clone(), &mut tries.random);
        let rule = Rule::LowestAnywhere;
        let mut packing = Packing::build(tries.textbook, batches(&sequence), rule, tries.work);
        tries.judge(&packing.packed);
        while let Some(better) = improved(&packing, tries) {
            packing = better;
        }
    }
}

/// Draws each next item from the few best that are left: the *restricted candidate list*.
pub(super) fn randomised(mut sequence: Sequence, random: &mut Random) -> Sequence {
    let candidates = 2 + random.below(MOST_CANDIDATES - 1);
    for place in 0..sequence.len() {
        let drawn = random.below(candidates.min(sequence.len() - place));
        sequence[place..=place + drawn].rotate_right(1);
    }
    sequence
}

/// Takes out the worst piece, then the worst two, four and so on up to half, until a refill gains.
fn improved<'a>(packing: &Packing<'a>, tries: &mut Tries<'_, '_>) -> Option<Packing<'a>> {
    let worst_first = worst_first(packing, tries.work)?;
    let mut count = 1;
    while count <= worst_first.len().div_ceil(2) && tries.allow(packing.textbook.pieces.len()) {
        let trial = refill(packing, &worst_first[..count], tries.work)?;
        tries.judge(&trial.packed);
        if trial.profit > packing.profit {
            return Some(trial);
        }
        count *= 2;
    }
    None
}

/// The packed copies by profit per space, lowest first. A copy's *space* is its own area and that
/// of the largest empty rectangle that touches it, since it is partly to blame for that waste.
pub(super) fn worst_first(packing: &Packing<'_>, work: &mut Allowance<'_>) -> Option<Vec<Packed>> {
    let textbook = packing.textbook;
    // The packing's own free space forgets the holes that nothing fits, and those are the waste.
    let mut empty = FreeSpace::new(textbook.width, textbook.height, (1, 1));
    for copy in &packing.packed {
        work.spend(empty.occupy(copy.rect)).then_some(())?;
    }
    let mut rated = Vec::new();
    for &copy in &packing.packed {
        work.spend(empty.rects().len()).then_some(())?;
        let holes = empty.rects().iter().filter(|hole| share_an_edge(hole, &copy.rect));
        let space = copy.rect.area() + holes.map(Rect::area).max().unwrap_or(0);
        rated.push((u128::from(textbook.pieces[copy.piece].profit), u128::from(space), copy));
    }
    rated.sort_by(|(profit, space, _), (other_profit, other_space, _)| {
        (profit * other_space).cmp(&(other_profit * space))
    });
    Some(rated.into_iter().map(|(_, _, copy)| copy).collect_vec())
}

/// For rectangles that do not overlap. Touching at a corner does not count.
fn share_an_edge(a: &Rect, b: &Rect) -> bool {
    let shared = |start: u32, end: u32| i64::from(end) - i64::from(start);
    let across = shared(a.x.max(b.x), a.right().min(b.right()));
    let up = shared(a.y.max(b.y), a.top().min(b.top()));
    across.min(up) == 0 && across.max(up) > 0
}
