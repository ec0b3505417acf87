//! Writes a plan's parts for a spreadsheet, or for a label printer.

use std::io::{self, Write};

use itertools::Itertools;

use super::plan::CutPlan;
use super::tables::{other_cell, other_headings};
use super::words::{key, material, material_and_thickness};
use super::{Batch, Part, Uncut};
use crate::formats::sheet::write::{csv_writer, inert, io_error};

/// Without it, Excel reads UTF-8 as the computer's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The columns about a part, which follow `sheet`, and those about its place. Where `solve` has a
/// column, the name is the same.
const PART_COLUMNS: [&str; 7] =
    ["part", "name", "material", "part_length", "part_width", "item", "id"];
const PLACE_COLUMNS: [&str; 7] =
    ["container", "container_copy", "x", "y", "width", "height", "rotated"];

impl CutPlan<'_> {
    /// Writes one CSV row for each copy that is cut, by sheet, with the cut list's other columns. The
    /// sink needs no buffer.
    ///
    /// Each part that is left out has a row with no place, and with the cause under `not_cut`. Lengths
    /// are decimals, which a spreadsheet does not take for dates. The text starts with a byte order
    /// mark, and a name that a spreadsheet would run as a formula gets a leading apostrophe.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn write_csv(&self, mut sink: impl Write) -> io::Result<()> {
        sink.write_all(BYTE_ORDER_MARK.as_bytes())?;
        let mut csv = csv_writer(sink);
        let parts = self.job.batches().iter().flat_map(Batch::parts);
        let others = other_headings(parts.chain(self.job.uncut().iter().map(Uncut::part)));
        let own = [&["sheet"][..], &PART_COLUMNS, &PLACE_COLUMNS, &["not_cut"]].concat();
        let other_names = others.iter().map(|&heading| match own.contains(&heading) {
            true => format!("{heading} (cut list)"),
            false => inert(heading).into_owned(),
        });
        let header = own.iter().map(|&name| name.to_owned()).chain(other_names);
        csv.write_record(header).map_err(io_error)?;

        let length = |length| self.job.units().length(length).to_string();
        let cells = |part: &Part, material: &Option<String>| {
            let text = |text: Option<&str>| inert(text.unwrap_or_default()).into_owned();
            let about = [
                key(part),
                text(part.name()),
                text(material.as_deref()),
                length(part.length()),
                length(part.width()),
                part.position().to_string(),
                text(part.id()),
            ];
            (about, others.iter().map(|own| text(Some(&other_cell(part, own)))).collect_vec())
        };
        for plan in &self.batches {
            let material = material(plan.batch);
            let parts = plan.batch.parts().iter().map(|part| cells(part, &material)).collect_vec();
            for layout in &plan.layouts {
                for (nth, spot) in (0..layout.count).cartesian_product(&layout.placements) {
                    let ((about, notes), rect) = (&parts[spot.item], layout.rect(spot));
                    let sheet = [(layout.first_number + nth).to_string()];
                    let sheet_id = [plan.containers[layout.kind] as u64, layout.first_copy + nth];
                    let sheet_id = sheet_id.map(|number| number.to_string());
                    let place = [rect.x, rect.y, rect.width, rect.height].map(length);
                    let ending = [spot.rotated.to_string(), String::new()];
                    let row = itertools::chain!(&sheet, about, &sheet_id, &place, &ending, notes);
                    csv.write_record(row).map_err(io_error)?;
                }
            }
        }
        for omission in self.omissions() {
            let (about, notes) = cells(
                omission.part,
                &material_and_thickness(omission.material, omission.thickness),
            );
            let cause = format!("{} left out, as it {}", omission.copies, omission.cause);
            let nowhere = PLACE_COLUMNS.map(|_| String::new());
            let row = itertools::chain!([String::new()], about, nowhere, [cause], notes);
            csv.write_record(row).map_err(io_error)?;
        }
        csv.flush()
    }
}
