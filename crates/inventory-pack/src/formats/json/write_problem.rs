//! Writes a problem, without the fields that hold their defaults.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;

use super::writer::{CopiesJson, Exact, Streamed, write_document};
use super::{VERSION, origin_name};
use crate::formats::draft::{Meta, UserJson};
use crate::formats::number::MAX_PLACES;
use crate::formats::{Copies, Instance, Number};
use crate::model::{Cells, Container, Item, Objective, Origin, Pin, Problem, Rect, Units};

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

#[derive(Serialize)]
struct ProblemJson<'a, Containers, Items> {
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimize: Option<&'static str>,
    rotate: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_weight: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spacing: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guillotine: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    limits: BTreeMap<&'a str, LimitJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a RawValue>,
    containers: Containers,
    items: Items,
}

#[derive(Serialize)]
struct LimitJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<Exact>,
}

#[derive(Serialize)]
struct ContainerJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accepts: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copies: Option<CopiesJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_weight: Option<Exact>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<AreaJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a RawValue>,
}

#[derive(Serialize)]
struct AreaJson {
    x: Exact,
    y: Exact,
    width: Exact,
    height: Exact,
}

#[derive(Serialize)]
struct ItemJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    profit: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    copies: Option<CopiesJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_copies: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotate: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flip: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stack: Option<u32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tags: &'a [String],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    uses: BTreeMap<&'a str, Exact>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pinned: Vec<PinJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    meta: Option<&'a RawValue>,
}

#[derive(Serialize)]
struct PinJson {
    container: usize,
    x: Exact,
    y: Exact,
    rotated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flipped: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
}

fn write(sink: impl Write, problem: &Problem, meta: &Meta) -> io::Result<()> {
    write_document(sink, 2, &problem_json(problem, meta))
}

pub(super) fn problem_json<'a>(problem: &'a Problem, meta: &'a Meta) -> impl Serialize {
    let units = problem.units;
    let containers = (problem.containers.iter().enumerate()).map(move |(index, container)| {
        container_json(container, meta_at(&meta.containers, index), units)
    });
    let items = (problem.items.iter().enumerate())
        .map(move |(index, item)| item_json(item, meta_at(&meta.items, index), units));
    let amount = |value| Exact(Number::amount(value, units));
    let limits = problem.limits.iter().map(|limit| {
        (
            limit.resource(),
            LimitJson {
                min: (limit.min > 0).then(|| amount(limit.min)),
                max: limit.max.map(amount),
            },
        )
    });
    ProblemJson {
        version: VERSION,
        name: problem.name(),
        origin: (problem.origin != Origin::default()).then(|| origin_name(problem.origin)),
        minimize: problem.objective.map(Objective::name),
        rotate: problem.rotate,
        max_weight: problem.max_weight.map(|limit| Exact(Number::weight(limit, units))),
        spacing: (problem.spacing > 0).then(|| Exact(Number::length(problem.spacing, units))),
        guillotine: problem.guillotine.then_some(true),
        stages: problem.stages,
        limits: limits.collect(),
        meta: meta.problem.as_ref().map(|meta| &*meta.0),
        containers: Streamed(containers),
        items: Streamed(items),
    }
}

fn meta_at(list: &[(usize, UserJson)], index: usize) -> Option<&RawValue> {
    list.binary_search_by_key(&index, |entry| entry.0).ok().map(|found| &*list[found].1.0)
}

/// A `count` of `None` is unlimited.
fn unless_one(count: Option<u64>) -> Option<CopiesJson> {
    (count != Some(1)).then(|| CopiesJson(count.map_or(Copies::Unlimited, Copies::Count)))
}

fn container_json<'a>(
    container: &'a Container,
    meta: Option<&'a RawValue>,
    units: Units,
) -> ContainerJson<'a> {
    let length = |value| Exact(Number::length(value, units));
    let area_json = |area: &Rect| AreaJson {
        x: length(area.x),
        y: length(area.y),
        width: length(area.width),
        height: length(area.height),
    };
    // Only an area can have more decimal places than a file may state.
    let cost = container.cost.map(|cost| Number::cost(cost, units));
    let cost = cost.filter(|cost| cost.places() <= MAX_PLACES);
    ContainerJson {
        id: container.id(),
        name: container.name(),
        width: (!container.is_width_open && container.cells.is_none())
            .then(|| length(container.width)),
        height: (!container.is_height_open && container.cells.is_none())
            .then(|| length(container.height)),
        cells: container.cells().map(Cells::rows),
        accepts: container.accepts(),
        copies: unless_one(container.copies),
        cost: cost.map(Exact),
        margin: (container.margin > 0).then(|| length(container.margin)),
        max_weight: container.max_weight.map(|limit| Exact(Number::weight(limit, units))),
        blocked: container.blocked().iter().map(area_json).collect(),
        meta,
    }
}

fn item_json<'a>(item: &'a Item, meta: Option<&'a RawValue>, units: Units) -> ItemJson<'a> {
    let length = |value| Exact(Number::length(value, units));
    let pin_json = |pin: &Pin| PinJson {
        container: pin.container,
        x: length(pin.x),
        y: length(pin.y),
        rotated: pin.rotated,
        turns: (item.cells().is_some() || pin.half_turned).then_some(pin.turns()),
        flipped: pin.flipped.then_some(true),
        count: (pin.count > 1).then_some(pin.count),
    };
    // A default profit is an area, which may have more decimal places than a file may state.
    let profit = Number::profit(item.profit, units);
    let stays_default = profit.places() > 0 && profit == Number::area(item.area(), units);
    ItemJson {
        id: item.id(),
        name: item.name(),
        width: item.cells().is_none().then(|| length(item.width)),
        height: item.cells().is_none().then(|| length(item.height)),
        cells: item.cells().map(Cells::rows),
        profit: (!stays_default).then_some(Exact(profit)),
        weight: (item.weight > 0).then(|| Exact(Number::weight(item.weight, units))),
        copies: unless_one((!item.is_unlimited).then_some(item.copies)),
        min_copies: (item.min_copies > 0).then_some(item.min_copies),
        rotate: item.rotate,
        flip: item.may_flip().then_some(true),
        stack: (item.stack() > 1).then_some(item.stack()),
        tags: item.tags(),
        uses: item
            .uses()
            .map(|(name, amount)| (name, Exact(Number::amount(amount, units))))
            .collect(),
        pinned: item.pins.iter().map(pin_json).collect(),
        meta,
    }
}
