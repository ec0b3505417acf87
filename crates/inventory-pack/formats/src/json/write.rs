//! The style that `serde_json` writes in: each entry of a list on one line, and text that is safe
//! for a terminal.

use std::io::{self, BufWriter, Write};

use common_parse::printable;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

const BUFFER_BYTES: usize = 1 << 16;

/// Writes any serde type as JSON, with a line for each field and for each entry of a field. The sink
/// needs no buffer.
///
/// # Errors
/// When the sink fails.
pub fn write_json(sink: impl Write, document: &impl Serialize) -> io::Result<()> {
    write_to_depth(sink, 2, document)
}

/// Entries start a line down to `broken_depth`, where those of the outermost object are at depth 1.
pub(crate) fn write_to_depth(
    mut sink: impl Write,
    broken_depth: usize,
    document: &impl Serialize,
) -> io::Result<()> {
    // With one type of sink, each document's code is compiled once.
    let mut sink = BufWriter::with_capacity(BUFFER_BYTES, &mut sink as &mut dyn Write);
    let style = Style { broken_depth, depth: 0, is_empty: true };
    document.serialize(&mut Serializer::with_formatter(&mut sink, style))?;
    sink.write_all(b"\n")?;
    sink.flush()
}

struct Style {
    broken_depth: usize,
    depth: usize,
    /// Whether the innermost open list or object has no entry yet.
    is_empty: bool,
}

impl Style {
    fn open<W: Write + ?Sized>(&mut self, sink: &mut W, bracket: &[u8]) -> io::Result<()> {
        (self.depth, self.is_empty) = (self.depth + 1, true);
        sink.write_all(bracket)
    }

    fn close<W: Write + ?Sized>(&mut self, sink: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth -= 1;
        if !self.is_empty && self.depth < self.broken_depth {
            self.new_line(sink)?;
        }
        self.is_empty = false;
        sink.write_all(bracket)
    }

    #[inline]
    fn start_entry<W: Write + ?Sized>(&mut self, sink: &mut W, is_first: bool) -> io::Result<()> {
        self.is_empty = false;
        match (self.depth <= self.broken_depth, is_first) {
            (false, true) => Ok(()),
            (false, false) => sink.write_all(b", "),
            (true, true) => self.new_line(sink),
            (true, false) => sink.write_all(b",").and_then(|()| self.new_line(sink)),
        }
    }

    fn new_line<W: Write + ?Sized>(&self, sink: &mut W) -> io::Result<()> {
        sink.write_all(b"\n")?;
        (0..self.depth).try_for_each(|_| sink.write_all(b"  "))
    }
}

impl Formatter for Style {
    fn begin_array<W: Write + ?Sized>(&mut self, sink: &mut W) -> io::Result<()> {
        self.open(sink, b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, sink: &mut W) -> io::Result<()> {
        self.close(sink, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, sink: &mut W) -> io::Result<()> {
        self.open(sink, b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, sink: &mut W) -> io::Result<()> {
        self.close(sink, b"}")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        self.start_entry(to, first)
    }

    #[inline]
    fn begin_object_key<W: Write + ?Sized>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        self.start_entry(to, first)
    }

    #[inline]
    fn begin_object_value<W: Write + ?Sized>(&mut self, sink: &mut W) -> io::Result<()> {
        sink.write_all(b": ")
    }

    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            to.write_all(text.as_bytes())
        } else {
            write_printable(to, text)
        }
    }

    /// The user's own JSON, on one line. It can hold an unprintable character only in a string,
    /// where an escape means the same.
    fn write_raw_fragment<W: Write + ?Sized>(&mut self, to: &mut W, json: &str) -> io::Result<()> {
        let mut lines = json.split(['\n', '\r', '\t']);
        lines.try_for_each(|line| self.write_string_fragment(to, line.trim_ascii_start()))
    }
}

/// Escapes the characters that JSON allows as they are, but that a terminal would act on.
#[cold]
fn write_printable<W: Write + ?Sized>(sink: &mut W, text: &str) -> io::Result<()> {
    text.chars().zip(printable(text).chars()).try_for_each(|(character, shown)| {
        if character == shown {
            sink.write_all(character.encode_utf8(&mut [0; 4]).as_bytes())
        } else {
            write!(sink, "\\u{:04x}", u32::from(character))
        }
    })
}
