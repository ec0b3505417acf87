//! `run`: one puzzle's inputs, or one file.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use crate::command;
use crate::context::Context;
use crate::inputs::{self, Collection};
use crate::packing::Budget;
use crate::puzzle::Puzzle;
use crate::report::Report;

pub(crate) const EXAMPLES: &str = "\
Examples:
  # All the inputs of one puzzle, checked against their stored answers
  cargo xtask run sue-filter
  # A file of your own
  cargo xtask run rpg-sim my-boss.txt
  # With flags of the puzzle's own command
  cargo xtask run rpg-sim my-boss.txt --shop my-shop.txt --explain
  cargo xtask run inventory-pack loot.csv --container 10x6";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The crate to run
    puzzle: Puzzle,
    /// The file to solve, or - for standard input [default: all the puzzle's inputs]
    #[arg(allow_hyphen_values = true)]
    file: Option<OsString>,
    /// Flags for the puzzle's own command, such as --explain; `-- --help` lists them. With any, that
    /// command's output replaces the table of answers
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<OsString>,
    #[command(flatten)]
    budget: Budget,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<bool> {
    let time_limit = args.budget.time_limit;
    if !args.flags.is_empty() || args.file.as_ref().is_some_and(command::is_flag) {
        return command::run(args.puzzle, &arguments(args, context), context);
    }
    let file = args.file.as_ref().map(Path::new);
    let mut collections = inputs::collections(&context.inputs, Some(args.puzzle))?;
    if let Some(file) = file {
        keep_only(&mut collections, file);
    }
    let report = match file {
        Some(file) if collections.is_empty() => Report::of_file(args.puzzle, file, time_limit),
        _ => Report::of(collections, time_limit),
    };
    context.show(&report.text(), &report.to_json())?;
    report.verdict()
}

/// The arguments for the puzzle's command, with those that the runner took for its own put back.
fn arguments(args: &Args, context: &Context) -> Vec<OsString> {
    let mut arguments: Vec<_> = args.file.iter().chain(&args.flags).cloned().collect();
    if context.json {
        arguments.push("--json".into());
    }
    // The command's default is the runner's, but gives way to `--steps`.
    let time_limit = args.budget.time_limit.as_secs_f64();
    if args.puzzle == Puzzle::InventoryPack && time_limit != 1.0 {
        arguments.push(format!("--time-limit={time_limit}").into());
    }
    arguments
}

/// A file that is one of the inputs is checked like one, however its path is spelled.
fn keep_only(collections: &mut Vec<Collection>, file: &Path) {
    let file = file.canonicalize().ok();
    collections.retain_mut(|collection| {
        collection.inputs.retain(|input| file.is_some() && input.path.canonicalize().ok() == file);
        !collection.inputs.is_empty()
    });
}
