//! A sheet's cuts as a person at the saw makes them: which piece to pick up, where to set the fence,
//! and what comes off.
//!
//! The model measures from the sheet's corner, but a saw measures from the edge of the piece in hand.

use std::collections::HashMap;

use super::Part;
use super::plan::SheetLayout;
use crate::model::{Axis, Rect};

/// One cut.
pub(super) struct Step<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) piece: Rect,
    pub(super) source: Source,
    pub(super) axis: Axis,
    /// The distance from the fence to the blade, which is the size of what lies between them.
    pub(super) fence: u32,
    /// Whether the piece's high edge goes against the fence, and not its low one.
    pub(super) is_from_far_edge: bool,
    pub(super) at_fence: Outcome<'a>,
    pub(super) beyond: Outcome<'a>,
}

/// Where the piece to cut comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Sheet,
    /// It lay beyond the blade in the cut before.
    Rest,
    Cut(usize),
}

/// What a piece turns out to be.
#[derive(Clone, Copy, Debug)]
pub(super) enum Outcome<'a> {
    Part(&'a Part),
    /// The cut with this number divides it further.
    Piece(usize),
    Spare(Rect),
    /// The blade leaves nothing on that side.
    Dust,
}

pub(super) fn steps<'a>(layout: &SheetLayout<'a>) -> Vec<Step<'a>> {
    let (cuts, kerf) = (layout.cuts.cuts(), layout.batch.problem().spacing());
    let parts = layout.parts().map(|(part, rect)| (rect, Outcome::Part(part)));
    let pieces = (1..).zip(cuts).map(|(number, cut)| (cut.piece(), Outcome::Piece(number)));
    let fates: HashMap<_, _> = parts.chain(pieces).collect();
    let fate = |half: Option<Rect>| {
        half.map_or(Outcome::Dust, |rect| fates.get(&rect).copied().unwrap_or(Outcome::Spare(rect)))
    };

    let mut sources = vec![Source::Sheet; cuts.len() + 1];
    let mut steps = Vec::new();
    for (number, cut) in (1..).zip(cuts) {
        let (axis, [low, high]) = (cut.axis(), cut.halves(kerf));
        // A part is measured itself, as measuring the waste beside it would depend on the true kerf.
        let is_from_far_edge = matches!(
            (fate(low), fate(high)),
            (Outcome::Dust, _) | (Outcome::Spare(_), Outcome::Part(_))
        );
        let (near, far) = if is_from_far_edge { (high, low) } else { (low, high) };
        let (at_fence, beyond) = (fate(near), fate(far));
        if let Outcome::Piece(next) = at_fence {
            sources[next] = Source::Cut(number);
        }
        if let Outcome::Piece(next) = beyond {
            sources[next] = if next == number + 1 { Source::Rest } else { Source::Cut(number) };
        }
        steps.push(Step {
            number,
            piece: cut.piece(),
            source: sources[number],
            axis,
            fence: near.map_or(0, |near| axis.end(&near) - axis.start(&near)),
            is_from_far_edge,
            at_fence,
            beyond,
        });
    }
    steps
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::testing::random_job;
    use inventory_pack_core::Options;

    /// The sizes of the pieces that a person has at the end, who follows the steps with only a fence.
    fn follow(layout: &SheetLayout<'_>, kerf: u32) -> Vec<[u32; 2]> {
        let size = |rect: Rect| [rect.width, rect.height];
        // Each piece, and the cut that made it.
        let mut bench = vec![(0, size(layout.trimmed()))];
        for step in steps(layout) {
            let taken = match step.source {
                Source::Sheet | Source::Rest => bench.pop(),
                Source::Cut(cut) => (bench.iter().position(|&own| own == (cut, size(step.piece))))
                    .map(|place| bench.remove(place)),
            };
            let ([mut at_fence, mut beyond], axis) = ([taken.unwrap().1; 2], step.axis as usize);
            assert!(0 < step.fence && step.fence < beyond[axis]);
            (at_fence[axis], beyond[axis]) =
                (step.fence, beyond[axis].saturating_sub(step.fence + kerf));
            for (outcome, [a, b]) in [(step.at_fence, at_fence), (step.beyond, beyond)] {
                if let Outcome::Part(part) = outcome {
                    assert!([[a, b], [b, a]].contains(&[part.length(), part.width()]));
                }
                bench.push((step.number, [a, b]));
            }
        }
        bench.into_iter().map(|(_, size)| size).filter(|size| !size.contains(&0)).collect()
    }

    #[test]
    fn the_fence_settings_alone_give_every_part_and_offcut() {
        for seed in 0..8 {
            let job = random_job(seed, 10, 30..900);
            let plan = job.plan(&Options::default().with_steps(200)).unwrap();
            assert!(plan.status().has_layout());
            for layout in plan.layouts() {
                let wanted =
                    layout.parts().map(|(_, rect)| rect).chain(layout.cuts.offcuts().to_vec());
                let wanted = wanted.map(|rect| [rect.width, rect.height]).sorted().collect_vec();
                assert_eq!(follow(layout, job.kerf()).into_iter().sorted().collect_vec(), wanted);
            }
        }
    }
}
