//! The `inventory-pack` command.

mod budget;
mod input;
mod solve;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

/// Packs rectangles into containers for the most profit, and proves it where it can
#[derive(Debug, Parser)]
#[command(name = "inventory-pack", version)]
enum Command {
    /// Find the most profitable layout
    Solve(solve::Args),
}

fn main() -> ExitCode {
    let started = Instant::now();
    let Command::Solve(args) = Command::parse();
    match solve::run(&args, started) {
        Ok(answered) => ExitCode::from(u8::from(!answered)),
        Err(error) => {
            anstream::eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
