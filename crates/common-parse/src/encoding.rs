//! The encodings that a user can name.

use std::fmt;
use std::str::FromStr;

use crate::{Error, ErrorKind};

/// How a message advises the `--encoding` flag, after the word "give".
pub const ENCODING_FLAG: &str = "its encoding, as in `--encoding windows-1252`";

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
