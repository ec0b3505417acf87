//! `compare`: the paper's experiment, on the user's files.

use std::path::PathBuf;

use anyhow::{Result, bail};
use common_parse::cli;
use inventory_pack::experiment::{Comparison, Trial};
use inventory_pack::{Method, Objective};
use itertools::Itertools;

use crate::flags::budget::BudgetFlags;
use crate::flags::problem::ProblemFlags;
use crate::output::files::Files;

use crate::flags::study::{PatienceFlag, method_parser};
use crate::output;
use crate::output::target::{self, Target};

pub(crate) const EXAMPLES: &str = "\
Examples:
  # Two methods on a random problem, with a picture of their layouts
  inventory-pack generate --seed 1 | inventory-pack compare - --method bl,fgbl --svg methods.svg
  # Every method on your own problems
  inventory-pack compare first.json second.json --csv results.csv
  # Every method on a strip that is 1370 wide
  inventory-pack compare labels.csv --minimize height --container 1370

The methods pack one plain container, for the most profit or the least height. The budget applies to
each method on each problem.";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The problems, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The methods to compare, separated by commas [default: all]
    #[arg(long, value_name = "M", value_delimiter = ',', value_parser = method_parser(), ignore_case = true)]
    method: Vec<Method>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Draw the layouts side by side in this file, or on standard output for -
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Write a row for each method on each instance to this file, or to standard output for -
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    patience: PatienceFlag,
    #[command(flatten)]
    problem: ProblemFlags,
}

/// Returns whether every instance has a layout.
pub(crate) fn run(args: &Args) -> Result<bool> {
    let mut files = Files::reading(args.files.iter().chain(&args.problem.stock))?;
    let [svg, csv] = files.outputs([("--svg", &args.svg), ("--csv", &args.csv)], args.json)?;
    let is_stdout_taken = svg.iter().chain(&csv).any(Target::is_stdout);
    // Every file is read first, so that a bad one is reported at once.
    let files: Vec<_> = args.files.iter().map(|path| args.problem.load(path)).try_collect()?;
    for (path, instances) in args.files.iter().zip(&files) {
        if let Some(objective) = instances[0].problem().objective()
            && objective != Objective::Height
        {
            bail!(
                "{}: the textbook methods seek profit or a strip's height, so `compare` cannot minimize `{objective}`; use `solve`",
                cli::input_name(path)
            );
        }
    }

    let options = args.patience.apply(args.budget.options());
    let mut comparison =
        Comparison::new(if args.method.is_empty() { Method::all() } else { &args.method });
    for (path, instances) in args.files.iter().zip(files) {
        let stem = path.file_stem().filter(|_| !cli::is_stdin(path));
        let own_name = instances[0].problem().name().filter(|_| instances.len() == 1);
        let stem = stem
            .map_or(own_name.unwrap_or("input").to_owned(), |stem| stem.to_string_lossy().into());
        for (number, instance) in (1..).zip(instances) {
            let name = if instances.len() > 1 { format!("{stem} #{number}") } else { stem.clone() };
            comparison.add(name, instance.problem().clone(), &options);
        }
    }
    let svg = svg.map(|target| target.stage(|sink| comparison.write_svg(sink))).transpose()?;
    let csv = csv.map(|target| target.stage(|sink| comparison.write_csv(sink))).transpose()?;
    target::commit(svg.into_iter().chain(csv).collect())?;
    if comparison.trials().iter().any(Trial::gaps_include_turns) {
        cli::warn("only the optimum may turn items; `--no-rotate` compares like with like");
    }
    if args.json {
        output::to_stdout(|sink| comparison.write_json(sink))?;
    } else if !is_stdout_taken {
        output::print(&comparison.to_string())?;
    }
    Ok(comparison.trials().iter().all(|trial| trial.figure(Method::Auto).is_some()))
}
