//! How the tasks call inventory-pack: as its own command does, so that their results agree.

use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use common_parse::cli;
use inventory_pack::formats::{self, ReadOptions};
use inventory_pack::generate::Recipe;
use inventory_pack::request::{self, Solving};
use inventory_pack::{Answer, Options, Problem};
use itertools::Itertools;

/// The time limit of the tasks that solve the inputs.
#[derive(Debug, clap::Args)]
pub(crate) struct Budget {
    /// The seconds that inventory-pack may spend on each problem; a proof ends it sooner
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    pub(crate) time_limit: Duration,
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    (text.trim().parse().ok())
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|limit| !limit.is_zero())
        .ok_or("expected a number of seconds above 0, such as 0.5")
}

pub(crate) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// The command's own defaults, but for the time limit.
pub(crate) fn options(limit: Duration) -> Options {
    Options::from(&request::Options { time_limit: Some(limit), ..Default::default() })
}

pub(crate) fn solve(problem: &Problem, limit: Duration) -> Result<Answer> {
    Ok(Solving::new(problem, &options(limit))?.finish(drop))
}

/// Instances of the paper's recipe, for the seeds from 1, with their names.
pub(crate) fn paper_instances(count: u64) -> Result<Vec<(String, Problem)>> {
    (1..=count)
        .map(|seed| Ok((format!("seed {seed}"), Recipe::default().generate(seed)?)))
        .collect()
}

/// The problem in a file of any format, or on standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Problem> {
    // `run` passes these flags on to the puzzle's own command.
    let options = ReadOptions::default().with_flag_names();
    let file = if cli::is_stdin(path) {
        formats::read(std::io::stdin(), &options)?
    } else {
        formats::read_path(path, &options)?
    };
    for warning in file.warnings() {
        cli::warn(format_args!("{}: {warning}", path.display()));
    }
    let only = file.into_instances().into_iter().exactly_one().map_err(|all| {
        anyhow!("{} holds {} problems; choose one with `--instance N`", path.display(), all.count())
    })?;
    Ok(only.into_problem())
}
