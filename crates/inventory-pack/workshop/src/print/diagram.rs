//! Draws a sheet to scale, with its parts, its offcuts and its numbered cuts.
//!
//! Where parts are too small to be marked, that corner of the sheet is drawn again, enlarged.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::cut_lines::{CutLine, draw_cuts};
use super::flow::{BODY, Flow};
use super::labels::{Caption, Writer};
use super::lettering::{Style, cleaned};
use super::page::{Anchor, Area, Grey, Mark, Pen, Text, WHITE};
use super::view::{SheetPoint, View};
use crate::model::Rect;
use crate::plan::CutPlan;
use crate::sheet_layout::SheetLayout;
use crate::words::{in_runs, key, part_name, sides};
use crate::{Job, Part};

pub(super) const WASTE: Grey = 150;
pub(super) const OFFCUT: Grey = 222;

/// Around a drawing, for the sheet's sizes and the numbers of its first cuts.
const BORDER: f32 = 18.0;
const MAX_HEIGHT: f32 = 400.0;
/// Two details of this height share a page.
const MAX_DETAIL_HEIGHT: f32 = 305.0;
/// A detail enlarges its smallest part to this many points, but never more than so many times.
const EASY_SIDE: f64 = 16.0;
const ZOOMS: [f64; 2] = [2.5, 30.0];

const SIZE_OF_SHEET: Style = Style::plain(8.5);
const BAND: Pen = Pen { is_dashed: false, grey: 110, width: 1.8 };
/// How far a band is drawn from its edge, in points.
const BAND_INSET: f64 = 2.6;
const FRAME_OF_DETAIL: Pen = Pen { is_dashed: true, grey: 90, width: 0.6 };

pub(super) struct Diagram<'a> {
    plan: &'a CutPlan<'a>,
    layout: &'a SheetLayout<'a>,
    /// The widest that a view may be.
    room: f32,
    /// The cuts whose numbers are on no view so far.
    unnumbered: BTreeSet<usize>,
}

/// A view that is drawn but for its writing, which goes on top of everything.
struct Drawn {
    writer: Writer,
    lines: Vec<CutLine>,
    /// The parts that have no room for a label.
    unlabelled: Vec<Rect>,
}

impl<'a> Diagram<'a> {
    pub(super) fn new(plan: &'a CutPlan<'a>, layout: &'a SheetLayout<'a>, flow: &Flow) -> Self {
        Self { plan, layout, room: flow.frame.width - 2.0 * BORDER, unnumbered: BTreeSet::new() }
    }

    /// Returns the details that it needs, and that it has framed.
    pub(super) fn draw_whole(&mut self, flow: &mut Flow) -> Vec<View> {
        let sheet = self.layout.sheet();
        let whole = View::whole([sheet.length(), sheet.width()], [self.room, MAX_HEIGHT]);
        let view = placed(flow, whole);
        let Drawn { mut writer, lines, unlabelled } = self.draw(flow, &view);
        let unnumbered = lines.iter().filter(|line| !line.is_numbered);
        self.unnumbered = unnumbered.clone().map(|line| line.number).collect();
        let (spots, sides): (Vec<_>, Vec<_>) = (unnumbered.map(|line| (line.middle, line.length)))
            .chain(unlabelled.iter().map(|rect| (middle(rect), rect.width.min(rect.height))))
            .unzip();
        let zoom = EASY_SIDE / (f64::from(sides.into_iter().min().unwrap_or(1)) * view.scale);
        let scale = view.scale * zoom.clamp(ZOOMS[0], ZOOMS[1]);
        let details = view.details(&spots, scale, [self.room, MAX_DETAIL_HEIGHT]);
        for (letter, detail) in ('A'..).zip(&details) {
            let Some(frame) = view.clip(detail.low, detail.high) else { continue };
            flow.add(frame.outline(FRAME_OF_DETAIL));
            let level = [frame.top, frame.bottom()].map(|top| Area { top, height: 0.0, ..frame });
            let upright =
                [frame.left, frame.right()].map(|left| Area { left, width: 0.0, ..frame });
            let names = [format!("Detail {letter}"), letter.to_string()];
            // If its frame has no room for a name, a detail is still known by its cuts' numbers.
            iproduct!(&names, level.into_iter().chain(upright))
                .any(|(name, edge)| writer.badge_on(name, edge));
        }
        flow.add(writer.marks);
        flow.add(self.sizes(view.area()));
        if !spots.is_empty() && details.is_empty() {
            flow.paragraph(
                "Some parts and cuts are too small to mark. The tables have them all.",
                BODY,
            );
        }
        details
    }

