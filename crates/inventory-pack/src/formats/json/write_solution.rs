//! Writes a solution, with an account of every item and container.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::writer::{Exact, FastObject, Streamed, write_document};
use super::{VERSION, origin_name};
use crate::formats::{Checked, Number};
use crate::model::{Container, LeftOut, Placement, Problem, Reason, Solution, Status, Usage};

/// Writes a problem's solution as JSON, in the user's units. The sink needs no buffer.
///
/// # Errors
/// When the sink fails.
pub fn write_solution(sink: impl Write, problem: &Problem, solution: &Solution) -> io::Result<()> {
    write_document(sink, 2, &solution_json(None, problem, solution))
}

/// Writes the solutions to the instances of one file as `{"results": [...]}`.
///
/// # Errors
/// When the sink fails.
pub fn write_solutions<'a>(
    sink: impl Write,
    results: impl IntoIterator<Item = (&'a Problem, &'a Solution)>,
) -> io::Result<()> {
    let results = (1..).zip(results).collect_vec();
    let results = (results.iter())
        .map(|&(number, (problem, solution))| solution_json(Some(number), problem, solution));
    write_document(sink, 4, &ResultsJson { version: VERSION, results: Streamed(results) })
}

/// Writes whether a checked layout is legal, what it earns and its faults, as one line of JSON.
///
/// # Errors
/// When the sink fails.
pub fn write_verdict(sink: impl Write, checked: &Checked<'_>) -> io::Result<()> {
    let faults = checked.faults().iter().map(|fault| fault.describe(checked.problem().units));
    let (legal, profit) = (checked.faults().is_empty(), Exact(checked.profit()));
    write_document(
        sink,
        0,
        &VerdictJson { version: VERSION, legal, profit, faults: faults.collect() },
    )
}

#[derive(Serialize)]
struct VerdictJson {
    version: u64,
    legal: bool,
    profit: Exact,
    faults: Vec<String>,
}

#[derive(Serialize)]
struct ResultsJson<Solutions> {
    version: u64,
    results: Solutions,
}

#[derive(Serialize)]
struct SolutionJson<'a, Placements> {
    #[serde(skip_serializing_if = "Option::is_none")]
    instance: Option<u64>,
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    status: String,
    profit: Exact,
    upper_bound: Option<Exact>,
    origin: &'static str,
    rotatable: &'static str,
    placements: Placements,
    left_out: Vec<LeftOutJson<'a>>,
    containers: Vec<UsageJson<'a>>,
}

#[derive(Serialize)]
struct LeftOutJson<'a> {
    item: usize,
    copies: u64,
    reason: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

#[derive(Serialize)]
struct UsageJson<'a> {
    container: usize,
    copies: u64,
    used_area: Exact,
    open_area: Exact,
    fill: Exact,
    weight: Exact,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

fn solution_json(instance: Option<u64>, problem: &Problem, solution: &Solution) -> impl Serialize {
    let (layout, status) = (solution.layout(), solution.status());
    let profit = |value| Exact(Number::profit(value, problem.units));
    let placements = layout.placements().iter().map(|placement| placement_json(problem, placement));
    let left_out = layout.left_out(problem).into_iter();
    let usage = layout.usage(problem).into_iter().enumerate();
    SolutionJson {
        instance,
        version: VERSION,
        name: problem.name(),
        status: status.to_string(),
        profit: profit(solution.profit()),
        upper_bound: solution.upper_bound().map(profit),
        origin: origin_name(problem.origin),
        rotatable: rotatable(problem),
        placements: Streamed(placements),
        left_out: left_out.map(|left| left_out_json(problem, status, left)).collect(),
        containers: usage.map(|(index, usage)| usage_json(problem, index, usage)).collect(),
    }
}

fn placement_json(problem: &Problem, placement: &Placement) -> impl Serialize {
    let length = |value| Number::length(value, problem.units);
    let mut json = FastObject::new();
    json.number("item", (placement.item as u64).into());
    json.number("container", (placement.container as u64).into());
    json.number("x", length(placement.x));
    json.number("y", length(placement.y));
    json.flag("rotated", placement.rotated);
    if let Some(item) = problem.items.get(placement.item) {
        let (width, height) = item.size(placement.rotated);
        json.number("width", length(width));
        json.number("height", length(height));
        json.text("id", item.id());
        json.text("name", item.name());
    }
    json.text("container_id", problem.containers.get(placement.container).and_then(Container::id));
    json.finish()
}

fn left_out_json(problem: &Problem, status: Status, left: LeftOut) -> LeftOutJson<'_> {
    let item = &problem.items[left.item()];
    let reason = match left.reason() {
        Reason::TooLarge => "too_large",
        Reason::TooHeavy => "too_heavy",
        Reason::NoRoom => "no_room",
        // The empty layout has room, but it is proven that no legal one does.
        _ if status == Status::Infeasible => "no_room",
        Reason::Skipped => "skipped",
        Reason::Unknown => "unknown",
    };
    LeftOutJson {
        item: left.item(),
        copies: left.copies(),
        reason,
        id: item.id(),
        name: item.name(),
    }
}

fn usage_json(problem: &Problem, index: usize, usage: Usage) -> UsageJson<'_> {
    let (container, units) = (&problem.containers[index], problem.units);
    // Rounded down, so that 1 means full.
    let fill = u128::from(usage.used_area()) * 10_000 / u128::from(usage.open_area().max(1));
    UsageJson {
        container: index,
        copies: usage.copies(),
        used_area: Exact(Number::area(usage.used_area(), units)),
        open_area: Exact(Number::area(usage.open_area(), units)),
        fill: Exact(Number::new(fill as u64, 4)),
        weight: Exact(Number::weight(usage.weight(), units)),
        id: container.id(),
        name: container.name(),
    }
}

/// Which items the problem lets turn. Other programs differ on the default, so a result states it.
fn rotatable(problem: &Problem) -> &'static str {
    match problem.items.iter().filter(|item| problem.may_rotate(item)).count() {
        0 => "none",
        count if count == problem.items.len() => "all",
        _ => "some",
    }
}
