//! The line that an error points at, drawn with a caret by `annotate-snippets`.
//!
//! Only the part near the fault is kept, and made safe to print, so an error stays small and
//! harmless whatever the line holds.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::printable;

/// The most characters kept on each side of the caret.
const REACH: usize = 60;
/// Room for all that is kept, even in double-width characters, so that nothing is cut twice.
const DRAWING_WIDTH: usize = 5 * REACH;

#[derive(Debug, Clone)]
pub(crate) struct Excerpt {
    pub(crate) line: u64,
    pub(crate) column: u64,
    pub(crate) text: String,
    /// The fault's byte offset in `text`.
    caret: usize,
}

impl Excerpt {
    /// From the parts of a line before and after the fault.
    pub(crate) fn new(line: u64, before: &str, after: &str) -> Self {
        let start = before.char_indices().nth_back(REACH - 1).map_or(0, |(index, _)| index);
        let end = after.char_indices().nth(REACH).map_or(after.len(), |(index, _)| index);
        let ellipsis = |cut| if cut { "…" } else { "" };
        let left = format!("{}{}", ellipsis(start > 0), printable(&before[start..]));
        let text = format!("{left}{}{}", printable(&after[..end]), ellipsis(end < after.len()));
        Self { line, column: before.chars().count() as u64 + 1, text, caret: left.len() }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The renderer counts on from the line's number, which must not overflow.
        let Ok(line) = isize::try_from(self.line) else { return f.write_str(&self.text) };
        let snippet = Snippet::source(&self.text)
            .line_start(line.cast_unsigned())
            .annotation(AnnotationKind::Primary.span(self.caret..self.caret));
        let report = [Group::with_level(Level::ERROR).element(snippet)];
        f.write_str(&Renderer::plain().term_width(DRAWING_WIDTH).render(&report))
    }
}
