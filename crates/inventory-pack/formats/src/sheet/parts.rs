//! A workshop's cut list, and what its rows share with those of its stock.

use std::sync::Arc;

use super::columns::Column;
use super::grain::{Lie, lie};
use super::materials::thickness;
use super::row::Row;
use super::table::Table;
use super::vocabulary::CUT_LIST;
use crate::formats::details::{PartDetails, RowDetails};
use crate::formats::draft::{Draft, DraftItem};
use crate::formats::flaw::{Flaw, Outcome};
use crate::formats::source::Source;
use crate::formats::{Copies, ReadOptions, Setting};
use crate::model::limits::MAX_ITEMS;

pub(crate) fn read_parts<'a>(
    source: &'a Source,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Draft<'a>> {
    let table = Table::of(source, CUT_LIST, options)?;
    let mut describer = Describer::new(source, &table);
    let mut draft = Draft { rotate: true, ..Draft::default() };
    draft.items = table.read(MAX_ITEMS, warnings, |row| {
        let lie = lie(&row)?.unwrap_or(Lie::Free);
        let mut sides = row.sides()?;
        if lie == Lie::Across {
            sides.reverse();
        }
        draft.notations.items.push(sides.map(|side| side.notation));
        draft.details.parts.push(PartDetails {
            row: describer.describe(&row)?,
            is_across: lie == Lie::Across,
            follows_sheet: lie == Lie::AsSheet,
        });
        Ok(DraftItem {
            copies: row.copies()?,
            rotate: matches!(lie, Lie::Fixed | Lie::Across).then_some(false),
            name: row.text(Column::Name),
            ..DraftItem::new(row.at(), sides[0].number, sides[1].number)
        })
    })?;
    if draft.items.iter().all(|part| part.copies == Copies::Count(0)) {
        return Err(Flaw::missing(
            table.header.cells[0].0,
            "there are no parts to cut below the header",
        ));
    }
    if table.find(Column::Copies).is_none() && table.unread_columns().next().is_some() {
        let setting = options.name_of(Setting::Column("copies"));
        warnings.push(format!(
            "no column gives a quantity, so each row is one part; name one with {setting}"
        ));
    }
    Ok(draft)
}

/// Gathers the details of a table's rows, which must come in order.
pub(super) struct Describer<'a> {
    /// The text from the last row on, and that row's line.
    rest: &'a str,
    line: u64,
    others: Vec<(usize, Arc<str>)>,
}

impl<'a> Describer<'a> {
    pub(super) fn new(source: &'a Source, table: &Table<'a>) -> Self {
        let is_ignored = |index: usize| {
            table.header.meanings[index].is_some_and(|own| own.column == Column::Unused)
        };
        // Sizes that are not the ones to saw would mislead whoever reads the plan.
        let is_size = |index: usize| {
            table.header.meanings[index]
                .is_some_and(|own| own.column.is_side() || own.column == Column::Thickness)
        };
        let others =
            table.unread_columns().filter(|&(index, _)| !is_ignored(index) && !is_size(index));
        let others = others.map(|(index, heading)| (index, heading.text().into())).collect();
        Self { rest: source.text(), line: 1, others }
    }

    pub(super) fn describe(&mut self, row: &Row<'a, '_>) -> Outcome<'a, RowDetails> {
        let (before, rest) =
            self.rest.split_at(row.at().as_ptr().addr() - self.rest.as_ptr().addr());
        (self.rest, self.line) = (rest, self.line + before.matches('\n').count() as u64);
        for (column, outcome) in [
            (Column::Copies, "count as one"),
            (Column::Material, "are taken to name no material"),
            (Column::Thickness, "are taken to name no thickness"),
        ] {
            if row.table.find(column).is_some() && row.cell(column).is_none() {
                row.table.note(column.field(), || {
                    let (heading, title) = (row.table.heading(column), row.title());
                    format!("rows with nothing under {heading} {outcome}, such as that of {title}")
                });
            }
        }
        let others = (self.others.iter())
            .map_while(|(index, heading)| Some((heading, row.cells.get(*index)?)))
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(heading, cell)| (heading.clone(), cell.text().into()));
        Ok(RowDetails {
            line: self.line,
            id: row.text(Column::Id),
            material: row.text(Column::Material),
            thickness: thickness(row)?,
            others: others.collect(),
        })
    }
}
