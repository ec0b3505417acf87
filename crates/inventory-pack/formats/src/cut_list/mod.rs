//! Reads a workshop's parts and sheets, and settles what each part is cut from and how it may lie.
//!
//! The steps are [`rows`], [`units`], [`materials`] and [`grain`]. Each notes its doubts and goes on.

#![allow(missing_docs, reason = "only the workshop's crate uses it")]

mod grain;
mod materials;
mod rows;
mod units;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::doubt::Findings;
use super::draft::{Draft, DraftContainer, DraftItem};
use super::field::ListKind;
use super::flaw::Outcome;
use super::sheet::{List, Thickness};
use super::source::Source;
use super::{Copies, ReadError, ReadOptions, measure, open, scale};
use crate::model::{LengthUnit, Objective, Problem};
use rows::{PartRow, Rows, SheetRow};

/// The heading and text of a row's filled cells in the columns that are only printed.
pub type Notes = Vec<(Arc<str>, Box<str>)>;

/// A cut list and its stock, checked and on one scale.
#[derive(Debug)]
pub struct CutList {
    /// Every part as an item and every sheet as a container, with one copy of each container. The limits
    /// on all copies together apply to each material's own problem, and not to this one.
    pub whole: Problem,
    pub parts: Vec<PartDetails>,
    pub sheets: Vec<SheetDetails>,
    pub groups: Vec<Group>,
    pub unplanned: Vec<Unplanned>,
    pub unit: Option<LengthUnit>,
    pub assumptions: Vec<String>,
}

/// What a cut list says of a part, beyond what its item holds.
#[derive(Debug, Default)]
pub struct PartDetails {
    /// From 1. It is 0 for a part that an option gave.
    pub row: u64,
    pub id: Option<Box<str>>,
    /// Whether its item has the part's width along x.
    pub is_across: bool,
    pub notes: Notes,
}

/// What the stock says of a sheet, beyond what its container holds.
#[derive(Debug, Default)]
pub struct SheetDetails {
    /// `None` for a sheet that an option gave.
    pub row: Option<u64>,
    /// `None` is unlimited.
    pub copies: Option<u64>,
    pub has_price: bool,
    pub notes: Notes,
}

/// The parts of one material and thickness, and the sheets that they may be cut from, by their positions.
#[derive(Debug, Default)]
pub struct Group {
    pub material: Option<Box<str>>,
    pub thickness: Option<Box<str>>,
    pub parts: Vec<usize>,
    pub sheets: Vec<usize>,
}

/// A row of a cut list that is not cut from sheets, such as lumber or hardware, in the list's own words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unplanned {
    /// Its line in the file or row in the worksheet, from 1.
    pub row: u64,
    /// Its name.
    pub name: Option<String>,
    /// Its type, such as `Hardware`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Its material and thickness.
    pub material: Option<String>,
    /// Its size, such as `750 mm x 55 mm`.
    pub size: Option<String>,
    /// How many there are.
    pub quantity: Option<String>,
}

pub fn read(input: impl Read, options: &ReadOptions) -> Result<CutList, ReadError> {
    read_source(&open::read(input, options)?, options)
}

pub fn read_path(path: &Path, options: &ReadOptions) -> Result<CutList, ReadError> {
    read_source(&open::path(path, options)?, options)
}

fn read_source(list: &Source, options: &ReadOptions) -> Result<CutList, ReadError> {
    let (stock, findings) = (open::stock(options)?, Findings::new(options));
    let sources = [Some(list), stock.as_ref()];
    let outcome = read_all(sources, &findings);
    let (cut_list, assumptions) = findings.conclude(outcome, sources, &[])?;
    Ok(CutList { assumptions: assumptions.into_iter().unique().collect(), ..cut_list })
}

/// `None` after a doubt.
fn read_all<'a>(
    sources: [Option<&'a Source>; 2],
    findings: &Findings<'_>,
) -> Outcome<'a, Option<CutList>> {
    let [list, stock] = List::open_both(sources, [ListKind::Parts, ListKind::Sheets], findings)?;
    let list = list.expect("a cut list has a table");
    let mut rows = Rows::read(&list, stock.as_ref(), findings)?;
    if rows.parts.is_empty() || rows.sheets.is_empty() {
        return Ok(None);
    }
    let about_the_files = findings.assumption_count();
    let units = units::settle(&mut rows, findings);
    let families = materials::sort(&rows, units.of_list, findings)?;
    grain::settle(&mut rows, &families, units.of_sheets, findings);
    if findings.has_doubts() {
        return Ok(None);
    }
    findings.put_first(about_the_files);

    let options = findings.options;
    let kerf = options.spacing.unwrap_or(0.into());
    let mut draft = Draft {
        objective: Some(Objective::Containers),
        rotate: true,
        guillotine: true,
        stages: options.stages.map(u32::from),
        spacing: kerf.number,
        ..Draft::default()
    };
    draft.notations.spacing = kerf.notation;
    let parts = rows.parts.into_iter().map(|part| add_part(&mut draft, part)).collect();
    let sheets =
        rows.sheets.into_iter().map(|sheet| add_sheet(&mut draft, sheet, options)).collect();
    measure::to_one_unit(&mut draft, units.is_named.then_some(units.of_list))?;
    let groups = families.into_iter().map(|family| Group {
        material: family.material.full_name().map(Box::from),
        thickness: family.material.thickness.as_ref().map(Thickness::shown).map(Box::from),
        parts: family.parts,
        sheets: family.sheets,
    });
    let (groups, unplanned, unit) = (groups.collect(), rows.unplanned, draft.unit);
    let whole = scale::build(draft)?.into_problem();
    Ok(Some(CutList { whole, parts, sheets, groups, unplanned, unit, assumptions: Vec::new() }))
}

fn add_part<'a>(draft: &mut Draft<'a>, part: PartRow<'a>) -> PartDetails {
    let [along, across] = part.size.along_and_across(part.lie);
    draft.notations.items.push([along.notation, across.notation]);
    draft.items.push(DraftItem {
        copies: Copies::Count(part.copies),
        rotate: part.lie.is_held().then_some(false),
        name: part.name,
        ..DraftItem::new(part.at, along.number, across.number)
    });
    let row = part.place.map_or(0, |place| place.row.into());
    PartDetails { row, id: part.id, is_across: part.lie.is_across(), notes: part.notes }
}

fn add_sheet<'a>(
    draft: &mut Draft<'a>,
    sheet: SheetRow<'a>,
    options: &ReadOptions,
) -> SheetDetails {
    let [along, across] = sheet.size.along_and_across(sheet.lie);
    let trim = sheet.trim.or(options.margin).unwrap_or(0.into());
    draft.notations.containers.push([along.notation, across.notation, trim.notation]);
    draft.containers.push(DraftContainer {
        cost: sheet.price.map(|(price, _)| price),
        margin: trim.number,
        name: sheet.name,
        ..DraftContainer::new(sheet.at, along.number, across.number)
    });
    SheetDetails {
        row: sheet.place.map(|place| place.row.into()),
        copies: sheet.copies.count(),
        has_price: sheet.price.is_some(),
        notes: sheet.notes,
    }
}
