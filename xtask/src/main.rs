//! The workspace's task runner: `cargo xtask --help`.
//!
//! Each task is a module with its `Args` and a `run` that says whether all its checks passed.

mod answers;
mod bench;
mod command;
mod context;
mod files;
mod generate;
mod inputs;
mod notes;
mod output;
mod packing;
mod peers;
mod puzzle;
mod record;
mod report;
mod run;
mod run_all;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use common_parse::cli;

use crate::context::Context;

const EXAMPLES: &str = "\
Examples:
  cargo xtask run-all
  cargo xtask run rpg-sim my-boss.txt
  cargo xtask run rpg-sim my-boss.txt --shop my-shop.txt --explain
  cargo xtask bench sue-filter";

/// Runs, checks and benchmarks every crate of the workspace.
#[derive(Debug, Parser)]
#[command(version, bin_name = "cargo xtask", after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    task: Task,
    /// Print one JSON object in place of the text
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    /// The folder of inputs and answers [default: the workspace's `inputs`]
    #[arg(long, global = true, value_name = "FOLDER", display_order = 100)]
    inputs: Option<PathBuf>,
}

#[derive(Debug, Subcommand)]
enum Task {
    /// Solve every input, check the answers, and run the paper's experiment
    RunAll(run_all::Args),
    /// Solve one puzzle's inputs, or one file
    Run(run::Args),
    /// Store the answers of the inputs that have none yet
    Record(record::Args),
    /// Run the criterion benchmarks
    Bench(bench::Args),
    /// Write the full-size inputs from a seed
    Generate(generate::Args),
    /// Compare inventory-pack with PackingSolver and CP-SAT
    Peers(peers::Args),
}

fn main() -> ExitCode {
    let Cli { task, json, inputs } = Cli::parse();
    let context = &Context::new(inputs, json);
    cli::finish(match &task {
        Task::RunAll(args) => run_all::run(args, context),
        Task::Run(args) => run::run(args, context),
        Task::Record(args) => record::run(args, context),
        Task::Bench(args) => bench::run(args, context),
        Task::Generate(args) => generate::run(args, context),
        Task::Peers(args) => peers::run(args, context),
    })
}
