//! `check`: name every rule that a saved layout breaks.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use common_parse::cli;
use inventory_pack::formats;
use itertools::Itertools;

use crate::files::Files;
use crate::input::ProblemFlags;
use crate::output;

pub(crate) const EXAMPLES: &str = "\
Examples:
  inventory-pack check case.json layout.json
  inventory-pack solve case.json --json | inventory-pack check case.json -";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The problem, or - for standard input
    problem: PathBuf,
    /// The solution as JSON, or - for standard input
    solution: PathBuf,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: ProblemFlags,
}

/// Returns whether the layout is legal.
pub(crate) fn run(args: &Args) -> Result<bool> {
    ensure!(
        !(cli::is_stdin(&args.solution) && cli::is_stdin(&args.problem)),
        "only one of the two files can be standard input"
    );
    Files::reading([&args.problem, &args.solution])?;
    let problem = args.flags.load_one(&args.problem)?.problem();
    let saved = cli::stream(&args.solution, |input| formats::read_solution(input))?;
    let checked = saved.check(problem).with_context(|| {
        format!(
            "{}: cannot scale the problem to these finer coordinates",
            cli::input_name(&args.solution)
        )
    })?;

    let (profit, is_legal) = (checked.profit(), checked.faults().is_empty());
    if let Some(stated) = saved.profit().filter(|&stated| stated != profit) {
        cli::warn(format_args!(
            "the solution states a profit of {stated}, but its placements earn {profit}"
        ));
    }
    if args.json {
        output::to_stdout(|sink| formats::write_verdict(sink, &checked))?;
    } else if is_legal {
        output::print(&format!("The layout is legal, and earns a profit of {profit}.\n"))?;
    } else {
        let faults =
            checked.faults().iter().map(|fault| fault.describe(problem.units())).join("\n- ");
        output::print(&format!("The layout is not legal (positions count from 0):\n- {faults}\n"))?;
    }
    Ok(is_legal)
}
