//! PackingSolver's sheets: items, bins and defects.

use std::iter::repeat_n;
use std::mem::swap;

use super::columns::{Column, SOLVER_BINS, SOLVER_DEFECTS, SOLVER_ITEMS, SOLVER_PARAMETERS};
use super::item;
use super::solver_parameters::{Goal, Parameters, read_parameters};
use super::solver_saw::Saw;
use super::table::{Row, Table};
use crate::formats::companions::Companions;
use crate::formats::draft::{Draft, DraftArea, DraftContainer};
use crate::formats::flaw::{Flaw, Outcome};
use crate::formats::{Copies, Number, ReadOptions};
use crate::model::MAX_PLACES;
use crate::model::Objective;
use crate::model::limits::{MAX_CONTAINERS, MAX_ITEMS, MAX_OBSTACLES};

/// A kind of bin, and how many times it stands in the problem's list.
type Bin<'a> = (DraftContainer<'a>, u64);

pub(crate) fn read_packing_solver<'a>(
    items: &'a str,
    companions: &'a Companions,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Draft<'a>> {
    // The parameters come first: under another objective, the other files mean something else.
    let Parameters { goal, spacing, cuts } = match &companions.parameters {
        Some(own) => {
            read_parameters(&Table::open(own.text(), SOLVER_PARAMETERS, options)?, warnings)?
        }
        None => Parameters::default(),
    };
    let objective = options.objective.or(goal.objective());
    // When an option asks another question, the rules of the file's own do not apply.
    let goal = Some(goal).filter(|goal| goal.objective() == objective);
    let counts_bins = goal.is_some_and(Goal::counts_bins);

    let mut saw = Saw::new(cuts.is_some() || options.guillotine || options.stages.is_some());
    let table = Table::open(companions.bins.text(), SOLVER_BINS, options)?;
    let mut bins = read_bins(&table, objective, counts_bins, &mut saw, warnings)?;
    if let Some(defects) = &companions.defects {
        add_defects(&Table::open(defects.text(), SOLVER_DEFECTS, options)?, &mut bins, warnings)?;
    }
    if counts_bins {
        require_alike(&bins)?;
    }
    let has_defects = bins.iter().any(|(bin, _)| !bin.blocked.is_empty());
    if cuts.is_some_and(|cuts| cuts.stages.is_some() && !cuts.starts_either_way) {
        warnings.push(
            "the first stage of cuts may run either way, as with `first_stage_orientation` Any"
                .into(),
        );
    }
    if has_defects && cuts.is_some_and(|cuts| !cuts.crosses_defects) {
        warnings.push("a cut may cross a defect, as with `cut_through_defects`".into());
    }
    if has_defects && spacing != Number::default() {
        warnings.push("the spacing between items is kept from the defects too".into());
    }
    let containers = bins.into_iter().flat_map(|(bin, times)| repeat_n(bin, times as usize));
    let mut draft =
        Draft { objective, spacing, containers: containers.collect(), ..Draft::default() };
    (draft.guillotine, draft.stages) = (cuts.is_some(), cuts.and_then(|cuts| cuts.stages));
    add_items(&Table::open(items, SOLVER_ITEMS, options)?, &mut draft, &mut saw, warnings)?;
    warnings.extend(saw.warning());
    match goal {
        Some(Goal::OpenDimensionX) => {
            transpose(&mut draft);
            warnings.push(
                "open-dimension-x is read with x and y exchanged, so its length is the height here"
                    .into(),
            );
        }
        Some(Goal::BinPackingWithLeftovers) => warnings.push(
            "the value and its bound count bins; the leftover is gathered, but not proven largest"
                .into(),
        ),
        _ => {}
    }
    Ok(draft)
}

