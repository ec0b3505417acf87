//! The cuts that trim a sheet's edges, and the totals of all that there is to saw.

use itertools::Itertools;

use super::cut_order::{Fence, fences};
use super::sheet_layout::SheetLayout;
use crate::model::{Axis, Rect};

/// A cut that takes the trim off one edge. The model's cuts begin after these.
#[derive(Clone, Copy)]
pub(super) struct Trim {
    pub(super) axis: Axis,
    /// Where the blade's band starts, which is below 0 if the trim is less than the kerf.
    pub(super) at: i64,
    pub(super) piece: Rect,
    pub(super) fence: Fence,
}

/// What it takes to saw some sheets and bars.
#[derive(Clone, Copy, Default)]
pub(super) struct Sawing {
    /// The trims are among them.
    pub(super) cuts: u64,
    pub(super) trims: u64,
    /// This and the rest are of sheets alone: a bar has only its stop to set.
    pub(super) length: u64,
    pub(super) stages: u32,
    pub(super) settings: u64,
}

impl Sawing {
    pub(super) fn of<'a>(layouts: impl IntoIterator<Item = &'a SheetLayout<'a>>) -> Self {
        let mut all = Self::default();
        for layout in layouts {
            all.add(layout, layout.count);
        }
        all
    }

    pub(super) fn of_one(layout: &SheetLayout<'_>) -> Self {
        let mut one = Self::default();
        one.add(layout, 1);
        one
    }

    fn add(&mut self, layout: &SheetLayout<'_>, count: u64) {
        let (trims, cuts) = (layout.trims(), layout.cuts.cuts());
        self.trims += count * trims.len() as u64;
        self.cuts += count * (trims.len() + cuts.len()) as u64;
        if layout.batch.is_of_bars() {
            return;
        }
        let spans =
            trims.iter().map(Trim::span).chain(cuts.iter().map(|cut| [cut.from(), cut.to()]));
        self.length += count * spans.map(|[from, to]| u64::from(to - from)).sum::<u64>();
        self.stages = self.stages.max(layout.cuts.stages());
        let fences = trims.iter().map(|trim| trim.fence).chain(layout.fences());
        self.settings += count * fences.map(|fence| fence.setting).dedup().count() as u64;
    }
}

impl Trim {
    /// Where it starts and ends on the other axis.
    pub(super) fn span(&self) -> [u32; 2] {
        [self.axis.other().start(&self.piece), self.axis.other().end(&self.piece)]
    }
}

impl SheetLayout<'_> {
    /// One for each of its cuts.
    pub(super) fn fences(&self) -> Vec<Fence> {
        let parts = self.placements.iter().map(|spot| self.footprint(spot)).collect_vec();
        fences(self.cuts.cuts(), &parts, self.batch.problem().spacing())
    }

    /// Those that run as the first stage does come first. Of each pair, the first takes off the far edge, and the
    /// second has that clean edge against the fence. A bar loses only its ends, and a router trims nothing.
    pub(super) fn trims(&self) -> Vec<Trim> {
        let (problem, sheet) = (self.batch.problem(), self.sheet());
        if sheet.trim() == 0 || !problem.is_guillotine() {
            return Vec::new();
        }
        let first = problem.first_cut().or(self.cuts.cuts().first().map(|cut| cut.axis()));
        let axes = match first.unwrap_or(Axis::Y) {
            _ if self.batch.is_of_bars() => vec![Axis::X],
            first => vec![first, first.other()],
        };
        let (mut piece, mut trims) = (Rect::new(0, 0, sheet.length(), sheet.width()), Vec::new());
        for axis in axes {
            let (start, end) = (sheet.trim(), axis.end(&piece) - sheet.trim());
            let fence = Fence { setting: end, is_from_far_edge: false };
            trims.push(Trim { axis, at: end.into(), piece, fence });
            piece = axis.part(&piece, 0, end);
            let fence = Fence { setting: end - start, is_from_far_edge: true };
            let at = i64::from(start) - i64::from(problem.spacing());
            trims.push(Trim { axis, at, piece, fence });
            piece = axis.part(&piece, start, end);
        }
        trims
    }
}
