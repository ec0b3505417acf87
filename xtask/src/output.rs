//! Tables, durations and messages. Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, bail};
use comfy_table::{CellAlignment, Table, presets};

/// For a failed check. It shows only on a terminal, and never with `NO_COLOR` set.
pub(crate) const ALARM: Style = AnsiColor::Red.on_default().bold();

/// Writes to standard output. A closed pipe is no error, so the checks still set the exit status.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Shows on standard error that an answer contradicts the stored one.
pub(crate) fn mismatch(message: impl Display) {
    note(format_args!("{ALARM}MISMATCH:{ALARM:#} {message}"));
}

pub(crate) fn note(message: impl Display) {
    // With standard error closed, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// Fails with all the errors at once, as one bad file must not hide the next.
pub(crate) fn fail_if_unreadable<'a>(
    errors: impl Iterator<Item = &'a anyhow::Error>,
) -> Result<()> {
    match &errors.map(|error| format!("{error:#}")).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [only] => bail!("{only}"),
        all => bail!("{} files could not be read\n{}", all.len(), all.join("\n")),
    }
}

/// Seconds in the unit that suits them, to about three figures.
pub(crate) fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..0.000_999_5 => (seconds * 1e6, "µs"),
        ..0.999_5 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let places = usize::from(value < 100.0) + usize::from(value < 10.0);
    let number = format!("{value:.places$}");
    let number =
        if places == 0 { &number } else { number.trim_end_matches('0').trim_end_matches('.') };
    format!("{number} {unit}")
}

/// A table without rules. The columns after the first `text_columns` are aligned right.
pub(crate) fn plain_table(
    headings: &[&str],
    text_columns: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let mut table = table(headings, text_columns, rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.load_style(presets::NOTHING).trim_fmt()
}

/// As [`plain_table`], in Markdown.
pub(crate) fn markdown_table(
    headings: &[&str],
    text_columns: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    table(headings, text_columns, rows).load_style(presets::ASCII_MARKDOWN).trim_fmt()
}

fn table(headings: &[&str], text_columns: usize, rows: impl Iterator<Item = Vec<String>>) -> Table {
    let mut table = Table::new();
    table.set_header(headings).add_rows(rows);
    for column in table.column_iter_mut().skip(text_columns) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_take_the_unit_that_suits_them() {
        let shown = [0.0, 4.2e-7, 0.000_999_9, 0.012_34, 0.1, 10.0, 600.0].map(duration);
        assert_eq!(shown, ["0 µs", "0.42 µs", "1 ms", "12.3 ms", "100 ms", "10 s", "600 s"]);
    }
}
