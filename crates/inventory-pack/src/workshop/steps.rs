//! A sheet's cuts as a person at the saw makes them: which piece to pick up, where to set the fence,
//! and what comes off.
//!
//! The model measures from the sheet's corner, but a saw measures from the edge of the piece in hand.

use std::collections::HashMap;

use super::Part;
use super::plan::SheetLayout;
use crate::model::{Axis, Rect};

/// One cut, or several in a row that each take the same part off the same piece.
pub(super) struct Step<'a> {
    /// The number of its first cut, from 1.
    pub(super) number: usize,
    pub(super) repeats: usize,
    pub(super) piece: Rect,
    pub(super) source: Source,
    pub(super) axis: Axis,
    /// The distance from the fence to the blade, which is the size of what lies between them.
    pub(super) fence: u32,
    /// Whether the piece's high edge goes against the fence, and not its low one.
    pub(super) is_from_far_edge: bool,
    pub(super) at_fence: Outcome<'a>,
    /// What is beyond the blade after the last of its cuts.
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

impl Outcome<'_> {
    fn position(self) -> Option<usize> {
        match self {
            Self::Part(part) => Some(part.position()),
            _ => None,
        }
    }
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
    let mut steps: Vec<Step<'_>> = Vec::new();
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
        let step = Step {
            number,
            repeats: 1,
            piece: cut.piece(),
            source: sources[number],
            axis,
            fence: near.map_or(0, |near| axis.end(&near) - axis.start(&near)),
            is_from_far_edge,
            at_fence,
            beyond,
        };
        match steps.last_mut() {
            Some(last) if step.repeats(last) => {
                (last.repeats, last.beyond) = (last.repeats + 1, beyond)
            }
            _ => steps.push(step),
        }
    }
    steps
}

impl Step<'_> {
    fn repeats(&self, last: &Self) -> bool {
        let setting =
            |step: &Self| (step.axis, step.fence, step.is_from_far_edge, step.at_fence.position());
        self.source == Source::Rest
            && self.at_fence.position().is_some()
            && setting(self) == setting(last)
    }
}
