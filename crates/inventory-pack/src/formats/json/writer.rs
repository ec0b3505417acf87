//! Writes JSON with exact decimals, and with each entry of a list on one line.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use common_parse::printable;

/// Text gathers until it is this long, so the sink needs no buffer.
const CHUNK: usize = 1 << 16;

pub(super) struct Writer<W> {
    sink: W,
    text: String,
    /// The first failure of the sink. Later text is dropped.
    outcome: io::Result<()>,
    depth: usize,
    /// Entries of lists and objects down to this depth start a line.
    broken_depth: usize,
    is_first: bool,
}

impl<W: Write> Writer<W> {
    /// Writes one object as a whole file.
    pub(super) fn document(
        sink: W,
        broken_depth: usize,
        fill: impl FnOnce(&mut Self),
    ) -> io::Result<()> {
        let text = String::new();
        let mut writer =
            Self { sink, text, outcome: Ok(()), depth: 0, broken_depth, is_first: true };
        writer.nested('{', '}', fill);
        writer.text.push('\n');
        writer.drain();
        writer.outcome.and_then(|()| writer.sink.flush())
    }

    fn drain(&mut self) {
        if self.outcome.is_ok() {
            self.outcome = self.sink.write_all(self.text.as_bytes());
        }
        self.text.clear();
    }

    fn new_line(&mut self, depth: usize) {
        self.text.push('\n');
        (0..depth).for_each(|_| self.text.push_str("  "));
    }

    fn nested(&mut self, open: char, close: char, fill: impl FnOnce(&mut Self)) {
        self.text.push(open);
        self.depth += 1;
        self.is_first = true;
        fill(self);
        if !self.is_first && self.depth <= self.broken_depth {
            self.new_line(self.depth - 1);
        }
        self.depth -= 1;
        self.is_first = false;
        self.text.push(close);
    }

    fn separate(&mut self) {
        if self.depth <= self.broken_depth {
            self.text.push_str(if self.is_first { "" } else { "," });
            self.new_line(self.depth);
        } else if !self.is_first {
            self.text.push_str(", ");
        }
        self.is_first = false;
    }

    fn key(&mut self, key: &str) {
        self.separate();
        self.text.push('"');
        self.text.push_str(key);
        self.text.push_str("\": ");
    }

    /// A number, a flag or `null`.
    pub(super) fn value(&mut self, key: &str, value: impl Display) {
        self.key(key);
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{value}");
    }

    pub(super) fn optional(&mut self, key: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.value(key, value);
        }
    }

    pub(super) fn string(&mut self, key: &str, text: Option<&str>) {
        let Some(text) = text else { return };
        self.key(key);
        self.text.push('"');
        for character in text.chars() {
            match character {
                '"' | '\\' => self.text.extend(['\\', character]),
                '\n' => self.text.push_str("\\n"),
                _ => self.push_printable(character),
            }
        }
        self.text.push('"');
    }

    /// The user's own JSON. It can hold an unprintable character only in a string, where an escape means the same.
    pub(super) fn meta(&mut self, json: Option<&str>) {
        let Some(json) = json else { return };
        self.key("meta");
        for line in json.split(['\n', '\r', '\t']) {
            line.trim_ascii_start().chars().for_each(|character| self.push_printable(character));
        }
    }

    fn push_printable(&mut self, character: char) {
        let mut buffer = [0; 4];
        let text = &*character.encode_utf8(&mut buffer);
        if !matches!(character, ' '..='~') && printable(text) != text {
            let _ = write!(self.text, "\\u{:04x}", u32::from(character));
        } else {
            self.text.push(character);
        }
    }

    /// A list with one object for each entry.
    pub(super) fn list<T>(
        &mut self,
        key: &str,
        entries: impl IntoIterator<Item = T>,
        mut fill: impl FnMut(&mut Self, T),
    ) {
        self.key(key);
        self.nested('[', ']', |writer| {
            for entry in entries {
                writer.separate();
                writer.nested('{', '}', |writer| fill(writer, entry));
                if writer.text.len() >= CHUNK {
                    writer.drain();
                }
            }
        });
    }
}
