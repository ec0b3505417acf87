//! A crate's own command, for the flags that only it knows.
//!
//! Cargo builds it on first use, so the runner's own build has none of the commands' dependencies.

use std::ffi::OsString;
use std::path::Path;
use std::process::{self, Command};

use anyhow::{Context as _, Result, bail};

use crate::context::Context;
use crate::puzzle::Puzzle;
use crate::{inputs, output};

/// The flags with which a command reads no file.
const WITHOUT_FILE: [&str; 7] =
    ["--print-shop", "--print-readings", "--item", "--help", "-h", "--version", "-V"];

pub(crate) fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

pub(crate) fn is_flag(argument: &OsString) -> bool {
    argument.as_encoded_bytes().starts_with(b"-") && argument != "-"
}

/// Runs the command as typed or, if no argument can be its file, on each of the puzzle's inputs.
pub(crate) fn run(puzzle: Puzzle, arguments: &[OsString], context: &Context) -> Result<bool> {
    let stands_for_file = |argument: &OsString| {
        let text = argument.to_string_lossy();
        let flag = text.split('=').next().unwrap_or_default();
        argument == "-" || Path::new(argument).exists() || WITHOUT_FILE.contains(&flag)
    };
    if !arguments.first().is_some_and(is_flag) || arguments.iter().any(stands_for_file) {
        return run_once(puzzle, None, arguments, context);
    }
    let mut answered = true;
    for collection in inputs::collections(&context.inputs, Some(puzzle))? {
        for input in collection.inputs {
            output::note(format_args!("\n{}", input.name));
            answered &= run_once(puzzle, Some(&input.path), arguments, context)?;
        }
    }
    Ok(answered)
}

fn run_once(
    puzzle: Puzzle,
    file: Option<&Path>,
    arguments: &[OsString],
    context: &Context,
) -> Result<bool> {
    // The folder stays the user's, for the paths among the arguments.
    let status = cargo()
        .args(["run", "--quiet", "--release", "--manifest-path"])
        .arg(context.root.join("Cargo.toml"))
        .args(["--package", puzzle.name(), "--"])
        .args((puzzle == Puzzle::InventoryPack).then_some("solve"))
        .args(file)
        .args(arguments)
        .status()
        .context("cannot run cargo")?;
    match status.code() {
        Some(code @ (0 | 1)) => Ok(code == 0),
        // The command has shown its own error.
        Some(2) => process::exit(2),
        _ => bail!("{} did not run to its end: {status}", puzzle.name()),
    }
}
