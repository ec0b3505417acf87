//! The table of a sheet's cuts, with the trims first. Cuts that only repeat each other share a row.

#[cfg(test)]
mod tests;

use crate::cut_order::Fence;
use crate::model::Axis;
use crate::plan::CutPlan;
use crate::render::words::agreeing;
use crate::sawing::Trim;
use crate::sheet_layout::SheetLayout;
use crate::steps::{Outcome, Source, Step, steps};
use crate::tables::{Role, Table};
use crate::words::{in_runs, sides};

/// The parts list has the whole name, and here a row should keep to one line.
const MAX_TITLE_CHARACTERS: usize = 26;

const COLUMNS: [(&str, Role); 6] = [
    ("Cut", Role::Key),
    ("Take", Role::Words),
    ("Way", Role::Words),
    ("Fence", Role::Setting),
    ("Gives, at the fence", Role::Words),
    ("Leaves", Role::Words),
];

impl CutPlan<'_> {
    pub(super) fn cuts_table(&self, layout: &SheetLayout<'_>) -> Table {
        let (steps, rows) = (steps(layout), Rows { plan: self, layout });
        let trims = (1..).zip(layout.trims()).map(|(number, trim)| rows.trim_row(number, &trim));
        let cuts = steps.chunk_by(|a, b| rows.share_a_row(a, b)).map(|row| rows.row(row));
        Table::new(&COLUMNS, trims.chain(cuts))
    }
}

/// Words the steps of one sheet.
struct Rows<'a> {
    plan: &'a CutPlan<'a>,
    layout: &'a SheetLayout<'a>,
}

impl Rows<'_> {
    /// Whether the next cut only repeats the last: on what that left, or on another piece like it.
    fn share_a_row(&self, last: &Step<'_>, next: &Step<'_>) -> bool {
        let setting = |step: &Step<'_>| (step.axis, step.fence);
        let gives_the_same = match (last.at_fence, next.at_fence) {
            (Outcome::Part(a), Outcome::Part(b)) => a.position() == b.position(),
            (Outcome::Piece(_), Outcome::Piece(_)) => true,
            _ => false,
        };
        let size = |step: &Step<'_>| (step.piece.width, step.piece.height);
        let only_trims = |step: &Step<'_>| {
            step.source != Source::Rest && step.beyond.is_waste(self.plan, self.layout)
        };
        let is_a_twin = size(last) == size(next) && only_trims(last) && only_trims(next);
        setting(last) == setting(next)
            && gives_the_same
            && (next.source == Source::Rest || is_a_twin)
    }

    /// The drawing numbers only the cuts within the trim, so these are `T1` to `T4`.
    fn trim_row(&self, number: usize, trim: &Trim) -> Vec<String> {
        vec![
            format!("☐ T{number}"),
            format!("the sheet, {}", sides(self.plan.job, trim.piece.width, trim.piece.height)),
            way(trim.axis, trim.fence).to_owned(),
            self.plan.job.format_bare_length(trim.fence.setting),
            "the sheet".to_owned(),
            "trim".to_owned(),
        ]
    }

    fn row(&self, steps: &[Step<'_>]) -> Vec<String> {
        let (first, last, count) = (&steps[0], &steps[steps.len() - 1], steps.len());
        let size = sides(self.plan.job, first.piece.width, first.piece.height);
        let sources = steps.iter().filter_map(|step| match step.source {
            Source::Cut(number) => Some(number),
            _ => None,
        });
        let piece = match first.source {
            Source::Sheet => format!("the sheet, {size}"),
            Source::Rest => "the rest".to_owned(),
            Source::Cut(_) => format!("{size} from {}", cuts(sources)),
        };
        let sequels = steps.iter().filter_map(|step| match step.at_fence {
            Outcome::Piece(next) => Some(next),
            _ => None,
        });
        let gives = match first.at_fence {
            only if count == 1 => self.outcome(only),
            Outcome::Piece(_) => format!("{count} pieces for {}", cuts(sequels)),
            each => format!("{count} × {}", self.outcome(each)),
        };
        let leaves = match last.beyond {
            Outcome::Piece(next) if next == last.number + 1 => String::new(),
            other => self.outcome(other),
        };
        let numbers = format!("☐ {}", numbers(steps.iter().map(|step| step.number)));
        vec![
            numbers,
            piece,
            way(first.axis, first.fence).to_owned(),
            self.plan.job.format_bare_length(first.fence.setting),
            gives,
            leaves,
        ]
    }

    fn outcome(&self, outcome: Outcome<'_>) -> String {
        let words = outcome.words(self.plan, self.layout);
        if matches!(outcome, Outcome::Part(_)) { shortened(words) } else { words }
    }
}

fn way(axis: Axis, fence: Fence) -> &'static str {
    match (axis, fence.is_from_far_edge) {
        (Axis::Y, false) => "↔ rip",
        (Axis::Y, true) => "↔ rip, from top",
        (Axis::X, false) => "↕ cross",
        (Axis::X, true) => "↕ cross, from right",
    }
}

fn numbers(numbers: impl Iterator<Item = usize>) -> String {
    in_runs(numbers.map(|number| number as u64..number as u64 + 1))
}

/// `cut 3`, or `cuts 3–5, 9`
fn cuts(which: impl Iterator<Item = usize> + Clone) -> String {
    format!("{} {}", agreeing(which.clone().count() as u64, "cut", "cuts"), numbers(which))
}

fn shortened(title: String) -> String {
    match title.char_indices().nth(MAX_TITLE_CHARACTERS) {
        Some((end, _)) => format!("{}…", title[..end].trim_end()),
        None => title,
    }
}
