//! PackingSolver's sheets: items, bins, defects and parameters.

use std::collections::HashSet;
use std::iter::repeat_n;

use super::columns::{Column, SOLVER_BINS, SOLVER_DEFECTS, SOLVER_ITEMS, SOLVER_PARAMETERS, plain};
use super::item;
use super::table::{Row, Table};
use crate::formats::companions::Companions;
use crate::formats::draft::{Draft, DraftArea, DraftContainer};
use crate::formats::flaw::{Flaw, Outcome, quoted};
use crate::formats::number::MAX_PLACES;
use crate::formats::{Copies, Number, ReadOptions};
use crate::model::limits::{MAX_CONTAINERS, MAX_ITEMS, MAX_OBSTACLES};

/// Far more than PackingSolver has.
const MAX_PARAMETERS: usize = 1000;

/// A kind of bin, and how many there are.
type Bin<'a> = (DraftContainer<'a>, u64);

pub(in crate::formats) fn read_packing_solver<'a>(
    items: &'a str,
    companions: &'a Companions,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Draft<'a>> {
    let mut draft = Draft::default();
    // The parameters come first: under another objective, the other files mean something else.
    if let Some(parameters) = &companions.parameters {
        let table = Table::open(parameters.text(), SOLVER_PARAMETERS, options)?;
        draft.spacing = read_spacing(&table, warnings)?;
    }
    let mut bins =
        read_bins(&Table::open(companions.bins.text(), SOLVER_BINS, options)?, warnings)?;
    if let Some(defects) = &companions.defects {
        add_defects(&Table::open(defects.text(), SOLVER_DEFECTS, options)?, &mut bins, warnings)?;
    }
    if draft.spacing != Number::default() && bins.iter().any(|(bin, _)| !bin.blocked.is_empty()) {
        warnings.push("the spacing between items is kept from the defects too".into());
    }
    let copies = bins.into_iter().flat_map(|(bin, copies)| repeat_n(bin, copies as usize));
    draft.containers = copies.collect();

    let areas = draft
        .containers
        .iter()
        .map(|bin| area(bin.width.unwrap_or_default(), bin.height.unwrap_or_default()));
    let room = areas.fold(0, u128::saturating_add);
    draft.items = Table::open(items, SOLVER_ITEMS, options)?.read(MAX_ITEMS, warnings, |row| {
        let defaults = [Column::Profit, Column::MinCopies, Column::Copies].into_iter();
        let mut item =
            item(&defaults.filter(|&it| is_minus_one(&row, it)).fold(row, Row::without))?;
        if is_minus_one(&row, Column::Copies) {
            // Unlimited copies are as good as those that the bins have the area for.
            let most = room / area(item.width, item.height).max(1);
            item.copies =
                Copies::Count(u64::try_from(most).unwrap_or(u64::MAX).max(item.min_copies).max(1));
            draft.first_unlimited.get_or_insert(item.at);
        }
        Ok(item)
    })?;
    Ok(draft)
}

/// PackingSolver writes -1 for unlimited copies, and for the default of any other number.
fn is_minus_one(row: &Row<'_, '_>, column: Column) -> bool {
    let magnitude = row.cell(column).and_then(|cell| cell.inside().strip_prefix('-'));
    magnitude.is_some_and(|magnitude| magnitude.parse() == Ok(Number::from(1)))
}

/// In units that make any side whole.
fn area(width: Number, height: Number) -> u128 {
    u128::from(width.scaled(MAX_PLACES)) * u128::from(height.scaled(MAX_PLACES))
}

/// The spacing is the one parameter that a problem here can hold. Any other must change nothing.
fn read_spacing<'a>(table: &Table<'a>, warnings: &mut Vec<String>) -> Outcome<'a, Number> {
    let (mut spacing, mut seen) = (Number::default(), HashSet::new());
    table.read(MAX_PARAMETERS, warnings, |row| {
        let [name, value] = [Column::Name, Column::Value]
            .map(|column| row.required(column, |row, column| Ok(row.text(column))));
        let (name, value) = (name?, value?);
        if !seen.insert(plain(&name)) {
            let message = format!("the parameter {} is repeated", quoted(&name));
            return Err(Flaw::repeated(row.at(), message));
        }
        let refusal = match (&*plain(&name), &*plain(&value)) {
            ("itemitemminimumspacing", _) => {
                spacing = row.required(Column::Value, Row::number)?;
                return Ok(());
            }
            ("objective", "knapsack" | "kp") | ("unloadingconstraint", "none") => return Ok(()),
            // These score what is left over, which the knapsack objective does not.
            (name, _) if name.starts_with("leftover") => return Ok(()),
            ("objective", _) => {
                format!("the objective {} is not supported; only `knapsack` is", quoted(&value))
            }
            _ => format!(
                "the parameter {} is not supported with the value {}; remove the row to solve without it",
                quoted(&name),
                quoted(&value)
            ),
        };
        Err(Flaw::invalid(row.at(), refusal))
    })?;
    Ok(spacing)
}

fn read_bins<'a>(table: &Table<'a>, warnings: &mut Vec<String>) -> Outcome<'a, Vec<Bin<'a>>> {
    let mut total = 0;
    table.read(MAX_CONTAINERS, warnings, |row| {
        let width = row.required(Column::Width, Row::number)?;
        let height = row.required(Column::Height, Row::number)?;
        if is_minus_one(&row, Column::Copies) {
            let message =
                "unlimited copies of a bin (`COPIES` of -1) are not supported; give their number";
            return Err(Flaw::invalid(row.at(), message));
        }
        let copies = row.count(Column::Copies)?.unwrap_or(1);
        tally(&mut total, copies, MAX_CONTAINERS, "containers", row.at())?;
        let is_unlimited = row.cell(Column::MaxWeight).is_some_and(|cell| {
            ["inf", "+inf", "infinity"].iter().any(|word| cell.inside().eq_ignore_ascii_case(word))
        });
        let max_weight = if is_unlimited { None } else { row.number(Column::MaxWeight)? };
        Ok((DraftContainer { max_weight, ..DraftContainer::new(row.at(), width, height) }, copies))
    })
}

fn add_defects<'a>(
    table: &Table<'a>,
    bins: &mut [Bin<'a>],
    warnings: &mut Vec<String>,
) -> Outcome<'a, ()> {
    let mut total = 0;
    table.read(MAX_OBSTACLES, warnings, |row| {
        let index = row.required(Column::Bin, Row::count)?;
        let bin = usize::try_from(index).ok().and_then(|index| bins.get_mut(index));
        let (bin, copies) = bin.ok_or_else(|| {
            Flaw::invalid(row.at(), format!("there is no bin {index}; they count from 0"))
        })?;
        tally(&mut total, *copies, MAX_OBSTACLES, "blocked areas", row.at())?;
        let [x, y, width, height] = [Column::X, Column::Y, Column::Width, Column::Height]
            .map(|column| row.required(column, Row::number));
        bin.blocked.push(DraftArea { at: row.at(), x: x?, y: y?, width: width?, height: height? });
        Ok(())
    })?;
    Ok(())
}

/// Counts things before they are made, so that a huge number of copies is refused and not allocated.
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
