//! Warns of the columns that are not read. One that might change the answer gets a warning of its own.

use itertools::Itertools;

use super::columns::{Column, Kind};
use super::heading::{Remark, is_like_a_side, words};
use super::table::Table;
use super::vocabulary::{ASIDES, HINTS};
use crate::formats::Setting;
use crate::formats::flaw::{listed, quoted};

/// Past this many warnings of their own, columns join the general one.
const MAX_SINGLED_OUT: usize = 8;

pub(super) fn header_warnings(table: &Table<'_>) -> Vec<String> {
    let (header, is_for_saw) = (&table.header, table.vocabulary.is_for_saw());
    let (mut warnings, mut sizes, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (index, cell) in table.unread_columns() {
        let (heading, meaning) = (cell.inside(), header.meanings[index]);
        let is_aside =
            words(heading).iter().any(|word| ASIDES.iter().any(|stem| word.starts_with(stem)));
        let column = meaning
            .map(|meaning| meaning.column)
            .or_else(|| hinted(table, heading).filter(|_| !is_aside));
        match column {
            Some(Column::Unused) => {}
            _ if table.vocabulary.kind == Kind::Exact => others.push(heading),
            Some(Column::Name | Column::Id) | None if is_aside || meaning.is_some() => {
                others.extend((!is_for_saw).then_some(heading));
            }
            _ if column.is_some_and(Column::is_side) || is_like_a_side(heading) => {
                sizes.push(heading)
            }
            Some(column) if warnings.len() < MAX_SINGLED_OUT => {
                warnings.push(singled_out(table, heading, column))
            }
            _ => others.push(heading),
        }
    }
    if !sizes.is_empty() {
        let [x, y] = [Column::Width, Column::Height].map(|side| table.heading(side));
        let setting = table.options.name_of(Setting::Column("width"));
        let sizes = listed(sizes);
        warnings.insert(0, format!("the sizes are taken from {x} and {y}, and not from {sizes}; to change that, give {setting}"));
    }
    if !others.is_empty() {
        let fate = if is_for_saw { "have no effect on the cuts" } else { "are ignored" };
        warnings.push(format!("these columns {fate}: {}", listed(others)));
    }
    warnings.extend(table.selected.iter().filter(|own| own.meaning.remark == Remark::Unknown).map(
        |own| {
            let (heading, field) = (table.heading(own.column), own.meaning.column.field());
            format!(
                "the column {heading} is read as `{field}`, as if its brackets held only a unit"
            )
        },
    ));
    warnings.extend(header.stray.map(|first| {
        format!("the row that starts with {} is above the header, so it is ignored", quoted(first))
    }));
    if header.is_assumed {
        warnings.push(
            "there is no header, so each row is read as the sides along x and along y".into(),
        );
    }
    warnings
}

/// The field that an unknown heading's words suggest.
fn hinted(table: &Table<'_>, heading: &str) -> Option<Column> {
    let words = words(&spaced(heading));
    let is_hint = |hint: &&str| match hint.strip_suffix('*') {
        Some(stem) => words.iter().any(|word| word.starts_with(stem)),
        None => words.iter().any(|word| word == hint),
    };
    let mut fields =
        HINTS.iter().filter(|(column, _)| table.vocabulary.column_for(column.field()).is_some());
    fields.find(|(_, hints)| hints.iter().any(is_hint)).map(|entry| entry.0)
}

/// `Order Qty` for `OrderQty`.
fn spaced(heading: &str) -> String {
    let pairs = heading.chars().chain([' ']).tuple_windows();
    let letters = pairs.flat_map(|(own, next): (char, char)| {
        [own].into_iter().chain((own.is_lowercase() && next.is_uppercase()).then_some(' '))
    });
    letters.collect()
}

fn singled_out(table: &Table<'_>, heading: &str, column: Column) -> String {
    let (heading, field) = (quoted(heading), column.field());
    let setting = table.options.name_of(Setting::Column(field));
    match table.selected.iter().find(|own| own.column.field() == field) {
        Some(read) => {
            let read = table.heading(read.column);
            format!(
                "`{field}` is taken from {read}, and not from {heading}; to change that, give {setting}"
            )
        }
        None => format!(
            "the column {heading} is not read; if it gives `{field}`, say so with {setting}"
        ),
    }
}
