//! Reads a workshop's parts and sheets, of all materials together.

use std::io::Read;
use std::mem::{replace, take};
use std::path::Path;

use itertools::Itertools;

use super::details::Details;
use super::flaw::Outcome;
use super::open::{self, Role};
use super::source::Source;
use super::{Copies, ReadError, ReadOptions, overlay, scale, sheet};
use crate::model::{LengthUnit, Objective, Problem};

/// A cut list and its stock, checked and on one scale.
#[derive(Debug)]
pub struct CutList {
    /// Every part as an item and every sheet as a container, with one copy of each container.
    pub whole: Problem,
    pub details: Details,
    /// For each container, the copies in stock (`None` is unlimited), and whether it has a price.
    pub stock: Vec<(Option<u64>, bool)>,
    pub unit: Option<LengthUnit>,
    /// The unit that lengths which name none were taken to be in.
    pub bare_unit: Option<LengthUnit>,
    pub warnings: Vec<String>,
}

pub fn read(input: impl Read, options: &ReadOptions) -> Result<CutList, ReadError> {
    read_source(&open::read(input, Role::Parts, options)?, options)
}

pub fn read_path(path: &Path, options: &ReadOptions) -> Result<CutList, ReadError> {
    read_source(&open::path(path, Role::Parts, options)?, options)
}

fn read_source(parts: &Source, options: &ReadOptions) -> Result<CutList, ReadError> {
    let stock = open::stock(options)?;
    let others = stock.iter().collect_vec();
    let mut list =
        read_text(parts, stock.as_ref(), options).map_err(|flaw| parts.locate(flaw, &others))?;
    list.warnings.extend(Source::warnings(Some(parts), &others));
    Ok(list)
}

fn read_text<'a>(
    parts: &'a Source,
    stock: Option<&'a Source>,
    options: &ReadOptions,
) -> Outcome<'a, CutList> {
    let options = &options.clone().with_objective(Objective::Containers).with_guillotine();
    let mut warnings = Vec::new();
    sheet::check_choices(Some((parts, sheet::CUT_LIST)), stock, options)?;
    let mut draft = sheet::read_parts(parts, options, &mut warnings)?;
    overlay::apply(options, stock, &mut draft, &mut warnings)?;
    // What the options give has no details.
    draft.details.parts.resize_with(draft.items.len(), Default::default);
    draft.details.sheets.resize_with(draft.containers.len(), Default::default);
    // The limits on all copies together apply to each material's own problem, not to this one.
    let stock = (draft.containers.iter_mut())
        .map(|sheet| (replace(&mut sheet.copies, Copies::ONE).count(), sheet.cost.is_some()))
        .collect();
    let (details, unit, bare_unit) = (take(&mut draft.details), draft.unit, draft.bare_unit);
    let whole = scale::build(draft)?.into_problem();
    Ok(CutList { whole, details, stock, unit, bare_unit, warnings })
}
