//! `bench`: the criterion benchmarks of one crate or of all.

use std::ffi::OsString;

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;

use crate::command;
use crate::context::Context;
use crate::puzzle::Puzzle;

pub(crate) const EXAMPLES: &str = "\
Examples:
  cargo xtask bench sue-filter
  # Every crate, with fewer samples
  cargo xtask bench -- --quick";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Benchmark only this crate
    puzzle: Option<Puzzle>,
    /// Arguments for criterion, such as a filter or --quick
    #[arg(last = true)]
    criterion: Vec<OsString>,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<bool> {
    ensure!(
        !context.json,
        "`bench` has no --json; criterion keeps its figures as JSON in target/criterion"
    );
    let mut cargo = command::cargo();
    // Only the `benches` folders: a library's own harness would refuse criterion's arguments.
    cargo.current_dir(&context.root).args(["bench", "--bench", "*"]);
    for puzzle in args.puzzle.as_ref().map_or(Puzzle::value_variants(), std::slice::from_ref) {
        cargo.args(["--package", puzzle.name()]);
    }
    let status = cargo.arg("--").args(&args.criterion).status().context("cannot run cargo")?;
    Ok(status.success())
}
