//! `peers`: our solver beside other solvers, on the same problems and time limits.
//!
//! No solver is trusted. Every layout goes through our checker, and every claim of a proof is held
//! against the best layout that any run found.

mod chart;
mod plain;
mod python;
mod score;
mod solver;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use common_parse::{cli, printable};
use inventory_pack::{Objective, Problem};
use itertools::Itertools;
use serde_json::json;

use self::python::Python;
use self::score::{Run, Summary};
use self::solver::{Entrant, Solver};
use crate::context::Context;
use crate::output::{self, duration};
use crate::{files, packing};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A folder of JSON problems [default: generated instances of the paper's recipe]
    folder: Option<PathBuf>,
    /// How many instances to generate when no folder is given
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with = "folder")]
    instances: u64,
    /// The time limits in seconds, separated by commas
    #[arg(long, value_name = "SECONDS", value_delimiter = ',', default_value = "0.1,1", value_parser = packing::seconds)]
    time_limits: Vec<Duration>,
    /// The solvers, separated by commas [default: inventory-pack and each peer that is installed]
    #[arg(long, value_delimiter = ',')]
    solvers: Vec<Solver>,
    /// The Python that has the peers [default: python3 or python, on the PATH]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// Where to write results.md, results.json and gap.svg [default: target/peers]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

/// Fails when an answer of our own solver is wrong.
pub(crate) fn run(args: &Args, context: &Context) -> Result<bool> {
    let (source, problems) = problems(args)?;
    let python = Python::find(args.python.as_deref())?;
    let entrants = entrants(&args.solvers, python.as_ref())?;
    let limits = args.time_limits.iter().copied().sorted().dedup().collect_vec();
    let out = args.out.clone().unwrap_or_else(|| context.root.join("target").join("peers"));
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;

    let mut runs = Vec::new();
    for (number, (name, problem)) in (1..).zip(&problems) {
        output::note(format_args!("[{number}/{}] {}", problems.len(), printable(name)));
        runs.extend(run_problem(name, problem, &entrants, &limits));
    }

    let rows = score::summarise(&runs);
    let title =
        format!("{}: {} problems, {} cores", printable(&source), problems.len(), packing::cores());
    let text = format!("{title}\n\n{}\n", table(&rows));
    let report = json!({"version": 1, "source": source, "cores": packing::cores(), "summary": rows, "runs": runs});
    files::write(&out.join("results.md"), &text)?;
    files::write(&out.join("results.json"), &format!("{report:#}\n"))?;
    files::write(&out.join("gap.svg"), &format!("{}\n", chart::draw(&title, &rows)))?;
    context.show(&text, &report)?;
    output::note(format_args!("Wrote results.md, results.json and gap.svg to {}", out.display()));
    let is_ours = |row: &&Summary| {
        entrants.iter().any(|entrant| entrant.is_ours() && entrant.label == row.solver)
    };
    Ok(rows.iter().filter(is_ours).all(|row| row.wrong == 0))
}

/// The name of the set, and its problems with their names.
fn problems(args: &Args) -> Result<(String, Vec<(String, Problem)>)> {
    let Some(folder) = &args.folder else {
        return Ok(("The paper's recipe".to_owned(), packing::paper_instances(args.instances)?));
    };
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let problems: Vec<_> = (files::list(folder)?.iter())
        .filter(|path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        })
        .map(|path| packing::read(path).map(|problem| (name(path), problem)))
        .try_collect()?;
    ensure!(!problems.is_empty(), "{} holds no .json files", folder.display());
    Ok((name(&folder.canonicalize()?), problems))
}

/// A solver that was asked for must be installed; the others are left out with a note.
fn entrants<'a>(wanted: &[Solver], python: Option<&'a Python>) -> Result<Vec<Entrant<'a>>> {
    if !wanted.is_empty() {
        return wanted.iter().unique().map(|solver| solver.enter(python)).collect();
    }
    let usual = [Solver::InventoryPack, Solver::Packingsolver, Solver::CpSat];
    let installed =
        |solver: Solver| solver.enter(python).inspect_err(|error| cli::warn(error)).ok();
    Ok(usual.into_iter().filter_map(installed).collect())
}

/// One run at a time, so that each has the whole machine.
fn run_problem(
    name: &str,
    problem: &Problem,
    entrants: &[Entrant<'_>],
    limits: &[Duration],
) -> Vec<Run> {
    let mut runs = (entrants.iter().cartesian_product(limits))
        .map(|(entrant, &limit)| Run {
            problem: name.to_owned(),
            solver: entrant.label.clone(),
            time_limit: limit.as_secs_f64(),
            minimize: problem.objective().map(Objective::name),
            best_profit: None,
            best_value: None,
            attempts: entrant.run(problem, limit),
        })
        .collect_vec();
    score::judge(&mut runs);
    for run in &runs {
        for trouble in run.attempts.iter().filter_map(|attempt| attempt.trouble.as_deref()) {
            let limit = duration(run.time_limit);
            cli::warn(format_args!("{} at {limit}: {}", run.solver, printable(trouble)));
        }
    }
    runs
}

fn table(rows: &[Summary]) -> String {
    let headings = [
        "solver",
        "limit",
        "problems",
        "mean gap",
        "at best",
        "proven",
        "empty",
        "wrong",
        "median time",
    ];
    let cells = rows.iter().map(|row| {
        let counts = [row.at_best, row.proven, row.empty, row.wrong].map(|count| count.to_string());
        let gap = format!("{:.3}%", row.mean_gap_percent);
        let first = [row.solver.clone(), duration(row.time_limit), row.problems.to_string(), gap];
        first.into_iter().chain(counts).chain([duration(row.median_seconds)]).collect()
    });
    output::markdown_table(&headings, 1, cells)
}
