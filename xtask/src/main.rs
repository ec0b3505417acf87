//! The workspace's task runner: `cargo xtask --help`.
//!
//! Each task is a module with its `Args` and a `run` that says whether all its checks passed.

mod answers;
mod bench;
mod files;
mod generate;
mod inputs;
mod output;
mod packing;
mod peers;
mod puzzle;
mod record;
mod report;
mod run;
mod run_all;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use common_parse::cli;

const EXAMPLES: &str = "\
Examples:
  cargo xtask run-all
  cargo xtask run rpg-sim my-boss.txt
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

/// What every task needs to know.
#[derive(Debug)]
struct Context {
    root: PathBuf,
    inputs: PathBuf,
    json: bool,
}

impl Context {
    /// Prints a task's result in the form that was asked for.
    fn show(&self, text: &str, json: &serde_json::Value) -> Result<()> {
        if self.json { output::print(&format!("{json:#}\n")) } else { output::print(text) }
    }
}

/// Cargo names the folder at run time too, which stays true when a built checkout is moved.
fn workspace_root() -> PathBuf {
    let at_run_time = env::var_os("CARGO_MANIFEST_DIR")
        .filter(|_| env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME")));
    let mut folder =
        PathBuf::from(at_run_time.unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into()));
    folder.pop();
    folder
}

fn main() -> ExitCode {
    let Cli { task, json, inputs } = Cli::parse();
    let root = workspace_root();
    let context = &Context { inputs: inputs.unwrap_or_else(|| root.join("inputs")), root, json };
    cli::finish(match &task {
        Task::RunAll(args) => run_all::run(args, context),
        Task::Run(args) => run::run(args, context),
        Task::Record(args) => record::run(args, context),
        Task::Bench(args) => bench::run(args, context),
        Task::Generate(args) => generate::run(args, context),
        Task::Peers(args) => peers::run(args, context),
    })
}
