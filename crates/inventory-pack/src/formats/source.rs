//! A file's decoded text, which gives a flaw its line and column.

use std::io::Read;
use std::path::Path;

use common_parse::{Content, read_file, read_text};

use super::ReadError;
use super::flaw::Flaw;
use super::json::with_plain_spaces;

pub(super) struct Source {
    text: String,
    name: Option<String>,
}

impl Source {
    fn new(mut text: String, name: Option<String>) -> Self {
        // DOS programs end a file with Ctrl-Z.
        text.truncate(
            text.trim_end()
                .strip_suffix('\x1a')
                .map_or(text.len(), |rest| rest.trim_end_matches('\x1a').len()),
        );
        Self { text: with_plain_spaces(&text).unwrap_or(text), name }
    }

    pub(super) fn open(path: &Path) -> Result<Self, ReadError> {
        Ok(Self::new(read_file(path)?, Some(path.display().to_string())))
    }

    pub(super) fn read(input: impl Read) -> Result<Self, ReadError> {
        Ok(Self::new(read_text(input)?, None))
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    fn offset_of(&self, part: &str) -> Option<usize> {
        let offset = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (offset <= self.text.len()).then_some(offset)
    }

    /// Places the flaw in this file, or in whichever of the others it points into.
    pub(super) fn locate<'a>(
        &'a self,
        flaw: Flaw<'_>,
        others: impl IntoIterator<Item = &'a Source>,
    ) -> ReadError {
        let mut sources = [self].into_iter().chain(others);
        let (source, error) =
            match sources.find_map(|source| Some((source, source.offset_of(flaw.at)?))) {
                Some((source, offset)) => (source, flaw.error.at_offset(&source.text, offset)),
                None => (self, flaw.error),
            };
        let error = error.or_wrong_content(&source.text, &[Content::Json]);
        source.name.iter().fold(error, ReadError::in_file)
    }
}
