//! How `serde_json` is made to write: exact decimals, text that is safe for a terminal, and each
//! entry of a list on one line.

use std::io::{self, BufWriter, Write};

use common_parse::printable;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::formats::copies::UNLIMITED;
use crate::formats::{Copies, Number};

const BUFFER_BYTES: usize = 1 << 16;

/// Writes a whole file. Entries of lists and objects start a line down to `broken_depth`, where
/// those of the outermost object are at depth 1.
pub(crate) fn write_document(
    sink: impl Write,
    broken_depth: usize,
    document: &impl Serialize,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(BUFFER_BYTES, sink);
    let style = Style::new(broken_depth);
    document.serialize(&mut serde_json::Serializer::with_formatter(&mut sink, style))?;
    sink.write_all(b"\n")?;
    sink.flush()
}

/// A list that is written as its entries are made, so that millions of them take no memory.
pub(crate) struct Streamed<I>(pub(crate) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A number that is written digit for digit, where a float would round it.
#[derive(Clone, Copy)]
pub(crate) struct Exact(pub(crate) Number);

impl Serialize for Exact {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.whole() {
            Ok(whole) => serializer.serialize_u64(whole),
            Err(_) => {
                let mut digits = Vec::with_capacity(24);
                self.0.push_ascii(&mut digits);
                Verbatim(digits).serialize(serializer)
            }
        }
    }
}

/// A count, or the word for no limit.
pub(super) struct CopiesJson(pub(super) Copies);

impl Serialize for CopiesJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Copies::Count(count) => serializer.serialize_u64(count),
            Copies::Unlimited => serializer.serialize_str(UNLIMITED),
        }
    }
}

/// An object on one line, put together without serde, which spends most of its time scanning each
/// key for escapes. It is for placements, as two million must be written within the time limit.
pub(super) struct FastObject(Vec<u8>);

impl FastObject {
    pub(super) fn new() -> Self {
        const USUAL_BYTES: usize = 192;
        Self(Vec::with_capacity(USUAL_BYTES))
    }

    #[inline(always)]
    fn key(&mut self, key: &'static str) -> &mut Vec<u8> {
        if self.0.is_empty() {
            self.0.extend_from_slice(b"{\"");
        } else {
            self.0.extend_from_slice(b", \"");
        }
        self.0.extend_from_slice(key.as_bytes());
        self.0.extend_from_slice(b"\": ");
        &mut self.0
    }

    #[inline(always)]
    pub(super) fn number(&mut self, key: &'static str, number: Number) {
        number.push_ascii(self.key(key));
    }

    pub(super) fn signed(&mut self, key: &'static str, is_negative: bool, magnitude: Number) {
        let text = self.key(key);
        text.extend(is_negative.then_some(b'-'));
        magnitude.push_ascii(text);
    }

    #[inline(always)]
    pub(super) fn flag(&mut self, key: &'static str, flag: bool) {
        self.key(key).extend_from_slice(if flag { &b"true"[..] } else { b"false" });
    }

    #[inline(always)]
    pub(super) fn text(&mut self, key: &'static str, text: Option<&str>) {
        if let Some(text) = text {
            let mut serializer =
                serde_json::Serializer::with_formatter(self.key(key), Style::new(0));
            // Writing to memory cannot fail.
            let _ = text.serialize(&mut serializer);
        }
    }

    pub(super) fn finish(mut self) -> impl Serialize {
        self.0.push(b'}');
        Verbatim(self.0)
    }
}

/// Finished JSON. It travels through serde as bytes, which [`Style`] writes as they are.
struct Verbatim(Vec<u8>);

impl Serialize for Verbatim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

struct Style {
    broken_depth: usize,
    depth: usize,
    /// Whether the innermost open list or object has no entry yet.
    is_empty: bool,
}

impl Style {
    fn new(broken_depth: usize) -> Self {
        Self { broken_depth, depth: 0, is_empty: true }
    }

    #[inline]
    fn open<W: Write + ?Sized>(&mut self, sink: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        self.is_empty = true;
        sink.write_all(bracket)
    }

    #[inline]
    fn close<W: Write + ?Sized>(&mut self, sink: &mut W, bracket: &[u8]) -> io::Result<()> {
        if !self.is_empty && self.depth <= self.broken_depth {
            new_line(sink, self.depth - 1)?;
        }
        self.depth -= 1;
        self.is_empty = false;
        sink.write_all(bracket)
    }

    #[inline]
    fn start_entry<W: Write + ?Sized>(&mut self, sink: &mut W, is_first: bool) -> io::Result<()> {
        self.is_empty = false;
        match (self.depth <= self.broken_depth, is_first) {
            (false, true) => Ok(()),
            (false, false) => sink.write_all(b", "),
            (true, true) => new_line(sink, self.depth),
            (true, false) => sink.write_all(b",").and_then(|()| new_line(sink, self.depth)),
        }
    }
}

fn new_line<W: Write + ?Sized>(sink: &mut W, depth: usize) -> io::Result<()> {
    sink.write_all(b"\n")?;
    (0..depth).try_for_each(|_| sink.write_all(b"  "))
}

/// Escapes the characters that JSON allows as they are, but that a terminal would act on.
#[cold]
fn write_printable<W: Write + ?Sized>(sink: &mut W, text: &str) -> io::Result<()> {
    let shown = printable(text);
    if shown == text {
        return sink.write_all(text.as_bytes());
    }
    text.chars().zip(shown.chars()).try_for_each(|(character, shown)| {
        if character == shown {
            write!(sink, "{character}")
        } else {
            write!(sink, "\\u{:04x}", u32::from(character))
        }
    })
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

    fn begin_array_value<W: Write + ?Sized>(
        &mut self,
        sink: &mut W,
        first: bool,
    ) -> io::Result<()> {
        self.start_entry(sink, first)
    }

    #[inline]
    fn begin_object_key<W: Write + ?Sized>(&mut self, sink: &mut W, first: bool) -> io::Result<()> {
        self.start_entry(sink, first)
    }

    #[inline]
    fn begin_object_value<W: Write + ?Sized>(&mut self, sink: &mut W) -> io::Result<()> {
        sink.write_all(b": ")
    }

    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        sink: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            sink.write_all(text.as_bytes())
        } else {
            write_printable(sink, text)
        }
    }

    fn write_byte_array<W: Write + ?Sized>(&mut self, sink: &mut W, json: &[u8]) -> io::Result<()> {
        sink.write_all(json)
    }

    /// The user's own JSON, on one line. It can hold an unprintable character only in a string,
    /// where an escape means the same.
    fn write_raw_fragment<W: Write + ?Sized>(
        &mut self,
        sink: &mut W,
        json: &str,
    ) -> io::Result<()> {
        let mut lines = json.split(['\n', '\r', '\t']);
        lines.try_for_each(|line| self.write_string_fragment(sink, line.trim_ascii_start()))
    }
}
