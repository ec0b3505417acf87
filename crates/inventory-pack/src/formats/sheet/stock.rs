//! A spreadsheet of the containers in stock.

use super::columns::{Column, STOCK};
use super::table::{Row, Table};
use crate::formats::ReadOptions;
use crate::formats::draft::{Draft, DraftContainer};
use crate::formats::flaw::{Flaw, Outcome, quoted};
use crate::model::Objective;
use crate::model::limits::MAX_CONTAINERS;

/// Adds the sheet's containers to those of the draft.
pub(in crate::formats) fn add_stock<'a>(
    text: &'a str,
    draft: &mut Draft<'a>,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Outcome<'a, ()> {
    let table = Table::open(text, STOCK, options)?;
    if let Some(((heading, unit), item_unit)) = table.length_unit().zip(draft.length_unit.as_ref())
        && unit != *item_unit
    {
        let message = format!(
            "the stock is in `{unit}` and the items are in `{item_unit}`; convert them to one unit"
        );
        return Err(Flaw::invalid(heading.0, message));
    }
    let stock = table.read(MAX_CONTAINERS, warnings, |row| container(&row))?;
    if stock.is_empty() {
        return Err(Flaw::missing(text.trim_start(), "there are no containers below the header"));
    }
    if draft.objective == Some(Objective::Containers) && table.position(Column::Copies).is_none() {
        warnings.push(
            "no column gives the copies, so there is one of each container; a `copies` column may say `unlimited`".into(),
        );
    }
    draft.containers.extend(stock);
    if draft.objective == Some(Objective::Containers)
        && draft.containers.iter().any(|container| container.cost.is_some())
        && let Some(unpriced) = draft.containers.iter().find(|container| container.cost.is_none())
    {
        let [width, height] = [unpriced.width, unpriced.height].map(Option::unwrap_or_default);
        let name = unpriced.name.as_deref().map_or(format!("{width}x{height}"), quoted);
        warnings.push(format!(
            "some containers have a cost, and one that has none costs its area, such as {name}; write 0 for one that is free"
        ));
    }
    Ok(())
}

fn container<'a>(row: &Row<'a, '_>) -> Outcome<'a, DraftContainer<'a>> {
    row.refuse_total("a container")?;
    let width = row.required(Column::Width, Row::number)?;
    let height = row.required(Column::Height, Row::number)?;
    Ok(DraftContainer {
        copies: row.copies()?,
        cost: row.number(Column::Cost)?,
        margin: row.number(Column::Margin)?.unwrap_or_default(),
        max_weight: row.max_weight()?,
        name: row.text(Column::Name),
        id: row.text(Column::Id),
        ..DraftContainer::new(row.at(), width, height)
    })
}
