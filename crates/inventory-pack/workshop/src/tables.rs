//! The tables of a printed plan, as text: what a table is, and those of parts and offcuts.

use std::collections::HashMap;

use inventory_pack_core::lean_sort::LeanSorted;
use itertools::Itertools;

use super::plan::{BatchPlan, CutPlan, Offcuts};
use super::sheet_layout::SheetLayout;
use super::words::{Material, banded_edges, in_runs, key, sides};
use super::{Grain, Job, Part};

/// More of the cut list's own columns than this share one column of notes.
const MAX_OWN_COLUMNS: usize = 3;

/// What a column holds, which decides how it is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Words,
    Figure,
    /// What the row is found by.
    Key,
    /// The figure to set on the saw.
    Setting,
}

impl Role {
    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Figure | Self::Setting)
    }
}

pub(super) struct Table {
    pub(super) columns: Vec<(String, Role)>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Table {
    pub(super) fn new(columns: &[(&str, Role)], rows: impl Iterator<Item = Vec<String>>) -> Self {
        let columns = columns.iter().map(|&(heading, role)| (heading.to_owned(), role)).collect();
        Self { columns, rows: rows.collect() }
    }

    /// Adds a column, unless all its cells are empty.
    fn add(&mut self, heading: &str, role: Role, cells: impl Iterator<Item = String>) {
        let cells = cells.collect_vec();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.columns.push((heading.to_owned(), role));
            self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
    }

    fn add_words(&mut self, heading: &str, cells: impl Iterator<Item = String>) {
        self.add(heading, Role::Words, cells);
    }

    /// Each part with this many copies, and with what the cut list's other columns say of it.
    fn of_parts(job: &Job, cut_from: Material<'_>, counts: &[(&Part, u64)]) -> Self {
        let parts = || counts.iter().map(|&(part, _)| part);
        let mut table = Self::new(&[("Part", Role::Key)], parts().map(|part| vec![key(part)]));
        table.add_words("No.", parts().map(|part| part.id().unwrap_or_default().to_owned()));
        table.add_words("Name", parts().map(|part| part.name().unwrap_or_default().to_owned()));
        let figures = |figure: fn(&Part) -> u32| {
            parts().map(move |part| job.format_bare_length(figure(part)))
        };
        table.add("Length", Role::Figure, figures(Part::length));
        table.add("Width", Role::Figure, figures(Part::width).filter(|_| cut_from.has_width()));
        table.add("Qty", Role::Figure, counts.iter().map(|(_, count)| count.to_string()));
        let finished =
            |part: &Part| part.finished_size().map(|(length, width)| sides(job, length, width));
        table.add_words("Finished", parts().map(|part| finished(part).unwrap_or_default()));
        table.add_words("Edges", parts().map(banded_edges));
        table.add_words("Grain", parts().map(|part| grain(part).to_owned()));
        table.add_words(
            "Group",
            parts().map(|part| part.grain_group().unwrap_or_default().to_owned()),
        );
        let headings = other_headings(parts());
        if headings.len() <= MAX_OWN_COLUMNS {
            for heading in headings {
                table.add_words(heading, parts().map(|part| other_cell(part, heading)));
            }
        } else {
            let notes = |part: &Part| {
                part.other_columns().map(|(heading, text)| format!("{heading}: {text}")).join("; ")
            };
            table.add_words("Notes", parts().map(notes));
        }
        table
    }
}

/// The cut list's other columns that any of these parts has filled in.
pub(super) fn other_headings<'a>(parts: impl Iterator<Item = &'a Part>) -> Vec<&'a str> {
    parts.flat_map(Part::other_columns).map(|(heading, _)| heading).unique().collect()
}

/// Columns may share a heading, and then share a cell too.
pub(super) fn other_cell(part: &Part, heading: &str) -> String {
    part.other_columns().filter(|&(written, _)| written == heading).map(|(_, text)| text).join("; ")
}

fn grain(part: &Part) -> &'static str {
    match part.grain() {
        None => "",
        Some(Grain::AlongLength) => "length",
        Some(Grain::AlongWidth) => "width",
    }
}

impl CutPlan<'_> {
    /// The parts of a batch that are cut, and the sheets that each is on.
    pub(super) fn parts_table(&self, plan: &BatchPlan<'_>) -> Table {
        let mut found: HashMap<usize, (u64, Vec<_>)> = HashMap::new();
        for layout in &plan.layouts {
            for (item, count) in layout.placements.iter().counts_by(|spot| spot.item) {
                let (copies, sheets) = found.entry(item).or_default();
                *copies += count as u64 * layout.count;
                sheets.push(layout.numbers());
            }
        }
        let found = found.into_iter().lean_sorted_by_key(|&(item, _)| item).collect_vec();
        let counts = found.iter().map(|&(item, (copies, _))| (&plan.batch.parts()[item], copies));
        let mut table = Table::of_parts(self.job, plan.batch.cut_from(), &counts.collect_vec());
        table.add_words(
            &format!("On {}s", plan.batch.cut_from().noun()),
            found.into_iter().map(|(_, (_, sheets))| in_runs(sheets)),
        );
        table
    }

    /// The parts that one sheet gives.
    pub(super) fn sheet_parts_table(&self, layout: &SheetLayout<'_>) -> Table {
        let items = layout.placements.iter().map(|spot| spot.item).lean_sorted();
        let counts = items
            .dedup_with_count()
            .map(|(count, item)| (&layout.batch.parts()[item], count as u64));
        Table::of_parts(self.job, layout.batch.cut_from(), &counts.collect_vec())
    }

    pub(super) fn offcuts_table(&self, plan: &BatchPlan<'_>) -> Table {
        let rows = self.offcuts(plan).into_iter().map(|Offcuts { rect, count, from }| {
            let sheets = in_runs(from.into_iter().map(SheetLayout::numbers).dedup());
            let size = plan.batch.cut_from().bare_size(self.job, rect.width, rect.height);
            vec![size, count.to_string(), sheets]
        });
        let (size, source) = if plan.batch.is_of_bars() {
            ("Length", "From bars")
        } else {
            ("Length x width", "From sheets")
        };
        let columns = [(size, Role::Key), ("Qty", Role::Figure), (source, Role::Words)];
        Table::new(&columns, rows)
    }
}
