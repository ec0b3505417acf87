//! Runs one of the [`heuristics`] as the options ask, and tells its steps to any trace.

mod narration;

use crate::budget::Budget;
use crate::heuristics::{self, Log};
use crate::model::{Layout, Objective, Plan, Problem, Solution};
use crate::options::Options;

/// The method's layout, or in words the rule of the problem that it does not support.
fn layout(
    problem: &Problem,
    options: &Options,
    budget: &mut Budget,
) -> Result<Layout, &'static str> {
    let mut log = Log::new(options.trace.is_some());
    let Options { method, seed, patience, .. } = *options;
    let layout = heuristics::run(method, problem, seed, patience, budget, &mut log)?;
    if let Some(trace) = &options.trace {
        trace.add(&narration::narrate(problem, method, &log.steps));
    }
    Ok(layout)
}

/// The better of its [`layout`] and the start.
pub(crate) fn solution(
    problem: &Problem,
    options: &Options,
    budget: &mut Budget,
) -> Result<Solution, &'static str> {
    let built = layout(problem, options, budget)?;
    let start =
        options.start.as_ref().filter(|start| start.profit(problem) > built.profit(problem));
    let layout = start.cloned().unwrap_or(built);
    let profit = layout.profit(problem);
    Ok(Solution::found(layout, profit, None))
}

/// As [`solution`], for a strip. A method that leaves a copy out has found nothing.
pub(crate) fn plan(
    problem: &Problem,
    options: &Options,
    budget: &mut Budget,
) -> Result<Plan, &'static str> {
    let built = layout(problem, options, budget)?;
    let copies: u64 = problem.items().iter().map(|item| item.copies()).sum();
    let whole = Some(&built).filter(|built| built.placements().len() as u64 == copies);
    let best = whole.into_iter().chain(&options.start).min_by_key(|layout| layout.value(problem));
    let bound = heuristics::least_height(problem, |item| problem.may_rotate(item));
    let Some((layout, Some(value))) = best.map(|layout| (layout, layout.value(problem))) else {
        return Ok(Plan::unknown(Objective::Height, bound));
    };
    Ok(Plan::found(Objective::Height, layout.clone(), value, bound))
}
