//! `check`: name every rule that a saved layout breaks.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use common_parse::cli;
use inventory_pack::formats;
use itertools::Itertools;

use crate::flags::problem::ProblemFlags;
use crate::output::files::Files;
use crate::output::{self, report};

pub(crate) const EXAMPLES: &str = "\
Examples:
  # Save a layout, and check it
  inventory-pack solve case.json --json > layout.json
  inventory-pack check case.json layout.json
  # The rules that flags gave to `solve` must be given again
  inventory-pack solve parts.csv --minimize containers --container 2440x1220 --json > plan.json
  inventory-pack check parts.csv plan.json --minimize containers --container 2440x1220

The exit status is 0 if the layout is legal, 1 if it is not, and 2 for bad input.";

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
    Files::reading([&args.problem, &args.solution].into_iter().chain(&args.flags.stock))?;
    let problem = args.flags.load_one(&args.problem)?.problem();
    let saved = crate::flags::stream(&args.solution, |input| formats::read_solution(input))?;
    let checked = saved.check(problem).with_context(|| {
        format!(
            "{}: cannot judge coordinates as fine or as large as these",
            cli::input_name(&args.solution)
        )
    })?;

    let (profit, is_legal) = (checked.profit(), checked.faults().is_empty());
    checked.misstatements().iter().for_each(cli::warn);
    if args.json {
        output::to_stdout(|sink| formats::write_verdict(sink, &checked))?;
    } else if is_legal {
        let worth = match checked.value() {
            Some(value) => format!("its {} is {value}", report::measure(problem)),
            None => format!("earns a profit of {profit}"),
        };
        output::print(&format!("The layout is legal, and {worth}.\n"))?;
    } else {
        let faults =
            checked.faults().iter().map(|fault| fault.explain(checked.problem())).join("\n- ");
        output::print(&format!("The layout is not legal (positions count from 0):\n- {faults}\n"))?;
    }
    Ok(is_legal)
}
