//! The format of a guide, read whole or as a stream.
//!
//! The fast path takes as many lines as it can. The grammar then reads the one line that stopped
//! it, and hands back. A stream is fed to the same loop, a buffer of whole lines at a time.

use std::io::{self, Read};

use common_parse::grammar::{Parsed, keyword, token};
use common_parse::{Content, Error, ErrorKind, Line, Lines, TextReader};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use crate::{Guide, Letter, Shape, canonical};

/// The bytes of a stream that are held at once. A line must fit in them.
const BUFFER: usize = 64 * 1024;

/// Reads a guide from text: one round to a line, such as `A Y`.
///
/// # Errors
/// At the first line that is neither a round nor blank, or if there are no rounds.
pub fn parse(text: &str) -> Result<Guide, Error> {
    let mut reader = Reader::default();
    reader.take_text(text)?;
    reader.finish()
}

/// Reads a guide in UTF-8, or UTF-16 with a byte-order mark, from any source, in constant memory.
///
/// # Errors
/// As for [`parse`]; also if reading fails or a line reaches 64 KiB.
pub fn read(source: impl Read) -> Result<Guide, Error> {
    let mut source = TextReader::new(source);
    let mut reader = Reader::default();
    let mut buffer = vec![0; BUFFER];
    let mut filled = 0;
    loop {
        let length = match source.read(&mut buffer[filled..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            result => result?,
        };
        if length == 0 {
            reader.take_bytes(&buffer[..filled])?;
            return reader.finish();
        }
        let last_end = memchr::memrchr(b'\n', &buffer[filled..filled + length]);
        let whole_lines = last_end.map_or(0, |end| filled + end + 1);
        reader.take_bytes(&buffer[..whole_lines])?;
        buffer.copy_within(whole_lines..filled + length, 0);
        filled = filled + length - whole_lines;
        if filled == BUFFER {
            return Err(reader.line_too_long(&String::from_utf8_lossy(&buffer)));
        }
    }
}

/// The grammar of a line. The fast path accepts nothing that this would not.
fn round(input: &str) -> Parsed<'_, (Shape, Letter)> {
    let opponent = alt((
        value(Shape::Rock, keyword("A")),
        value(Shape::Paper, keyword("B")),
        value(Shape::Scissors, keyword("C")),
    ));
    let letter = alt((
        value(Letter::X, keyword("X")),
        value(Letter::Y, keyword("Y")),
        value(Letter::Z, keyword("Z")),
    ));
    (token("A, B or C", opponent), token("X, Y or Z", letter)).parse(input)
}

/// Gives the real cause instead, if the refused line had bytes that are not text.
fn or_undecodable(error: Error, line: Line<'_>) -> Error {
    let damage = line.text().matches(char::REPLACEMENT_CHARACTER).next();
    damage.map_or(error, |damage| line.blame(damage, Error::undecodable("Unicode")))
}

#[derive(Default)]
struct Reader {
    guide: Guide,
    lines: u64,
}

impl Reader {
    /// Returns how many bytes the fast path took.
    fn take_canonical(&mut self, bytes: &[u8]) -> usize {
        let lines = canonical::tally(bytes, &mut self.guide.counts);
        self.lines += lines as u64;
        lines * canonical::LINE
    }

    /// The fast path takes only ASCII, so only what it leaves needs checking as UTF-8.
    fn take_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let taken = self.take_canonical(bytes);
        self.take_text(&String::from_utf8_lossy(&bytes[taken..]))
    }

    fn take_text(&mut self, text: &str) -> Result<(), Error> {
        let mut rest = text;
        loop {
            rest = &rest[self.take_canonical(rest.as_bytes())..];
            let mut lines = Lines::after(self.lines, rest);
            let line = lines.next();
            (self.lines, rest) = (lines.passed(), lines.rest());
            let Some(line) = line else { return Ok(()) };
            let (opponent, letter) = line
                .parse(round)
                .map_err(|error| self.diagnose(or_undecodable(error, line), text))?;
            self.guide.push(opponent, letter);
        }
    }

    fn line_too_long(&self, text: &str) -> Error {
        let message = format!("this line is past the limit of {} KiB", BUFFER / 1024);
        let error = Error::new(ErrorKind::Limit, message);
        let line = Lines::after(self.lines, text).next();
        self.diagnose(line.map_or(error.clone(), |line| line.blame(line.text(), error)), text)
    }

    /// Once a round has been read, a fault is damage to a guide, and not a sign of the wrong file.
    fn diagnose(&self, error: Error, text: &str) -> Error {
        if self.guide.rounds() == 0 { error.or_wrong_file(text) } else { error }
    }

    fn finish(self) -> Result<Guide, Error> {
        if self.guide.rounds() == 0 { Err(Content::Empty.into()) } else { Ok(self.guide) }
    }
}
