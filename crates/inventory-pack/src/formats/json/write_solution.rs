//! Writes a solution or a plan, with an account of every item and container.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::cuts::cut_json;
use super::writer::{CopiesJson, Exact, FastObject, Streamed, write_document};
use super::{VERSION, origin_name};
use crate::formats::{Checked, Copies, Number};
use crate::model::{
    Container, Layout, LeftOut, Objective, Placement, Plan, Problem, Reason, Solution, Status,
    Usage,
};

/// Writes a problem's solution as JSON, in the user's units. The sink needs no buffer.
///
/// # Errors
/// When the sink fails.
pub fn write_solution(sink: impl Write, problem: &Problem, solution: &Solution) -> io::Result<()> {
    write_document(sink, 2, &solution_json(None, problem, Answer::of_solution(solution)))
}

/// Writes any layout as a solution that claims nothing: it has only `version`, `origin` and `placements`.
/// [`read_solution`](crate::formats::read_solution) reads it back.
///
/// # Errors
/// When the sink fails.
pub fn write_layout(sink: impl Write, problem: &Problem, layout: &Layout) -> io::Result<()> {
    let placements = layout.placements().iter().map(|placement| placement_json(problem, placement));
    let (origin, placements) = (origin_name(problem.origin), Streamed(placements));
    write_document(sink, 2, &LayoutJson { version: VERSION, origin, placements })
}

/// As [`write_solution`], for a problem with an objective.
///
/// # Errors
/// When the sink fails.
pub fn write_plan(sink: impl Write, problem: &Problem, plan: &Plan) -> io::Result<()> {
    write_document(sink, 2, &solution_json(None, problem, Answer::of_plan(problem, plan)))
}

/// Writes the solutions to the instances of one file as `{"results": [...]}`.
///
/// # Errors
/// When the sink fails.
pub fn write_solutions<'a>(
    sink: impl Write,
    results: impl IntoIterator<Item = (&'a Problem, &'a Solution)>,
) -> io::Result<()> {
    let answers = results.into_iter().map(|(problem, own)| (problem, Answer::of_solution(own)));
    write_results(sink, answers)
}

/// As [`write_solutions`], for problems with an objective.
///
/// # Errors
/// When the sink fails.
pub fn write_plans<'a>(
    sink: impl Write,
    results: impl IntoIterator<Item = (&'a Problem, &'a Plan)>,
) -> io::Result<()> {
    let answers =
        results.into_iter().map(|(problem, own)| (problem, Answer::of_plan(problem, own)));
    write_results(sink, answers)
}

fn write_results<'a>(
    sink: impl Write,
    results: impl Iterator<Item = (&'a Problem, Answer<'a>)>,
) -> io::Result<()> {
    let results = (1..).zip(results).collect_vec();
    let results = (results.iter())
        .map(|&(number, (problem, answer))| solution_json(Some(number), problem, answer));
    write_document(sink, 4, &ResultsJson { version: VERSION, results: Streamed(results) })
}

/// Writes whether a checked layout is legal, what it earns, its value and its faults, as one line of JSON.
///
/// # Errors
/// When the sink fails.
pub fn write_verdict(sink: impl Write, checked: &Checked<'_>) -> io::Result<()> {
    let faults = checked.faults().iter().map(|fault| fault.explain(checked.problem()));
    let (legal, profit) = (checked.faults().is_empty(), Exact(checked.profit()));
    let verdict = VerdictJson {
        version: VERSION,
        legal,
        minimize: checked.problem().objective.map(Objective::name),
        value: checked.value().map(Exact),
        profit,
        faults: faults.collect(),
    };
    write_document(sink, 0, &verdict)
}

/// What a solution and a plan have in common.
#[derive(Clone, Copy)]
struct Answer<'a> {
    status: Status,
    layout: &'a Layout,
    profit: u64,
    upper_bound: Option<u64>,
    plan: Option<&'a Plan>,
}

impl<'a> Answer<'a> {
    fn of_solution(solution: &'a Solution) -> Self {
        Self {
            status: solution.status(),
            layout: solution.layout(),
            profit: solution.profit(),
            upper_bound: solution.upper_bound(),
            plan: None,
        }
    }

    fn of_plan(problem: &Problem, plan: &'a Plan) -> Self {
        Self {
            status: plan.status(),
            layout: plan.layout(),
            profit: plan.layout().profit(problem),
            upper_bound: None,
            plan: Some(plan),
        }
    }
}

#[derive(Serialize)]
struct VerdictJson {
    version: u64,
    legal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimize: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Exact>,
    profit: Exact,
    faults: Vec<String>,
}

#[derive(Serialize)]
struct LayoutJson<Placements> {
    version: u64,
    origin: &'static str,
    placements: Placements,
}

#[derive(Serialize)]
struct ResultsJson<Solutions> {
    version: u64,
    results: Solutions,
}

