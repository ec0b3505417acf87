//! One sheet or bar as a screen draws it.

use serde::Serialize;

use crate::model::Rect;
use crate::plan::CutPlan;
use crate::render::words::agreeing;
use crate::sheet_layout::SheetLayout;
use crate::summary::{Yield, sheet_title};
use crate::words::{in_runs, key};

/// Sheets or bars that are all cut in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LayoutView {
    /// `Sheet 3`, or `Bars 6–8`
    pub title: String,
    /// How many are cut like this.
    pub count: u64,
    /// `2440 x 1220 mm (Full sheet)`
    pub stock: String,
    /// The share of it that becomes parts: `83.1%`.
    pub used: String,
    /// A bar may have no real width, so draw it as high as suits its labels.
    pub is_bar: bool,
    /// Whether any part of its material must follow the grain, which runs from left to right.
    pub has_grain: bool,
    /// The untrimmed sheet.
    pub whole: AreaView,
    /// The parts on it.
    pub pieces: Vec<PieceView>,
    /// Those that are worth keeping.
    pub offcuts: Vec<OffcutView>,
}

/// A rectangle, from the top left corner of its sheet, on a scale that holds for the whole plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[allow(missing_docs, reason = "they are those of any drawing")]
pub struct AreaView {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// A part on its sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PieceView {
    /// The key of its part.
    pub key: String,
    /// Where it lies.
    pub area: AreaView,
    /// Its length and its width, with no unit: `716 x 396`.
    pub size: String,
    /// Whether it has a band at its bottom, top, left and right.
    pub bands: [bool; 4],
}

/// An offcut on its sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OffcutView {
    /// Where it lies.
    pub area: AreaView,
    /// `450 x 300`
    pub size: String,
}

impl AreaView {
    /// The model counts from the bottom.
    pub(super) fn on(layout: &SheetLayout<'_>, rect: Rect) -> Self {
        let (whole, Rect { x, width, height, .. }) = (layout.sheet().width(), rect);
        match layout.batch.is_of_bars() {
            true => Self { x, y: 0, width, height: whole },
            false => Self { x, y: whole - rect.top(), width, height },
        }
    }
}

impl CutPlan<'_> {
    pub(super) fn layout_view(&self, layout: &SheetLayout<'_>) -> LayoutView {
        let (batch, sheet) = (layout.batch, layout.sheet());
        let piece = |spot| {
            let part = layout.part(spot);
            PieceView {
                key: key(part),
                area: AreaView::on(layout, layout.rect(spot)),
                size: batch.cut_from().bare_size(self.job, part.length(), part.width()),
                bands: layout.banded_edges(spot).map(|band| band.is_some()),
            }
        };
        let offcut = |rect: Rect| OffcutView {
            area: AreaView::on(layout, rect),
            size: batch.cut_from().bare_size(self.job, rect.width, rect.height),
        };
        let [one, several] = if batch.is_of_bars() { ["Bar", "Bars"] } else { ["Sheet", "Sheets"] };
        LayoutView {
            title: format!(
                "{} {}",
                agreeing(layout.count, one, several),
                in_runs([layout.numbers()])
            ),
            count: layout.count,
            stock: sheet_title(self.job, batch, sheet),
            used: Yield::of([layout]).used,
            is_bar: batch.is_of_bars(),
            has_grain: !batch.is_of_bars()
                && batch.parts().iter().any(|part| part.grain().is_some()),
            whole: AreaView { x: 0, y: 0, width: sheet.length(), height: sheet.width() },
            pieces: layout.placements.iter().map(piece).collect(),
            offcuts: self.kept_offcuts(layout).map(offcut).collect(),
        }
    }
}
