//! Draws a sheet to scale, with its parts, its offcuts and its numbered cuts.
//!
//! Where parts are too small to be marked, that corner of the sheet is drawn again, enlarged.

use itertools::{Itertools, iproduct};

use super::flow::{BODY, Flow};
use super::labels::{BADGE_HEIGHT, Caption, Writer, badge_size};
use super::lettering::{Style, cleaned};
use super::occupancy::{LEVEL_LINE, Occupancy, UPRIGHT_LINE, WRITING};
use super::page::{Anchor, Area, Grey, Mark, Pen, Text, WHITE};
use super::view::{Spot, View};
use crate::model::{Axis, Cut, Rect};
use crate::workshop::plan::{CutPlan, SheetLayout};
use crate::workshop::words::{key, part_name, sides};
use crate::workshop::{Job, Part};

const WASTE: Grey = 150;
const OFFCUT: Grey = 222;

/// Around a drawing, for the sheet's sizes and the numbers of its first cuts.
const BORDER: f32 = 18.0;
const MAX_HEIGHT: f32 = 400.0;
/// Two details of this height share a page.
const MAX_DETAIL_HEIGHT: f32 = 305.0;
/// A detail enlarges its smallest part to this many points, but never more than so many times.
const EASY_SIDE: f64 = 16.0;
const ZOOMS: [f64; 2] = [2.5, 30.0];

const SIZE_OF_SHEET: Style = Style::plain(8.5);
const FRAME_OF_DETAIL: Pen = Pen { is_dashed: true, grey: 90, width: 0.6 };

pub(super) struct Diagram<'a> {
    plan: &'a CutPlan<'a>,
    layout: &'a SheetLayout<'a>,
    /// The widest that a view may be.
    room: f32,
}

/// What a view had no room to mark.
struct Unmarked {
    spots: Vec<Spot>,
    /// The shortest side among those things.
    least_side: u32,
}

impl Unmarked {
    fn add(&mut self, spot: Spot, side: u32) {
        self.spots.push(spot);
        self.least_side = self.least_side.min(side);
    }
}

impl<'a> Diagram<'a> {
    pub(super) fn new(plan: &'a CutPlan<'a>, layout: &'a SheetLayout<'a>, flow: &Flow) -> Self {
        Self { plan, layout, room: flow.frame.width - 2.0 * BORDER }
    }

    /// Returns the details that it needs, and that it has framed.
    pub(super) fn draw_whole(&self, flow: &mut Flow) -> Vec<View> {
        let sheet = self.layout.sheet();
        let whole = View::whole([sheet.length(), sheet.width()], [self.room, MAX_HEIGHT]);
        let view = placed(flow, whole);
        let (mut writer, unmarked) = self.draw(flow, &view);
        let zoom = EASY_SIDE / (f64::from(unmarked.least_side) * view.scale);
        let scale = view.scale * zoom.clamp(ZOOMS[0], ZOOMS[1]);
        let details = view.details(&unmarked.spots, scale, [self.room, MAX_DETAIL_HEIGHT]);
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
        if !unmarked.spots.is_empty() && details.is_empty() {
            flow.paragraph(
                "Some parts and cuts are too small to mark. The tables have them all.",
                BODY,
            );
        }
        details
    }

    pub(super) fn draw_details(&self, flow: &mut Flow, details: &[View]) {
        for (letter, &detail) in ('A'..).zip(details) {
            flow.heading(
                &format!("Detail {letter}, enlarged"),
                detail.area().height + 2.0 * BORDER,
            );
            let view = placed(flow, detail);
            let (writer, _) = self.draw(flow, &view);
            flow.add(view.area().outline(FRAME_OF_DETAIL));
            flow.add(writer.marks);
        }
    }

