//! A whole file's bytes as text: UTF-8 with `\n` line ends and no byte-order mark.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use crate::{Encoding, Error, ErrorKind};

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and borrows what needs no change.
///
/// CRLF and CR become `\n`, and invalid bytes become U+FFFD. To have those refused, or to name the
/// encoding, use [`Decoded`].
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    with_unix_line_ends(UTF_8.decode(bytes).0)
}

/// The text of a file whose every byte is valid in its encoding.
///
/// ```
/// use common_parse::Decoded;
///
/// let bytes = &b"\xCF\xEE\xEB\xEA\xE0"[..];
/// assert_eq!(Decoded::read(bytes, None).unwrap_err().line(), Some(1));
/// assert_eq!(Decoded::read(bytes, Some("windows-1251".parse()?))?.text(), "Полка");
/// # Ok::<(), common_parse::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Decoded(String);

impl Decoded {
    pub(crate) fn new(mut bytes: Vec<u8>, named: Option<Encoding>) -> Result<Self, Error> {
        let (text, used, is_damaged) = named.map_or(UTF_8, |named| named.0).decode(&bytes);
        if is_damaged {
            let mut error = Error::undecodable(used.name());
            // A mark overrules any name, so it would be no use to advise one.
            if encoding_rs::Encoding::for_bom(&bytes).is_some() {
                error = Error::new(ErrorKind::Invalid, error.message());
            }
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            return Err(error.at_offset(&text, offset).or_wrong_file(&text));
        }
        Ok(Self(match with_unix_line_ends(text) {
            Cow::Owned(text) => text,
            // The bytes after the mark are the text already, so a large file need not be copied.
            Cow::Borrowed(text) => {
                let mark = bytes.len() - text.len();
                bytes.drain(..mark);
                String::from_utf8(bytes).map_err(|error| Error::new(ErrorKind::Invalid, error))?
            }
        }))
    }

    /// The text, with `\n` line ends and no byte-order mark.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// Gives up the [`text`](Self::text).
    pub fn into_text(self) -> String {
        self.0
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
