//! Opening and reading whole files.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Error, ErrorKind, decode};

const LARGEST_FILE: u64 = 512 << 20;

/// Opens a file.
///
/// # Errors
/// If it is missing, unreadable or a folder. The error names the path.
pub fn open_file(path: &Path) -> Result<File, Error> {
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map_err(|error| Error::from(error).in_file(path.display()))
}

/// Reads and [`decode`]s a whole file.
///
/// # Errors
/// As for [`open_file`] and [`read_text`]. The error names the path.
pub fn read_file(path: &Path) -> Result<String, Error> {
    let file = open_file(path)?;
    let too_large = file.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_FILE);
    let text = if too_large { Err(past_limit()) } else { read_text(file) };
    text.map_err(|error| error.in_file(path.display()))
}

/// Reads a source to its end and [`decode`]s it.
///
/// # Errors
/// If reading fails, or there is more than 512 MiB.
pub fn read_text(source: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::with_capacity(8192);
    if source.take(LARGEST_FILE).read_to_end(&mut bytes)? as u64 == LARGEST_FILE {
        return Err(past_limit());
    }
    match decode(&bytes) {
        Cow::Owned(text) => Ok(text),
        Cow::Borrowed(text) => {
            let mark = bytes.len() - text.len();
            bytes.drain(..mark);
            String::from_utf8(bytes).map_err(|error| Error::new(ErrorKind::Invalid, error))
        }
    }
}

fn past_limit() -> Error {
    Error::new(
        ErrorKind::Limit,
        format_args!("the input is past the limit of {} MiB", LARGEST_FILE >> 20),
    )
}
