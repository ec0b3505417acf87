//! Reads a workshop's parts and stock, and settles what each part is cut from, how large, and how it may lie.
//!
//! The steps are `rows`, `units`, `bands`, `bars`, `materials`, `grain` and `runs`. Each notes its doubts and
//! goes on. `build` then puts all the lengths on one scale.

#![allow(missing_docs, reason = "only the workshop's crate uses it")]

mod bands;
mod bars;
mod build;
mod grain;
mod kind;
mod materials;
mod result;
mod rows;
mod runs;
mod stock_names;
mod units;

use std::io::Read;
use std::path::Path;

use itertools::Itertools;

pub use super::sheet::numbers::Currency;
pub use result::{Band, CutList, Group, Notes, PartDetails, SheetDetails, SpareRow, Unplanned};

use super::doubt::Findings;
use super::field::ListKind;
use super::flaw::Outcome;
use super::sheet::List;
use super::source::Source;
use super::{ReadError, ReadOptions, open};
use rows::Rows;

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
    bars::set_aside(&mut rows, findings);
    if rows.parts.iter().all(|part| part.copies == 0) {
        let things =
            if rows.unplanned.is_empty() { "parts to cut" } else { "parts that sheets can give" };
        return list.refuse_empty(things, findings).map(|()| None);
    } else if rows.sheets.is_empty() {
        return Ok(None);
    }
    let about_the_files = findings.assumption_count();
    let units = units::settle(&mut rows, findings);
    bands::settle(&mut rows, units.of_list, findings);
    rows.parts.iter_mut().for_each(|part| part.add_extras(findings));
    bars::settle(&mut rows, units, findings)?;
    let families = materials::sort(&rows, units.of_list, findings)?;
    let grains = grain::settle(&mut rows, &families, units.of_sheets, findings);
    runs::settle(&mut rows, &families, findings);
    if findings.has_doubts() {
        return Ok(None);
    }
    findings.put_first(about_the_files);
    build::build(rows, families.into_iter().zip(grains), units, findings.options).map(Some)
}
