//! Reads a problem.

use serde::Deserialize;

use super::document::{check_version, read_document};
use super::fields::{Field, Owner, position};
use super::objects::{List, Shape, values};
use crate::formats::Copies;
use crate::formats::draft::{Draft, DraftArea, DraftContainer, DraftItem, DraftPin};
use crate::formats::flaw::{Flaw, Outcome};
use crate::model::limits::{MAX_CONTAINERS, MAX_ITEMS, MAX_OBSTACLES};

pub(in crate::formats) fn read_problem(text: &str) -> Outcome<'_, Draft<'_>> {
    read_document::<ProblemJson<'_>>(text, |outline| {
        Some(Flaw::syntax(outline.placements.json()?, "expected a problem, but this is a solution"))
    })
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct ProblemJson<'a> {
    containers: Option<List<'a, ContainerJson<'a>>>,
    items: Option<List<'a, ItemJson<'a>>>,
    name: Field<'a>,
    minimize: Field<'a>,
    rotate: Field<'a>,
    max_weight: Field<'a>,
    spacing: Field<'a>,
    guillotine: Field<'a>,
    stages: Field<'a>,
    origin: Field<'a>,
    meta: Field<'a>,
    version: Field<'a>,
}

impl<'a> Shape<'a> for ProblemJson<'a> {
    type Value = Draft<'a>;
    const NOUN: &'static str = "a problem";
    const DEPTH: usize = 1;

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, Draft<'a>> {
        check_version(self.version)?;
        self.items.as_ref().ok_or_else(|| owner.lacks("items"))?;
        let guillotine = self.guillotine.flag("guillotine")?;
        if let (Some(false), Some(stages)) = (guillotine, self.stages.json()) {
            let message = "`stages` limits edge-to-edge cuts, but `guillotine` is false";
            return Err(Flaw::invalid(stages, message));
        }
        Ok(Draft {
            guillotine: guillotine.unwrap_or(false),
            stages: self.stages.count_within("stages", 1..=u32::MAX)?,
            meta: self.meta.free_form(Self::DEPTH)?,
            name: self.name.text("name")?,
            objective: self.minimize.objective("minimize")?,
            rotate: self.rotate.flag("rotate")?.unwrap_or(false),
            max_weight: self.max_weight.number("max_weight")?,
            spacing: self.spacing.number("spacing")?.unwrap_or_default(),
            origin: self.origin.origin("origin")?.unwrap_or_default(),
            containers: values(self.containers)?,
            items: values(self.items)?,
            ..Draft::default()
        })
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct ContainerJson<'a> {
    width: Field<'a>,
    height: Field<'a>,
    copies: Field<'a>,
    cost: Field<'a>,
    margin: Field<'a>,
    max_weight: Field<'a>,
    blocked: Option<List<'a, AreaJson<'a>>>,
    name: Field<'a>,
    id: Field<'a>,
    meta: Field<'a>,
}

impl<'a> Shape<'a> for ContainerJson<'a> {
    type Value = DraftContainer<'a>;
    const NOUN: &'static str = "a container";
    const DEPTH: usize = 3;
    const LIST: (&'static str, usize) = ("containers", MAX_CONTAINERS);

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, DraftContainer<'a>> {
        Ok(DraftContainer {
            at: owner.at,
            width: self.width.number("width")?,
            height: self.height.number("height")?,
            copies: self.copies.copies("copies")?.unwrap_or(Copies::ONE),
            cost: self.cost.number("cost")?,
            margin: self.margin.number("margin")?.unwrap_or_default(),
            max_weight: self.max_weight.number("max_weight")?,
            blocked: values(self.blocked)?,
            name: self.name.text("name")?,
            id: self.id.text("id")?,
            meta: self.meta.free_form(Self::DEPTH)?,
        })
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct AreaJson<'a> {
    x: Field<'a>,
    y: Field<'a>,
    width: Field<'a>,
    height: Field<'a>,
}

impl<'a> Shape<'a> for AreaJson<'a> {
    type Value = DraftArea<'a>;
    const NOUN: &'static str = "a blocked area";
    const DEPTH: usize = 5;
    const LIST: (&'static str, usize) = ("blocked", MAX_OBSTACLES);

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, DraftArea<'a>> {
        Ok(DraftArea {
            at: owner.at,
            x: owner.required_number(self.x, "x")?,
            y: owner.required_number(self.y, "y")?,
            width: owner.required_number(self.width, "width")?,
            height: owner.required_number(self.height, "height")?,
        })
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct ItemJson<'a> {
    width: Field<'a>,
    height: Field<'a>,
    profit: Field<'a>,
    copies: Field<'a>,
    min_copies: Field<'a>,
    weight: Field<'a>,
    rotate: Field<'a>,
    pinned: Option<List<'a, PinJson<'a>>>,
    name: Field<'a>,
    id: Field<'a>,
    meta: Field<'a>,
}

impl<'a> Shape<'a> for ItemJson<'a> {
    type Value = DraftItem<'a>;
    const NOUN: &'static str = "an item";
    const DEPTH: usize = 3;
    const LIST: (&'static str, usize) = ("items", MAX_ITEMS);

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, DraftItem<'a>> {
        Ok(DraftItem {
            at: owner.at,
            width: owner.required_number(self.width, "width")?,
            height: owner.required_number(self.height, "height")?,
            profit: self.profit.number("profit")?,
            weight: self.weight.number("weight")?.unwrap_or_default(),
            copies: self.copies.copies("copies")?.unwrap_or(Copies::ONE),
            min_copies: self.min_copies.count("min_copies")?.unwrap_or(0),
            rotate: self.rotate.flag("rotate")?,
            pins: values(self.pinned)?,
            name: self.name.text("name")?,
            id: self.id.text("id")?,
            meta: self.meta.free_form(Self::DEPTH)?,
        })
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct PinJson<'a> {
    container: Field<'a>,
    x: Field<'a>,
    y: Field<'a>,
    rotated: Field<'a>,
}

impl<'a> Shape<'a> for PinJson<'a> {
    type Value = DraftPin<'a>;
    const NOUN: &'static str = "a pin";
    const DEPTH: usize = 5;
    const LIST: (&'static str, usize) = ("pinned", MAX_OBSTACLES);

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, DraftPin<'a>> {
        Ok(DraftPin {
            at: owner.at,
            container: self.container.count("container")?.map_or(0, position),
            x: owner.required_number(self.x, "x")?,
            y: owner.required_number(self.y, "y")?,
            rotated: self.rotated.flag("rotated")?.unwrap_or(false),
        })
    }
}
