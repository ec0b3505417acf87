//! Writes a problem, without the fields that hold their defaults.

use std::io::{self, Write};

use super::writer::Writer;
use super::{VERSION, origin_name};
use crate::formats::draft::Meta;
use crate::formats::{Instance, Number};
use crate::model::{Container, Item, Origin, Problem, Units};

/// Writes a problem as JSON, in the user's units. The sink needs no buffer.
///
/// # Errors
/// When the sink fails.
pub fn write_problem(sink: impl Write, problem: &Problem) -> io::Result<()> {
    write(sink, problem, &Meta::default())
}

/// As [`write_problem`], and keeps each `meta` of the file that the instance came from.
///
/// # Errors
/// When the sink fails.
pub fn write_instance(sink: impl Write, instance: &Instance) -> io::Result<()> {
    write(sink, &instance.problem, &instance.meta)
}

fn write(sink: impl Write, problem: &Problem, meta: &Meta) -> io::Result<()> {
    let units = problem.units;
    Writer::document(sink, 2, |json| {
        json.value("version", VERSION);
        json.string("name", problem.name());
        json.string(
            "origin",
            (problem.origin != Origin::default()).then(|| origin_name(problem.origin)),
        );
        json.value("rotate", problem.rotate);
        json.optional("max_weight", problem.max_weight.map(|limit| units.weight(limit)));
        json.optional("spacing", (problem.spacing > 0).then(|| units.length(problem.spacing)));
        json.meta(meta.problem.as_deref());
        json.list(
            "containers",
            problem.containers.iter().enumerate(),
            |json, (index, container)| {
                write_container(json, container, units);
                json.meta(meta_at(&meta.containers, index));
            },
        );
        json.list("items", problem.items.iter().enumerate(), |json, (index, item)| {
            write_item(json, item, units);
            json.meta(meta_at(&meta.items, index));
        });
    })
}

fn meta_at(list: &[(usize, Box<str>)], index: usize) -> Option<&str> {
    list.binary_search_by_key(&index, |entry| entry.0).ok().map(|found| &*list[found].1)
}

fn write_container(json: &mut Writer<impl Write>, container: &Container, units: Units) {
    json.string("id", container.id());
    json.string("name", container.name());
    json.value("width", units.length(container.width));
    json.value("height", units.length(container.height));
    json.optional("margin", (container.margin > 0).then(|| units.length(container.margin)));
    json.optional("max_weight", container.max_weight.map(|limit| units.weight(limit)));
    if !container.blocked.is_empty() {
        json.list("blocked", &container.blocked, |json, area| {
            json.value("x", units.length(area.x));
            json.value("y", units.length(area.y));
            json.value("width", units.length(area.width));
            json.value("height", units.length(area.height));
        });
    }
}

fn write_item(json: &mut Writer<impl Write>, item: &Item, units: Units) {
    json.string("id", item.id());
    json.string("name", item.name());
    json.value("width", units.length(item.width));
    json.value("height", units.length(item.height));
    // An area may have more places than a written number may, so it stays a default.
    let profit = Number::new(item.profit, units.profit_places);
    let area = Number::new(item.area(), 2 * units.length_places);
    json.optional("profit", (profit != area || profit.places() == 0).then_some(profit));
    json.optional("weight", (item.weight > 0).then(|| units.weight(item.weight)));
    json.optional("copies", (item.copies != 1).then_some(item.copies));
    json.optional("min_copies", (item.min_copies > 0).then_some(item.min_copies));
    json.optional("rotate", item.rotate);
    if !item.pins.is_empty() {
        json.list("pinned", &item.pins, |json, pin| {
            json.value("container", pin.container);
            json.value("x", units.length(pin.x));
            json.value("y", units.length(pin.y));
            json.value("rotated", pin.rotated);
        });
    }
}
