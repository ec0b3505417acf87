//! What the pages say, and in what order.

use itertools::{Itertools, chain};

use super::diagram::Diagram;
use super::flow::{BODY, Flow, NOTE};
use super::lettering::cleaned;
use super::page::{Page, Paper};
use crate::plan::{BatchPlan, CutPlan, SheetLayout};
use crate::render::words::{agreeing, counted, percent};
use crate::summary::{Passage, sheet_title};
use crate::words::{in_runs, material, sheet_range};

const KEY_TO_DRAWING: &str = "Parts are white, offcuts to keep are light grey, and waste is dark. \
    Each cut has its number on its line. The fence setting is the distance to the blade from the \
    piece's bottom or left edge, as drawn.";

pub(super) fn title(plan: &CutPlan<'_>) -> String {
    cleaned(&["Cutting plan"].into_iter().chain(plan.title.as_deref()).join(": "))
}

pub(super) fn pages(plan: &CutPlan<'_>, paper: Paper) -> Vec<Page> {
    let mut flow = Flow::new(paper);
    summary(&mut flow, plan);
    let sheets = plan.sheet_count();
    plan.layouts().for_each(|layout| sheet(&mut flow, plan, layout, sheets));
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
    let batches = plan.batches.iter().map(|batch| plan.batch_passage(batch));
    // What must be checked before cutting comes first, so that it is on the first page.
    let checks = chain(omissions.map(|own| (own, BODY)), [(plan.assumption_passage(), NOTE)]);
    let results = batches.chain(plan.unplanned_passage()).map(|own| (own, BODY));
    for (Passage { heading, lines }, style) in checks.chain(results) {
        flow.heading(&heading, 2.0 * BODY.line_height());
        lines.iter().for_each(|line| flow.paragraph(line, style));
    }

    let in_use = || plan.batches.iter().filter(|batch| !batch.layouts.is_empty());
    let heading = |subject: &str, batch: &BatchPlan<'_>| {
        [subject].into_iter().chain(material(batch.batch).as_deref()).join(": ")
    };
    for batch in in_use() {
        flow.headed_table(&heading("Parts", batch), &plan.parts_table(batch));
    }
    let least = plan.job.format_size(plan.min_offcut[0], plan.min_offcut[1]);
    for batch in in_use() {
        let offcuts = plan.offcuts_table(batch);
        if !offcuts.rows.is_empty() {
            let subject = format!("Offcuts of {least} and over");
            flow.headed_table(&heading(&subject, batch), &flow.in_two_halves(offcuts));
        }
    }
}

fn sheet(flow: &mut Flow, plan: &CutPlan<'_>, layout: &SheetLayout<'_>, sheets: u64) {
    let (job, sheet) = (plan.job, layout.sheet());
    let noun = agreeing(layout.count, "Sheet", "Sheets");
    let numbers = format!("{noun} {} of {sheets}", in_runs([sheet_range(layout)]));
    let title = [numbers].into_iter().chain(material(layout.batch)).join(": ");
    let alike = agreeing(layout.count, "", " like this");
    flow.section(&title, Some(&format!("Cut {}{alike}", counted(layout.count, "sheet"))));

    let used = layout.parts().map(|(_, rect)| u128::from(rect.area())).sum();
    let facts = [
        sheet_title(job, sheet),
        counted(layout.placements.len() as u64, "part"),
        counted(layout.cuts.cuts().len() as u64, "cut"),
        format!("kerf {}", job.format_length(job.kerf())),
        format!("{} used", percent(used, u128::from(sheet.length()) * u128::from(sheet.width()))),
    ];
    flow.paragraph(&facts.join(" · "), BODY);

    let mut diagram = Diagram::new(plan, layout, flow);
    let details = diagram.draw_whole(flow);
    let pointer =
        if details.is_empty() { "" } else { " Dashed areas are enlarged after the tables." };
    flow.paragraph(&format!("{KEY_TO_DRAWING}{pointer}"), NOTE);

    flow.heading("Cuts, in order", 4.0 * BODY.line_height());
    if sheet.trim() > 0 {
        let (trim, left) = (job.format_length(sheet.trim()), layout.trimmed());
        let left = job.format_size(left.width, left.height);
        flow.paragraph(
            &format!("First trim {trim} off each edge, kerf included, to leave {left}."),
            BODY,
        );
    }
    if layout.cuts.cuts().is_empty() {
        flow.paragraph("The sheet is the part, and needs no cuts.", BODY);
    } else {
        flow.table(&plan.cuts_table(layout));
    }
    let heading = agreeing(layout.count, "Parts from this sheet", "Parts from each sheet");
    flow.headed_table(heading, &flow.in_two_halves(plan.sheet_parts_table(layout)));
    diagram.draw_details(flow, &details);
}
