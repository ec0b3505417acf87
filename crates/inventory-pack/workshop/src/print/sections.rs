//! What the pages say, and in what order.

use itertools::{Itertools, chain};

use super::diagram::Diagram;
use super::flow::{BODY, Flow, NOTE};
use super::lettering::{Ruler, cleaned};
use super::page::{Page, Paper};
use crate::plan::{BatchPlan, CutPlan};
use crate::render::words::{agreeing, counted, percent};
use crate::sawing::Sawing;
use crate::sheet_layout::SheetLayout;
use crate::summary::{Passage, sheet_title};
use crate::words::{in_runs, material};

const KEY_TO_SHADES: &str = "Parts are white, offcuts to keep are light grey, and waste is dark.";
const KEY_TO_BANDS: &str = "A heavy line inside an edge marks a band.";
const KEY_TO_CUTS: &str = "Each cut has its number on its line. The fence setting is the distance to the \
    blade from the piece's bottom or left edge, as drawn.";
const KEY_TO_DETAILS: &str = "Dashed areas are enlarged after the tables.";

pub(super) fn title(plan: &CutPlan<'_>) -> String {
    cleaned(&["Cutting plan"].into_iter().chain(plan.title.as_deref()).join(": "))
}

pub(super) fn pages(plan: &CutPlan<'_>, paper: Paper, ruler: &Ruler) -> Vec<Page> {
    let mut flow = Flow::new(paper, ruler);
    summary(&mut flow, plan);
    let layouts = plan.layouts().filter(|layout| !layout.batch.is_of_bars());
    let sheets = layouts.clone().map(|layout| layout.count).sum();
    layouts.for_each(|layout| sheet(&mut flow, plan, layout, sheets));
    super::bars::section(&mut flow, plan);
    let warning = if plan.status().has_layout() { "" } else { "INCOMPLETE: see page 1. " };
    let unit = plan.job.unit().map_or(String::new(), |unit| format!("Unit: {unit}. "));
    flow.finish(&format!("{warning}{unit}{}", title(plan)))
}

fn summary(flow: &mut Flow, plan: &CutPlan<'_>) {
    let omissions = plan.omission_passage();
    flow.section(&title(plan), omissions.as_ref().map(|_| "INCOMPLETE"));
    for line in plan.total().into_iter().chain(plan.rules()) {
        flow.paragraph(&line, BODY);
    }
    let batches = plan.in_cutting_order().map(|batch| plan.batch_passage(batch));
    // What must be checked before cutting comes first, so that it is on the first page.
    let checks =
        chain(omissions.map(|passage| (passage, BODY)), [(plan.assumption_passage(), NOTE)]);
    let results = batches
        .chain(plan.order_passages())
        .chain(plan.unplanned_passage())
        .map(|passage| (passage, BODY));
    for (Passage { heading, lines }, style) in checks.chain(results) {
        flow.heading(&heading, 2.0 * BODY.line_height());
        lines.iter().for_each(|line| flow.paragraph(line, style));
    }

    let in_use = || plan.in_cutting_order().filter(|batch| !batch.layouts.is_empty());
    let heading = |subject: &str, batch: &BatchPlan<'_>| {
        [subject].into_iter().chain(material(plan.job, batch.batch).as_deref()).join(": ")
    };
    for batch in in_use() {
        flow.headed_table(&heading("Parts", batch), &plan.parts_table(batch));
    }
    for batch in in_use() {
        let offcuts = plan.offcuts_table(batch);
        if !offcuts.rows.is_empty() {
            let [long, short] = plan.min_offcut;
            let least = if batch.batch.is_of_bars() {
                plan.job.format_length(long)
            } else {
                plan.job.format_size(long, short)
            };
            let subject = format!("Offcuts of {least} and over");
            flow.headed_table(&heading(&subject, batch), &flow.in_two_halves(offcuts));
        }
    }
}

fn sheet(flow: &mut Flow, plan: &CutPlan<'_>, layout: &SheetLayout<'_>, sheets: u64) {
    let (job, sheet) = (plan.job, layout.sheet());
    let noun = agreeing(layout.count, "Sheet", "Sheets");
    let numbers = format!("{noun} {} of {sheets}", in_runs([layout.numbers()]));
    let title = [numbers].into_iter().chain(material(job, layout.batch)).join(": ");
    let alike = agreeing(layout.count, "", " like this");
    flow.section(&title, Some(&format!("Cut {}{alike}", counted(layout.count, "sheet"))));

    let used = layout.parts().map(|(_, rect)| u128::from(rect.area())).sum();
    let (is_sawn, kerf) = (!job.is_for_router(), job.format_length(job.kerf()));
    let sawing = Sawing::of_one(layout);
    let facts = [
        Some(sheet_title(job, layout.batch, sheet)),
        Some(counted(layout.placements.len() as u64, "part")),
        is_sawn.then(|| counted(sawing.cuts, "cut")),
        (sawing.settings > 0).then(|| counted(sawing.settings, "fence setting")),
        Some(format!("{} {kerf}", if is_sawn { "kerf" } else { "gap" })),
        Some(format!(
            "{} used",
            percent(used, u128::from(sheet.length()) * u128::from(sheet.width()))
        )),
    ];
    flow.paragraph(&facts.iter().flatten().join(" · "), BODY);

    let mut diagram = Diagram::new(plan, layout, flow);
    let details = diagram.draw_whole(flow);
    let has_bands = layout.parts().any(|(part, _)| part.bands.is_some());
    let keys = [
        (true, KEY_TO_SHADES),
        (has_bands, KEY_TO_BANDS),
        (is_sawn, KEY_TO_CUTS),
        (!details.is_empty(), KEY_TO_DETAILS),
    ];
    flow.paragraph(&keys.iter().filter(|key| key.0).map(|key| key.1).join(" "), NOTE);
    if is_sawn {
        cuts(flow, plan, layout);
    }
    let heading = agreeing(layout.count, "Parts from this sheet", "Parts from each sheet");
    flow.headed_table(heading, &flow.in_two_halves(plan.sheet_parts_table(layout)));
    diagram.draw_details(flow, &details);
}

fn cuts(flow: &mut Flow, plan: &CutPlan<'_>, layout: &SheetLayout<'_>) {
    flow.heading("Cuts, in order", 4.0 * BODY.line_height());
    let trim = layout.sheet().trim();
    if trim > 0 {
        let trim = plan.job.format_length(trim);
        flow.paragraph(&format!("T1 to T4 trim {trim} off each edge, kerf included."), BODY);
    }
    if trim == 0 && layout.cuts.cuts().is_empty() {
        flow.paragraph("The sheet is the part, and needs no cuts.", BODY);
    } else {
        flow.table(&plan.cuts_table(layout));
    }
}
