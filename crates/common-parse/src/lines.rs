//! A text as numbered lines. A grammar sees one line at a time, so it deals with neither line ends
//! nor blank lines, and each of its errors gets a place.

use nom::combinator::eof;
use nom::sequence::terminated;
use nom::{Finish, Parser};

use crate::Error;
use crate::grammar::{Mismatch, is_space, token};

/// The lines of a text that are not blank. A line ends at LF, CRLF, CR or the end of the text.
#[derive(Debug, Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    passed: u64,
}

impl<'a> Lines<'a> {
    /// Starts at line 1.
    pub fn new(text: &'a str) -> Self {
        Self::after(0, text)
    }

    /// Starts after `passed` lines that were read some other way, such as by a fast path.
    #[inline]
    pub fn after(passed: u64, rest: &'a str) -> Self {
        Self { rest, passed }
    }

    /// The text not yet read.
    #[inline]
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// How many lines have been read, blank ones included.
    #[inline]
    pub fn passed(&self) -> u64 {
        self.passed
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes());
            let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.passed += 1;
            if !text.chars().all(is_space) {
                return Some(Line { number: self.passed, text });
            }
        }
        None
    }
}

/// One line, without its line end.
#[derive(Debug, Clone, Copy)]
pub struct Line<'a> {
    number: u64,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// Its number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Parses the whole line; only spaces may be left over.
    ///
    /// # Errors
    /// Where the line departs from the grammar.
    pub fn parse<T>(
        &self,
        grammar: impl Parser<&'a str, Output = T, Error = Mismatch<'a>>,
    ) -> Result<T, Error> {
        match terminated(grammar, token("the end of the line", eof))
            .parse_complete(self.text)
            .finish()
        {
            Ok((_, value)) => Ok(value),
            Err(mismatch) => Err(self.blame(mismatch.rest, mismatch.into_error())),
        }
    }

    /// Points an error at `part`, a slice of this line's text. Any other string means column 1.
    pub fn blame(&self, part: &str, error: Error) -> Error {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let (before, after) = self.text.split_at_checked(offset).unwrap_or(("", self.text));
        error.between(self.number, before, after)
    }
}

impl Error {
    /// Points at a line and a column of a whole text. Both count from 1, the column in characters.
    #[must_use]
    pub fn at_line(self, text: &str, line: u64, column: u64) -> Self {
        let found = Lines::new(text).find(|candidate| candidate.number() == line);
        let text = found.map_or("", |line| line.text());
        let skipped = usize::try_from(column.saturating_sub(1)).unwrap_or(usize::MAX);
        let offset = text.char_indices().nth(skipped).map_or(text.len(), |(offset, _)| offset);
        self.between(line, &text[..offset], &text[offset..])
    }
}
