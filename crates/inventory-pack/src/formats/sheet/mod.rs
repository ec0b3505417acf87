//! Spreadsheets: item lists, stock and PackingSolver's files in, placements out.

mod cells;
mod columns;
mod header;
mod numbers;
mod packing_solver;
mod solver_parameters;
mod stock;
mod table;
pub(crate) mod write;

use columns::{Column, ITEM_LIST};
pub(super) use packing_solver::read_packing_solver;
pub(super) use stock::add_stock;
use table::{Row, Table};
pub use write::write_placements;

use super::ReadOptions;
use super::draft::{Draft, DraftItem};
use super::flaw::{Flaw, Outcome, quoted};
use crate::model::limits::MAX_ITEMS;

pub(super) fn read_item_list<'a>(
    text: &'a str,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Draft<'a>> {
    let table = Table::open(text, ITEM_LIST, options)?;
    let items = table.read(MAX_ITEMS, warnings, |row| {
        row.refuse_total("an item")?;
        item(&row)
    })?;
    if options.objective.is_none()
        && let Some(blank) = items.iter().find(|item| item.profit.is_none())
        && items.iter().any(|item| item.profit.is_some())
    {
        let first = quoted(blank.name.as_deref().unwrap_or(blank.at));
        warnings.push(format!("a row with no profit earns its area, such as the row of {first}"));
    }
    let length_unit = table.length_unit().map(|(_, unit)| unit);
    Ok(Draft { items, length_unit, ..Draft::default() })
}

fn item<'a>(row: &Row<'a, '_>) -> Outcome<'a, DraftItem<'a>> {
    let width = row.required(Column::Width, Row::number)?;
    let height = row.required(Column::Height, Row::number)?;
    let copies = row.copies()?;
    let required = match row.flag(Column::Required)? {
        Some(true) => copies.count().ok_or_else(|| {
            Flaw::invalid(row.at(), "this row requires every copy, but its copies are unlimited")
        })?,
        _ => 0,
    };
    Ok(DraftItem {
        profit: row.number(Column::Profit)?,
        weight: row.number(Column::Weight)?.unwrap_or_default(),
        copies,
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