    pub(super) fn draw_details(&mut self, flow: &mut Flow, details: &[View]) {
        for (letter, &detail) in ('A'..).zip(details) {
            flow.heading(
                &format!("Detail {letter}, enlarged"),
                detail.area().height + 2.0 * BORDER,
            );
            let view = placed(flow, detail);
            let Drawn { mut writer, lines, .. } = self.draw(flow, &view);
            flow.add(view.area().outline(FRAME_OF_DETAIL));
            for CutLine { number, area, is_numbered, .. } in lines {
                if self.unnumbered.contains(&number)
                    && (is_numbered || writer.badge_near(&number.to_string(), area.centre()))
                {
                    self.unnumbered.remove(&number);
                }
            }
            flow.add(writer.marks);
        }
        if !details.is_empty() && !self.unnumbered.is_empty() {
            let numbers = self.unnumbered.iter().map(|&number| number as u64..number as u64 + 1);
            flow.paragraph(
                &format!("Cuts that are too close to number: {}.", in_runs(numbers)),
                BODY,
            );
        }
    }

    fn draw(&self, flow: &mut Flow, view: &View) -> Drawn {
        let (job, area) = (self.plan.job, view.area());
        let around =
            Area::around(area.centre(), area.width + 2.0 * BORDER, area.height + 2.0 * BORDER);
        let mut writer = Writer::new(around, flow);
        flow.add([Mark::Fill(area, WASTE)]);

        let pieces = (self.plan.kept_offcuts(self.layout).map(|rect| (None, rect)))
            .chain(self.layout.parts().map(|(part, rect)| (Some(part), rect)))
            .filter_map(|(part, rect)| Some((part, rect, view.rect(&rect)?)))
            .collect_vec();
        for &(part, rect, piece) in &pieces {
            flow.add([Mark::Fill(piece, if part.is_some() { WHITE } else { OFFCUT })]);
            writer.reserve(&caption(job, part, &rect), piece);
        }
        self.draw_bands(flow, view);
        let sheet = self.layout.sheet();
        for edge in [Rect::new(0, 0, sheet.length(), sheet.width()), self.layout.trimmed()] {
            flow.add(view.rect(&edge).into_iter().flat_map(|edge| edge.outline(Pen::black(0.4))));
        }
        let lines = draw_cuts(flow, &mut writer, self.layout, view);
        let mut unlabelled = Vec::new();
        for (part, rect, piece) in pieces {
            if !writer.label(&caption(job, part, &rect), piece) && part.is_some() {
                unlabelled.push(rect);
            }
        }
        Drawn { writer, lines, unlabelled }
    }

    /// Each band is a heavy line just inside its edge, and short of the corners, so that it is not taken for a cut.
    fn draw_bands(&self, flow: &mut Flow, view: &View) {
        for spot in &self.layout.placements {
            let rect = self.layout.rect(spot);
            let inset = (BAND_INSET / view.scale).min(f64::from(rect.width.min(rect.height)) / 5.0);
            let [left, bottom] = [rect.x, rect.y].map(|edge| f64::from(edge) + inset);
            let [right, top] = [rect.right(), rect.top()].map(|edge| f64::from(edge) - inset);
            let level = [bottom, top].map(|y| ([left + inset, y], [right - inset, y]));
            let upright = [left, right].map(|x| ([x, bottom + inset], [x, top - inset]));
            let edges = level.into_iter().chain(upright).zip(self.layout.banded_edges(spot));
            let lines = edges.filter_map(|((from, to), band)| band.and(view.clip(from, to)));
            flow.add(lines.map(|line| {
                Mark::Line([line.left, line.top], [line.right(), line.bottom()], BAND)
            }));
        }
    }

    /// The sheet's length above it, with its grain if that matters, and its width to the right.
    fn sizes(&self, area: Area) -> [Mark; 2] {
        let (job, sheet, [x, y]) = (self.plan.job, self.layout.sheet(), area.centre());
        let has_grain = self.layout.batch.parts().iter().any(|part| part.grain().is_some());
        let grain = if has_grain { "  ·  ⟵ grain ⟶" } else { "" };
        let text = |words, at| Text::new(words, at, SIZE_OF_SHEET, Anchor::Middle);
        let length = text(job.format_length(sheet.length()) + grain, [x, area.top - 8.0]);
        let width = text(job.format_length(sheet.width()), [area.right() + 16.0, y]);
        [length, Text { is_upward: true, ..width }].map(Mark::Text)
    }
}

/// Of a part, or else of an offcut.
fn caption(job: &Job, part: Option<&Part>, rect: &Rect) -> Caption {
    let (length, width) =
        part.map_or((rect.width, rect.height), |part| (part.length(), part.width()));
    Caption {
        key: part.map_or("offcut".to_owned(), key),
        name: cleaned(part.map_or("", part_name)),
        size: sides(job, length, width),
        has_grain: part.is_some_and(|part| part.grain().is_some()),
    }
}

/// The view in the middle of the page's next free lines, which it takes.
fn placed(flow: &mut Flow, view: View) -> View {
    let Area { width, height, .. } = view.area();
    flow.make_room(height + 2.0 * BORDER);
    let corner = [flow.frame.centre()[0] - width / 2.0, flow.top + BORDER];
    flow.top += height + 2.0 * BORDER;
    View { corner, ..view }
}

fn middle(rect: &Rect) -> SheetPoint {
    [(rect.x, rect.width), (rect.y, rect.height)]
        .map(|(start, side)| f64::from(start) + f64::from(side) / 2.0)
}
