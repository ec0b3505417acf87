//! Where results go: standard output here, and files in `files` and `target`. The other modules word the
//! results, follow a search, and keep back the time to write them.

pub(crate) mod files;
pub(crate) mod progress;
pub(crate) mod report;
pub(crate) mod reserve;
pub(crate) mod target;

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use inventory_pack::render::TextStyle;

/// Writes to standard output. A reader that has gone away is no error.
pub(crate) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

pub(crate) fn print(text: &str) -> Result<()> {
    to_stdout(|stdout| stdout.write_all(text.as_bytes()))
}

pub(crate) fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// The terminal's width and colours, or the plain default when the output goes elsewhere.
pub(crate) fn text_style() -> TextStyle {
    if !is_terminal() {
        return TextStyle::default();
    }
    let terminal = console::Term::stdout();
    let colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        && terminal.features().colors_supported();
    TextStyle::default().with_columns(terminal.size().1.into()).with_colour(colour)
}
