//! A file's decoded text, which gives a flaw its line and column.

use std::borrow::Cow;
use std::io::Read;
use std::iter::successors;
use std::path::Path;

use common_parse::{Decoded, printable};

use super::flaw::{Flaw, quoted};
use super::json::with_plain_indents;
use super::{ReadError, ReadOptions, Setting};

/// What DOS programs end a file with.
const CTRL_Z: char = '\x1a';

pub(super) struct Source {
    text: String,
    name: Option<String>,
    worksheet: Option<Worksheet>,
}

/// The worksheet that a text was made from. Each of its rows is a line of cells between commas,
/// in which text is quoted and numbers are not.
#[cfg_attr(not(feature = "workbooks"), allow(dead_code))]
pub(super) struct Worksheet {
    pub(super) name: String,
    /// Says that it was chosen over others.
    pub(super) warning: Option<String>,
}

impl Source {
    fn new(decoded: Decoded, name: Option<String>) -> Self {
        let mut text = decoded.into_text();
        if text.trim_end().ends_with(CTRL_Z) {
            text.truncate(text.trim_end().trim_end_matches(CTRL_Z).len());
        }
        Self { text: with_plain_indents(&text).unwrap_or(text), name, worksheet: None }
    }

    #[cfg(feature = "workbooks")]
    pub(super) fn of_worksheet(text: String, worksheet: Worksheet) -> Self {
        Self { text, name: None, worksheet: Some(worksheet) }
    }

    pub(super) fn named(self, path: &Path) -> Self {
        Self { name: Some(path.display().to_string()), ..self }
    }

    pub(super) fn is_worksheet(&self) -> bool {
        self.worksheet.is_some()
    }

    pub(super) fn open(path: &Path, options: &ReadOptions) -> Result<Self, ReadError> {
        let decoded = Decoded::open(path, options.encoding).map_err(advise(options))?;
        Ok(Self::new(decoded, Some(path.display().to_string())))
    }

    /// Without `options`, the user has no way to name an encoding, and is not told to.
    pub(super) fn read(input: impl Read, options: Option<&ReadOptions>) -> Result<Self, ReadError> {
        let decoded = match options {
            Some(options) => Decoded::read(input, options.encoding).map_err(advise(options)),
            None => Decoded::read(input, None),
        };
        Ok(Self::new(decoded?, None))
    }

    /// What had to be assumed about the main file, if there is one, and about those read with it.
    pub(super) fn warnings(main: Option<&Self>, others: &[&Self]) -> Vec<String> {
        let of_others = others.iter().filter_map(|own| own.warning(&own.name()));
        main.and_then(|main| main.warning("the file")).into_iter().chain(of_others).collect()
    }

    /// A warning, which calls the file `name`, if its worksheet had to be assumed.
    fn warning(&self, name: &str) -> Option<String> {
        Some(format!("in {name}, {}", self.worksheet.as_ref()?.warning.as_ref()?))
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
                Some((source, offset)) => (source, source.at_offset(flaw.error, offset)),
                None => (self, flaw.error),
            };
        let error = error.or_wrong_file(&source.text);
        source.name.iter().fold(error, ReadError::in_file)
    }

    /// Gives an error its line and column, or its worksheet and cell.
    fn at_offset(&self, error: ReadError, offset: usize) -> ReadError {
        let Some(worksheet) = &self.worksheet else { return error.at_offset(&self.text, offset) };
        let before = &self.text[..offset];
        let row = before.matches('\n').count() + 1;
        let unquoted = before.rsplit('\n').next().unwrap_or_default().split('"').step_by(2);
        let column = column_letters(unquoted.map(|text| text.matches(',').count()).sum());
        let (name, cause) = (quoted(&worksheet.name), error.message());
        ReadError::new(error.kind(), format!("worksheet {name}, cell {column}{row}: {cause}"))
    }
}

fn advise(options: &ReadOptions) -> impl FnOnce(ReadError) -> ReadError {
    |error| error.or_give(options.name_of(Setting::Encoding))
}

/// `A` for 0, and on through `Z` and `AA`.
fn column_letters(index: usize) -> String {
    let places = successors(Some(index), |rest| (rest / 26).checked_sub(1));
    let backwards: Vec<_> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    backwards.into_iter().rev().collect()
}
