//! A file's text.

use std::io::Read;
use std::path::Path;

use super::ReadError;
use super::flaw::Flaw;

pub(super) struct Source(String);

impl Source {
    pub(super) fn open(path: &Path) -> Result<Self, ReadError> {
        std::fs::read_to_string(path)
            .map(Self)
            .map_err(|error| ReadError(format!("{}: {error}", path.display())))
    }

    pub(super) fn read(input: impl Read) -> Result<Self, ReadError> {
        std::io::read_to_string(input).map(Self).map_err(|error| ReadError(error.to_string()))
    }

    pub(super) fn text(&self) -> &str {
        &self.0
    }

    pub(super) fn locate<'a>(
        &'a self,
        flaw: Flaw<'_>,
        others: impl IntoIterator<Item = &'a Source>,
    ) -> ReadError {
        let line = [self].into_iter().chain(others).find_map(|source| {
            let offset = flaw.at.as_ptr().addr().checked_sub(source.0.as_ptr().addr())?;
            Some(source.0.get(..offset)?.split('\n').count())
        });
        ReadError(
            line.map_or(flaw.message.clone(), |line| format!("line {line}: {}", flaw.message)),
        )
    }
}
