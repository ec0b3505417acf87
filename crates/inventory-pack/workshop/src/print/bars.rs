//! The pages of bars: each distinct bar as a strip, with its cuts under it.

use inventory_pack_core::lean_sort::LeanSorted;
use itertools::Itertools;

use super::diagram::{OFFCUT, WASTE};
use super::flow::{BODY, Flow, NOTE};
use super::lettering::{Style, cleaned};
use super::page::{Anchor, Area, Mark, Pen, Text, WHITE};
use crate::model::Rect;
use crate::plan::{BatchPlan, CutPlan};
use crate::render::words::{agreeing, counted};
use crate::sheet_layout::SheetLayout;
use crate::summary::sheet_title;
use crate::words::{in_runs, key, material, part_title};

const STRIP_HEIGHT: f32 = 24.0;
const TITLE: Style = Style::bold(9.0);
const ON_STRIP: Style = Style::plain(7.0);

const KEY_TO_DRAWING: &str = "Parts are white, offcuts to keep are light grey, and waste is dark. \
    Cut each bar from its left end, with the stop set to each length in turn.";

pub(super) fn section(flow: &mut Flow, plan: &CutPlan<'_>) {
    let batches =
        plan.batches.iter().filter(|batch| batch.batch.is_of_bars() && !batch.layouts.is_empty());
    for (index, batch) in batches.enumerate() {
        if index == 0 {
            flow.section("Bars", None);
            flow.paragraph(
                &format!("Kerf {}. {KEY_TO_DRAWING}", plan.job.format_length(plan.job.kerf())),
                NOTE,
            );
        }
        profile(flow, plan, batch);
    }
}

fn profile(flow: &mut Flow, plan: &CutPlan<'_>, batch: &BatchPlan<'_>) {
    let count = counted(batch.layouts.iter().map(|layout| layout.count).sum(), "bar");
    let height_of_bar = STRIP_HEIGHT + 3.0 * BODY.line_height() + 12.0;
    flow.heading(
        &material(plan.job, batch.batch).into_iter().chain([count]).join(": "),
        height_of_bar,
    );
    let longest = batch.layouts.iter().map(|layout| layout.sheet().length()).max().unwrap_or(1);
    for layout in &batch.layouts {
        flow.top += 3.0;
        flow.make_room(height_of_bar);
        flow.paragraph(&title(plan, layout), TITLE);
        strip(flow, plan, layout, flow.frame.width / longest as f32);
        flow.paragraph(&cuts(plan, layout), BODY);
    }
}

/// `Bars 3–5: cut 3 like this, from 6000 mm. First trim 10 mm off each end, kerf included.`
fn title(plan: &CutPlan<'_>, layout: &SheetLayout<'_>) -> String {
    let (job, bar) = (plan.job, layout.sheet());
    let numbers =
        format!("{} {}", agreeing(layout.count, "Bar", "Bars"), in_runs([layout.numbers()]));
    let alike = if layout.count > 1 {
        format!("cut {} like this, from ", layout.count)
    } else {
        String::new()
    };
    let trim = (bar.trim() > 0)
        .then(|| format!(", trimmed by {} at each end", job.format_length(bar.trim())));
    format!("{numbers}: {alike}{}{}", sheet_title(job, layout.batch, bar), trim.unwrap_or_default())
}

/// `scale` is in points for each length of the model.
fn strip(flow: &mut Flow, plan: &CutPlan<'_>, layout: &SheetLayout<'_>, scale: f32) {
    let whole = Area {
        top: flow.top,
        width: layout.sheet().length() as f32 * scale,
        height: STRIP_HEIGHT,
        ..flow.frame
    };
    flow.add([Mark::Fill(whole, WASTE)]);
    let offcuts = plan.kept_offcuts(layout).map(|rect| (None, rect));
    for (part, Rect { x, width, .. }) in
        layout.parts().map(|(part, rect)| (Some(part), rect)).chain(offcuts)
    {
        let piece =
            Area { left: whole.left + x as f32 * scale, width: width as f32 * scale, ..whole };
        flow.add([Mark::Fill(piece, if part.is_some() { WHITE } else { OFFCUT })]);
        flow.add(piece.outline(Pen::black(0.5)));
        let names =
            part.map_or(vec!["offcut".into()], |part| vec![cleaned(&part_title(part)), key(part)]);
        let [x, y] = piece.centre();
        for (texts, shift) in [(names, -4.5), (vec![plan.job.format_bare_length(width)], 4.5)] {
            // The list of cuts has what is too long to stand here.
            let fitting = texts
                .into_iter()
                .find(|text| flow.ruler.width(ON_STRIP, text) + 2.0 <= piece.width);
            let at = [x, y + shift + ON_STRIP.baseline_offset()];
            flow.add(fitting.map(|text| Mark::Text(Text::new(text, at, ON_STRIP, Anchor::Middle))));
        }
    }
    flow.add(whole.outline(Pen::black(0.8)));
    flow.top += STRIP_HEIGHT + 3.0;
}

/// `☐ 2 × 2500 (P1 post)   ☐ 1200 (P3 brace)   Offcut: 791`
fn cuts(plan: &CutPlan<'_>, layout: &SheetLayout<'_>) -> String {
    let parts = layout.parts().lean_sorted_by_key(|(_, rect)| rect.x).map(|(part, _)| part);
    let runs =
        parts.dedup_by_with_count(|a, b| a.position() == b.position()).map(|(count, part)| {
            let times = if count > 1 { format!("{count} × ") } else { String::new() };
            format!(
                "☐ {times}{} ({})",
                plan.job.format_bare_length(part.length()),
                part_title(part)
            )
        });
    let offcut = plan
        .kept_offcuts(layout)
        .map(|rect| format!("keep {}", plan.job.format_bare_length(rect.width)));
    runs.chain(offcut).join(" · ")
}
