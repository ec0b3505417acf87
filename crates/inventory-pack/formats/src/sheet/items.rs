//! A spreadsheet of items.

use super::columns::Column;
use super::game::Resources;
use super::grain::{Lie, lie};
use super::materials::Pooled;
use super::row::Row;
use super::skipping::{Verdict, judge};
use super::table::Table;
use super::vocabulary::ITEM_LIST;
use crate::formats::draft::{Draft, DraftItem};
use crate::formats::flaw::{Flaw, Outcome, quoted};
use crate::formats::length::Notation;
use crate::formats::source::Source;
use crate::formats::{Copies, ReadOptions};
use crate::model::limits::MAX_ITEMS;

pub(crate) fn read_item_list<'a>(
    source: &'a Source,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Draft<'a>> {
    let mut table = Table::of(source, ITEM_LIST, options)?;
    drop_doubtful_columns(&mut table, warnings);
    let resources = Resources::find(&mut table);
    let (mut draft, mut pooled) = (Draft::default(), Pooled::default());
    draft.items = table.read(MAX_ITEMS, warnings, |row| {
        let (item, notations) = item_with_notations(&row)?;
        draft.notations.items.push(notations);
        pooled.add(&row);
        Ok(DraftItem { traits: resources.traits(&row)?, ..item })
    })?;
    warnings.extend(pooled.warning(&table));
    if options.objective.is_none()
        && let Some(blank) = draft.items.iter().find(|item| item.profit.is_none())
        && draft.items.iter().any(|item| item.profit.is_some())
    {
        let first = quoted(blank.name.as_deref().unwrap_or(blank.at));
        warnings.push(format!("a row with no profit earns its area, such as the row of {first}"));
    }
    Ok(draft)
}

/// An item of a program's own file, whose lengths are plain numbers.
pub(super) fn item<'a>(row: &Row<'a, '_>) -> Outcome<'a, DraftItem<'a>> {
    row.number(Column::Width).and(row.number(Column::Height))?;
    Ok(item_with_notations(row)?.0)
}

fn item_with_notations<'a>(row: &Row<'a, '_>) -> Outcome<'a, (DraftItem<'a>, [Notation; 2])> {
    let [width, height] = row.sides()?;
    let min_copies = row.count(Column::MinCopies)?;
    let copies = match min_copies {
        Some(least @ 2..) if row.cell(Column::Copies).is_none() => Copies::Count(least),
        _ => row.copies()?,
    };
    let required = match row.flag(Column::Required)? {
        Some(true) => copies.count().ok_or_else(|| {
            Flaw::invalid(row.at(), "this row requires every copy, but its copies are unlimited")
        })?,
        _ => 0,
    };
    let item = DraftItem {
        profit: row.amount(Column::Profit, copies)?,
        weight: row.amount(Column::Weight, copies)?.unwrap_or_default(),
        copies,
        min_copies: min_copies.unwrap_or(required),
        rotate: lie(row)?.map(|lie| matches!(lie, Lie::Free | Lie::AsSheet)),
        name: row.text(Column::Name),
        id: row.text(Column::Id),
        ..DraftItem::new(row.at(), width.number, height.number)
    };
    Ok((item, [width.notation, height.notation]))
}

/// In a game's table, `Amount` may be money and `Grain` a harvest. Such a column is read only if all
/// of its cells suit the field.
fn drop_doubtful_columns(table: &mut Table<'_>, warnings: &mut Vec<String>) {
    use Column::{Copies, Disabled, Enabled, Grain, Oriented, Rotate, Stack};
    for column in [Enabled, Disabled, Copies, Stack, Grain, Rotate, Oriented] {
        if table.find(column).is_none_or(|own| own.meaning.is_sure) {
            continue;
        }
        let mut misfit = None;
        // A row that cannot be split is refused when the list is read.
        let _ = table.each_row(|row| {
            let others = [Grain, Rotate, Oriented].into_iter().filter(|&other| other != column);
            let fits = match column {
                Copies => row.copies().is_ok(),
                Stack => row.count(column).is_ok_and(|stack| stack != Some(0)),
                Grain | Rotate => lie(&others.fold(row, Row::without)).is_ok(),
                _ => row.flag(column).is_ok(),
            };
            if !fits && matches!(judge(&row), Ok(Verdict::Counts) | Err(_)) {
                misfit = misfit.or(row.cell(column));
            }
            Ok(())
        });
        if let Some(cell) = misfit {
            let (heading, cell, field) =
                (table.heading(column), quoted(cell.inside()), column.field());
            warnings.push(format!(
                "the column {heading} is not read as `{field}`, since it holds {cell}"
            ));
            table.leave_unread(column);
        }
    }
}
