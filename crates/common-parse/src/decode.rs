//! Bytes to text: UTF-8 with `\n` line ends and no byte-order mark.

use std::borrow::Cow;
use std::io::{self, Read};

/// How many bytes decide the encoding.
const SAMPLE: usize = 256;
const CHUNK: usize = 64 * 1024;

/// Bytes 0x80 to 0x9F of Windows-1252. The rest are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// Decodes a whole file, and borrows it if it is UTF-8 with `\n` line ends already.
///
/// UTF-16 is recognised with or without a byte-order mark, and UTF-32 with one. Anything else is
/// UTF-8, in which stray bytes are read as Windows-1252. Broken UTF-16 or UTF-32 becomes U+FFFD.
/// CRLF and CR become `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (mut decoder, mark) = Decoder::detect(bytes);
    let bytes = &bytes[mark..];
    if decoder.encoding == Encoding::Utf8
        && memchr::memchr(b'\r', bytes).is_none()
        && let Ok(text) = str::from_utf8(bytes)
    {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    decoder.decode(bytes, true, &mut text);
    Cow::Owned(text)
}

/// A reader that yields what [`decode`] would, in constant memory.
///
/// Plain ASCII goes straight into the caller's buffer, with no copy.
#[derive(Debug)]
pub struct TextReader<R> {
    source: R,
    decoder: Option<Decoder>,
    /// Read but not decoded: between calls, at most the start of one character.
    raw: Vec<u8>,
    text: String,
    delivered: usize,
    ended: bool,
}

impl<R: Read> TextReader<R> {
    /// Wraps a source of bytes. Nothing is read yet.
    pub fn new(source: R) -> Self {
        let (raw, text) = Default::default();
        Self { source, decoder: None, raw, text, delivered: 0, ended: false }
    }

    fn start(&mut self) -> io::Result<Decoder> {
        let missing = SAMPLE - self.raw.len();
        self.source.by_ref().take(missing as u64).read_to_end(&mut self.raw)?;
        self.ended = self.raw.len() < SAMPLE;
        let (decoder, mark) = Decoder::detect(&self.raw);
        self.raw.drain(..mark);
        Ok(decoder)
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.delivered == self.text.len() && !self.ended && !buffer.is_empty() {
            let mut decoder = match self.decoder {
                None => self.start()?,
                Some(decoder) => {
                    let room = buffer.len().min(CHUNK);
                    let length = self.source.read(&mut buffer[..room])?;
                    self.ended = length == 0;
                    if self.raw.is_empty() && decoder.leaves_alone(&buffer[..length]) {
                        return Ok(length);
                    }
                    self.raw.extend_from_slice(&buffer[..length]);
                    decoder
                }
            };
            self.text.clear();
            self.delivered = 0;
            let used = decoder.decode(&self.raw, self.ended, &mut self.text);
            self.raw.drain(..used);
            self.decoder = Some(decoder);
        }
        let length = (&self.text.as_bytes()[self.delivered..]).read(buffer)?;
        self.delivered += length;
        Ok(length)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    /// UTF-16 or UTF-32, by the bytes in a code unit.
    Wide {
        unit: usize,
        big_endian: bool,
    },
}

#[derive(Debug, Clone, Copy)]
struct Decoder {
    encoding: Encoding,
    after_cr: bool,
}

impl Decoder {
    /// The decoder for a file that starts so, and the length of its byte-order mark.
    fn detect(start: &[u8]) -> (Self, usize) {
        let wide = |unit, big_endian| Encoding::Wide { unit, big_endian };
        let (encoding, mark) = match start {
            [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
            [0xFF, 0xFE, 0, 0, ..] => (wide(4, false), 4),
            [0, 0, 0xFE, 0xFF, ..] => (wide(4, true), 4),
            [0xFF, 0xFE, ..] => (wide(2, false), 2),
            [0xFE, 0xFF, ..] => (wide(2, true), 2),
            _ => {
                // In UTF-16, every digit, separator and Latin letter has one zero byte.
                let (pairs, _) = start[..start.len().min(SAMPLE)].as_chunks::<2>();
                let zeros = |side: usize| pairs.iter().filter(|pair| pair[side] == 0).count();
                let high =
                    |side| zeros(side) * 4 > pairs.len() && zeros(side) > 4 * zeros(1 - side);
                (
                    (0..2)
                        .find(|&side| high(side))
                        .map_or(Encoding::Utf8, |side| wide(2, side == 0)),
                    0,
                )
            }
        };
        (Self { encoding, after_cr: false }, mark)
    }

    fn leaves_alone(self, bytes: &[u8]) -> bool {
        self.encoding == Encoding::Utf8
            && !self.after_cr
            && memchr::memchr(b'\r', bytes).is_none()
            && bytes.is_ascii()
    }

    /// Returns how many bytes it used: all, but for a character that the next bytes may complete.
    fn decode(&mut self, bytes: &[u8], last: bool, text: &mut String) -> usize {
        match self.encoding {
            Encoding::Utf8 => self.decode_utf8(bytes, last, text),
            Encoding::Wide { unit, big_endian } => {
                self.decode_wide(bytes, unit, big_endian, last, text)
            }
        }
    }

    fn decode_utf8(&mut self, bytes: &[u8], last: bool, text: &mut String) -> usize {
        let mut used = 0;
        for chunk in bytes.utf8_chunks() {
            chunk.valid().chars().for_each(|character| self.push(character, text));
            used += chunk.valid().len();
            if !last && used + chunk.invalid().len() == bytes.len() {
                break;
            }
            for &byte in chunk.invalid() {
                let special = WINDOWS_1252.get(usize::from(byte & 0x7F));
                self.push(special.copied().unwrap_or(char::from(byte)), text);
            }
            used += chunk.invalid().len();
        }
        used
    }

    fn decode_wide(
        &mut self,
        bytes: &[u8],
        unit: usize,
        big_endian: bool,
        last: bool,
        text: &mut String,
    ) -> usize {
        let code_at = |offset: usize| {
            let digits = bytes.get(offset..offset + unit)?.iter();
            let append = |code: u32, byte: &u8| code << 8 | u32::from(*byte);
            Some(if big_endian { digits.fold(0, append) } else { digits.rfold(0, append) })
        };
        let mut used = 0;
        while let Some(mut code) = code_at(used) {
            if (0xD800..0xDC00).contains(&code) {
                match code_at(used + unit) {
                    Some(low @ 0xDC00..0xE000) => {
                        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                        used += unit;
                    }
                    None if !last => break,
                    _ => {}
                }
            }
            self.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), text);
            used += unit;
        }
        if last && used < bytes.len() {
            self.push(char::REPLACEMENT_CHARACTER, text);
            return bytes.len();
        }
        used
    }

    fn push(&mut self, character: char, text: &mut String) {
        match character {
            '\r' => text.push('\n'),
            '\n' if self.after_cr => {}
            _ => text.push(character),
        }
        self.after_cr = character == '\r';
    }
}
