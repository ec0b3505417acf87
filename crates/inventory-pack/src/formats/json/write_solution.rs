//! Writes a solution, with an account of every item and container.

use std::io::{self, Write};

use super::writer::Writer;
use super::{VERSION, origin_name};
use crate::formats::Number;
use crate::model::{Problem, Reason, Solution};

/// Writes a problem's solution as JSON, in the user's units. The sink needs no buffer.
///
/// # Errors
/// When the sink fails.
pub fn write_solution(sink: impl Write, problem: &Problem, solution: &Solution) -> io::Result<()> {
    Writer::document(sink, 2, |json| write_fields(json, problem, solution))
}

/// Writes the solutions to the instances of one file as `{"results": [...]}`.
///
/// # Errors
/// When the sink fails.
pub fn write_solutions<'a>(
    sink: impl Write,
    results: impl IntoIterator<Item = (&'a Problem, &'a Solution)>,
) -> io::Result<()> {
    Writer::document(sink, 4, |json| {
        json.value("version", VERSION);
        json.list("results", (1..).zip(results), |json, (number, (problem, solution))| {
            json.value("instance", number);
            write_fields(json, problem, solution);
        });
    })
}

fn write_fields(json: &mut Writer<impl Write>, problem: &Problem, solution: &Solution) {
    let units = problem.units;
    json.value("version", VERSION);
    json.string("name", problem.name());
    json.string("status", Some(&solution.status().to_string()));
    json.value("profit", units.profit(solution.profit()));
    match solution.upper_bound() {
        Some(bound) => json.value("upper_bound", units.profit(bound)),
        None => json.value("upper_bound", "null"),
    }
    json.string("origin", Some(origin_name(problem.origin)));
    json.string("rotatable", Some(rotatable(problem)));
    json.list("placements", solution.placements(), |json, placement| {
        json.value("item", placement.item);
        json.value("container", placement.container);
        json.value("x", units.length(placement.x));
        json.value("y", units.length(placement.y));
        json.value("rotated", placement.rotated);
        if let Some(item) = problem.items.get(placement.item) {
            let (width, height) = item.size(placement.rotated);
            json.value("width", units.length(width));
            json.value("height", units.length(height));
            json.string("id", item.id());
            json.string("name", item.name());
        }
        json.string(
            "container_id",
            problem.containers.get(placement.container).and_then(|c| c.id()),
        );
    });
    write_account(json, problem, solution);
}

fn write_account(json: &mut Writer<impl Write>, problem: &Problem, solution: &Solution) {
    let (units, layout) = (problem.units, solution.layout());
    json.list("left_out", layout.left_out(problem), |json, left| {
        let item = &problem.items[left.item()];
        json.value("item", left.item());
        json.value("copies", left.copies());
        let reason = match left.reason() {
            Reason::TooLarge => "too_large",
            Reason::TooHeavy => "too_heavy",
            Reason::NoRoom => "no_room",
        };
        json.string("reason", Some(reason));
        json.string("id", item.id());
        json.string("name", item.name());
    });
    let containers = problem.containers.iter().zip(layout.usage(problem)).enumerate();
    json.list("containers", containers, |json, (index, (container, usage))| {
        json.value("container", index);
        json.value("copies", usage.copies());
        json.value("used_area", units.area(usage.used_area()));
        json.value("open_area", units.area(usage.open_area()));
        // Rounded down, so that 1 means full.
        let fill = u128::from(usage.used_area()) * 10_000 / u128::from(usage.open_area().max(1));
        json.value("fill", Number::new(fill as u64, 4));
        json.value("weight", units.weight(usage.weight()));
        json.string("id", container.id());
        json.string("name", container.name());
    });
}

/// Which items may turn. Other programs differ on the default, so a result states it.
fn rotatable(problem: &Problem) -> &'static str {
    match problem.items.iter().filter(|item| problem.may_rotate(item)).count() {
        0 => "none",
        count if count == problem.items.len() => "all",
        _ => "some",
    }
}
