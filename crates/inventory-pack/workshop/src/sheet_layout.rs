//! One way to cut a sheet: where its parts lie, and what is left over.

use std::ops::Range;

use super::{Band, Batch, Grain, Part, Sheet};
use crate::model::{CutSequence, Placement, Rect};

/// Sheets that are all cut in the same way.
#[derive(Clone, Debug)]
pub(super) struct SheetLayout<'a> {
    pub(super) batch: &'a Batch,
    /// The kind of sheet, among the batch's.
    pub(super) kind: usize,
    /// How many there are.
    pub(super) count: u64,
    /// How many of its kind come before the first.
    pub(super) first_copy: u64,
    /// The number printed on the first of them. The job's sheets are numbered from 1, and then its bars.
    pub(super) first_number: u64,
    pub(super) placements: Vec<Placement>,
    /// A router has none.
    pub(super) cuts: CutSequence,
}

impl<'a> SheetLayout<'a> {
    pub(super) fn sheet(&self) -> &'a Sheet {
        &self.batch.sheets()[self.kind]
    }

    /// The sheet once it is trimmed.
    pub(super) fn trimmed(&self) -> Rect {
        self.in_profile(self.batch.problem().containers()[self.kind].interior())
    }

    /// In the problem, a bar has no real width.
    fn in_profile(&self, rect: Rect) -> Rect {
        if self.batch.is_of_bars() {
            Rect { y: 0, height: self.sheet().width(), ..rect }
        } else {
            rect
        }
    }

    /// All that is left over, of any size.
    pub(super) fn offcuts(&self) -> Vec<Rect> {
        if self.batch.problem().is_guillotine() {
            return self.cuts.offcuts().iter().map(|&rect| self.in_profile(rect)).collect();
        }
        // A router leaves whole only what lies beyond all its parts.
        let (sheet, gap) = (self.trimmed(), self.batch.problem().spacing());
        let right =
            self.parts().map(|(_, rect)| rect.right() + gap).max().unwrap_or(0).min(sheet.right());
        let top =
            self.parts().map(|(_, rect)| rect.top() + gap).max().unwrap_or(0).min(sheet.top());
        let beside = Rect::new(right, sheet.y, sheet.right() - right, sheet.height);
        let above = Rect::new(sheet.x, top, sheet.width, sheet.top() - top);
        let pair = match beside.area() >= above.area() {
            true => [beside, Rect { width: (right - sheet.x).saturating_sub(gap), ..above }],
            false => [above, Rect { height: (top - sheet.y).saturating_sub(gap), ..beside }],
        };
        pair.into_iter().filter(|rect| rect.area() > 0).collect()
    }

    /// The bands of a part as it lies on the sheet: at its bottom, top, left and right.
    pub(super) fn banded_edges(&self, spot: &Placement) -> [Option<&'a Band>; 4] {
        let part = self.part(spot);
        let [l1, l2, w1, w2] = part.bands();
        let lies_across = spot.rotated || part.grain() == Some(Grain::AlongWidth);
        // A quarter turn keeps the edges in their order round the part.
        if lies_across { [w1, w2, l2, l1] } else { [l1, l2, w1, w2] }
    }

    pub(super) fn part(&self, spot: &Placement) -> &'a Part {
        &self.batch.parts()[spot.item]
    }

    pub(super) fn rect(&self, spot: &Placement) -> Rect {
        self.in_profile(self.footprint(spot))
    }

    /// Where a part lies in the problem, as the cuts have it.
    pub(super) fn footprint(&self, spot: &Placement) -> Rect {
        let (width, height) = self.batch.problem().items()[spot.item].size(spot.rotated);
        Rect::new(spot.x, spot.y, width, height)
    }

    /// Each part on one of the sheets, and where it lies.
    pub(super) fn parts(&self) -> impl Iterator<Item = (&'a Part, Rect)> {
        self.placements.iter().map(|spot| (self.part(spot), self.rect(spot)))
    }

    /// `Sheet 3` or `Bar 12`
    #[cfg(any(feature = "pdf", feature = "dxf"))]
    pub(super) fn numbered(&self, number: u64) -> String {
        format!("{} {number}", if self.batch.is_of_bars() { "Bar" } else { "Sheet" })
    }

    /// The numbers of the sheets that are cut like this.
    pub(super) fn numbers(&self) -> Range<u64> {
        self.first_number..self.first_number + self.count
    }
}
