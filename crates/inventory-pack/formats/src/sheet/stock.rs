//! A spreadsheet of the containers in stock.

use super::columns::Column;
use super::game::tags;
use super::grain::{Lie, lie};
use super::materials::Pooled;
use super::parts::Describer;
use super::row::Row;
use super::table::Table;
use super::vocabulary::{SHEETS, STOCK};
use crate::formats::details::SheetDetails;
use crate::formats::draft::{Draft, DraftContainer};
use crate::formats::flaw::{Flaw, Outcome, quoted};
use crate::formats::source::Source;
use crate::formats::{Length, ReadOptions};
use crate::model::Objective;
use crate::model::limits::MAX_CONTAINERS;

/// Adds the sheet's containers to those of the draft. For a cut list, it adds their details too.
pub(crate) fn add_stock<'a>(
    source: &'a Source,
    draft: &mut Draft<'a>,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Outcome<'a, ()> {
    let is_for_saw = !draft.details.parts.is_empty();
    let table = Table::of(source, if is_for_saw { SHEETS } else { STOCK }, options)?;
    let (mut describer, mut pooled) = (Describer::new(source, &table), Pooled::default());
    if is_for_saw {
        draft.details.sheets.resize_with(draft.containers.len(), Default::default);
    }
    let stock = table.read(MAX_CONTAINERS, warnings, |row| {
        let margin = row.length(Column::Margin)?;
        let [width, height] = row.sides()?;
        let mut lengths = [width, height, margin.unwrap_or(0.into())];
        if is_for_saw {
            let grain = lie(&row)?;
            if grain == Some(Lie::Across) {
                lengths.swap(0, 1);
            }
            let (row, has_own_trim) = (describer.describe(&row)?, margin.is_some());
            draft.details.sheets.push(SheetDetails {
                row,
                has_own_trim,
                has_grain: grain.is_some(),
            });
        } else {
            pooled.add(&row);
        }
        draft.notations.containers.push(lengths.map(|length| length.notation));
        container(&row, lengths)
    })?;
    if stock.is_empty() {
        return Err(Flaw::missing(
            table.header.cells[0].0,
            "there are no containers below the header",
        ));
    }
    draft.containers.extend(stock);
    warnings.extend(pooled.warning(&table));
    if draft.objective == Some(Objective::Containers) {
        if table.find(Column::Copies).is_none() {
            warnings.push(
                "no column gives the copies, so there is one of each; a `copies` column may say `unlimited`".into(),
            );
        }
        warnings.extend(unpriced_warning(&draft.containers).filter(|_| !is_for_saw));
    }
    Ok(())
}

fn container<'a>(row: &Row<'a, '_>, lengths: [Length; 3]) -> Outcome<'a, DraftContainer<'a>> {
    let ([width, height, margin], copies) = (lengths.map(|length| length.number), row.copies()?);
    Ok(DraftContainer {
        copies,
        cost: row.amount(Column::Cost, copies)?,
        margin,
        max_weight: row.max_weight()?,
        accepts: tags(row, Column::Accepts),
        name: row.text(Column::Name),
        id: row.text(Column::Id),
        ..DraftContainer::new(row.at(), width, height)
    })
}

fn unpriced_warning(containers: &[DraftContainer<'_>]) -> Option<String> {
    containers.iter().find(|container| container.cost.is_some())?;
    let unpriced = containers.iter().find(|container| container.cost.is_none())?;
    let [width, height] = [unpriced.width, unpriced.height].map(Option::unwrap_or_default);
    let name = unpriced.name.as_deref().map_or(format!("{width}x{height}"), quoted);
    Some(format!(
        "some containers have a cost, and one that has none costs its area, such as {name}; write 0 for one that is free"
    ))
}
