//! `run`: one puzzle's inputs, or one file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::context::Context;
use crate::inputs::{self, Collection};
use crate::packing::Budget;
use crate::puzzle::Puzzle;
use crate::report::Report;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    puzzle: Puzzle,
    /// The file to solve, or - for standard input [default: all the puzzle's inputs]
    file: Option<PathBuf>,
    #[command(flatten)]
    budget: Budget,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<bool> {
    let time_limit = args.budget.time_limit;
    let mut collections = inputs::collections(&context.inputs, Some(args.puzzle))?;
    if let Some(file) = &args.file {
        keep_only(&mut collections, file);
    }
    let report = match &args.file {
        Some(file) if collections.is_empty() => Report::of_file(args.puzzle, file, time_limit),
        _ => Report::of(collections, time_limit),
    };
    context.show(&report.text(), &report.to_json())?;
    report.verdict()
}

/// A file that is one of the inputs is checked like one, however its path is spelled.
fn keep_only(collections: &mut Vec<Collection>, file: &Path) {
    let file = file.canonicalize().ok();
    collections.retain_mut(|collection| {
        collection.inputs.retain(|input| file.is_some() && input.path.canonicalize().ok() == file);
        !collection.inputs.is_empty()
    });
}
