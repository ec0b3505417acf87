//! Draws a sheet's cuts, each with its number on it.

use super::flow::Flow;
use super::labels::{BADGE_HEIGHT, Writer};
use super::occupancy::{LEVEL_LINE, UPRIGHT_LINE, WRITING};
use super::page::{Area, Mark, Pen};
use super::view::{SheetPoint, View};
use crate::model::{Axis, Cut};
use crate::sheet_layout::SheetLayout;
use inventory_pack_core::lean_sort::LeanSort;

/// A cut that a view shows.
pub(super) struct CutLine {
    pub(super) number: usize,
    /// Where it is on the page. It has no width or no height.
    pub(super) area: Area,
    /// Where it is on the sheet.
    pub(super) middle: SheetPoint,
    pub(super) length: u32,
    /// Whether there was room for its number.
    pub(super) is_numbered: bool,
}

pub(super) fn draw_cuts(
    flow: &mut Flow,
    writer: &mut Writer,
    layout: &SheetLayout<'_>,
    view: &View,
) -> Vec<CutLine> {
    let (cuts, kerf) = (layout.cuts.cuts(), f64::from(layout.batch.problem().spacing()));
    let mut lines = Vec::new();
    for (number, cut) in (1..).zip(cuts) {
        let (from, to) = ends(cut, kerf);
        let Some(area) = view.clip(from, to) else { continue };
        let pen = Pen::black(if cut.stage() == 1 { 1.6 } else { 0.8 });
        flow.add([Mark::Line([area.left, area.top], [area.right(), area.bottom()], pen)]);
        let kind = if cut.axis() == Axis::Y { LEVEL_LINE } else { UPRIGHT_LINE };
        writer.occupancy.take(area, kind);
        let (middle, length) = ([0, 1].map(|k| from[k].midpoint(to[k])), cut.to() - cut.from());
        lines.push(CutLine { number, area, middle, length, is_numbered: false });
    }
    // Short lines have the fewest places for a number, so they choose first.
    lines.lean_sort_by_key(|line| line.length);
    for line in &mut lines {
        let (text, cut) = (line.number.to_string(), &cuts[line.number - 1]);
        line.is_numbered = (cut.stage() == 1
            && lead_out(flow, writer, &text, cut, line.area, view.area()))
            || writer.badge_on(&text, line.area);
    }
    lines
}

/// Numbers a cut across the whole sheet outside the drawing, where it is found at once.
fn lead_out(
    flow: &mut Flow,
    writer: &mut Writer,
    text: &str,
    cut: &Cut,
    line: Area,
    drawing: Area,
) -> bool {
    let at = match cut.axis() {
        Axis::Y => [drawing.left - 3.0 - writer.badge_size(text)[0] / 2.0, line.top],
        Axis::X => [line.left, drawing.bottom() + 3.0 + BADGE_HEIGHT / 2.0],
    };
    let is_free = writer.badge_at(text, at, WRITING);
    if is_free {
        flow.add([Mark::Line(at, [line.left, line.bottom()], Pen::black(1.0))]);
    }
    is_free
}

/// The ends of the line that the middle of the blade follows, kept on the piece when it only shaves it.
fn ends(cut: &Cut, kerf: f64) -> (SheetPoint, SheetPoint) {
    let [start, end] =
        [cut.axis().start(&cut.piece()), cut.axis().end(&cut.piece())].map(f64::from);
    let at = (cut.at() as f64 + kerf / 2.0).clamp(start, end);
    let [from, to] = [cut.from(), cut.to()].map(f64::from);
    match cut.axis() {
        Axis::X => ([at, from], [at, to]),
        Axis::Y => ([from, at], [to, at]),
    }
}
