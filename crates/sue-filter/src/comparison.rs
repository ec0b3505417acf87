//! The ready-made comparisons.

use std::fmt;
use std::str::FromStr;

use common_parse::Error;

/// How a Sue's value must relate to the reading. It parses from `eq`, `ne`, `lt`, `le`, `gt` or
/// `ge`, and displays as a symbol.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// `eq`
    Equal,
    /// `ne`
    NotEqual,
    /// `lt`: her value is below the reading.
    Less,
    /// `le`
    AtMost,
    /// `gt`: her value is above the reading.
    Greater,
    /// `ge`
    AtLeast,
}

impl Comparison {
    /// Whether a Sue's value agrees with the reading.
    #[inline]
    pub fn holds(self, value: u64, reading: u64) -> bool {
        // A table in place of a branch, which would be taken at random.
        let (below, equal, above) = match self {
            Self::Equal => (false, true, false),
            Self::NotEqual => (true, false, true),
            Self::Less => (true, false, false),
            Self::AtMost => (true, true, false),
            Self::Greater => (false, false, true),
            Self::AtLeast => (false, true, true),
        };
        (below & (value < reading)) | (equal & (value == reading)) | (above & (value > reading))
    }
}

impl FromStr for Comparison {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        Ok(match word.trim().to_ascii_lowercase().as_str() {
            "eq" => Self::Equal,
            "ne" => Self::NotEqual,
            "lt" => Self::Less,
            "le" => Self::AtMost,
            "gt" => Self::Greater,
            "ge" => Self::AtLeast,
            _ => return Err(Error::expecting("eq, ne, lt, le, gt or ge", word)),
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        })
    }
}
