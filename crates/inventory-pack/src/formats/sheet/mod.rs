//! Spreadsheets: item lists and PackingSolver's files in, placements out.

mod cells;
mod columns;
mod header;
mod numbers;
mod packing_solver;
mod table;
mod write;

use columns::{Column, ITEM_LIST};
pub(super) use packing_solver::read_packing_solver;
use table::{Row, Table};
pub use write::write_placements;

use super::draft::{Draft, DraftItem};
use super::flaw::{Flaw, Outcome, quoted};
use super::{Copies, ReadOptions};
use crate::model::limits::MAX_ITEMS;

pub(super) fn read_item_list<'a>(
    text: &'a str,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Draft<'a>> {
    let items = Table::open(text, ITEM_LIST, options)?.read(MAX_ITEMS, warnings, |row| {
        if let Some(cell) = row.total_label() {
            let message = "this row looks like a total; remove it, or rename it if it is an item";
            return Err(Flaw::invalid(cell.0, message));
        }
        item(&row)
    })?;
    if let Some(blank) = items.iter().find(|item| item.profit.is_none())
        && items.iter().any(|item| item.profit.is_some())
    {
        let first = quoted(blank.name.as_deref().unwrap_or(blank.at));
        warnings.push(format!("a row with no profit earns its area, such as the row of {first}"));
    }
    Ok(Draft { items, ..Draft::default() })
}

fn item<'a>(row: &Row<'a, '_>) -> Outcome<'a, DraftItem<'a>> {
    let width = row.required(Column::Width, Row::number)?;
    let height = row.required(Column::Height, Row::number)?;
    let copies = row.count(Column::Copies)?.unwrap_or(1);
    let required = if row.flag(Column::Required)? == Some(true) { copies } else { 0 };
    Ok(DraftItem {
        profit: row.number(Column::Profit)?,
        weight: row.number(Column::Weight)?.unwrap_or_default(),
        copies: Copies::Count(copies),
        min_copies: row.count(Column::MinCopies)?.unwrap_or(required),
        rotate: row.flag(Column::Rotate)?.or(row.flag(Column::Oriented)?.map(|fixed| !fixed)),
        name: row.text(Column::Name),
        id: row.text(Column::Id),
        ..DraftItem::new(row.at(), width, height)
    })
}

/// Whether some row near the top is the header of an item list.
pub(super) fn has_header(text: &str) -> bool {
    header::Header::find(text, ITEM_LIST).is_some_and(|mut header| header.settle(ITEM_LIST).is_ok())
}
