//! Splits delimited text into rows of cells that remember their place.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while};
use nom::character::complete::char;
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::{IResult, Parser};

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
        if self.0.starts_with('"') && inside.contains(['"', '\r']) {
            inside.replace("\"\"", "\"").replace("\r\n", "\n").replace('\r', "\n").into()
        } else {
            inside.into()
        }
    }

    pub(super) fn is_empty(self) -> bool {
        self.inside().is_empty()
    }
}

/// The rows of a text that have something in them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rows<'a> {
    rest: &'a str,
    pub(super) separator: char,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator }
    }

    /// Fills `cells` with the next row, or returns `false` at the end.
    pub(super) fn next_into(&mut self, cells: &mut Vec<Cell<'a>>) -> Outcome<'a, bool> {
        while !self.rest.is_empty() {
            cells.clear();
            loop {
                let cell = self.cell()?;
                if cells.len() == MAX_COLUMNS {
                    let message = format!("the row is past the limit of {MAX_COLUMNS} cells");
                    return Err(Flaw::limit(cell.0, message));
                }
                cells.push(cell);
                let mut after = self.rest.chars();
                let ending = after.next();
                self.rest = after.as_str();
                if ending != Some(self.separator) {
                    break;
                }
            }
            if !cells.iter().all(|cell| cell.is_empty()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes one cell, and stops at the separator or line end after it.
    fn cell(&mut self) -> Outcome<'a, Cell<'a>> {
        let separator = self.separator;
        let is_end = move |character| character == separator || matches!(character, '\n' | '\r');
        let padding = |text| run(take_while(|c: char| c.is_whitespace() && !is_end(c)), text).0;
        let start = padding(self.rest);
        if !start.starts_with('"') {
            let (rest, bare) = run(take_till(is_end), start);
            self.rest = rest;
            return Ok(Cell(bare.trim_end()));
        }
        let Ok((rest, cell)) = quoted_cell(start) else {
            return Err(Flaw::syntax(&start[..1], "this quote is never closed"));
        };
        self.rest = padding(rest);
        if self.rest.starts_with(|character| !is_end(character)) {
            let message = "the quoted cell that starts here has text after its closing quote; \
                           write a quote inside a cell twice";
            return Err(Flaw::syntax(&start[..1], message));
        }
        Ok(Cell(cell))
    }
}

/// Runs a parser that cannot fail.
fn run<'a>(
    mut parser: impl Parser<&'a str, Output = &'a str, Error = ()>,
    text: &'a str,
) -> (&'a str, &'a str) {
    parser.parse(text).unwrap_or((text, &text[..0]))
}

fn quoted_cell(text: &str) -> IResult<&str, &str, ()> {
    recognize((char('"'), many0_count(alt((is_not("\""), tag("\"\"")))), char('"'))).parse(text)
}
