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
mod package;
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
  # Solve every input, and check the answers
  cargo xtask run-all
  # Solve an input of your own
  cargo xtask run rpg-sim my-boss.txt

Each task has its own flags and examples, as in `cargo xtask run --help`.";

const PEERS_EXAMPLES: &str = "\
Examples:
  # On generated problems, beside each peer that is installed
  cargo xtask peers
  # On a folder of your own problems
  cargo xtask peers my-problems --time-limits 1,10";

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
    /// Solve every input, check the answers, and compare the textbook packing methods
    #[command(after_help = run_all::EXAMPLES)]
    RunAll(run_all::Args),
    /// Solve one puzzle's inputs, or one file
    #[command(after_help = run::EXAMPLES)]
    Run(run::Args),
    /// Store the answers of the inputs that have none yet
    #[command(after_help = record::EXAMPLES)]
    Record(record::Args),
    /// Run the criterion benchmarks
    #[command(after_help = bench::EXAMPLES)]
    Bench(bench::Args),
    /// Write the full-size `generated` inputs from a seed
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Args),
    /// Build inventory-pack for JavaScript, Python or C
    #[command(after_help = package::EXAMPLES)]
    Package(package::Args),
    /// Build the web page, and serve it on this computer
    #[command(after_help = package::web::EXAMPLES)]
    Web(package::web::Args),
    /// Compare inventory-pack with PackingSolver and CP-SAT
    #[command(after_help = PEERS_EXAMPLES)]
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
        Task::Package(args) => package::run(args, context),
        Task::Web(args) => package::web::run(args, context),
        Task::Peers(args) => peers::run(args, context),
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_task_shows_examples_that_it_accepts() {
        let runner = Cli::command();
        for task in runner.get_subcommands().chain([&runner]) {
            let help = task.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> =
                help.lines().filter_map(|line| line.strip_prefix("  cargo ")).collect();
            assert!(
                examples.iter().any(|line| line.contains(task.get_name())),
                "{}",
                task.get_name()
            );
            for example in examples {
                Cli::try_parse_from(example.split(' ')).unwrap_or_else(|error| panic!("{error}"));
            }
        }
    }
}
