//! Measures a workbook before it is loaded.
//!
//! A few kilobytes can unpack to gigabytes, or describe billions of cells by one far corner or one
//! repeat count. `calamine` would allocate them, and running out of memory cannot be caught.

use std::io::{self, Cursor, Read};

use common_parse::{Error, ErrorKind};
use zip::ZipArchive;

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_UNPACKED_BYTES: u64 = 128 << 20;
/// A style takes a hundred times the memory of its shortest XML.
const MAX_STYLE_BYTES: u64 = 4 << 20;
/// The most cells from A1 to the last filled row and column.
pub(super) const MAX_CELLS: u64 = 5_000_000;
/// The most text in the cells, with every repeat written out.
pub(super) const MAX_TEXT_BYTES: u64 = 128 << 20;

pub(super) fn has_password() -> Error {
    Error::new(ErrorKind::Invalid, "the workbook has a password; save a copy without one")
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    let message = format!("the workbook is damaged, or is not xlsx, xls or ods: {cause}");
    Error::new(ErrorKind::Syntax, message)
}

fn past_limit(limit: &str, advice: &str) -> Error {
    let message = format!("the workbook is past the limit of {limit}; {advice}, or save it as CSV");
    Error::new(ErrorKind::Limit, message)
}

pub(super) fn too_many_bytes(limit: u64, of: &str) -> Error {
    past_limit(&format!("{} MiB {of}", limit >> 20), "copy the list to a new workbook")
}

pub(super) fn too_many_cells() -> Error {
    let limit = format!("{MAX_CELLS} cells up to its last filled row and column");
    past_limit(&limit, "clear any stray cell far from the list")
}

pub(super) fn read_bytes(input: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(too_many_bytes(MAX_FILE_BYTES, "on disk"));
    }
    Ok(bytes)
}

/// Opens a zip archive, unless it unpacks to too much.
pub(super) fn open_archive(bytes: &[u8]) -> Result<ZipArchive<Cursor<&[u8]>>, Error> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_UNPACKED_BYTES;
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
    }
    Ok(archive)
}
