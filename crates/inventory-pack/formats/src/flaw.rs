//! What a reader found wrong, before it is given a file, line and column.

use std::fmt::Display;

use common_parse::{Error, ErrorKind, printable};
use itertools::Itertools;

use super::NumberError;

/// The most characters of the user's text that a message repeats.
const MAX_QUOTED: usize = 40;

/// The most names that a message lists.
const MAX_LISTED: usize = 12;

pub(super) type Outcome<'a, T> = Result<T, Flaw<'a>>;

#[derive(Debug)]
pub(super) struct Flaw<'a> {
    /// A slice of the text that was read, whose address gives the line and column. A string from
    /// anywhere else blames the file as a whole.
    pub(super) at: &'a str,
    pub(super) error: Error,
}

impl<'a> Flaw<'a> {
    #[cold]
    pub(super) fn new(kind: ErrorKind, at: &'a str, message: impl Display) -> Self {
        Self { at, error: Error::new(kind, message) }
    }

    pub(super) fn syntax(at: &'a str, message: impl Display) -> Self {
        Self::new(ErrorKind::Syntax, at, message)
    }

    pub(super) fn invalid(at: &'a str, message: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, at, message)
    }

    pub(super) fn missing(at: &'a str, message: impl Display) -> Self {
        Self::new(ErrorKind::Missing, at, message)
    }

    pub(super) fn repeated(at: &'a str, message: impl Display) -> Self {
        Self::new(ErrorKind::Repeated, at, message)
    }

    pub(super) fn limit(at: &'a str, message: impl Display) -> Self {
        Self::new(ErrorKind::Limit, at, message)
    }
}

pub(super) fn bad_number<'a>(text: &'a str, field: &str, error: NumberError) -> Flaw<'a> {
    let kind = match error {
        NumberError::Malformed => ErrorKind::Syntax,
        NumberError::TooPrecise | NumberError::TooLarge | NumberError::Inexact => ErrorKind::Limit,
        _ => ErrorKind::Invalid,
    };
    Flaw::new(kind, text, format!("the {field} {} {error}", quoted(text)))
}

/// The user's names, quoted and with commas between them. Of many, only the first are shown.
pub(super) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    first_of(names.into_iter().map(|name| quoted(name.as_ref())), MAX_LISTED)
}

/// As [`listed`], for a sentence that is printed on a plan.
pub(super) fn named(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    first_of(
        names.into_iter().map(|name| format!("“{}”", shortened(name.as_ref()))),
        3 * MAX_LISTED,
    )
}

fn first_of(mut names: impl Iterator<Item = String>, most: usize) -> String {
    let first = names.by_ref().take(most).join(", ");
    match names.count() {
        0 => first,
        more => format!("{first}, and {more} more"),
    }
}

/// The user's text, short and safe enough to stand in a message.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into(),
    }
}
