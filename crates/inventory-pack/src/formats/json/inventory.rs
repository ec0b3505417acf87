//! A saved inventory: a solution's `placements`, with the problem that they belong to in the same file.

use std::io::{self, Read, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::VERSION;
use super::document::{check_version, read_document};
use super::fields::{Field, Owner, position};
use super::objects::{List, Shape, values};
use super::read_problem::read_problem;
use super::write_problem::problem_json;
use super::writer::{FastObject, Streamed, write_document};
use crate::formats::draft::Meta;
use crate::formats::flaw::{Flaw, Outcome};
use crate::formats::source::Source;
use crate::formats::{ReadError, scale};
use crate::model::limits::{MAX_CONTAINERS, MAX_PLACEMENTS};
use crate::model::{Layout, Placement, Problem};

/// Each placement names an item of the problem, and a container that has a label.
pub(crate) struct SavedInventory {
    pub problem: Problem,
    pub layout: Layout,
    /// For each container that is in stock. Their numbers differ.
    pub containers: Vec<ContainerLabel>,
    /// For each placement.
    pub stacks: Vec<StackLabel>,
}

#[derive(Clone)]
pub(crate) struct ContainerLabel {
    pub number: u32,
    pub id: Option<Box<str>>,
}

pub(crate) struct StackLabel {
    pub key: Box<str>,
    /// The id of the stack's item.
    pub kind: Option<Box<str>>,
    pub is_locked: bool,
}

/// Why a well-formed file makes no inventory.
pub(crate) enum Objection {
    Problem(String),
    /// The placement at this position is refused.
    Stack(usize, String),
}

#[derive(Serialize)]
struct WrittenInventory<Rules, Labels, Stacks> {
    version: u64,
    problem: Rules,
    containers: Labels,
    placements: Stacks,
}

pub(crate) fn write(sink: impl Write, saved: &SavedInventory) -> io::Result<()> {
    let whole = |number: u32| u64::from(number).into();
    let containers = saved.containers.iter().map(|label| {
        let mut json = FastObject::new();
        json.number("number", whole(label.number));
        json.text("id", label.id.as_deref());
        json.finish()
    });
    let placements = saved.layout.placements.iter().zip(&saved.stacks).map(|(own, label)| {
        let mut json = FastObject::new();
        json.text("key", Some(&label.key));
        json.text("kind", label.kind.as_deref());
        json.number("item", (own.item as u64).into());
        json.number("container", (own.container as u64).into());
        json.number("x", whole(own.x));
        json.number("y", whole(own.y));
        json.number("turns", whole(own.turns().into()));
        json.flag("flipped", own.flipped);
        json.number("count", whole(own.count));
        json.flag("locked", label.is_locked);
        json.finish()
    });
    let meta = Meta::default();
    let json = WrittenInventory {
        version: VERSION,
        problem: problem_json(&saved.problem, &meta),
        containers: Streamed(containers),
        placements: Streamed(placements),
    };
    write_document(sink, 3, &json)
}

/// Reads a file and hands it to `build`, whose objections it gives a line.
pub(crate) fn read<T>(
    input: impl Read,
    build: impl FnOnce(SavedInventory) -> Result<T, Objection>,
) -> Result<T, ReadError> {
    let source = Source::read(input, None)?;
    let built = read_document::<InventoryJson<'_>>(source.text(), |outline| {
        Some(Flaw::syntax(
            outline.items.json()?,
            "expected a saved inventory, but this is a problem",
        ))
    })
    .and_then(|(saved, rules, places)| {
        build(saved).map_err(|objection| match objection {
            Objection::Problem(cause) => Flaw::invalid(rules, cause),
            Objection::Stack(index, cause) => {
                Flaw::invalid(places[index], format!("placement {index} is refused: {cause}"))
            }
        })
    });
    built.map_err(|flaw| source.locate(flaw, &[]))
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct InventoryJson<'a> {
    version: Field<'a>,
    problem: Field<'a>,
    containers: Option<List<'a, LabelJson<'a>>>,
    placements: Option<List<'a, StackJson<'a>>>,
}

