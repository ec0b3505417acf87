//! The rows that are not items: comments, totals, rows that are switched off, and rows with no size.

use super::cells::Cell;
use super::columns::{Column, Kind};
use super::heading::words;
use super::row::Row;
use crate::formats::Setting;
use crate::formats::flaw::{Flaw, Outcome};

const SIDES: [Column; 2] = [Column::Width, Column::Height];

const TOTAL_LABELS: [&str; 9] = [
    "total",
    "totals",
    "subtotal",
    "sub-total",
    "sub total",
    "grand total",
    "sum",
    "summe",
    "gesamt",
];

/// What may be counted after such a label. Other words make it a name, as in `Total Recall`.
const COUNTED: [&str; 10] =
    ["item", "items", "parts", "panels", "pieces", "pcs", "sheets", "qty", "quantity", "area"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Counts,
    Comment,
    CommentedOut,
    SwitchedOff,
    Total,
    Unsized,
}

pub(super) fn judge<'a>(row: &Row<'a, '_>) -> Outcome<'a, Verdict> {
    if row.table.vocabulary.kind == Kind::Exact {
        return Ok(Verdict::Counts);
    }
    let has_figures = |cell: Cell<'_>| cell.inside().contains(char::is_numeric);
    let is_sized = SIDES.iter().all(|&side| row.cell(side).is_some_and(has_figures));
    let mut filled = row.cells.iter().copied().filter(|cell| !cell.is_empty());
    let Some(first) = filled.next() else { return Ok(Verdict::Comment) };
    // `#10 screw` is a name, and `#REF!` a spreadsheet's error.
    if let Some(rest) = first.inside().strip_prefix('#') {
        let is_numbered = is_sized && rest.trim_start().starts_with(char::is_numeric);
        if rest.trim_start_matches('#').starts_with(char::is_whitespace) && !is_numbered {
            return Ok(if is_sized { Verdict::CommentedOut } else { Verdict::Comment });
        } else if !filled.any(has_figures) && !rest.ends_with(['!', '?']) && rest != "N/A" {
            return Ok(Verdict::Comment);
        } else if is_sized && rest.starts_with(char::is_alphabetic) {
            row.table.note("#", || {
                format!(
                    "{} is read as a name; a space after its `#` would skip the row",
                    row.title()
                )
            });
        }
    }
    if let Some(label) = [Some(first), row.cell(Column::Name)]
        .into_iter()
        .flatten()
        .find(|cell| is_total(cell.inside()))
    {
        let message = "this row looks like a total; remove it, or rename it if it is not";
        return if is_sized { Err(Flaw::invalid(label.0, message)) } else { Ok(Verdict::Total) };
    }
    match is_switched_off(row) {
        Ok(true) => Ok(Verdict::SwitchedOff),
        _ if !is_sized => Ok(Verdict::Unsized),
        other => other.map(|_| Verdict::Counts),
    }
}

fn is_total(text: &str) -> bool {
    // Most rows can be passed by their first letter.
    if !text.starts_with(['t', 's', 'g', 'T', 'S', 'G']) {
        return false;
    }
    TOTAL_LABELS.iter().any(|label| {
        let Some((start, rest)) = text.split_at_checked(label.len()) else { return false };
        start.eq_ignore_ascii_case(label)
            && (rest.is_empty()
                || rest.trim_start().starts_with([':', '(', '='])
                || (rest.starts_with(' ')
                    && words(rest).pop().is_some_and(|last| COUNTED.contains(&&*last))))
    })
}

fn is_switched_off<'a>(row: &Row<'a, '_>) -> Outcome<'a, bool> {
    let enabled = row.flag(Column::Enabled)?;
    if enabled.is_none() && row.table.find(Column::Enabled).is_some() {
        row.table.note("enabled", || {
            let (heading, title) = (row.table.heading(Column::Enabled), row.title());
            format!("rows with nothing under {heading} are taken as on, such as that of {title}")
        });
    }
    Ok(enabled == Some(false) || row.flag(Column::Disabled)? == Some(true))
}

/// How many rows were skipped for each reason, and the first of them.
#[derive(Default)]
pub(super) struct Tally(Vec<(Verdict, u64, String)>);

impl Tally {
    /// Counts a row that is not an item, or refuses it.
    pub(super) fn add<'a>(&mut self, verdict: Verdict, row: &Row<'a, '_>) -> Outcome<'a, ()> {
        if verdict == Verdict::Unsized && !row.table.options.skips_unsized {
            return Err(refuse_unsized(row));
        }
        match self.0.iter_mut().find(|entry| entry.0 == verdict) {
            Some(entry) => entry.1 += 1,
            None => self.0.push((verdict, 1, row.title())),
        }
        Ok(())
    }

    pub(super) fn warnings(self) -> impl Iterator<Item = String> {
        self.0.into_iter().filter_map(|(verdict, count, first)| {
            let reason = match verdict {
                Verdict::Counts | Verdict::Comment => return None,
                Verdict::CommentedOut => "as a comment",
                Verdict::SwitchedOff => "as switched off",
                Verdict::Total => "as a total",
                Verdict::Unsized => "for having no size",
            };
            Some(match count {
                1 => format!("1 row is skipped {reason}: {first}"),
                _ => format!("{count} rows are skipped {reason}, first {first}"),
            })
        })
    }
}

fn refuse_unsized<'a>(row: &Row<'a, '_>) -> Flaw<'a> {
    let flaw = SIDES.iter().find_map(|&side| row.required(side, Row::length).err());
    let flaw = flaw.unwrap_or_else(|| Flaw::missing(row.at(), "this row has no size"));
    let mut count = 0;
    // Rows further down may be broken in other ways, which can wait.
    let _ = row.table.each_row(|other| {
        count += u64::from(matches!(judge(&other), Ok(Verdict::Unsized)));
        Ok(())
    });
    let (cause, setting) = (flaw.error.message(), row.table.options.name_of(Setting::SkipUnsized));
    let rows = if count == 1 { "the 1 row".into() } else { format!("the {count} rows") };
    let message = format!("{cause}; fill it in, or skip {rows} with no size by giving {setting}");
    Flaw::new(flaw.error.kind(), flaw.at, message)
}
