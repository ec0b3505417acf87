//! Measures a workbook before it is loaded.
//!
//! A few kilobytes can unpack to gigabytes, or describe billions of cells by one far corner or one
//! repeat count. `calamine` would allocate them, and running out of memory cannot be caught.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::formats::{ReadError, ReadErrorKind};

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_UNPACKED_BYTES: u64 = 128 << 20;
/// A style takes a hundred times the memory of its shortest XML.
const MAX_STYLE_BYTES: u64 = 4 << 20;
/// The most cells from A1 to the last filled row and column.
pub(super) const MAX_CELLS: u64 = 5_000_000;
/// The most text in the cells, with every repeat written out.
pub(super) const MAX_TEXT_BYTES: u64 = 128 << 20;

pub(super) fn has_password() -> ReadError {
    ReadError::new(ReadErrorKind::Invalid, "the workbook has a password; save a copy without one")
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> ReadError {
    let message = format!("the workbook is damaged, or is not xlsx, xls or ods: {cause}");
    ReadError::new(ReadErrorKind::Syntax, message)
}

fn past_limit(limit: &str, advice: &str) -> ReadError {
    let message = format!("the workbook is past the limit of {limit}; {advice}, or save it as CSV");
    ReadError::new(ReadErrorKind::Limit, message)
}

pub(super) fn too_many_bytes(limit: u64, of: &str) -> ReadError {
    past_limit(&format!("{} MiB {of}", limit >> 20), "copy the list to a new workbook")
}

pub(super) fn too_many_cells() -> ReadError {
    let limit = format!("{MAX_CELLS} cells up to its last filled row and column");
    past_limit(&limit, "clear any stray cell far from the list")
}

pub(super) fn read_bytes(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    if input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(too_many_bytes(MAX_FILE_BYTES, "on disk"));
    }
    Ok(bytes)
}

/// Checks a zip archive, and returns whether it is an ods and not an xlsx.
pub(super) fn check_archive(bytes: &[u8]) -> Result<bool, ReadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut room, mut is_ods) = (MAX_UNPACKED_BYTES, false);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = part.name_raw().to_ascii_lowercase();
        // The sizes that the archive states may be false, so each part is unpacked and counted.
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = (room.checked_sub(size))
            .ok_or_else(|| too_many_bytes(MAX_UNPACKED_BYTES, "when unpacked"))?;
        if name.ends_with(b"styles.xml") && size > MAX_STYLE_BYTES {
            return Err(too_many_bytes(MAX_STYLE_BYTES, "of styles"));
        }
        if name == b"content.xml" {
            check_repeats(BufReader::new(archive.by_index(index).map_err(damaged)?))?;
            is_ods = true;
        }
    }
    Ok(is_ods)
}

/// Adds up what an ods holds once its repeated rows, cells and spaces are written out.
fn check_repeats(content: impl BufRead) -> Result<(), ReadError> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut tally) = (Vec::new(), Tally::default());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => tally.enter(&tag),
            Event::Text(text) => tally.add_text(text.len() as u64),
            Event::GeneralRef(_) => tally.add_text(1),
            Event::Eof => return Ok(()),
            _ => {}
        }
        if tally.cells() > MAX_CELLS {
            return Err(too_many_cells());
        } else if tally.text_bytes > MAX_TEXT_BYTES {
            return Err(too_many_bytes(MAX_TEXT_BYTES, "of text"));
        }
    }
}

#[derive(Default)]
struct Tally {
    cells_of_earlier_tables: u64,
    text_bytes: u64,
    /// The rows and columns of this table so far, and those of them up to the last filled cell.
    reached: (u64, u64),
    filled: (u64, u64),
    row_repeats: u64,
    /// How often the current cell stands in the table, or 0 if it is empty.
    cell_repeats: u64,
}

impl Tally {
    fn enter(&mut self, tag: &BytesStart<'_>) {
        let count = |name: &str| {
            let attribute = tag.try_get_attribute(name).ok().flatten();
            attribute.map_or(1, |count| count.value.parse().unwrap_or(u32::MAX).into())
        };
        match tag.name().0 {
            "table:table" => {
                let (cells_of_earlier_tables, text_bytes) = (self.cells(), self.text_bytes);
                *self = Self { cells_of_earlier_tables, text_bytes, ..Self::default() };
            }
            "table:table-row" => {
                self.row_repeats = count("table:number-rows-repeated");
                self.reached = (self.reached.0 + self.row_repeats.max(1), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats: u64 = count("table:number-columns-repeated");
                self.reached.1 += repeats;
                self.cell_repeats = 0;
                for attribute in tag.attributes().with_checks(false).flatten() {
                    if attribute.key.0.contains("value") || attribute.key.0.ends_with("formula") {
                        self.cell_repeats = repeats * self.row_repeats.max(1);
                        self.filled = (self.reached.0, self.filled.1.max(self.reached.1));
                        self.add_text(attribute.value.len() as u64);
                    }
                }
            }
            "text:s" => self.add_text(count("text:c")),
            _ => self.add_text(1),
        }
    }

    fn add_text(&mut self, bytes: u64) {
        self.text_bytes = self.text_bytes.saturating_add(bytes.saturating_mul(self.cell_repeats));
    }

    fn cells(&self) -> u64 {
        self.cells_of_earlier_tables.saturating_add(self.filled.0.saturating_mul(self.filled.1))
    }
}