impl<'a> Shape<'a> for InventoryJson<'a> {
    /// With where the problem and each placement stand in the text.
    type Value = (SavedInventory, &'a str, Vec<&'a str>);
    const NOUN: &'static str = "a saved inventory";
    const DEPTH: usize = 1;

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, Self::Value> {
        check_version(self.version)?;
        let rules = self.problem.json().ok_or_else(|| owner.lacks("problem"))?;
        self.placements.as_ref().ok_or_else(|| owner.lacks("placements"))?;
        let problem = scale::build(read_problem(rules)?)?.into_problem();
        let containers = values(self.containers)?;
        let is_stocked = problem.containers.len() > 1 || problem.containers[0].has_copy(0);
        let wanted = if is_stocked { problem.containers.len() } else { 0 };
        if containers.len() != wanted || !containers.iter().map(|own| own.number).all_unique() {
            let message =
                "`containers` must give each of the problem's containers a `number` of its own";
            return Err(Flaw::invalid(owner.at, message));
        }
        let (places, placements, stacks): (Vec<_>, Vec<_>, _) =
            values(self.placements)?.into_iter().multiunzip();
        let is_lost = |own: &Placement| own.item >= problem.items.len() || own.container >= wanted;
        if let Some(lost) = placements.iter().position(is_lost) {
            let message =
                format!("placement {lost} names an item or a container that does not exist");
            return Err(Flaw::invalid(places[lost], message));
        }
        Ok((
            SavedInventory { problem, layout: Layout { placements }, containers, stacks },
            rules,
            places,
        ))
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct LabelJson<'a> {
    number: Field<'a>,
    id: Field<'a>,
}

impl<'a> Shape<'a> for LabelJson<'a> {
    type Value = ContainerLabel;
    const NOUN: &'static str = "a container";
    const DEPTH: usize = 3;
    const LIST: (&'static str, usize) = ("containers", MAX_CONTAINERS);

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, ContainerLabel> {
        let number = self.number.count_within("number", 0..=u32::MAX)?;
        Ok(ContainerLabel {
            number: number.ok_or_else(|| owner.lacks("number"))?,
            id: self.id.text("id")?,
        })
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct StackJson<'a> {
    key: Field<'a>,
    kind: Field<'a>,
    item: Field<'a>,
    container: Field<'a>,
    x: Field<'a>,
    y: Field<'a>,
    turns: Field<'a>,
    flipped: Field<'a>,
    count: Field<'a>,
    locked: Field<'a>,
}

impl<'a> Shape<'a> for StackJson<'a> {
    type Value = (&'a str, Placement, StackLabel);
    const NOUN: &'static str = "a placement";
    const DEPTH: usize = 3;
    const LIST: (&'static str, usize) = ("placements", MAX_PLACEMENTS as usize);

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, Self::Value> {
        let whole = |field: Field<'a>, key| {
            field.count_within(key, 0..=u32::MAX)?.ok_or_else(|| owner.lacks(key))
        };
        let container = self.container.count("container")?.map_or(0, position);
        let placement = Placement::new(
            whole(self.item, "item")? as usize,
            container,
            whole(self.x, "x")?,
            whole(self.y, "y")?,
        )
        .with_turns(self.turns.count_within("turns", 0..=3)?.unwrap_or(0) as u8)
        .with_flipped(self.flipped.flag("flipped")?.unwrap_or(false))
        .with_count(self.count.count_within("count", 1..=u32::MAX)?.unwrap_or(1));
        let label = StackLabel {
            key: self.key.text("key")?.ok_or_else(|| owner.lacks("key"))?,
            kind: self.kind.text("kind")?,
            is_locked: self.locked.flag("locked")?.unwrap_or(false),
        };
        Ok((owner.at, placement, label))
    }
}
