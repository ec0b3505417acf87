//! Why a file was not read: one fault, or all of its doubts.

use std::ops::Deref;
use std::{fmt, io};

use common_parse::{Error, ErrorKind, printable};
use itertools::Itertools;

use super::{Decision, Doubt, Question};
use crate::grid::column_letters;

/// The most further places that a doubt's message lists.
const MAX_PLACES_LISTED: usize = 8;

/// Why an input was refused, and where. Every part of it is safe to print.
///
/// Its kind, message, file and line are those of the fault, or of the first of its
/// [`doubts`](Self::doubts). It displays them all.
#[derive(Clone, Debug)]
pub struct ReadError {
    pub(super) first: Error,
    pub(super) doubts: Vec<Doubt>,
    pub(super) decision_names: Option<fn(&Decision) -> String>,
}

impl ReadError {
    /// An error with no place yet.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Error::new(kind, message).into()
    }

    /// Names the list's file, unless the error names one already.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        let places = self.doubts.iter_mut().flat_map(|doubt| &mut doubt.places);
        for place in places.filter(|place| !place.is_in_stock) {
            place.file.get_or_insert_with(|| name.to_string());
        }
        Self { first: self.first.in_file(name), ..self }
    }

    /// Everything that the user must settle or mend. It is empty if the file could not be read at all.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    fn write_doubt(&self, f: &mut fmt::Formatter<'_>, doubt: &Doubt) -> fmt::Result {
        if let Some(place) = doubt.places.first() {
            let file = place.file.iter().map(|file| format!("{}: ", printable(file))).join("");
            write!(f, "{file}{place}: ")?;
        }
        write!(f, "{}", printable(&doubt.question.to_string()))?;
        if doubt.count > 1 {
            let others = doubt.places.iter().skip(1).take(MAX_PLACES_LISTED);
            let unlisted = doubt.count - 1 - others.len() as u64;
            let others = others.map(|place| match place.column {
                _ if place.worksheet != doubt.places[0].worksheet => place.to_string(),
                Some(column) => format!("{}{}", column_letters(column), place.row),
                None => format!("row {}", place.row),
            });
            let more = (unlisted > 0).then(|| format!("{unlisted} more"));
            write!(f, " (likewise {})", others.chain(more).join(", "))?;
        }
        if self.doubts.len() == 1 && matches!(doubt.question, Question::Unreadable { .. }) {
            // Below its first line, an error shows the file's own line.
            self.first.to_string().lines().skip(1).try_for_each(|line| write!(f, "\n{line}"))?;
        }
        for choice in &doubt.choices {
            write!(f, "\n  - {}", printable(&choice.to_string()))?;
            if let Some(name) = self.decision_names {
                write!(f, ": `{}`", printable(&choice.decisions.iter().map(name).join(" ")))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.doubts[..] {
            [] => self.first.fmt(f),
            [only] => self.write_doubt(f, only),
            all => {
                write!(f, "{} things must be settled first", all.len())?;
                all.iter().try_for_each(|doubt| f.write_str("\n\n").and(self.write_doubt(f, doubt)))
            }
        }
    }
}

impl std::error::Error for ReadError {}

impl Deref for ReadError {
    type Target = Error;

    fn deref(&self) -> &Error {
        &self.first
    }
}

impl From<Error> for ReadError {
    fn from(first: Error) -> Self {
        Self { first, doubts: Vec::new(), decision_names: None }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}
