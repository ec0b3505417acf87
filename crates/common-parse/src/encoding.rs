//! Which encoding a file is in.
//!
//! A byte-order mark settles it, and UTF-16 shows even without one. Other files are UTF-8 if they
//! are valid as such, which text in a legacy code page almost never is. Code pages cannot be told
//! apart, so Windows-1252 is assumed unless the user names another.

use std::fmt;
use std::str::FromStr;

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::{Error, ErrorKind};

/// How many bytes at the start of a file are looked at for signs of UTF-16.
pub(crate) const SAMPLE: usize = 256;
pub(crate) const UTF_8_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// A text encoding that a user can name.
///
/// It parses from the labels of the WHATWG Encoding Standard, in any letter case: `utf-8`,
/// `windows-1251`, `latin2`, `shift_jis`, `gbk`, `macintosh` and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            let examples = "utf-8, windows-1250, windows-1251, shift_jis or gbk";
            let message = format!("`{label}` is not a known encoding, such as {examples}");
            Error::new(ErrorKind::Invalid, message)
        })
    }
}

/// The encoding's standard name.
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// UTF-16, if the file looks like it: there, every digit, separator and Latin letter has one zero
/// byte, always on the same side.
pub(crate) fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let [first, second] = [0, 1].map(|side| pairs.iter().filter(|pair| pair[side] == 0).count());
    let stand_out = |zeros, others| 4 * zeros > pairs.len() && zeros > 4 * others;
    stand_out(first, second).then_some(UTF_16BE).or(stand_out(second, first).then_some(UTF_16LE))
}

/// UTF-32, which `encoding_rs` leaves out. Every four bytes are one character's number.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Utf32(fn([u8; 4]) -> u32);

impl Utf32 {
    /// The byte order and the bytes after the mark, if they start with one.
    pub(crate) fn strip_mark(bytes: &[u8]) -> Option<(Self, &[u8])> {
        match bytes {
            [0xFF, 0xFE, 0, 0, rest @ ..] => Some((Self(u32::from_le_bytes), rest)),
            [0, 0, 0xFE, 0xFF, rest @ ..] => Some((Self(u32::from_be_bytes), rest)),
            _ => None,
        }
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        let character = |unit: &[u8]| char::from_u32(self.0(unit.try_into().ok()?));
        bytes.chunks(4).map(|unit| character(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}