#[derive(Serialize)]
struct SolutionJson<'a, Placements, Cuts> {
    #[serde(skip_serializing_if = "Option::is_none")]
    instance: Option<u64>,
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    status: String,
    #[serde(flatten)]
    objective: Option<ObjectiveJson>,
    profit: Exact,
    upper_bound: Option<Exact>,
    containers_used: u64,
    origin: &'static str,
    rotatable: &'static str,
    placements: Placements,
    #[serde(skip_serializing_if = "Option::is_none")]
    cuts: Option<Cuts>,
    left_out: Vec<LeftOutJson<'a>>,
    containers: Vec<UsageJson<'a>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    uses: BTreeMap<&'a str, Exact>,
}

#[derive(Serialize)]
struct ObjectiveJson {
    minimize: &'static str,
    value: Option<Exact>,
    lower_bound: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<Exact>,
}

#[derive(Serialize)]
struct LeftOutJson<'a> {
    item: usize,
    copies: CopiesJson,
    reason: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

#[derive(Serialize)]
struct UsageJson<'a> {
    container: usize,
    containers_used: u64,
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

fn solution_json(instance: Option<u64>, problem: &Problem, answer: Answer<'_>) -> impl Serialize {
    let Answer { layout, status, .. } = answer;
    let profit = |value| Exact(Number::profit(value, problem.units));
    let placements = layout.placements().iter().map(|placement| placement_json(problem, placement));
    let cuts = problem.guillotine.then(|| layout.cuts(problem).ok()).flatten();
    let left_out = layout.left_out(problem).into_iter();
    let used = layout.used_copies(problem);
    let usage = layout.usage(problem).into_iter().enumerate();
    let uses = (problem.limits.iter().zip(layout.resources(problem)))
        .map(|(limit, taken)| (limit.resource(), Exact(Number::amount(taken, problem.units))));
    SolutionJson {
        uses: uses.collect(),
        instance,
        version: VERSION,
        name: problem.name(),
        status: status.to_string(),
        objective: answer.plan.map(|plan| objective_json(problem, plan)),
        profit: profit(answer.profit),
        upper_bound: answer.upper_bound.map(profit),
        containers_used: used.iter().sum(),
        origin: origin_name(problem.origin),
        rotatable: rotatable(problem),
        placements: Streamed(placements),
        cuts: cuts.map(|cuts| Streamed(cuts.into_iter().map(|cut| cut_json(problem, cut)))),
        left_out: left_out.map(|left| left_out_json(problem, status, left)).collect(),
        containers: usage
            .map(|(index, usage)| usage_json(problem, index, used[index], usage))
            .collect(),
    }
}

fn objective_json(problem: &Problem, plan: &Plan) -> ObjectiveJson {
    let value = |value| Exact(Number::value(plan.objective(), value, problem.units));
    let size = measured_size(problem, plan);
    let side = |axis: usize| size.map(|size| Exact(Number::length(size[axis], problem.units)));
    ObjectiveJson {
        minimize: plan.objective().name(),
        value: plan.value().map(value),
        lower_bound: plan.lower_bound().map(value),
        width: side(0),
        height: side(1),
    }
}

/// The width and height of the strip or box that the plan's value measures.
fn measured_size(problem: &Problem, plan: &Plan) -> Option<[u32; 2]> {
    if plan.objective() == Objective::Containers || !plan.status().has_layout() {
        return None;
    }
    let container = problem.containers.first()?;
    let rects = plan.placements().iter().filter_map(|placement| problem.footprint(placement));
    let edges = rects
        .map(|rect| [rect.right(), rect.top()].map(|edge| edge.saturating_add(container.margin)));
    let [right, top] = edges.fold([0, 0], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
    Some([if plan.objective() == Objective::Height { container.width } else { right }, top])
}

fn placement_json(problem: &Problem, placement: &Placement) -> impl Serialize {
    let length = |value| Number::length(value, problem.units);
    let mut json = FastObject::new();
    json.number("item", (placement.item as u64).into());
    json.number("container", (placement.container as u64).into());
    json.number("container_copy", u64::from(placement.container_copy).into());
    json.number("x", length(placement.x));
    json.number("y", length(placement.y));
    json.flag("rotated", placement.rotated);
    if let Some(item) = problem.items.get(placement.item) {
        if item.cells().is_some() || placement.half_turned || placement.flipped {
            json.number("turns", u64::from(placement.turns()).into());
            json.flag("flipped", placement.flipped);
        }
        if item.stack() > 1 || placement.count != 1 {
            json.number("count", u64::from(placement.count).into());
        }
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
        Reason::NotAccepted => "not_accepted",
        Reason::OverLimit => "over_limit",
        // The empty layout has room, but it is proven that no legal one does.
        _ if status == Status::Infeasible => "no_room",
        Reason::Skipped => "skipped",
        Reason::Unknown => "unknown",
    };
    LeftOutJson {
        item: left.item(),
        copies: CopiesJson(if left.is_unlimited() {
            Copies::Unlimited
        } else {
            Copies::Count(left.copies())
        }),
        reason,
        id: item.id(),
        name: item.name(),
    }
}

fn usage_json(problem: &Problem, index: usize, used: u64, usage: Usage) -> UsageJson<'_> {
    let (container, units) = (&problem.containers[index], problem.units);
    // Rounded down, so that 1 means full.
    let fill = u128::from(usage.used_area()) * 10_000 / u128::from(usage.open_area().max(1));
    UsageJson {
        container: index,
        containers_used: used,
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
