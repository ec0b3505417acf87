//! What a reader found wrong, before it is given a file, line and column.

use super::NumberError;
use crate::plain_text::printable;

/// The most characters of the user's text that a message repeats.
const MAX_QUOTED: usize = 40;

pub(super) type Outcome<'a, T> = Result<T, Flaw<'a>>;

#[derive(Debug)]
pub(super) struct Flaw<'a> {
    /// A slice of the text that was read. Any other string means the file as a whole.
    pub(super) at: &'a str,
    pub(super) message: String,
}

impl<'a> Flaw<'a> {
    #[cold]
    pub(super) fn new(at: &'a str, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }
}

pub(super) fn bad_number<'a>(text: &'a str, field: &str, error: NumberError) -> Flaw<'a> {
    Flaw::new(text, format!("the {field} {} {error}", quoted(text)))
}

/// The user's text, short and safe enough to stand in a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}
