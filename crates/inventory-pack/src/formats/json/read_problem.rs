//! Reads a problem.

use super::fields::{Field, Shape, check_version};
use super::tree::document;
use crate::formats::draft::{Draft, DraftArea, DraftContainer, DraftItem, DraftPin, Meta};
use crate::formats::flaw::{Flaw, Outcome};
use crate::model::limits::{MAX_CONTAINERS, MAX_ITEMS, MAX_OBSTACLES};

const fn shape<const N: usize>(noun: &'static str, keys: [&'static str; N]) -> Shape<N> {
    Shape { noun, keys, ignores_other_keys: false }
}

const PROBLEM: Shape<9> = shape(
    "a problem",
    ["containers", "items", "name", "rotate", "max_weight", "spacing", "origin", "meta", "version"],
);
const CONTAINER: Shape<8> = shape(
    "a container",
    ["width", "height", "margin", "max_weight", "blocked", "name", "id", "meta"],
);
const AREA: Shape<4> = shape("a blocked area", ["x", "y", "width", "height"]);
#[rustfmt::skip]
const ITEM: Shape<11> = shape(
    "an item",
    ["width", "height", "profit", "copies", "min_copies", "weight", "rotate", "pinned", "name", "id", "meta"],
);
const PIN: Shape<4> = shape("a pin", ["container", "x", "y", "rotated"]);

pub(in crate::formats) fn read_problem(text: &str) -> Outcome<'_, Draft<'_>> {
    let members = document(text, PROBLEM.noun)?;
    check_version(&members)?;
    if let Some((key, _)) = members.iter().find(|(key, _)| key.0 == r#""placements""#) {
        return Err(Flaw::syntax(key.0, "expected a problem, but this is a solution"));
    }
    let [containers, items, name, rotate, max_weight, spacing, origin, own, _version] =
        PROBLEM.read(&text.trim_start()[..1], &members)?;
    items.value.ok_or_else(|| items.missing())?;
    let mut meta = Meta { problem: own.meta()?, ..Meta::default() };
    Ok(Draft {
        name: name.text()?,
        rotate: rotate.flag()?.unwrap_or(false),
        max_weight: max_weight.number()?,
        spacing: spacing.number()?.unwrap_or_default(),
        origin: origin.origin()?.unwrap_or_default(),
        containers: containers.list(&CONTAINER, MAX_CONTAINERS, |index, at, fields| {
            let [fields @ .., own] = fields;
            meta.containers.extend(own.meta()?.map(|own| (index, own)));
            container(at, fields)
        })?,
        items: items.list(&ITEM, MAX_ITEMS, |index, at, fields| {
            let [fields @ .., own] = fields;
            meta.items.extend(own.meta()?.map(|own| (index, own)));
            item(at, fields)
        })?,
        first_unlimited: None,
        meta,
    })
}

fn container<'a>(at: &'a str, fields: &[Field<'a>; 7]) -> Outcome<'a, DraftContainer<'a>> {
    let [width, height, margin, max_weight, blocked, name, id] = fields;
    Ok(DraftContainer {
        at,
        width: width.required(Field::number)?,
        height: height.required(Field::number)?,
        margin: margin.number()?.unwrap_or_default(),
        max_weight: max_weight.number()?,
        blocked: blocked.list(&AREA, MAX_OBSTACLES, |_, at, fields| {
            let [x, y, width, height] =
                fields.each_ref().map(|field| field.required(Field::number));
            Ok(DraftArea { at, x: x?, y: y?, width: width?, height: height? })
        })?,
        name: name.text()?,
        id: id.text()?,
    })
}

fn item<'a>(at: &'a str, fields: &[Field<'a>; 10]) -> Outcome<'a, DraftItem<'a>> {
    let [width, height, profit, copies, min_copies, weight, rotate, pinned, name, id] = fields;
    Ok(DraftItem {
        at,
        width: width.required(Field::number)?,
        height: height.required(Field::number)?,
        profit: profit.number()?,
        weight: weight.number()?.unwrap_or_default(),
        copies: copies.count()?.unwrap_or(1),
        min_copies: min_copies.count()?.unwrap_or(0),
        rotate: rotate.flag()?,
        pins: pinned.list(&PIN, MAX_OBSTACLES, |_, at, [container, x, y, rotated]| {
            Ok(DraftPin {
                at,
                container: container.index()?.unwrap_or(0),
                x: x.required(Field::number)?,
                y: y.required(Field::number)?,
                rotated: rotated.flag()?.unwrap_or(false),
            })
        })?,
        name: name.text()?,
        id: id.text()?,
    })
}
