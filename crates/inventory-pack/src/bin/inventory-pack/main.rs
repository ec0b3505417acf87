//! The `inventory-pack` command.

mod answer;
mod budget;
mod check;
mod compare;
mod completions;
mod convert;
mod cut;
mod cut_input;
mod excel;
mod files;
mod generate;
mod input;
mod interrupt;
mod output;
mod progress;
mod report;
mod reserve;
mod sheet_flags;
mod sizes;
mod solve;
mod study_flags;
mod target;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;

/// Packs rectangles into containers for the most profit or the least material, and proves it where it can
#[derive(Debug, Parser)]
#[command(name = "inventory-pack", version, propagate_version = true, after_help = solve::EXAMPLES)]
enum Command {
    /// Find the most profitable layout, the fewest containers, the shortest strip or the smallest box
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Turn a workshop's cut list into a plan for the saw
    #[command(after_help = cut::EXAMPLES)]
    Cut(cut::Args),
    /// Name every rule that a saved layout breaks
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// Compare the textbook methods with each other and with the optimum
    #[command(after_help = compare::EXAMPLES)]
    Compare(compare::Args),
    /// Make a random problem by the paper's recipe
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Args),
    /// Write a problem of any format as JSON
    #[command(after_help = convert::EXAMPLES)]
    Convert(convert::Args),
    /// Print a completion script for a shell
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Args),
}

/// Returns whether there is an answer.
fn run(started: Instant) -> Result<bool> {
    match Command::parse() {
        Command::Solve(args) => solve::run(&args, started),
        Command::Cut(args) => cut::run(&args, started),
        Command::Check(args) => check::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Generate(args) => generate::run(args).map(|()| true),
        Command::Convert(args) => convert::run(&args).map(|()| true),
        Command::Completions(args) => completions::run(&args).map(|()| true),
    }
}

fn main() -> ExitCode {
    common_parse::cli::finish(run(Instant::now()))
}
