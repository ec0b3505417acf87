//! `run-all`: every input, and then the paper's experiment.

use std::time::Duration;

use anyhow::Result;
use inventory_pack::Method;
use inventory_pack::experiment::{Comparison, Trial};
use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::context::Context;
use crate::inputs;
use crate::packing::{self, Budget};
use crate::report::Report;

pub(crate) const EXAMPLES: &str = "\
Examples:
  cargo xtask run-all
  # Only the inputs, with more time for each proof
  cargo xtask run-all --instances 0 --time-limit 10";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    budget: Budget,
    /// On how many random problems to compare the textbook methods; 0 leaves that out
    #[arg(long, value_name = "N", default_value_t = 10)]
    instances: u64,
    /// Compare every textbook method, and not only the six of the Bottom-Left family
    #[arg(long)]
    all_methods: bool,
}

pub(crate) fn run(args: &Args, context: &Context) -> Result<bool> {
    let time_limit = args.budget.time_limit;
    let report = Report::of(inputs::collections(&context.inputs, None)?, time_limit);
    let (mut text, mut json) = (report.text(), report.to_json());
    if args.instances > 0 {
        let comparison = experiment(args, time_limit)?;
        text += &format!(
            "\nThe paper's experiment: 100 random items for a 24 x 24 inventory\n\n{comparison}"
        );
        json["experiment"] = experiment_json(&comparison);
    }
    context.show(&text, &json)?;
    report.verdict()
}

fn experiment(args: &Args, time_limit: Duration) -> Result<Comparison> {
    let mut comparison =
        Comparison::new(if args.all_methods { Method::all() } else { Method::paper() });
    for (name, problem) in packing::paper_instances(args.instances)? {
        comparison.add(name, problem, &packing::options(time_limit));
    }
    Ok(comparison)
}

fn experiment_json(comparison: &Comparison) -> Value {
    let by_method = |value: &dyn Fn(Method) -> Value| -> Map<_, _> {
        comparison.methods().iter().map(|&method| (method.to_string(), value(method))).collect()
    };
    let instance = |trial: &Trial| {
        json!({
            "name": trial.name(),
            "status": trial.status(Method::Auto),
            "best_profit": trial.figure(Method::Auto),
            "profits": by_method(&|method| trial.figure(method).into()),
        })
    };
    let findings = (comparison.findings().iter())
        .map(|finding| json!({"claim": finding.claim(), "held": finding.held(), "cases": finding.cases()}))
        .collect_vec();
    json!({
        "instances": comparison.trials().iter().map(instance).collect_vec(),
        "mean_gap_percent": by_method(&|method| comparison.mean_gap(method).map(|gap| 100.0 * gap).into()),
        "findings": findings,
    })
}
