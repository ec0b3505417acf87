//! Opening and reading whole files, with a limit on their size so that a wrong path cannot fill
//! the memory.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Decoded, Encoding, Error, ErrorKind};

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

/// Reads a whole file as text: UTF-8, unless a byte-order mark says otherwise.
///
/// # Errors
/// As for [`open_file`] and [`read_text`]. The error names the path.
pub fn read_file(path: &Path) -> Result<String, Error> {
    Decoded::open(path, None).map(Decoded::into_text)
}

/// As [`read_file`], for any source.
///
/// # Errors
/// As for [`Decoded::read`].
pub fn read_text(source: impl Read) -> Result<String, Error> {
    Decoded::read(source, None).map(Decoded::into_text)
}

impl Decoded {
    /// Reads a whole file, as [`read`](Self::read) does a source.
    ///
    /// # Errors
    /// As for [`open_file`] and [`read`](Self::read). The error names the path.
    pub fn open(path: &Path, encoding: Option<Encoding>) -> Result<Self, Error> {
        let file = open_file(path)?;
        let too_large = file.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_FILE);
        let decoded = if too_large { Err(past_limit()) } else { Self::read(file, encoding) };
        decoded.map_err(|error| error.in_file(path.display()))
    }

    /// Reads a source to its end, in the encoding of its byte-order mark, or else the named one, or
    /// else UTF-8.
    ///
    /// # Errors
    /// If reading fails, there is more than 512 MiB, or some bytes are not valid in that encoding.
    pub fn read(source: impl Read, encoding: Option<Encoding>) -> Result<Self, Error> {
        let mut bytes = Vec::with_capacity(8192);
        if source.take(LARGEST_FILE).read_to_end(&mut bytes)? as u64 == LARGEST_FILE {
            return Err(past_limit());
        }
        Self::new(bytes, encoding)
    }
}

fn past_limit() -> Error {
    Error::new(
        ErrorKind::Limit,
        format_args!("the input is past the limit of {} MiB", LARGEST_FILE >> 20),
    )
}
