//! Reads a problem.

use serde::Deserialize;

use super::document::{check_version, read_document};
use super::fields::{Field, Owner, position};
use super::game_fields::{cells, limits, tags, turns, uses};
use super::objects::{List, Shape, values};
use super::syntax::{check_nesting, parser_flaw};
use crate::formats::draft::{Draft, DraftArea, DraftContainer, DraftItem, DraftPin, DraftTraits};
use crate::formats::flaw::{Flaw, Outcome};
use crate::formats::{Copies, Number};
use crate::model::Cells;
use crate::model::limits::{MAX_CONTAINERS, MAX_ITEMS, MAX_OBSTACLES, MAX_STACK};

pub(in crate::formats) fn read_problem(text: &str) -> Outcome<'_, Draft<'_>> {
    if text.trim_start().starts_with('[') {
        return read_bare_items(text.trim());
    }
    read_document::<ProblemJson<'_>>(text, |outline| {
        Some(Flaw::syntax(outline.placements.json()?, "expected a problem, but this is a solution"))
    })
}

/// A list alone stands for a problem's `items`.
fn read_bare_items(text: &str) -> Outcome<'_, Draft<'_>> {
    check_nesting(text, 0)?;
    let items = serde_json::from_str::<List<'_, ItemJson<'_>>>(text);
    let items = items.map_err(|error| parser_flaw(text, &error))?;
    Ok(Draft { items: values(Some(items))?, ..Draft::default() })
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
    limits: Field<'a>,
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
            limits: limits(self.limits)?,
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
    cells: Field<'a>,
    accepts: Field<'a>,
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
        let cells = cells(self.cells, [self.width, self.height])?;
        let [width, height] = drawn_sides(cells.as_ref());
        Ok(DraftContainer {
            at: owner.at,
            width: self.width.number("width")?.or(width),
            height: self.height.number("height")?.or(height),
            cells,
            accepts: tags(self.accepts, "accepts")?,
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
    cells: Field<'a>,
    flip: Field<'a>,
    tags: Field<'a>,
    stack: Field<'a>,
    uses: Field<'a>,
}

fn drawn_sides(cells: Option<&Cells>) -> [Option<Number>; 2] {
    [Cells::width, Cells::height].map(|side| Some(u64::from(side(cells?)).into()))
}

impl<'a> ItemJson<'a> {
    fn traits(&self) -> Outcome<'a, Option<Box<DraftTraits>>> {
        if [self.cells, self.flip, self.tags, self.stack, self.uses]
            .iter()
            .all(|own| own.json().is_none())
        {
            return Ok(None);
        }
        let traits = DraftTraits {
            cells: cells(self.cells, [self.width, self.height])?,
            flip: self.flip.flag("flip")?.unwrap_or(false),
            tags: tags(self.tags, "tags")?.unwrap_or_default(),
            stack: self.stack.count_within("stack", 1..=MAX_STACK)?.map(u64::from),
            uses: uses(self.uses)?,
        };
        Ok(traits.boxed())
    }
}

impl<'a> Shape<'a> for ItemJson<'a> {
    type Value = DraftItem<'a>;
    const NOUN: &'static str = "an item";
    const DEPTH: usize = 3;
    const LIST: (&'static str, usize) = ("items", MAX_ITEMS);

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, DraftItem<'a>> {
        let traits = self.traits()?;
        let [width, height] = drawn_sides(traits.as_ref().and_then(|traits| traits.cells.as_ref()));
        Ok(DraftItem {
            at: owner.at,
            width: width.map_or_else(|| owner.required_number(self.width, "width"), Ok)?,
            height: height.map_or_else(|| owner.required_number(self.height, "height"), Ok)?,
            traits,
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
    turns: Field<'a>,
    flipped: Field<'a>,
    count: Field<'a>,
}

impl<'a> Shape<'a> for PinJson<'a> {
    type Value = DraftPin<'a>;
    const NOUN: &'static str = "a pin";
    const DEPTH: usize = 5;
    const LIST: (&'static str, usize) = ("pinned", MAX_OBSTACLES);

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, DraftPin<'a>> {
        let (turns, true) = turns(self.turns, self.rotated)? else {
            return Err(Flaw::invalid(
                owner.at,
                "`rotated` must be true just when `turns` is odd; leave it out",
            ));
        };
        Ok(DraftPin {
            at: owner.at,
            container: self.container.count("container")?.map_or(0, position),
            x: owner.required_number(self.x, "x")?,
            y: owner.required_number(self.y, "y")?,
            turns,
            flipped: self.flipped.flag("flipped")?.unwrap_or(false),
            count: self.count.count_within("count", 1..=MAX_STACK)?.unwrap_or(1),
        })
    }
}
