//! `convert`: write any problem file in the JSON format.

use std::path::PathBuf;

use anyhow::Result;
use inventory_pack::formats;

use crate::files::Files;
use crate::input::{Input, ProblemFlags};

pub(crate) const EXAMPLES: &str = "\
Examples:
  inventory-pack convert loot.csv --container 10x6 --output case.json
  inventory-pack convert parts.csv --stock sheets.csv --minimize containers
  inventory-pack convert ngcutap.txt --instance 3";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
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
    let inputs = args.input.file.iter().chain(&args.problem.stock);
    let target = Files::reading(inputs)?.output("--output", &args.output)?;
    let instance = args.input.load_one(&args.problem)?;
    target.write(|sink| formats::write_instance(sink, instance))
}
