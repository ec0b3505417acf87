//! `solve`: find the best layout.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use inventory_pack::{Method, Options, formats};

use crate::budget::BudgetFlags;
use crate::input::{ProblemFlags, set};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The problem, or - for standard input
    file: PathBuf,
    /// How to solve it
    #[arg(long, value_name = "M", default_value = "auto", value_parser = method_parser(), ignore_case = true)]
    method: Method,
    /// Print the solution as JSON
    #[arg(long, required = true)]
    json: bool,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub(crate) fn method_parser() -> impl TypedValueParser<Value = Method> {
    let values = Method::all()
        .iter()
        .map(|method| PossibleValue::new(method.name()).help(method.description()));
    PossibleValuesParser::new(values)
        .try_map(|name| Method::from_name(&name).ok_or("unknown method"))
}

pub(crate) fn run(args: &Args, started: Instant) -> Result<bool> {
    let problem = args.problem.load(&args.file)?[0].problem();
    let reserve = Duration::from_nanos(300 * problem.items().len() as u64);
    let options = args.budget.options().with_method(args.method);
    let options = set(options, args.budget.share(started, reserve, 1), Options::with_time_limit);
    let solution = inventory_pack::solve(problem, &options)?;
    formats::write_solution(io::stdout().lock(), problem, &solution)?;
    Ok(solution.status().has_layout())
}
