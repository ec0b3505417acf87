//! Spreadsheets: item lists, cut lists, stock and PackingSolver's files in, placements out.
//!
//! `header` finds the row of headings, `heading` looks each one up in a `vocabulary`, and `selection`
//! picks one column for each field. A `table` then hands each `row` that is not `skipping` to a reader:
//! `items`, `parts`, `stock` or `packing_solver`.

mod cells;
mod columns;
mod game;
mod grain;
mod header;
mod heading;
mod items;
mod materials;
mod numbers;
mod packing_solver;
mod parts;
mod row;
mod selection;
mod skipping;
mod solver_parameters;
mod solver_saw;
mod stock;
mod table;
mod unread;
mod vocabulary;
pub mod write;

pub(super) use columns::Vocabulary;
use header::Header;
#[cfg(feature = "workbooks")]
pub(super) use header::MAX_TITLE_ROWS;
use items::item;
pub(super) use items::read_item_list;
pub(super) use packing_solver::read_packing_solver;
pub(super) use parts::read_parts;
pub(super) use stock::add_stock;
pub(super) use vocabulary::{CUT_LIST, ITEM_LIST, SHEETS};
pub use write::write_placements;

use super::ReadOptions;
use super::draft::NOWHERE;
use super::flaw::{Flaw, Outcome, listed, quoted};
use super::source::Source;

/// Whether some row near the top is the header of such a list.
pub(super) fn has_header_of(text: &str, list: Vocabulary, options: &ReadOptions) -> bool {
    Header::find(text, list, &options.columns)
        .is_some_and(|header| header.is_whole() && !header.is_assumed)
}

/// Whether it starts with two rows of two lengths each, as no research format does.
pub(super) fn is_bare_pairs(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    (0..2).all(|_| lines.next().and_then(Header::assumed).is_some())
}

/// Refuses a column that the options name and that no spreadsheet has, or has a use for.
pub(super) fn check_choices<'a>(
    list: Option<(&Source, Vocabulary)>,
    stock: Option<&Source>,
    options: &ReadOptions,
) -> Outcome<'a, ()> {
    if let Some(((list, _), stock)) = list.zip(stock)
        && list.is_worksheet()
        && list.text() == stock.text()
    {
        let setting = options.name_of(super::Setting::StockWorksheet);
        let message = format!(
            "the list and the stock are the same worksheet; pick the stock's with {setting}"
        );
        return Err(Flaw::invalid(NOWHERE, message));
    }
    let is_for_saw = list.is_some_and(|(_, list)| list.is_for_saw());
    let stock = stock.map(|stock| (stock, if is_for_saw { SHEETS } else { vocabulary::STOCK }));
    for choice in &options.columns {
        let (field, heading) = (choice.field, quoted(&choice.heading));
        let has_field = |(_, list): &(&Source, Vocabulary)| {
            field == "ignore" || list.column_for(field).is_some()
        };
        let sheets: Vec<_> = list.into_iter().chain(stock).filter(has_field).collect();
        let headers = sheets
            .iter()
            .filter_map(|(own, list)| Header::find(own.text(), *list, &options.columns));
        let headers: Vec<_> = headers.collect();
        let message = if sheets.is_empty() {
            format!(
                "no spreadsheet here has a use for `{field}`, so it cannot be read from {heading}"
            )
        } else if headers.iter().all(|header| header.position_of(&choice.heading).is_none()) {
            let cells =
                headers.iter().flat_map(|header| &header.cells).filter(|cell| !cell.is_empty());
            let found = listed(cells.map(|cell| cell.inside()));
            let found =
                if found.is_empty() { found } else { format!("; the headings are {found}") };
            format!("there is no column {heading} to read as `{field}`{found}")
        } else {
            continue;
        };
        return Err(Flaw::missing(NOWHERE, message));
    }
    Ok(())
}
