//! A save's serde type, and the way from an inventory to it and back.

use std::fmt::Display;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_with_macros::skip_serializing_none;

use super::LoadError;
use super::parts::{SavedContainer, SavedItem};
use crate::inventory::stack::counted;
use crate::inventory::{Inventory, Position, Stack, admit};
use crate::model::fields::{Count, Keyed, List, Object, Version, Word};
use crate::model::limits::{MAX_CONTAINERS, MAX_ITEMS, MAX_PLACEMENTS, MAX_RESOURCES};
use crate::model::{Container, Item, Origin, Problem, ResourceLimit};

/// What [`Inventory::save`] writes, for a game that keeps it in a file of its own. Any serde format
/// that describes itself can carry it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedInventory(Object<SaveFields>);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveFields {
    version: Option<Version>,
    problem: Object<SavedProblem>,
    containers: List<ContainerLabel, MAX_CONTAINERS>,
    placements: List<SavedStack, { MAX_PLACEMENTS as usize }>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedProblem {
    version: Option<Version>,
    origin: Word<Origin>,
    rotate: Option<bool>,
    max_weight: Option<u64>,
    limits: Option<Keyed<Object<SavedLimit>, MAX_RESOURCES>>,
    containers: List<SavedContainer, MAX_CONTAINERS>,
    items: List<SavedItem, MAX_ITEMS>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedLimit {
    min: Option<u64>,
    max: Option<u64>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ContainerLabel {
    number: u32,
    id: Option<Box<str>>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedStack {
    key: String,
    /// The id of its item.
    kind: Option<Box<str>>,
    item: usize,
    container: Option<usize>,
    x: u32,
    y: u32,
    turns: Option<Count<0, 3>>,
    flipped: Option<bool>,
    count: Option<u32>,
    locked: Option<bool>,
}

impl<K: Ord + Clone> Inventory<K> {
    /// Everything, exactly as it lies, with the keys as text.
    pub fn to_saved(&self) -> SavedInventory
    where
        K: Display,
    {
        let (problem, layout) = self.to_layout();
        let limits = problem.limits.iter().map(|ResourceLimit { resource, min, max }| {
            (resource.clone(), Object(SavedLimit { min: (*min > 0).then_some(*min), max: *max }))
        });
        let labels =
            self.containers().map(|(number, own)| ContainerLabel { number, id: own.id.clone() });
        let stacks = self.iter().zip(layout.placements()).map(|((key, stack), own)| SavedStack {
            key: key.to_string(),
            kind: stack.item.id.clone(),
            item: own.item,
            container: Some(own.container),
            x: own.x,
            y: own.y,
            turns: Some(Count(own.turns().into())),
            flipped: Some(own.flipped),
            count: Some(own.count),
            locked: Some(stack.is_locked),
        });
        SavedInventory(Object(SaveFields {
            version: Some(Version::CURRENT),
            problem: Object(SavedProblem {
                version: Some(Version::CURRENT),
                origin: Word(problem.origin),
                rotate: Some(problem.rotate),
                max_weight: problem.max_weight,
                limits: (limits.len() > 0).then(|| Keyed(limits.collect())),
                containers: List(problem.containers.iter().map(SavedContainer::of).collect()),
                items: List(problem.items.iter().map(SavedItem::of).collect()),
            }),
            containers: List(labels.collect()),
            placements: List(stacks.collect()),
        }))
    }

    /// The inventory that was saved.
    ///
    /// # Errors
    /// When a container or an item is malformed, a key does not parse, or a stack lies where it may not.
    pub fn from_saved(saved: SavedInventory) -> Result<Self, LoadError>
    where
        K: FromStr,
    {
        let SaveFields { problem: Object(problem), containers: List(labels), placements, .. } =
            saved.0.0;
        if problem.origin.0 != Origin::TopLeft {
            return Err(LoadError::new("an inventory has its origin at the top left"));
        }
        let mut containers =
            each("container", problem.containers.0, SavedContainer::into_container)?;
        // A problem must list a container, so an inventory with none lists one that is not in stock.
        if matches!(&containers[..], [only] if !only.has_copy(0)) {
            containers.clear();
        }
        if labels.len() != containers.len() || !labels.iter().map(|own| own.number).all_unique() {
            let rule =
                "`containers` must give each of the problem's containers a `number` of its own";
            return Err(LoadError::new(rule));
        }
        let items = each("item", problem.items.0, SavedItem::into_item)?;
        let mut inventory = Self::new().with_rotation(problem.rotate.unwrap_or(false));
        // The limits come last, as what was saved may be over them.
        each("container", labels.iter().zip(&containers), |(label, own)| {
            let unlimited = Container { id: label.id.clone(), max_weight: None, ..own.clone() };
            inventory.set_container(label.number, unlimited)
        })?;
        for (index, stack) in placements.0.into_iter().enumerate() {
            inventory.restore(stack, &items, &labels).map_err(|cause| LoadError {
                placement: Some(index),
                ..LoadError::new(format!("placement {index} is refused: {cause}"))
            })?;
        }
        for (label, own) in labels.iter().zip(containers) {
            inventory
                .bags
                .entry(label.number)
                .and_modify(|bag| bag.container.max_weight = own.max_weight);
        }
        let mut rules = Problem::builder().container(Container::new(1, 1));
        for (resource, Object(limit)) in problem.limits.into_iter().flat_map(|limits| limits.0) {
            rules = rules.limit(resource, limit.min.unwrap_or(0), limit.max);
        }
        inventory.limits = rules.build().map_err(LoadError::new)?.limits;
        inventory.max_weight = problem.max_weight;
        Ok(inventory)
    }

    fn restore(
        &mut self,
        saved: SavedStack,
        items: &[Item],
        labels: &[ContainerLabel],
    ) -> Result<(), String>
    where
        K: FromStr,
    {
        let key = saved.key.parse().map_err(|_| "its `key` is not of the game's type")?;
        let (item, label) = (items.get(saved.item).zip(labels.get(saved.container.unwrap_or(0))))
            .ok_or("it names an item or a container that does not exist")?;
        let item = Item { id: saved.kind, ..counted(item, saved.count.unwrap_or(1).into()) };
        let position = Position::new(label.number, saved.x, saved.y)
            .with_turns(saved.turns.map_or(0, |turns| turns.0 as u8))
            .with_flipped(saved.flipped.unwrap_or(false));
        let placed = admit::item(&item, self.rotation).and_then(|item| {
            let is_locked = saved.locked.unwrap_or(false);
            self.exchange(&[], vec![(key, Stack { is_locked, ..Stack::new(item, position) })])
        });
        placed.map(drop).map_err(|refusal| refusal.to_string())
    }
}

/// Converts each entry of one of the problem's lists, and names the first that is refused.
fn each<Saved, T, Cause: Display>(
    noun: &str,
    list: impl IntoIterator<Item = Saved>,
    convert: impl FnMut(Saved) -> Result<T, Cause>,
) -> Result<Vec<T>, LoadError> {
    let named = |(index, outcome): (usize, Result<T, Cause>)| {
        outcome.map_err(|cause| LoadError::new(format!("{noun} {index} is refused: {cause}")))
    };
    list.into_iter().map(convert).enumerate().map(named).collect()
}