    /// Draws the pieces and the lines. The writing is returned, as it goes on top of everything.
    fn draw(&self, flow: &mut Flow, view: &View) -> (Writer, Unmarked) {
        let (job, area) = (self.plan.job, view.area());
        let around =
            Area::around(area.centre(), area.width + 2.0 * BORDER, area.height + 2.0 * BORDER);
        let mut writer = Writer { occupancy: Occupancy::new(around), marks: Vec::new() };
        let mut unmarked = Unmarked { spots: Vec::new(), least_side: u32::MAX };
        flow.add([Mark::Fill(area, WASTE)]);

        let offcuts =
            self.layout.cuts.offcuts().iter().filter(|own| self.plan.is_worth_keeping(own));
        let pieces = (offcuts.map(|&rect| (None, rect)))
            .chain(self.layout.parts().map(|(part, rect)| (Some(part), rect)))
            .filter_map(|(part, rect)| Some((part, rect, view.rect(&rect)?)))
            .collect_vec();
        for &(part, rect, piece) in &pieces {
            flow.add([Mark::Fill(piece, if part.is_some() { WHITE } else { OFFCUT })]);
            writer.reserve(&caption(job, part, &rect), piece);
        }
        let sheet = self.layout.sheet();
        for edge in [Rect::new(0, 0, sheet.length(), sheet.width()), self.layout.trimmed()] {
            flow.add(view.rect(&edge).into_iter().flat_map(|edge| edge.outline(Pen::black(0.4))));
        }
        self.draw_cuts(flow, view, &mut writer, &mut unmarked);
        for (part, rect, piece) in pieces {
            if !writer.label(&caption(job, part, &rect), piece) && part.is_some() {
                unmarked.add(middle(&rect), rect.width.min(rect.height));
            }
        }
        (writer, unmarked)
    }

    fn draw_cuts(
        &self,
        flow: &mut Flow,
        view: &View,
        writer: &mut Writer,
        unmarked: &mut Unmarked,
    ) {
        let kerf = f64::from(self.plan.job.kerf());
        let mut lines = Vec::new();
        for (number, cut) in (1..).zip(self.layout.cuts.cuts()) {
            let (from, to) = ends(cut, kerf);
            let Some(line) = view.clip(from, to) else { continue };
            let pen = Pen::black(if cut.stage() == 1 { 1.6 } else { 0.8 });
            flow.add([Mark::Line([line.left, line.top], [line.right(), line.bottom()], pen)]);
            writer
                .occupancy
                .take(line, if cut.axis() == Axis::Y { LEVEL_LINE } else { UPRIGHT_LINE });
            lines.push((number, cut, line));
        }
        // Short lines have the fewest places for a number, so they choose first.
        lines.sort_by_key(|(_, cut, _)| cut.to() - cut.from());
        for (number, cut, line) in lines {
            let text = usize::to_string(&number);
            let is_marked = (cut.stage() == 1
                && lead_out(flow, writer, &text, cut, line, view.area()))
                || writer.badge_on(&text, line);
            if !is_marked {
                let (from, to) = ends(cut, kerf);
                unmarked.add([0, 1].map(|k| from[k].midpoint(to[k])), cut.to() - cut.from());
            }
        }
    }

    /// The sheet's length above it, with its grain if that matters, and its width to the right.
    fn sizes(&self, area: Area) -> [Mark; 2] {
        let (job, sheet, [x, y]) = (self.plan.job, self.layout.sheet(), area.centre());
        let has_grain = self.layout.batch.parts().iter().any(|part| part.grain().is_some());
        let grain = if has_grain { "  ·  ⟵ grain ⟶" } else { "" };
        let text = |words, at| Text::new(words, at, SIZE_OF_SHEET, Anchor::Middle);
        let length = text(job.length(sheet.length()) + grain, [x, area.top - 8.0]);
        let width = text(job.length(sheet.width()), [area.right() + 16.0, y]);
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
        Axis::Y => [drawing.left - 3.0 - badge_size(text)[0] / 2.0, line.top],
        Axis::X => [line.left, drawing.bottom() + 3.0 + BADGE_HEIGHT / 2.0],
    };
    let is_free = writer.badge_at(text, at, WRITING);
    if is_free {
        flow.add([Mark::Line(at, [line.left, line.bottom()], Pen::black(1.0))]);
    }
    is_free
}

/// The ends of the line that the middle of the blade follows, kept on the piece when it only shaves it.
fn ends(cut: &Cut, kerf: f64) -> (Spot, Spot) {
    let [start, end] =
        [cut.axis().start(&cut.piece()), cut.axis().end(&cut.piece())].map(f64::from);
    let at = (cut.at() as f64 + kerf / 2.0).clamp(start, end);
    let [from, to] = [cut.from(), cut.to()].map(f64::from);
    match cut.axis() {
        Axis::X => ([at, from], [at, to]),
        Axis::Y => ([from, at], [to, at]),
    }
}

fn middle(rect: &Rect) -> Spot {
    [(rect.x, rect.width), (rect.y, rect.height)]
        .map(|(start, side)| f64::from(start) + f64::from(side) / 2.0)
}
