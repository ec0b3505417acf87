//! The line that an error points at.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::printable;

/// The most characters kept on each side of the caret.
const REACH: usize = 60;

#[derive(Debug, Clone)]
pub(crate) struct Excerpt {
    pub(crate) line: u64,
    pub(crate) column: u64,
    pub(crate) text: String,
    /// Terminal cells before the caret.
    indent: usize,
}

impl Excerpt {
    /// From the parts of a line before and after the fault.
    pub(crate) fn new(line: u64, before: &str, after: &str) -> Self {
        let start = before.char_indices().nth_back(REACH - 1).map_or(0, |(index, _)| index);
        let end = after.char_indices().nth(REACH).map_or(after.len(), |(index, _)| index);
        let ellipsis = |cut| if cut { "…" } else { "" };
        let left = format!("{}{}", ellipsis(start > 0), printable(&before[start..]));
        let text = format!("{left}{}{}", printable(&after[..end]), ellipsis(end < after.len()));
        Self { line, column: before.chars().count() as u64 + 1, text, indent: left.width() }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, text, indent, .. } = self;
        let gutter = line.to_string().len();
        write!(f, " {line} | {text}\n {:gutter$} | {:indent$}^", "", "")
    }
}
