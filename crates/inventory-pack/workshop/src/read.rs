//! Makes a job of a cut list: sorts the parts into batches, and finds the sheets of each.

use std::collections::HashMap;
use std::io::Read;
use std::mem::take;
use std::path::Path;

use itertools::Itertools;

use super::read_batch::BatchMaker;
use super::{Job, Uncut};
use crate::formats::cut_list::{self, CutList};
use crate::formats::details::{RowDetails, ThicknessKey, name_key};
use crate::formats::{ReadError, ReadErrorKind, ReadOptions};
use crate::model::LengthUnit;

/// Each batch is a search of its own, and has a copy of every sheet that names no material.
const MAX_BATCHES: usize = 10_000;
const MAX_SHEETS_OFFERED: usize = 1_000_000;

/// No saw is this wide, so such a kerf was probably meant in another unit.
const WIDEST_KERF_IN_MM: u64 = 15;

impl Job {
    /// Reads a cut list, as text or as a workbook. `docs/spreadsheets.md` lists its columns.
    ///
    /// The options' [containers](ReadOptions::with_container) are sheets, each as a length and a width,
    /// and are offered in every material. Their [spacing](ReadOptions::with_spacing) is the kerf, and
    /// their [margin](ReadOptions::with_margin) the trim of each sheet that has none of its own.
    ///
    /// ```
    /// # mod inventory_pack { pub use inventory_pack_core::*; pub use inventory_pack_formats as formats; pub use inventory_pack_workshop as workshop; }
    /// use inventory_pack::formats::ReadOptions;
    /// use inventory_pack::workshop::Job;
    ///
    /// let parts = "Part,Length (mm),Width (mm),Qty,Material\ndoor,716,396,2,oak\nback,720,800,1,ply\n";
    /// let options = ReadOptions::default().with_container(2440, 1220).with_spacing(3);
    /// let job = Job::read(parts.as_bytes(), &options)?;
    /// let door = &job.batches()[0].parts()[0];
    /// assert_eq!(job.batches().len(), 2);
    /// assert_eq!(job.format_size(door.length(), door.width()), "716 x 396 mm");
    /// # Ok::<(), inventory_pack::formats::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// When the list or the stock is ambiguous, malformed or past a limit. A part that cannot be cut
    /// is no error: see [`uncut`](Self::uncut).
    pub fn read(input: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        split(cut_list::read(input, options)?)
    }

    /// As [`read`](Self::read), from a file. Errors name the file.
    ///
    /// # Errors
    /// As `read`, and when the file cannot be opened.
    pub fn read_path(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let path = path.as_ref();
        split(cut_list::read_path(path, options)?).map_err(|error| error.in_file(path.display()))
    }
}

/// A material and a thickness, however they are spelt.
type Key = (Option<String>, Option<ThicknessKey>);

pub(super) fn split(mut list: CutList) -> Result<Job, ReadError> {
    let mut job = Job {
        batches: Vec::new(),
        uncut: Vec::new(),
        units: list.whole.units,
        unit: list.unit,
        kerf: list.whole.spacing,
        warnings: take(&mut list.warnings),
    };
    let (parts, sheets) = keys(&list, &mut job.warnings);
    let wanted = (0..parts.len()).filter(|&part| list.whole.items[part].copies > 0);
    let groups = wanted.into_group_map_by(|&part| &parts[part]);
    let in_stock = (0..sheets.len()).filter(|&sheet| list.stock[sheet].0 != Some(0));
    let shelves = in_stock.into_group_map_by(|&sheet| &sheets[sheet]);
    if groups.len() > MAX_BATCHES {
        return Err(past_limit(MAX_BATCHES, "materials and thicknesses"));
    }
    let mut maker = BatchMaker::new(list);
    let mut offers = vec![0usize; sheets.len()];
    let mut room = MAX_SHEETS_OFFERED;
    for (key, parts) in groups.into_iter().sorted_by_key(|(_, parts)| parts[0]) {
        let sheets = sheets_for(key, &shelves);
        room = room
            .checked_sub(sheets.len())
            .ok_or_else(|| past_limit(MAX_SHEETS_OFFERED, "kinds of sheet over all materials"))?;
        sheets.iter().for_each(|&sheet| offers[sheet] += 1);
        maker.add_batch(&mut job, &parts, &sheets)?;
    }
    job.uncut.sort_by_key(|uncut: &Uncut| uncut.part.position);
    job.warnings.extend(shared_stock_warning(&job, &offers));
    job.warnings.extend(kerf_warning(&job));
    job.warnings.extend(short_grain_warning(&job));
    Ok(job)
}

