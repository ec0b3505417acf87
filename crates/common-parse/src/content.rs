//! Recognises the files that people pass by accident.
//!
//! A saved web page or a workbook fails any grammar on its first line, where "expected a number"
//! would hide the real cause. The signs here hold for every format.

use crate::characters::is_space;

/// How many bytes at the start of a text are looked at.
const SAMPLE: usize = 1024;
/// How zip (and so a workbook), PDF, RTF and gzip files start, once decoded.
const BINARY_SIGNATURES: [&str; 4] = ["PK\u{3}\u{4}", "%PDF-", "{\\rtf", "\u{1f}\u{FFFD}"];
/// A few zero bytes may be damage to a text file; more mean that it is not one.
const MOST_STRAY_ZEROS: usize = 3;
/// What follows the `<` at the start of a web page.
const OPENING_TAGS: [&str; 8] = ["!", "?xml", "html", "head", "body", "pre", "meta", "div"];

/// What a text appears to be, judged by its start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Nothing but white space.
    Empty,
    /// Not plain text: a workbook, an archive, a PDF, rich text.
    Binary,
    /// HTML or other markup.
    WebPage,
    /// What the puzzle site sends in place of an input to someone who is not logged in.
    LoginNotice,
}

impl Content {
    /// The accident that a text appears to be, if any.
    pub(crate) fn accident(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(is_space);
        let start = &text[..text.floor_char_boundary(SAMPLE)];
        let tag = start.strip_prefix('<').map(|tag| tag.trim_start().to_ascii_lowercase());
        if start.is_empty() {
            Some(Self::Empty)
        } else if start.matches('\0').count() > MOST_STRAY_ZEROS
            || BINARY_SIGNATURES.iter().any(|signature| start.starts_with(signature))
        {
            Some(Self::Binary)
        } else if start.contains("Puzzle inputs differ by user") {
            Some(Self::LoginNotice)
        } else {
            let tag = tag?;
            OPENING_TAGS.iter().any(|name| tag.starts_with(name)).then_some(Self::WebPage)
        }
    }

    pub(crate) fn complaint(self) -> &'static str {
        match self {
            Self::Empty => "the input is empty",
            Self::Binary => {
                "this is not plain text; save it as UTF-8 text, or a spreadsheet as CSV"
            }
            Self::WebPage => {
                "this is a saved web page (HTML); save the input itself, as plain text"
            }
            Self::LoginNotice => {
                "this is the site's \"Puzzle inputs differ by user\" notice; log in and download the input again"
            }
        }
    }
}
