//! The one error type of every reader.
//!
//! An error is built from the inside out: a grammar gives the cause, the line that was being read
//! adds the place, and whoever opened the file adds its name.

use std::{fmt, io};

use crate::excerpt::Excerpt;
use crate::{Content, printable};

/// The most characters of a message, which may quote the input.
const LONGEST_MESSAGE: usize = 600;
/// The most characters quoted of an unexpected word.
const LONGEST_WORD: usize = 24;

/// Why an input was refused, and where.
///
/// It displays as the file, line, column and message, then the line itself with a caret. Every
/// part is safe to print.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    expected: Option<String>,
    file: Option<String>,
    excerpt: Option<Excerpt>,
}

/// The sort of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text does not follow the format.
    Syntax,
    /// A value is well formed but not allowed.
    Invalid,
    /// Something that must be unique appears twice.
    Repeated,
    /// Something required is absent.
    Missing,
    /// A number, a line or the file is past a limit.
    Limit,
    /// Some bytes are not text in the encoding that was used. Naming another may help.
    Encoding,
    /// The input is something else altogether.
    WrongContent(Content),
    /// The input could not be opened or read.
    Io(io::ErrorKind),
}

impl Error {
    /// An error with no place yet.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let mut message = printable(&message.to_string()).into_owned();
        if let Some((end, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
            message.replace_range(end.., "…");
        }
        Self(Box::new(Details { kind, message, expected: None, file: None, excerpt: None }))
    }

    /// A syntax error: `what` should have come where the text `found` starts.
    pub fn expecting(what: &str, found: &str) -> Self {
        let line = found.split(['\n', '\r']).next().unwrap_or_default();
        let found = match line.split_whitespace().next() {
            None => "the end of the line".to_owned(),
            Some(word) => match word.char_indices().nth(LONGEST_WORD) {
                Some((end, _)) => format!("`{}…`", &word[..end]),
                None => format!("`{word}`"),
            },
        };
        let mut error =
            Self::new(ErrorKind::Syntax, format_args!("expected {what}, found {found}"));
        error.0.expected = Some(printable(what).into_owned());
        error
    }

    /// Some bytes are not text in the encoding with this name.
    pub fn undecodable(encoding: &str) -> Self {
        let message =
            format_args!("the bytes here are not valid {encoding}; save the file as UTF-8");
        Self::new(ErrorKind::Encoding, message)
    }

    /// Adds the caller's way to name an encoding, such as a flag, to an error that this could mend.
    #[must_use]
    pub fn or_give(mut self, setting: impl fmt::Display) -> Self {
        if self.0.kind == ErrorKind::Encoding {
            self.0.message += &format!(", or give {setting}");
        }
        self
    }

    /// Points at a byte offset of a whole text. An offset past the end means the end.
    #[must_use]
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let before = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let after = after.split(['\n', '\r']).next().unwrap_or_default();
        self.between(line_ends as u64 + 1, before, after)
    }

    /// Points between two parts of a line.
    pub(crate) fn between(mut self, line: u64, before: &str, after: &str) -> Self {
        self.0.excerpt = Some(Excerpt::new(line, before, after));
        self
    }

    /// Names the file, unless the error names one already.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| printable(&name.to_string()).into_owned());
        self
    }

    /// Gives the real cause instead, if the refused `text` is a common accident: an empty file, a
    /// binary file, a web page or the puzzle site's log-in notice.
    #[must_use]
    pub fn or_wrong_file(self, text: &str) -> Self {
        let Some(content) = Content::accident(text) else { return self };
        let has_readable_lines = !matches!(content, Content::Empty | Content::Binary);
        let mut error = Self::from(content);
        error.0.file = self.0.file;
        error.0.excerpt = self.0.excerpt.filter(|_| has_readable_lines);
        error
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, on one line and without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What the format calls for at this place, for a syntax error.
    pub fn expected(&self) -> Option<&str> {
        self.0.expected.as_deref()
    }

    /// The file's name.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.column)
    }

    /// The line's text; of a long line, the part around the column.
    pub fn line_text(&self) -> Option<&str> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.text.as_str())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{file}: ")?;
        }
        match &self.0.excerpt {
            Some(at) => {
                write!(f, "line {}, column {}: {}\n{at}", at.line, at.column, self.message())
            }
            None => f.write_str(self.message()),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = ErrorKind::Io(error.kind());
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(kind, "no such file"),
            io::ErrorKind::IsADirectory => Self::new(kind, "this is a folder, not a file"),
            _ => Self::new(kind, format_args!("cannot be read: {error}")),
        }
    }
}

/// The error of having been given this content in place of another.
impl From<Content> for Error {
    fn from(content: Content) -> Self {
        Self::new(ErrorKind::WrongContent(content), content.complaint())
    }
}