fn past_limit(limit: usize, things: &str) -> ReadError {
    ReadError::new(ReadErrorKind::Limit, format!("the job is past the limit of {limit} {things}"))
}

/// The key of each part and of each sheet. What no part names, no sheet is asked to match.
fn keys(list: &CutList, warnings: &mut Vec<String>) -> (Vec<Key>, Vec<Key>) {
    let parts = || list.details.parts.iter().map(|part| &part.row);
    let sheets = || list.details.sheets.iter().map(|sheet| &sheet.row);
    // A bare `18` beside `18 mm` is the same board, whatever unit the sides are in.
    let mut named = parts().chain(sheets()).filter_map(|row| row.thickness.as_ref()?.unit());
    let bare = named.all_equal_value().ok().or(list.bare_unit).unwrap_or(LengthUnit::Millimetre);
    let key = |row: &RowDetails| {
        (row.material.as_deref().map(name_key), row.thickness.as_ref().map(|own| own.key(bare)))
    };
    let (parts, mut sheets): (Vec<Key>, Vec<Key>) =
        (parts().map(key).collect(), sheets().map(key).collect());
    let mut warn_if_mixed = |is_mixed: bool, what: &str| {
        warnings.extend(is_mixed.then(|| {
            format!("the cut list names no {what}, so its parts may be cut from the stock of any")
        }));
    };
    if parts.iter().all(|part| part.0.is_none()) {
        warn_if_mixed(
            sheets.iter_mut().filter_map(|sheet| sheet.0.take()).unique().count() > 1,
            "material",
        );
    }
    if parts.iter().all(|part| part.1.is_none()) {
        let thicknesses =
            sheets.iter_mut().filter_map(|sheet| Some((sheet.0.clone(), sheet.1.take()?)));
        let materials = thicknesses.unique().map(|(material, _)| material).collect_vec();
        warn_if_mixed(!materials.iter().all_unique(), "thickness");
    }
    (parts, sheets)
}

/// The sheets whose material and thickness are each the batch's, or are not named.
fn sheets_for((material, thickness): &Key, shelves: &HashMap<&Key, Vec<usize>>) -> Vec<usize> {
    let keys = [material.clone(), None].into_iter().cartesian_product([thickness.clone(), None]);
    keys.unique().filter_map(|key| shelves.get(&key)).flatten().copied().sorted().collect()
}

/// A row of the stock that several batches may use is counted in full by each of them.
fn shared_stock_warning(job: &Job, offers: &[usize]) -> Option<String> {
    let mut sheets = job.batches.iter().flat_map(|batch| &batch.sheets);
    let shared = sheets.find(|sheet| {
        sheet.row.is_some() && sheet.copies.is_some() && offers[sheet.position] > 1
    })?;
    Some(format!(
        "stock that names no material or thickness is offered in full for each, such as the {} in row {}",
        job.format_size(shared.length, shared.width),
        shared.row?
    ))
}

fn kerf_warning(job: &Job) -> Option<String> {
    let tenths_of_mm = u64::from(job.kerf) * u64::from(job.unit?.tenths_of_mm());
    (tenths_of_mm > WIDEST_KERF_IN_MM * 10 * 10u64.pow(job.units.length_places.into())).then(|| {
        let kerf = job.format_length(job.kerf);
        format!("the kerf is taken as {kerf}, which is wide for a saw; it may have a unit of its own, as in `3mm`")
    })
}

/// Plywood is sold as "4 x 8", with its grain along the 8. A row of the stock may well be an offcut, so it is trusted.
fn short_grain_warning(job: &Job) -> Option<String> {
    let grained =
        job.batches.iter().filter(|batch| batch.parts.iter().any(|part| part.grain.is_some()));
    let sheet = grained
        .flat_map(|batch| &batch.sheets)
        .find(|sheet| sheet.row.is_none() && sheet.length < sheet.width)?;
    Some(format!(
        "the grain of the {} sheet is taken to run along its shorter side; if it runs along the longer, give that side first",
        job.format_size(sheet.length, sheet.width)
    ))
}
