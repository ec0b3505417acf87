//! A stream's bytes as text, in constant memory.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A reader of UTF-8 with `\n` line ends, from UTF-8 or from UTF-16 with a byte-order mark.
///
/// UTF-8 goes straight into the caller's buffer, unchecked, so the caller finds any invalid bytes
/// when it makes a string of them.
#[derive(Debug)]
pub struct TextReader<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    after_cr: bool,
}

impl<R: Read> TextReader<R> {
    /// Wraps a source of bytes. Nothing is read yet.
    pub fn new(source: R) -> Self {
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { source, after_cr: false }
    }

    /// Turns CRLF and CR into `\n` in place, and returns the new length.
    fn unify_line_ends(&mut self, text: &mut [u8]) -> usize {
        if !self.after_cr && memchr::memchr(b'\r', text).is_none() {
            return text.len();
        }
        let mut kept = 0;
        for index in 0..text.len() {
            let byte = text[index];
            if !(self.after_cr && byte == b'\n') {
                text[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
            self.after_cr = byte == b'\r';
        }
        kept
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.source.read(buffer)?;
            let kept = self.unify_line_ends(&mut buffer[..length]);
            // Having read only the LF of a CRLF, returning 0 would claim the end of the stream.
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
