//! What the terminal, the pages and the spreadsheet call parts, materials and sheets.

use std::fmt;

use itertools::Itertools;

use super::plan::{Cause, SheetLayout};
use super::{Batch, Job, Part};
use crate::render::words::agreeing;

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
pub(super) fn stuff(material: Option<&str>, thickness: Option<&str>) -> Option<String> {
    let thickness = thickness.map(|thickness| format!("{thickness} thick"));
    let words = material.into_iter().chain(thickness.as_deref()).join(", ");
    (!words.is_empty()).then_some(words)
}

pub(super) fn material(batch: &Batch) -> Option<String> {
    stuff(batch.material(), batch.thickness())
}

/// `1 cut` or `2 cuts`
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", agreeing(count, "", "s"))
}

/// `3`, or `3–5`
pub(super) fn run_of(first: u64, count: u64) -> String {
    if count == 1 { first.to_string() } else { format!("{first}–{}", first + count - 1) }
}

pub(super) fn sheet_numbers(layout: &SheetLayout<'_>) -> String {
    run_of(layout.first_number, layout.count)
}

/// Two sides without their unit, for tables and labels.
pub(super) fn sides(job: &Job, length: u32, width: u32) -> String {
    format!("{} x {}", job.figure(length), job.figure(width))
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
            Self::StockRunsOut => f.pad("has no room, as the stock runs out"),
            Self::NoPlaceFound => f.pad("found no place in the stock before the search stopped"),
        }
    }
}
