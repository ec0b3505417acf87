//! Splits delimited text into rows of cells that remember their place.
//!
//! `csv_core`, the parser inside the `csv` crate, is driven one field at a time. That tells where
//! each cell is, and lets spaces stand before an opening quote, as they do in typed files.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::formats::flaw::{Flaw, Outcome};

/// The most cells in a row: as many columns as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// A cell's text as written, trimmed, with its quotes if it has them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a>(pub(super) &'a str);

impl<'a> Cell<'a> {
    /// What stands between the quotes, trimmed, with any quote in it still doubled.
    pub(super) fn inside(self) -> &'a str {
        let quoted = self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        quoted.map_or(self.0, str::trim)
    }

    pub(super) fn text(self) -> Cow<'a, str> {
        let inside = self.inside();
        if self.0.starts_with('"') && inside.contains('"') {
            inside.replace("\"\"", "\"").into()
        } else {
            inside.into()
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.inside().is_empty()
    }

    /// The parser accepts any quoting, so a stray quote would swallow the rows after it unnoticed.
    fn check_quotes(self) -> Outcome<'a, Self> {
        let Some(rest) = self.0.strip_prefix('"') else { return Ok(self) };
        let mut quotes = rest.match_indices('"').map(|(offset, _)| offset).peekable();
        let cause = loop {
            match quotes.next() {
                Some(quote) if quotes.next_if_eq(&(quote + 1)).is_some() => {}
                Some(closing) if closing + 1 == rest.len() => return Ok(self),
                Some(_) => {
                    break "the quoted cell that starts here has text after its closing quote; \
                           write a quote inside a cell twice";
                }
                None => break "this quote is never closed",
            }
        };
        Err(Flaw::syntax(self.0, cause))
    }
}

/// The rows of a text that have something in them.
pub(super) struct Rows<'a> {
    pub(super) rest: &'a str,
    separator: char,
    parser: Reader,
    /// The parser needs somewhere to copy each cell to.
    unused_copy: [u8; 256],
}

impl<'a> Rows<'a> {
    /// The separator is an ASCII character.
    pub(super) fn new(text: &'a str, separator: char) -> Self {
        let parser = ReaderBuilder::new()
            .delimiter(separator as u8)
            .terminator(Terminator::Any(b'\n'))
            .build();
        Self { rest: text, separator, parser, unused_copy: [0; 256] }
    }

    /// Fills `cells` with the next row, or returns `false` at the end.
    pub(super) fn next_into(&mut self, cells: &mut Vec<Cell<'a>>) -> Outcome<'a, bool> {
        while !self.rest.is_empty() {
            cells.clear();
            self.rest =
                self.rest.trim_start_matches(|c: char| c.is_whitespace() && c != self.separator);
            let mut ends_row = false;
            while !ends_row {
                let cell;
                (cell, ends_row) = self.next_cell();
                if cells.len() == MAX_COLUMNS {
                    let message = format!("the row is past the limit of {MAX_COLUMNS} cells");
                    return Err(Flaw::limit(cell.0, message));
                }
                cells.push(cell.check_quotes()?);
            }
            if !cells.iter().all(|cell| cell.is_empty()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The next cell, and whether it ends its row.
    fn next_cell(&mut self) -> (Cell<'a>, bool) {
        let is_padding = |c: char| c.is_whitespace() && c != self.separator && c != '\n';
        let start = self.rest.trim_start_matches(is_padding);
        let mut length = 0;
        let ends_row = loop {
            let (result, read, _) =
                self.parser.read_field(&start.as_bytes()[length..], &mut self.unused_copy);
            length += read;
            match result {
                ReadFieldResult::Field { record_end } => break record_end,
                ReadFieldResult::End => break true,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        };
        self.rest = &start[length..];
        let without_separator = &start[..length - usize::from(!ends_row)];
        (Cell(without_separator.trim_end()), ends_row)
    }
}
