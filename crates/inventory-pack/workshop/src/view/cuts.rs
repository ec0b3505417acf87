//! A sheet's cuts, one at a time, for a screen beside the saw.

use serde::Serialize;

use super::AreaView;
use crate::cut_order::Fence;
use crate::model::{Axis, Rect};
use crate::plan::CutPlan;
use crate::sheet_layout::SheetLayout;
use crate::steps::{Outcome, Source, steps};

/// One pass of the saw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CutView {
    /// As on the printed pages: `T1` for a trim, and then `1`.
    pub number: String,
    /// The piece to pick up: `the sheet`, `the rest` or `the piece from cut 3`.
    pub take: String,
    /// That piece's size as it is drawn.
    pub size: String,
    /// Where that piece lay.
    pub piece: AreaView,
    /// The edge of it that goes against the fence.
    pub edge: Edge,
    /// The distance from the fence to the near side of the blade, with its unit.
    pub fence: String,
    /// What lies between the fence and the blade.
    pub near: AreaView,
    /// What that is: `P7 Door`, `piece for cut 9`, `offcut 450 x 300` or `waste`.
    pub gives: String,
    /// What lies beyond the blade, likewise.
    pub leaves: String,
    /// The parts that it sets free.
    pub frees: Vec<AreaView>,
}

/// An edge of a piece, as it is drawn. A rip has the bottom or the top against the fence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "their names say it all")]
pub enum Edge {
    Bottom,
    Top,
    Left,
    Right,
}

impl CutPlan<'_> {
    /// The cuts of each layout of its [view](Self::view), in the same order. A router's sheets have none.
    pub fn cut_views(&self) -> Vec<Vec<CutView>> {
        self.layouts().map(|layout| self.cuts_of(layout)).collect()
    }

    fn cuts_of(&self, layout: &SheetLayout<'_>) -> Vec<CutView> {
        let whole = format!("the {}", layout.batch.cut_from().noun());
        let trims = (1..).zip(layout.trims()).map(|(number, trim)| CutView {
            number: format!("T{number}"),
            take: whole.clone(),
            gives: whole.clone(),
            leaves: "trim".to_owned(),
            ..self.measured(layout, trim.piece, trim.axis, trim.fence)
        });
        let cuts = steps(layout).into_iter().map(|step| {
            let cut = self.measured(layout, step.piece, step.axis, step.fence);
            let is_far = step.fence.is_from_far_edge;
            let [low, high] = layout.cuts.cuts()[step.number - 1].halves(self.job.kerf());
            let halves = if is_far { [high, low] } else { [low, high] };
            let freed = [step.at_fence, step.beyond].into_iter().zip(halves);
            let freed = freed
                .filter_map(|(outcome, half)| half.filter(|_| matches!(outcome, Outcome::Part(_))));
            CutView {
                number: step.number.to_string(),
                take: match step.source {
                    Source::Sheet => whole.clone(),
                    Source::Rest => "the rest".to_owned(),
                    Source::Cut(number) => format!("the piece from cut {number}"),
                },
                gives: step.at_fence.words(self, layout),
                leaves: step.beyond.words(self, layout),
                frees: freed.map(|rect| AreaView::on(layout, rect)).collect(),
                ..cut
            }
        });
        trims.chain(cuts).collect()
    }

    /// A cut with only its measurements.
    fn measured(&self, layout: &SheetLayout<'_>, piece: Rect, axis: Axis, fence: Fence) -> CutView {
        let (start, end) = (axis.start(&piece), axis.end(&piece));
        let near = match fence.is_from_far_edge {
            true => axis.part(&piece, end - fence.setting, end),
            false => axis.part(&piece, start, start + fence.setting),
        };
        CutView {
            number: String::new(),
            take: String::new(),
            size: layout.batch.cut_from().bare_size(self.job, piece.width, piece.height),
            piece: AreaView::on(layout, piece),
            edge: match (axis, fence.is_from_far_edge) {
                (Axis::Y, false) => Edge::Bottom,
                (Axis::Y, true) => Edge::Top,
                (Axis::X, false) => Edge::Left,
                (Axis::X, true) => Edge::Right,
            },
            fence: self.job.format_length(fence.setting),
            near: AreaView::on(layout, near),
            gives: String::new(),
            leaves: String::new(),
            frees: Vec::new(),
        }
    }
}
