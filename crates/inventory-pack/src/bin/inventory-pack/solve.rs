//! `solve`: find the best layout.

use std::path::PathBuf;
use std::slice;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use common_parse::cli;
use inventory_pack::formats::{self, Instance};
use inventory_pack::{Method, Options};
use itertools::Itertools;

use crate::answer::{self, Answer};
use crate::budget::BudgetFlags;
use crate::files::Files;
use crate::input::{Input, ProblemFlags, set};
use crate::reserve::Outputs;
use crate::study_flags::StudyFlags;
use crate::{excel, interrupt, output, progress, report, target};

pub(crate) const EXAMPLES: &str = "\
Examples:
  inventory-pack solve case.json --svg case.svg
  inventory-pack solve loot.csv --container 10x6 --rotate
  inventory-pack solve parts.csv --container 2440x1220 --spacing 3.2 --all
  inventory-pack solve --item 400x300 --container 1200x1000 --rotate
  inventory-pack solve parts.csv --minimize containers --container 2440x1220
  inventory-pack solve parts.csv --minimize containers --stock sheets.csv
  inventory-pack solve labels.csv --minimize height --container 1370
  inventory-pack solve sprites.csv --minimize area --origin top-left --json";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// How to solve it
    #[arg(long, value_name = "M", default_value = "auto", value_parser = method_parser(), ignore_case = true)]
    method: Method,
    /// Print the solution as JSON
    #[arg(long)]
    json: bool,
    /// Draw the layout in this file, or on standard output for -
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Write the placements to this file, or to standard output for -
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Start the CSV with a byte-order mark, without which Excel garbles accented letters
    #[arg(long, requires = "csv")]
    excel: bool,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    study: StudyFlags,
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

/// Returns whether every instance has a layout.
pub(crate) fn run(args: &Args, started: Instant) -> Result<bool> {
    let mut files = Files::reading(args.input.file.iter().chain(&args.problem.stock))?;
    let svg = args.svg.as_ref().map(|path| files.output("--svg", path)).transpose()?;
    let csv = args.csv.as_ref().map(|path| files.output("--csv", path)).transpose()?;
    let to_stdout = svg.iter().chain(&csv).filter(|target| target.is_stdout()).count();
    ensure!(
        to_stdout + usize::from(args.json) <= 1,
        "only one of --json, --svg and --csv can use standard output"
    );
    let instances = match csv {
        Some(_) => slice::from_ref(args.input.load_one(&args.problem)?),
        None => args.input.load(&args.problem)?,
    };

    let outputs = Outputs {
        text: !args.json && to_stdout == 0,
        json: args.json,
        csv: csv.is_some(),
        svg: svg.is_some(),
    };
    let answers = search(args, instances, outputs, started)?;
    args.study.show_trace(outputs.text)?;
    let results = instances.iter().map(Instance::problem).zip(&answers).collect_vec();
    if results.iter().any(|(_, answer)| answer.status().has_layout()) {
        let (problem, answer) = results[0];
        let svg = svg
            .map(|target| target.stage(|sink| sink.write_all(report::picture(&results).as_bytes())))
            .transpose()?;
        let csv = csv
            .map(|target| {
                let mark = excel::mark(args.excel, &target, problem);
                target.stage(|sink| {
                    sink.write_all(mark)?;
                    formats::write_placements(sink, problem, answer.layout())
                })
            })
            .transpose()?;
        target::commit(svg.into_iter().chain(csv).collect())?;
    } else if svg.is_some() || csv.is_some() {
        cli::warn(format_args!(
            "there is no layout to write; the status is {}",
            answers[0].status()
        ));
    }
    match results[..] {
        _ if to_stdout > 0 => {}
        _ if args.json => output::to_stdout(|sink| answer::write_json(sink, &results))?,
        [only] => output::print(&report::text(only, args.problem.all))?,
        _ => output::print(&report::table(&results, args.method))?,
    }
    Ok(answers.iter().all(|answer| answer.status().has_layout()))
}

/// Solves each instance in turn. Time that one does not need passes to the rest.
fn search(
    args: &Args,
    instances: &[Instance],
    outputs: Outputs,
    started: Instant,
) -> Result<Vec<Answer>> {
    let options = args
        .study
        .apply(args.budget.options(), args.method)?
        .with_cancel(interrupt::cancel_token());
    let reserve = instances.iter().map(|instance| outputs.time_to_write(instance.problem())).sum();
    let solve = |(index, instance): (usize, &Instance)| {
        let share = args.budget.share(started, reserve, instances.len() - index);
        progress::solve(
            instance.problem(),
            &set(options.clone(), share, Options::with_time_limit),
            started,
        )
    };
    instances.iter().enumerate().map(solve).try_collect().with_context(|| args.input.name())
}
