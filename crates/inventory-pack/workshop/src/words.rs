//! What the terminal, the pages and the spreadsheet call parts, materials and sheets.

use std::fmt;
use std::ops::Range;

use itertools::Itertools;

use super::plan::{Cause, SheetLayout};
use super::{Batch, Job, Part};

/// `P7` for the seventh part of the cut list. Bare numbers are left to the cuts.
pub(super) fn key(part: &Part) -> String {
    format!("P{}", part.position() + 1)
}

pub(super) fn part_name(part: &Part) -> &str {
    part.name().or(part.id()).unwrap_or_default()
}

/// `P7 Base side`
pub(super) fn part_title(part: &Part) -> String {
    format!("{} {}", key(part), part_name(part)).trim_end().to_owned()
}

/// `Oak, 19 mm thick`, or `None` if the cut list names neither.
pub(super) fn material_and_thickness(
    material: Option<&str>,
    thickness: Option<&str>,
) -> Option<String> {
    let thickness = thickness.map(|thickness| format!("{thickness} thick"));
    let words = material.into_iter().chain(thickness.as_deref()).join(", ");
    (!words.is_empty()).then_some(words)
}

pub(super) fn material(batch: &Batch) -> Option<String> {
    material_and_thickness(batch.material(), batch.thickness())
}

/// `1–3, 7`, of ranges in their order.
pub(super) fn in_runs(ranges: impl IntoIterator<Item = Range<u64>>) -> String {
    let joined = |a: Range<u64>, b: Range<u64>| {
        if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) }
    };
    let written = |run: Range<u64>| match run.end - 1 {
        last if last == run.start => last.to_string(),
        last => format!("{}–{last}", run.start),
    };
    ranges.into_iter().coalesce(joined).map(written).join(", ")
}

/// The numbers of the sheets that are cut like this.
pub(super) fn sheet_range(layout: &SheetLayout<'_>) -> Range<u64> {
    layout.first_number..layout.first_number + layout.count
}

/// Two sides without their unit, for tables and labels.
pub(super) fn sides(job: &Job, length: u32, width: u32) -> String {
    format!("{} x {}", job.format_bare_length(length), job.format_bare_length(width))
}

/// `45`, or `45.50`
pub(super) fn money(job: &Job, cost: u64) -> String {
    let figure = job.units().cost(cost).to_string();
    let has_one_place = figure.split_once('.').is_some_and(|(_, places)| places.len() == 1);
    if has_one_place { figure + "0" } else { figure }
}

/// Words that follow the part's name.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uncut(reason) => reason.fmt(f),
            Self::StockRunsOut => f.pad("has no room in the stock"),
            Self::NoPlaceFound => f.pad("had no place when the search stopped"),
        }
    }
}
