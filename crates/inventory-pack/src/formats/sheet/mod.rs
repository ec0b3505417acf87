//! Spreadsheets: item lists and PackingSolver's files in, placements out.

mod cells;
mod columns;
mod header;
mod numbers;
mod table;
mod write;

use std::iter::repeat_n;

use columns::{Column, ITEM_LIST, SOLVER_BINS, SOLVER_DEFECTS, SOLVER_ITEMS};
use table::{Row, Table};
pub use write::write_placements;

use super::DecimalMark;
use super::draft::{Draft, DraftArea, DraftContainer, DraftItem};
use super::flaw::{Flaw, Outcome, quoted};
use crate::model::limits::{MAX_CONTAINERS, MAX_ITEMS, MAX_OBSTACLES};

pub(super) fn read_item_list<'a>(
    text: &'a str,
    mark: Option<DecimalMark>,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Draft<'a>> {
    let items = Table::open(text, ITEM_LIST, mark)?.read(MAX_ITEMS, warnings, |row| {
        if let Some(cell) = row.total_label() {
            let message = "this row looks like a total; remove it, or rename it if it is an item";
            return Err(Flaw::invalid(cell.0, message));
        }
        Ok(DraftItem { profit: row.number(Column::Profit)?, ..item_but_profit(&row)? })
    })?;
    if let Some(blank) = items.iter().find(|item| item.profit.is_none())
        && items.iter().any(|item| item.profit.is_some())
    {
        let first = quoted(blank.name.as_deref().unwrap_or(blank.at));
        warnings.push(format!("a row with no profit earns its area, such as the row of {first}"));
    }
    Ok(Draft { items, ..Draft::default() })
}

fn item_but_profit<'a>(row: &Row<'a, '_>) -> Outcome<'a, DraftItem<'a>> {
    let width = row.required(Column::Width, Row::number)?;
    let height = row.required(Column::Height, Row::number)?;
    let copies = row.count(Column::Copies)?.unwrap_or(1);
    let required = if row.flag(Column::Required)? == Some(true) { copies } else { 0 };
    Ok(DraftItem {
        weight: row.number(Column::Weight)?.unwrap_or_default(),
        copies,
        min_copies: row.count(Column::MinCopies)?.unwrap_or(required),
        rotate: row.flag(Column::Rotate)?.or(row.flag(Column::Oriented)?.map(|fixed| !fixed)),
        name: row.text(Column::Name),
        id: row.text(Column::Id),
        ..DraftItem::new(row.at(), width, height)
    })
}

pub(super) fn read_packing_solver<'a>(
    [items, bins]: [&'a str; 2],
    defects: Option<&'a str>,
    mark: Option<DecimalMark>,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Draft<'a>> {
    let items = Table::open(items, SOLVER_ITEMS, mark)?.read(MAX_ITEMS, warnings, |row| {
        let is_area = |text: &str| {
            text.strip_prefix('-').is_some_and(|one| one.parse() == Ok(super::Number::from(1)))
        };
        let stated = !row.cell(Column::Profit).is_some_and(|cell| is_area(cell.inside()));
        let profit = if stated { row.number(Column::Profit)? } else { None };
        Ok(DraftItem { profit, ..item_but_profit(&row)? })
    })?;

    let mut total = 0;
    let mut bins = Table::open(bins, SOLVER_BINS, mark)?.read(MAX_CONTAINERS, warnings, |row| {
        let width = row.required(Column::Width, Row::number)?;
        let height = row.required(Column::Height, Row::number)?;
        let copies = row.count(Column::Copies)?.unwrap_or(1);
        tally(&mut total, copies, MAX_CONTAINERS, "containers", row.at())?;
        let max_weight = row.number(Column::MaxWeight)?;
        Ok((DraftContainer { max_weight, ..DraftContainer::new(row.at(), width, height) }, copies))
    })?;

    if let Some(defects) = defects {
        let mut total = 0;
        Table::open(defects, SOLVER_DEFECTS, mark)?.read(MAX_OBSTACLES, warnings, |row| {
            let index = row.required(Column::Bin, Row::count)?;
            let bin = usize::try_from(index).ok().and_then(|index| bins.get_mut(index));
            let (bin, copies) = bin.ok_or_else(|| {
                Flaw::invalid(row.at(), format!("there is no bin {index}; they count from 0"))
            })?;
            tally(&mut total, *copies, MAX_OBSTACLES, "blocked areas", row.at())?;
            let [x, y, width, height] = [Column::X, Column::Y, Column::Width, Column::Height]
                .map(|column| row.required(column, Row::number));
            bin.blocked.push(DraftArea {
                at: row.at(),
                x: x?,
                y: y?,
                width: width?,
                height: height?,
            });
            Ok(())
        })?;
    }
    let containers = bins.into_iter().flat_map(|(bin, copies)| repeat_n(bin, copies as usize));
    Ok(Draft { containers: containers.collect(), items, ..Draft::default() })
}

/// Adds to a count of things, before they are made.
fn tally<'a>(
    total: &mut u64,
    more: u64,
    limit: usize,
    things: &str,
    at: &'a str,
) -> Outcome<'a, ()> {
    *total = total.saturating_add(more);
    if *total > limit as u64 {
        return Err(Flaw::limit(at, format!("the problem is past the limit of {limit} {things}")));
    }
    Ok(())
}

/// Whether some row near the top is the header of an item list.
pub(super) fn has_header(text: &str) -> bool {
    header::Header::find(text, ITEM_LIST).is_some_and(|mut header| header.settle().is_ok())
}
