//! The `inventory-pack` command.
//!
//! Each subcommand is one file, with its arguments, the examples for its help, and a `run`. They share
//! the `flags` that say what to solve, and the `output` that shows and writes the results.

mod check;
mod compare;
mod completions;
mod convert;
mod cut;
mod flags;
mod generate;
mod interrupt;
mod output;
mod solve;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  # How many boxes fit on a pallet?
  inventory-pack solve --item 400x300 --container 1200x1000 --rotate
  # The most valuable loot that fits a game's inventory
  inventory-pack solve loot.csv --container 10x6 --rotate
  # From a cut list to pages for the saw
  inventory-pack cut kitchen.csv --sheet 2440x1220 --kerf 3.2 --pdf plan.pdf
  # The textbook methods beside the optimum, on a random problem
  inventory-pack generate --items 20 | inventory-pack compare -

Each command has its own flags and examples, as in `inventory-pack solve --help`.";

/// Packs rectangles and shapes for the most profit or the least material, with a proof where it can
#[derive(Debug, Parser)]
#[command(name = "inventory-pack", version, propagate_version = true, after_help = EXAMPLES)]
// The flag that an error advises can be added to the command as it stands.
#[command(args_override_self = true)]
enum Command {
    /// Find the layout with the most profit, or the fewest containers, least height or least area
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Turn a workshop's cut list into a plan for the saw
    #[command(after_help = cut::EXAMPLES)]
    Cut(Box<cut::Args>),
    /// Check a saved layout, and name every rule that it breaks
    #[command(after_help = check::EXAMPLES)]
    Check(check::Args),
    /// Compare textbook packing methods with each other and with the optimum
    #[command(after_help = compare::EXAMPLES)]
    Compare(compare::Args),
    /// Make random problems from a seed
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
