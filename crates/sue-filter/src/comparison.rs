//! The ready-made comparisons.
//!
//! Each accepts one range of values, which for `ne` wraps around. So all six are one test, with no
//! branch on which comparison it is.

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
    pub fn holds(self, value: u64, reading: u64) -> bool {
        self.agreeing(reading).is_some_and(|values| values.contains(value))
    }

    /// `None` if no value agrees.
    pub(crate) fn agreeing(self, reading: u64) -> Option<Values> {
        let (first, last) = match self {
            Self::Equal => (reading, reading),
            Self::NotEqual => (reading.wrapping_add(1), reading.wrapping_sub(1)),
            Self::Less => (0, reading.checked_sub(1)?),
            Self::AtMost => (0, reading),
            Self::Greater => (reading.checked_add(1)?, u64::MAX),
            Self::AtLeast => (reading, u64::MAX),
        };
        Some(Values { first, span: last.wrapping_sub(first) })
    }
}

/// The values from `first` to `first + span`, going on from 0 after the largest.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Values {
    first: u64,
    span: u64,
}

impl Values {
    pub(crate) const ALL: Self = Self { first: 0, span: u64::MAX };

    #[inline]
    pub(crate) fn contains(self, value: u64) -> bool {
        value.wrapping_sub(self.first) <= self.span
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
