//! What a row's grain and rotation columns say of turning it.

use itertools::Itertools;

use super::columns::{Column, plain};
use super::row::{Row, yes_or_no};
use crate::formats::flaw::{Outcome, quoted};

/// How a row may lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lie {
    Free,
    /// Free, unless the sheet has a grain.
    AsSheet,
    /// As its sides are read, with its grain along x.
    Fixed,
    /// With its grain along the side that is read as y.
    Across,
}

/// `None` when nothing restricts the row or gives it leave to turn. A grain overrules such leave.
pub(super) fn lie<'a>(row: &Row<'a, '_>) -> Outcome<'a, Option<Lie>> {
    let grain = word(row, Column::Grain, "yes, no, length or width", grain_word)?;
    let rotation = word(row, Column::Rotate, "yes, no, true, false, 1 or 0", rotation_word)?;
    let oriented =
        row.flag(Column::Oriented)?.map(|fixed| if fixed { Lie::Fixed } else { Lie::Free });
    Ok(grain.filter(|&grain| grain != Lie::Free).or(rotation).or(oriented))
}

/// Reads a cell of one word, or of the same word once for each copy, as in `L,L`.
fn word<'a>(
    row: &Row<'a, '_>,
    column: Column,
    expected: &str,
    meaning: fn(&Row<'_, '_>, &str) -> Option<Lie>,
) -> Outcome<'a, Option<Lie>> {
    let Some(cell) = row.cell(column) else { return Ok(None) };
    match cell.inside().split([',', ';']).map(|word| meaning(row, word.trim())).all_equal_value() {
        Ok(Some(lie)) => Ok(Some(lie)),
        Ok(None) => Err(row.unknown_word(column, cell, expected)),
        Err(_) => Err(row.unknown_word(column, cell, "one rule for all of a row's copies")),
    }
}

fn grain_word(row: &Row<'_, '_>, word: &str) -> Option<Lie> {
    let lie = match &*plain(word) {
        // To some programs this is a tick, and to others "cross".
        "x" => return None,
        "none" | "nograin" | "any" | "either" | "free" | "na" => Lie::Free,
        "" if matches!(word, "-" | "–" | "—") => Lie::Free,
        "along" | "with" | "grain" | "grained" => Lie::Fixed,
        "across" | "cross" | "crosswise" | "2" => Lie::Across,
        // Beside a column of heights, this could be either "height" or "horizontal".
        "h" if side(row, Column::Height).is_some() => return None,
        key @ ("h" | "horizontal" | "v" | "vertical") => {
            let (lie, column) = if key.starts_with('h') {
                (Lie::Fixed, Column::Width)
            } else {
                (Lie::Across, Column::Height)
            };
            row.table.note(if lie == Lie::Fixed { "horizontal" } else { "vertical" }, || {
                format!(
                    "the grain {} is taken to run along {}",
                    quoted(word),
                    row.table.heading(column)
                )
            });
            lie
        }
        _ => {
            return side_word(row, word)
                .or(yes_or_no(word).map(|has| if has { Lie::Fixed } else { Lie::Free }));
        }
    };
    Some(lie)
}

fn rotation_word(row: &Row<'_, '_>, word: &str) -> Option<Lie> {
    if let Some(may_turn) = yes_or_no(word) {
        return Some(if may_turn { Lie::Free } else { Lie::Fixed });
    }
    match &*plain(word) {
        "allow" | "allowed" | "always" | "any" | "free" => Some(Lie::Free),
        "never" | "none" | "fixed" | "locked" | "prevent" | "disallow" | "donotallow" => {
            Some(Lie::Fixed)
        }
        "allowifnograin" | "ifnograin" | "sameasmaterial" => {
            row.table.note("as sheet", || {
                format!("{} is taken to allow turns, unless a cut list's stock gives its sheets a grain", quoted(word))
            });
            Some(Lie::AsSheet)
        }
        _ => side_word(row, word),
    }
}

/// A word that names the side along the grain.
fn side_word(row: &Row<'_, '_>, word: &str) -> Option<Lie> {
    let key = plain(word);
    match key.trim_start_matches("along").trim_start_matches("the").trim_end_matches("wise") {
        "l" | "length" | "längs" => side(row, Column::Length).or(Some(Lie::Fixed)),
        "w" | "width" | "quer" => side(row, Column::Width).or(Some(Lie::Across)),
        "height" => side(row, Column::Height),
        _ => None,
    }
}

/// How a row lies with its grain along the side that has this heading, if one has.
fn side(row: &Row<'_, '_>, heading: Column) -> Option<Lie> {
    let is_headed = |axis| row.table.find(axis).is_some_and(|own| own.meaning.column == heading);
    (is_headed(Column::Width).then_some(Lie::Fixed))
        .or(is_headed(Column::Height).then_some(Lie::Across))
}
