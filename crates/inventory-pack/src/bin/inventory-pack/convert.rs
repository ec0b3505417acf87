//! `convert`: write any problem file in the JSON format.

use std::path::PathBuf;

use anyhow::Result;
use inventory_pack::formats;

use crate::files::Files;
use crate::input::ProblemFlags;

pub(crate) const EXAMPLES: &str = "\
Examples:
  inventory-pack convert loot.csv --container 10x6 --output case.json
  inventory-pack convert ngcutap.txt --instance 3";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The problem, or - for standard input
    file: PathBuf,
    /// Write to this file, or to standard output for -
    #[arg(long, short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Accepted as on the other subcommands; the output is always JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let target = Files::reading([&args.file])?.output("--output", &args.output)?;
    let instance = args.problem.load_one(&args.file)?;
    target.write(|sink| formats::write_instance(sink, instance))
}
