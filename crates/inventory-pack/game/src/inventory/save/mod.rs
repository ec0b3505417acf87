//! An inventory as a JSON file, which `docs/formats.md` describes.

mod document;
mod parts;

use std::fmt::{Debug, Display};
use std::io::{self, BufWriter, Read, Write};
use std::str::FromStr;

use serde::Deserialize;
use serde_json::value::RawValue;

pub use document::SavedInventory;
pub(super) use parts::{SavedContainer, SavedItem};

use super::Inventory;
use crate::model::fields::Object;

const LARGEST_FILE: u64 = 512 << 20;

/// Why a save makes no inventory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct LoadError {
    message: String,
    line: Option<u64>,
    /// The position of the placement that is refused.
    placement: Option<usize>,
}

impl LoadError {
    fn new(message: impl Display) -> Self {
        let message = message.to_string().replace(char::is_control, "\u{FFFD}");
        Self { message, line: None, placement: None }
    }

    /// The cause, without its line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the file, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    fn after(self, before: &[u8]) -> Self {
        Self { line: Some(before.split(|&byte| byte == b'\n').count() as u64), ..self }
    }

    /// Gives a refusal the line of its placement, or else that of the problem.
    fn located_in(self, text: &str) -> Self {
        #[derive(Deserialize)]
        struct Places<'a> {
            #[serde(borrow)]
            problem: &'a RawValue,
            placements: Vec<&'a RawValue>,
        }
        let Ok(Object::<Places<'_>>(places)) = serde_json::from_str(text) else { return self };
        let part = self.placement.map_or(places.problem, |index| places.placements[index]);
        self.after(&text.as_bytes()[..part.get().as_ptr().addr() - text.as_ptr().addr()])
    }
}

impl<K: Ord + Clone> Inventory<K> {
    /// Writes everything as JSON, exactly as it lies. Keys are written as text. The sink needs no buffer.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn save(&self, sink: impl Write) -> io::Result<()>
    where
        K: Display,
    {
        let mut sink = BufWriter::new(sink);
        serde_json::to_writer_pretty(&mut sink, &self.to_saved())?;
        sink.write_all(b"\n")?;
        sink.flush()
    }

    /// Reads what [`save`](Self::save) wrote, into an inventory that equals the saved one.
    ///
    /// # Errors
    /// When the input is malformed, a key does not parse, or a stack lies where it may not. The error names
    /// the line.
    pub fn load(input: impl Read) -> Result<Self, LoadError>
    where
        K: FromStr + Debug,
    {
        let mut bytes = Vec::new();
        let length = input.take(LARGEST_FILE).read_to_end(&mut bytes).map_err(LoadError::new)?;
        if length as u64 == LARGEST_FILE {
            return Err(LoadError::new(format!("past the limit of {} MiB", LARGEST_FILE >> 20)));
        }
        let text = str::from_utf8(&bytes).map_err(|error| {
            let cause = "the bytes here are not valid UTF-8; save the file as UTF-8";
            LoadError::new(cause).after(&bytes[..error.valid_up_to()])
        })?;
        let text = text.trim_start_matches('\u{FEFF}');
        let saved = serde_json::from_str(text).map_err(|error| LoadError {
            line: Some(error.line() as u64),
            ..LoadError::new(crate::model::fields::cause(&error))
        })?;
        Self::from_saved(saved).map_err(|error| error.located_in(text))
    }
}
