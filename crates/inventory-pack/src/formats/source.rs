//! A file's decoded text, which gives a flaw its line and column.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use common_parse::{Decoded, printable};

use super::flaw::Flaw;
use super::json::with_plain_spaces;
use super::{Encoding, ReadError, ReadOptions, Setting};

/// What DOS programs end a file with.
const CTRL_Z: char = '\x1a';

pub(super) struct Source {
    text: String,
    name: Option<String>,
    assumed_windows_1252: bool,
}

impl Source {
    fn new(decoded: Decoded, name: Option<String>) -> Self {
        let assumed_windows_1252 = decoded.assumed_windows_1252();
        let mut text = decoded.into_text();
        if text.trim_end().ends_with(CTRL_Z) {
            text.truncate(text.trim_end().trim_end_matches(CTRL_Z).len());
        }
        Self { text: with_plain_spaces(&text).unwrap_or(text), name, assumed_windows_1252 }
    }

    pub(super) fn open(path: &Path, encoding: Option<Encoding>) -> Result<Self, ReadError> {
        Ok(Self::new(Decoded::open(path, encoding)?, Some(path.display().to_string())))
    }

    pub(super) fn read(input: impl Read, encoding: Option<Encoding>) -> Result<Self, ReadError> {
        Ok(Self::new(Decoded::read(input, encoding)?, None))
    }

    /// A warning, which calls the file `name`, if its encoding had to be assumed.
    pub(super) fn encoding_warning(&self, name: &str, options: &ReadOptions) -> Option<String> {
        self.assumed_windows_1252.then(|| {
            format!(
                "{name} is not UTF-8, so it is read as Windows-1252; if its letters look wrong, give {}",
                options.name_of(Setting::Encoding)
            )
        })
    }

    /// Its path, fit to stand in a message.
    pub(super) fn name(&self) -> Cow<'_, str> {
        printable(self.name.as_deref().unwrap_or_default())
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Whether this is a slice of its text.
    pub(super) fn holds(&self, part: &str) -> bool {
        self.offset_of(part).is_some()
    }

    fn offset_of(&self, part: &str) -> Option<usize> {
        let offset = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (offset <= self.text.len()).then_some(offset)
    }

    /// Places the flaw in this file, or in whichever of the others it points into.
    pub(super) fn locate(&self, flaw: Flaw<'_>, others: &[&Source]) -> ReadError {
        let mut sources = [self].into_iter().chain(others.iter().copied());
        let (source, error) =
            match sources.find_map(|source| Some((source, source.offset_of(flaw.at)?))) {
                Some((source, offset)) => (source, flaw.error.at_offset(&source.text, offset)),
                None => (self, flaw.error),
            };
        let error = error.or_wrong_file(&source.text);
        source.name.iter().fold(error, ReadError::in_file)
    }
}
