//! Opens a file that may be text or a workbook. Either way, the readers get text.

use std::io::Read;
use std::path::Path;

use common_parse::open_file;

use super::source::Source;
use super::{ReadError, ReadOptions};

/// How a zip archive (xlsx, ods) and a compound file (xls) start.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

/// What a file is opened for, which tells the worksheet to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Items,
    Parts,
    Stock,
}

pub(super) fn read(
    mut input: impl Read,
    role: Role,
    options: &ReadOptions,
) -> Result<Source, ReadError> {
    let start = signature(&mut input)?;
    let whole = start.as_slice().chain(input);
    match role {
        #[cfg(feature = "workbooks")]
        _ if WORKBOOK_SIGNATURES.contains(&start.as_slice()) => {
            let (list, name) = match role {
                Role::Items => (super::sheet::ITEM_LIST, &options.worksheet),
                Role::Parts => (super::sheet::CUT_LIST, &options.worksheet),
                Role::Stock => (super::sheet::SHEETS, &options.stock_worksheet),
            };
            super::workbook::read(whole, list, name.as_deref(), options)
        }
        _ => Source::read(whole, Some(options)),
    }
}

/// As [`read`]. Errors name the file.
pub(super) fn path(path: &Path, role: Role, options: &ReadOptions) -> Result<Source, ReadError> {
    // A regular file can be opened twice, and one that is too large is then refused unread.
    let is_text = |start: Vec<u8>| !WORKBOOK_SIGNATURES.contains(&start.as_slice());
    if path.is_file() && signature(&mut open_file(path)?).is_ok_and(is_text) {
        return Source::open(path, options);
    }
    match read(open_file(path)?, role, options) {
        Ok(source) => Ok(source.named(path)),
        Err(error) => Err(error.in_file(path.display())),
    }
}

pub(super) fn stock(options: &ReadOptions) -> Result<Option<Source>, ReadError> {
    options.stock.as_ref().map(|stock| path(stock, Role::Stock, options)).transpose()
}

fn signature(input: &mut impl Read) -> Result<Vec<u8>, ReadError> {
    let mut start = Vec::new();
    input.take(4).read_to_end(&mut start)?;
    Ok(start)
}
