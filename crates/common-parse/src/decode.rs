//! A whole file's bytes as text: UTF-8 with `\n` line ends and no byte-order mark.
//!
//! One encoding serves the whole file, so that two letters of a code page are never taken for one
//! of UTF-8.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, UTF_8, WINDOWS_1252};

use crate::encoding::{UTF_8_MARK, Utf32, unmarked_utf16};
use crate::{Encoding, Error, ErrorKind};

/// Decodes a whole file, and borrows it if it is UTF-8 with `\n` line ends already.
///
/// UTF-16 is recognised with or without a byte-order mark, and UTF-32 with one. Anything else is
/// UTF-8 if all of it is valid, and Windows-1252 if not. Broken UTF-16 or UTF-32 becomes U+FFFD.
/// CRLF and CR become `\n`.
///
/// To name the encoding, or to learn that Windows-1252 was assumed, use [`Decoded`].
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    with_unix_line_ends(decode_unicode(bytes).unwrap_or_else(|| decode_windows_1252(bytes)))
}

/// A file's text, and whether its encoding had to be assumed.
///
/// ```
/// use common_parse::Decoded;
///
/// let bytes = &b"\xCF\xEE\xEB\xEA\xE0"[..];
/// let assumed = Decoded::read(bytes, None)?;
/// assert_eq!((assumed.text(), assumed.assumed_windows_1252()), ("Ïîëêà", true));
/// let named = Decoded::read(bytes, Some("windows-1251".parse()?))?;
/// assert_eq!((named.text(), named.assumed_windows_1252()), ("Полка", false));
/// # Ok::<(), common_parse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Decoded {
    text: String,
    assumed_windows_1252: bool,
}

impl Decoded {
    pub(crate) fn new(mut bytes: Vec<u8>, encoding: Option<Encoding>) -> Result<Self, Error> {
        let (text, assumed_windows_1252) = match encoding {
            Some(encoding) => (decode_named(&bytes, encoding)?.into(), false),
            None => match decode_unicode(&bytes) {
                Some(text) => (text, false),
                None => (decode_windows_1252(&bytes), true),
            },
        };
        let text = match with_unix_line_ends(text) {
            Cow::Owned(text) => text,
            // The bytes after the mark are the text already, so a large file need not be copied.
            Cow::Borrowed(text) => {
                let mark = bytes.len() - text.len();
                bytes.drain(..mark);
                String::from_utf8(bytes).map_err(|error| Error::new(ErrorKind::Invalid, error))?
            }
        };
        Ok(Self { text, assumed_windows_1252 })
    }

    /// The text, with `\n` line ends and no byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Gives up the [`text`](Self::text).
    pub fn into_text(self) -> String {
        self.text
    }

    /// Whether the file is not Unicode and no encoding was named. If it is in another code page,
    /// its letters have come out wrong, so the user should be told.
    pub fn assumed_windows_1252(&self) -> bool {
        self.assumed_windows_1252
    }
}

/// `None` if the file is none of UTF-8, UTF-16 and UTF-32.
fn decode_unicode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if let Some((utf32, rest)) = Utf32::strip_mark(bytes) {
        return Some(utf32.decode(rest).into());
    }
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes)
        .unwrap_or_else(|| (unmarked_utf16(bytes).unwrap_or(UTF_8), 0));
    if encoding == UTF_8 {
        UTF_8.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
    } else {
        Some(encoding.decode_without_bom_handling(&bytes[mark..]).0)
    }
}

fn decode_windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes)).0
}

/// A byte-order mark overrules the name, as one name may be given for several files.
fn decode_named(bytes: &[u8], Encoding(encoding): Encoding) -> Result<String, Error> {
    if let Some((utf32, rest)) = Utf32::strip_mark(bytes) {
        return Ok(utf32.decode(rest));
    }
    let mut decoder = encoding.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (DecoderResult::InputEmpty, _) => Ok(text),
        // The text stops just before the fault.
        _ => {
            let message = format!("the bytes here are not valid {}", decoder.encoding().name());
            Err(Error::new(ErrorKind::Invalid, message).at_offset(&text, text.len()))
        }
    }
}

fn with_unix_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text;
    }
    let mut parts = text.split('\r');
    let mut unix = String::with_capacity(text.len());
    unix.extend(parts.next());
    unix.extend(parts.flat_map(|part| ["\n", part.strip_prefix('\n').unwrap_or(part)]));
    unix.into()
}