fn add_items<'a>(
    table: &Table<'a>,
    draft: &mut Draft<'a>,
    saw: &mut Saw,
    warnings: &mut Vec<String>,
) -> Outcome<'a, ()> {
    let mut areas = draft
        .containers
        .iter()
        .map(|bin| Some(area(bin.width?, bin.height?)).filter(|_| bin.copies == Copies::ONE));
    let room = areas.try_fold(0u128, |sum, area| Some(sum.saturating_add(area?)));
    draft.items = table.read(MAX_ITEMS, warnings, |row| {
        saw.check_stack(&row)?;
        let defaults = [Column::Profit, Column::MinCopies, Column::Copies].into_iter();
        let mut item =
            item(&defaults.filter(|&it| is_minus_one(&row, it)).fold(row, Row::without))?;
        if is_minus_one(&row, Column::Copies) {
            // Unlimited copies are as good as those that the bins have the area for.
            item.copies = room.map_or(Copies::Unlimited, |room| {
                let most = room / area(item.width, item.height).max(1);
                Copies::Count(u64::try_from(most).unwrap_or(u64::MAX).max(item.min_copies).max(1))
            });
            draft.first_unlimited.get_or_insert(item.at);
        }
        Ok(item)
    })?;
    Ok(())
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

fn read_bins<'a>(
    table: &Table<'a>,
    objective: Option<Objective>,
    counts_bins: bool,
    saw: &mut Saw,
    warnings: &mut Vec<String>,
) -> Outcome<'a, Vec<Bin<'a>>> {
    let mut total = 0;
    table.read(MAX_CONTAINERS, warnings, |row| {
        let width = row.required(Column::Width, Row::number)?;
        let height = row.required(Column::Height, Row::number)?;
        let copies =
            if is_minus_one(&row, Column::Copies) { Copies::Unlimited } else { row.copies()? };
        let (copies, times) = match (copies, objective) {
            // For profit each copy has a position of its own, which saved solutions refer to.
            (Copies::Count(count), None) => (Copies::ONE, count),
            _ => (copies, 1),
        };
        tally(&mut total, times, MAX_CONTAINERS, "containers", row.at())?;
        let cost = match objective {
            Some(Objective::Containers) if counts_bins => Some(1.into()),
            Some(Objective::Containers) => cost(&row)?,
            _ => None,
        };
        let bin = DraftContainer::new(row.at(), width, height);
        let margin = saw.trim(&row)?;
        Ok((DraftContainer { copies, cost, margin, max_weight: row.max_weight()?, ..bin }, times))
    })
}

/// The cost of a bin that may be chosen or left.
fn cost<'a>(row: &Row<'a, '_>) -> Outcome<'a, Option<Number>> {
    let defaults = [Column::Cost, Column::MinCopies].into_iter();
    let row = defaults.filter(|&it| is_minus_one(row, it)).fold(*row, Row::without);
    if row.count(Column::MinCopies)?.is_some_and(|least| least > 0) {
        let message = "bins that must be used (`COPIES_MIN` above 0) are not supported";
        return Err(Flaw::invalid(row.at(), message));
    }
    row.number(Column::Cost)
}

/// PackingSolver's bin packing takes the bins in their order, which is a free choice only among equals.
fn require_alike<'a>(bins: &[Bin<'a>]) -> Outcome<'a, ()> {
    let kind = |bin: &DraftContainer<'_>| {
        let defects = bin.blocked.iter().map(|area| [area.x, area.y, area.width, area.height]);
        (bin.width, bin.height, bin.margin, bin.max_weight, defects.collect::<Vec<_>>())
    };
    match bins.windows(2).find(|pair| kind(&pair[0].0) != kind(&pair[1].0)) {
        Some(pair) => Err(Flaw::invalid(
            pair[1].0.at,
            "this bin differs from the one before, and bin-packing would use them in order, which \
             is not supported; the objective variable-sized-bin-packing chooses among them",
        )),
        None => Ok(()),
    }
}

fn transpose(draft: &mut Draft<'_>) {
    draft.items.iter_mut().for_each(|item| swap(&mut item.width, &mut item.height));
    for bin in &mut draft.containers {
        swap(&mut bin.width, &mut bin.height);
        for area in &mut bin.blocked {
            swap(&mut area.x, &mut area.y);
            swap(&mut area.width, &mut area.height);
        }
    }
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
        let (bin, times) = bin.ok_or_else(|| {
            Flaw::invalid(row.at(), format!("there is no bin {index}; they count from 0"))
        })?;
        tally(&mut total, *times, MAX_OBSTACLES, "blocked areas", row.at())?;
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
