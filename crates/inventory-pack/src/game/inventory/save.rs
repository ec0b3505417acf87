//! An inventory as a JSON file, which `docs/formats.md` describes.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::str::FromStr;

use super::stack::counted;
use super::{Inventory, Position, Stack, admit};
use crate::formats::ReadError;
use crate::formats::json::inventory::{
    self, ContainerLabel, Objection, SavedInventory, StackLabel,
};
use crate::model::{Container, Item, Origin, Units};

impl<K: Ord + Clone> Inventory<K> {
    /// Writes everything as JSON, exactly as it lies. Keys are written as text. The sink needs no buffer.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn save(&self, sink: impl Write) -> io::Result<()>
    where
        K: Display,
    {
        let (mut problem, layout) = self.to_layout();
        problem.items.iter_mut().for_each(|item| item.pins.clear());
        let containers =
            self.containers().map(|(number, own)| ContainerLabel { number, id: own.id.clone() });
        let stacks = self.iter().map(|(key, own)| StackLabel {
            key: key.to_string().into(),
            kind: own.item.id.clone(),
            is_locked: own.is_locked,
        });
        let (containers, stacks) = (containers.collect(), stacks.collect());
        inventory::write(sink, &SavedInventory { problem, layout, containers, stacks })
    }

    /// Reads what [`save`](Self::save) wrote, into an inventory that equals the saved one.
    ///
    /// # Errors
    /// When the input is malformed, a key does not parse, or a stack lies where it may not. The error names
    /// the line.
    pub fn load(input: impl Read) -> Result<Self, ReadError>
    where
        K: FromStr,
    {
        inventory::read(input, Self::from_saved)
    }

    fn from_saved(saved: SavedInventory) -> Result<Self, Objection>
    where
        K: FromStr,
    {
        let SavedInventory { problem, layout, containers, stacks } = saved;
        let is_plain = problem.objective.is_none() && problem.spacing == 0 && !problem.guillotine;
        if !is_plain || problem.origin != Origin::TopLeft || problem.units != Units::default() {
            let rule =
                "has its origin at the top left, and no decimals, spacing, cuts or objective";
            return Err(Objection::Problem(format!("an inventory {rule}")));
        }
        let mut inventory = Self::new().with_rotation(problem.rotate);
        let set = |inventory: &mut Self, index: usize, container: Container| {
            let ContainerLabel { number, id } = containers[index].clone();
            (inventory.set_container(number, Container { id, ..container })).map_err(|refusal| {
                Objection::Problem(format!("container {index} is refused: {refusal}"))
            })
        };
        // The limits come last, as what was saved may be over them.
        for (index, own) in problem.containers.iter().enumerate().take(containers.len()) {
            set(&mut inventory, index, Container { max_weight: None, ..own.clone() })?;
        }
        for (index, (placement, label)) in layout.placements.iter().zip(stacks).enumerate() {
            let object = |cause: &dyn Display| Objection::Stack(index, cause.to_string());
            let key =
                label.key.parse().map_err(|_| object(&"its `key` is not of the game's type"))?;
            let item = Item {
                id: label.kind,
                ..counted(&problem.items[placement.item], placement.count.into())
            };
            let position = Position::of(placement, containers[placement.container].number);
            let placed = admit::item(&item, problem.rotate).and_then(|item| {
                inventory.exchange(
                    &[],
                    vec![(key, Stack { is_locked: label.is_locked, ..Stack::new(item, position) })],
                )
            });
            placed.map_err(|refusal| object(&refusal))?;
        }
        for (label, own) in containers.iter().zip(&problem.containers) {
            inventory
                .bags
                .entry(label.number)
                .and_modify(|bag| bag.container.max_weight = own.max_weight);
        }
        (inventory.max_weight, inventory.limits) = (problem.max_weight, problem.limits);
        Ok(inventory)
    }
}
