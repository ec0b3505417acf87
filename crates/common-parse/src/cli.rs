//! What the binaries share: input, output, warnings and the exit status.
//!
//! Colour appears only on a terminal, and never with `NO_COLOR` set.

use std::fmt::Display;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};

use crate::{Decoded, ENCODING_FLAG, Encoding, Error, open_file, printable, read_file, read_text};

/// Runs a command, which writes its results to the given standard output and returns whether it
/// has every answer.
///
/// The exit status is 0 if it has, 1 if not, and 2 after an error, which is shown. A closed pipe
/// is no error.
pub fn run(command: impl FnOnce(&mut dyn Write) -> anyhow::Result<bool>) -> ExitCode {
    let mut out = BufWriter::new(anstream::stdout());
    let result = command(&mut out);
    let flushed = out.flush();
    finish(result.and_then(|answered| match flushed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write the output"))
        }
        _ => Ok(answered),
    }))
}

/// The ending of [`run`], for a command that looks after its own output.
pub fn finish(result: anyhow::Result<bool>) -> ExitCode {
    match result {
        Ok(answered) => ExitCode::from(u8::from(!answered)),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report("error", AnsiColor::Red, &format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// Shows a warning on standard error.
pub fn warn(message: impl Display) {
    report("warning", AnsiColor::Yellow, &message.to_string());
}

/// Shows something that is worth knowing, and is no cause for concern, on standard error.
pub fn note(message: impl Display) {
    report("note", AnsiColor::Cyan, &message.to_string());
}

/// Whether a path is `-`, for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the input at `path`.
pub fn input_name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".to_owned()
    } else {
        printable(&path.to_string_lossy()).into_owned()
    }
}

/// Hands the undecoded bytes of a file, or of standard input for `-`, to a streaming reader.
///
/// # Errors
/// If the input cannot be opened or the reader refuses it. The error names the input.
pub fn stream<T>(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> Result<T, Error>,
) -> Result<T, Error> {
    let result =
        if is_stdin(path) { read(&mut io::stdin().lock()) } else { read(&mut open_file(path)?) };
    result.map_err(|error| error.in_file(input_name(path)))
}

/// Reads and decodes a file, or standard input for `-`.
///
/// # Errors
/// If the input cannot be read. The error names it.
pub fn read(path: &Path) -> Result<String, Error> {
    if is_stdin(path) { stream(path, |source| read_text(source)) } else { read_file(path) }
}

/// [`read`]s an input and parses it.
///
/// # Errors
/// If the input cannot be read or the parser refuses it. The error names the input.
pub fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
    parse(&read(path)?).map_err(|error| error.in_file(input_name(path)))
}

/// As [`load`], for a command with an `--encoding` flag, whose value is `encoding`.
///
/// # Errors
/// As for [`load`]. An error about the encoding names the flag.
pub fn load_as<T>(
    path: &Path,
    encoding: Option<Encoding>,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    let decoded = if is_stdin(path) {
        stream(path, |source| Decoded::read(source, encoding))
    } else {
        Decoded::open(path, encoding)
    };
    let decoded = decoded.map_err(|error| error.or_give(ENCODING_FLAG))?;
    parse(decoded.text()).map_err(|error| error.in_file(input_name(path)))
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn report(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let lines: Vec<_> = message.lines().map(printable).collect();
    // With standard error closed too, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", lines.join("\n"));
}
