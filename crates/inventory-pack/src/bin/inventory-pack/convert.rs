//! `convert`: write any problem file in the JSON format.

use std::path::PathBuf;

use anyhow::Result;
use inventory_pack::formats;

use crate::flags::problem::{Input, ProblemFlags};
use crate::output::files::Files;

pub(crate) const EXAMPLES: &str = "\
Examples:
  # A spreadsheet and the flags that go with it, as one file
  inventory-pack convert loot.csv --container 10x6 --output case.json
  inventory-pack convert parts.csv --stock sheets.csv --minimize containers
  # The third problem of an OR-Library collection
  inventory-pack convert ngcutap.txt --instance 3";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Write to this file, or to standard output for -
    #[arg(long, short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
    /// Has no effect, as the output is always JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemFlags,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let inputs = args.input.file.iter().chain(&args.problem.stock);
    let target = Files::reading(inputs)?.output("--output", &args.output)?;
    let instance = args.input.load_one(&args.problem)?;
    target.write(|sink| formats::write_instance(sink, instance))
}
