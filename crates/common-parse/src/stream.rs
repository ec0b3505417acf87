//! A stream's bytes as text, in constant memory.
//!
//! A stream cannot be checked to its end before it is decoded. But ASCII reads the same in UTF-8
//! and Windows-1252, so it passes straight through, and the choice between the two waits for the
//! first other byte.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::mem;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::encoding::{SAMPLE, UTF_8_MARK, Utf32, unmarked_utf16};

/// The most bytes that are read before they are needed. It holds whole UTF-32 characters.
const LOOK_AHEAD: usize = 64 * 1024;

/// A reader that yields what [`decode`](crate::decode) would, in constant memory.
///
/// It chooses between UTF-8 and Windows-1252 by the 64 KiB from the first byte that is not ASCII.
/// If those are UTF-8, any later bytes that are not become U+FFFD.
///
/// Plain ASCII goes straight into the caller's buffer, with no copy.
#[derive(Debug)]
pub struct TextReader<R> {
    /// `None` once `transcoder` has taken it over.
    source: Option<R>,
    /// Buffered, as it can lose the last character when asked for very few bytes at a time.
    transcoder: Option<BufReader<Transcoder<R>>>,
    stage: Stage,
    /// Read from the source, and not yet decoded.
    ahead: Vec<u8>,
    /// Decoded, and not yet delivered.
    ready: Cursor<Vec<u8>>,
    after_cr: bool,
}

/// Decodes the bytes that were read ahead, then the rest of the source.
type Transcoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

#[derive(Debug, Clone, Copy)]
enum Stage {
    Start,
    AsciiSoFar,
    Utf32(Utf32),
}

impl<R: Read> TextReader<R> {
    /// Wraps a source of bytes. Nothing is read yet.
    pub fn new(source: R) -> Self {
        let (transcoder, ahead, ready, after_cr) = Default::default();
        Self { source: Some(source), transcoder, stage: Stage::Start, ahead, ready, after_cr }
    }

    /// Reads UTF-8 with the line ends as they are in the source.
    fn read_utf8(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.fill_buf()?.is_empty() {
            let Some(source) = &mut self.source else { break };
            match self.stage {
                Stage::Start => self.read_start()?,
                Stage::AsciiSoFar if self.ahead.is_empty() => {
                    let length = source.take(LOOK_AHEAD as u64).read(buffer)?;
                    if buffer[..length].is_ascii() {
                        return Ok(length);
                    }
                    self.ahead.extend(&buffer[..length]);
                }
                Stage::AsciiSoFar => match Encoding::ascii_valid_up_to(&self.ahead) {
                    0 => self.choose_utf8_or_windows_1252()?,
                    ascii => self.ready = Cursor::new(self.ahead.drain(..ascii).collect()),
                },
                Stage::Utf32(utf32) => {
                    self.read_ahead(LOOK_AHEAD)?;
                    self.ready = Cursor::new(utf32.decode(&mem::take(&mut self.ahead)).into());
                    break;
                }
            }
        }
        match &mut self.transcoder {
            Some(transcoder) => transcoder.read(buffer),
            None => self.ready.read(buffer),
        }
    }

    fn read_ahead(&mut self, length: usize) -> io::Result<()> {
        if let Some(source) = &mut self.source {
            source.take((length - self.ahead.len()) as u64).read_to_end(&mut self.ahead)?;
        }
        Ok(())
    }

    fn read_start(&mut self) -> io::Result<()> {
        self.read_ahead(SAMPLE)?;
        self.stage = Stage::AsciiSoFar;
        if let Some((utf32, rest)) = Utf32::strip_mark(&self.ahead) {
            (self.stage, self.ahead) = (Stage::Utf32(utf32), rest.to_vec());
        } else if let Some(rest) = self.ahead.strip_prefix(UTF_8_MARK) {
            self.ahead = rest.to_vec();
        } else if let Some((utf16, _)) = Encoding::for_bom(&self.ahead) {
            self.transcode_from(utf16);
        } else if let Some(utf16) = unmarked_utf16(&self.ahead) {
            self.transcode_from(utf16);
        }
        Ok(())
    }

    fn choose_utf8_or_windows_1252(&mut self) -> io::Result<()> {
        self.read_ahead(LOOK_AHEAD)?;
        let is_utf8 = match str::from_utf8(&self.ahead) {
            Ok(_) => true,
            // Looking ahead may stop in the middle of a character.
            Err(error) => error.error_len().is_none() && self.ahead.len() == LOOK_AHEAD,
        };
        if is_utf8 {
            // The transcoder drops one mark, which must not be a U+FEFF within the text.
            self.ahead = [UTF_8_MARK, &self.ahead].concat();
        }
        self.transcode_from(if is_utf8 { UTF_8 } else { WINDOWS_1252 });
        Ok(())
    }

    fn transcode_from(&mut self, encoding: &'static Encoding) {
        self.transcoder = self.source.take().map(|source| {
            let bytes = Cursor::new(mem::take(&mut self.ahead)).chain(source);
            BufReader::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes))
        });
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
            let length = self.read_utf8(buffer)?;
            let kept = self.unify_line_ends(&mut buffer[..length]);
            // Having read only the LF of a CRLF, returning 0 would claim the end of the stream.
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}
