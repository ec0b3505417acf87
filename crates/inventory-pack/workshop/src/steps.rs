//! A sheet's cuts as a person at the saw makes them: which piece to pick up, where to set the fence,
//! and what comes off.
//!
//! The model measures from the sheet's corner, but a saw measures from the edge of the piece in hand.

use std::collections::HashMap;

use itertools::izip;

use super::Part;
use super::cut_order::Fence;
use super::plan::CutPlan;
use super::sheet_layout::SheetLayout;
use super::words::part_title;
use crate::model::{Axis, Rect};

/// One cut.
pub(super) struct Step<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) piece: Rect,
    pub(super) source: Source,
    pub(super) axis: Axis,
    pub(super) fence: Fence,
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

impl Outcome<'_> {
    /// `P7 Door`, `piece for cut 9`, `offcut 450 x 300` or `waste`
    pub(super) fn words(self, plan: &CutPlan<'_>, layout: &SheetLayout<'_>) -> String {
        match self {
            Self::Part(part) => part_title(part),
            Self::Piece(next) => format!("piece for cut {next}"),
            Self::Spare(rect) if !self.is_waste(plan, layout) => {
                format!(
                    "offcut {}",
                    layout.batch.cut_from().bare_size(plan.job, rect.width, rect.height)
                )
            }
            Self::Spare(_) | Self::Dust => "waste".to_owned(),
        }
    }

    pub(super) fn is_waste(self, plan: &CutPlan<'_>, layout: &SheetLayout<'_>) -> bool {
        match self {
            Self::Spare(rect) => !plan.is_worth_keeping(layout, &rect),
            Self::Dust => true,
            Self::Part(_) | Self::Piece(_) => false,
        }
    }
}

pub(super) fn steps<'a>(layout: &SheetLayout<'a>) -> Vec<Step<'a>> {
    let (cuts, kerf) = (layout.cuts.cuts(), layout.batch.problem().spacing());
    let parts = layout
        .placements
        .iter()
        .map(|spot| (layout.footprint(spot), Outcome::Part(layout.part(spot))));
    let pieces = (1..).zip(cuts).map(|(number, cut)| (cut.piece(), Outcome::Piece(number)));
    let fates: HashMap<_, _> = parts.chain(pieces).collect();
    let fate = |half: Option<Rect>| {
        half.map_or(Outcome::Dust, |rect| fates.get(&rect).copied().unwrap_or(Outcome::Spare(rect)))
    };

    let mut sources = vec![Source::Sheet; cuts.len() + 1];
    let mut steps = Vec::new();
    for (number, cut, fence) in izip!(1.., cuts, layout.fences()) {
        let (axis, [low, high]) = (cut.axis(), cut.halves(kerf));
        let (near, far) = if fence.is_from_far_edge { (high, low) } else { (low, high) };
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
            fence,
            at_fence,
            beyond,
        });
    }
    steps
}
