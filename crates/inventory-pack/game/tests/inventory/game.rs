//! A game on two inventories, which thinks up random commands.

use inventory_pack_core::Item;
use inventory_pack_game::{
    Command, Inventory, LootOptions, Reach, SortOptions, Stack, Thing, Transfer,
};
use itertools::Itertools;

use super::dice::Dice;

pub(crate) fn carried(inventories: &[Inventory<u32>]) -> impl Iterator<Item = &Item> {
    inventories.iter().flat_map(Inventory::iter).map(|entry| entry.1.item())
}

pub(crate) struct Game {
    /// The player's, and then the other.
    pub(crate) inventories: [Inventory<u32>; 2],
    /// Bags that were dropped with something in them, to be found again.
    pub(crate) ground: Vec<Thing<u32>>,
    pub(crate) dice: Dice,
    pub(crate) keys: u32,
}

impl Game {
    fn new_key(&mut self) -> u32 {
        self.keys += 1;
        self.keys
    }

    fn key_in(&mut self, side: usize) -> u32 {
        self.dice.pick(self.inventories[side].iter()).map_or(0, |entry| *entry.0)
    }

    /// Another stack of the same item, if there is one.
    fn key_like(&mut self, key: u32) -> u32 {
        let id = self.inventories[0].get(&key).and_then(|stack| stack.item().id());
        let alike =
            self.inventories[0].iter().filter(|entry| *entry.0 != key && entry.1.item().id() == id);
        self.dice.pick(alike).map_or(0, |entry| *entry.0)
    }

    /// A stack of several copies, if there is one.
    fn divisible_key(&mut self) -> u32 {
        self.dice
            .pick(self.inventories[0].iter().filter(|entry| entry.1.count() > 1))
            .map_or(0, |entry| *entry.0)
    }

    fn thing(&mut self) -> Thing<u32> {
        let dropped = self.ground.pop_if(|_| self.dice.one_in(3));
        dropped.unwrap_or_else(|| Thing::new(self.new_key(), self.dice.any_item()))
    }

    fn transfer(&mut self, from: usize) -> Transfer<u32> {
        let transfer = Transfer::new(self.key_in(from));
        let transfer = if self.dice.one_in(3) {
            transfer.with_count(1).with_new_key(self.new_key())
        } else {
            transfer
        };
        match self.dice.below(8) {
            0 => transfer.at(self.dice.position(&self.inventories[1 - from])),
            1 => transfer.onto(self.key_in(1 - from)),
            _ => transfer,
        }
    }

    /// Some of the carried items, each changed in one way.
    fn catalogue(&mut self) -> Vec<Item> {
        let items =
            carried(&self.inventories[..1]).unique_by(|item| item.id()).cloned().collect_vec();
        let patched = |item: Item| {
            let other_shape = |dice: &mut Dice| {
                Item::rectangle(1 + dice.below(2), 1 + dice.below(2)).with_id(item.id().unwrap())
            };
            match self.dice.below(12) {
                0 => Some(other_shape(&mut self.dice)),
                1 => Some(other_shape(&mut self.dice).with_container(self.dice.container(3))),
                2 => Some(item.with_weight(self.dice.below(4).into())),
                3 if item.containers().is_empty() => Some(item.with_stack(2)),
                4 => Some(item.with_tags(["long"]).with_rotation(false)),
                _ => None,
            }
        };
        items.into_iter().filter_map(patched).map(|item| item.with_data("")).collect()
    }

    pub(crate) fn command(&mut self) -> Command<u32> {
        let (key, to, count) =
            (self.key_in(0), self.dice.position(&self.inventories[0]), self.dice.below(4));
        let (number, container) = (self.dice.below(3), self.dice.container(5));
        match self.dice.below(61) {
            0..10 => Command::Insert { thing: self.thing(), at: to },
            10..13 => Command::Remove { key },
            13..19 => Command::MoveTo { key, to },
            19 | 60 => {
                let other = self.key_in(0);
                let place = |key| self.inventories[0].get(&key).map_or(to, Stack::position);
                Command::MoveTogether { moves: vec![(key, place(other)), (other, place(key))] }
            }
            20 => Command::Turn { key },
            21..24 => Command::Swap { key, to },
            24..29 => Command::Split {
                key: self.divisible_key(),
                count: 1 + count / 3,
                new_key: self.new_key(),
                to,
            },
            29..32 => {
                let key = self.divisible_key();
                Command::Merge { key, into: self.key_like(key), count: (count > 1).then_some(1) }
            }
            32 => Command::SetLocked { key, is_locked: count == 0 },
            33 => Command::SetCount { key, count },
            34 => Command::Replace { key, item: self.dice.any_item() },
            35 => match count {
                0 => Command::RemoveContainer { number },
                1 => Command::SetData { key, data: "worn".into() },
                2 => Command::SetMaxWeight {
                    max_weight: self.dice.one_in(2).then(|| self.dice.below(40).into()),
                },
                _ => Command::SetLimit {
                    resource: "gold".into(),
                    min: number.into(),
                    max: self.dice.one_in(2).then(|| self.dice.below(16).into()),
                },
            },
            36 => Command::SetContainer { number, container },
            37 => Command::Reshape { number, container },
            38 => Command::Patch { catalogue: self.catalogue() },
            39..44 => Command::Trade {
                give: (0..count.min(2)).map(|_| self.transfer(0)).collect(),
                get: (0..number).map(|_| self.transfer(1)).collect(),
            },
            _ => self.button(),
        }
    }

    fn button(&mut self) -> Command<u32> {
        let steps = [Some(0), Some(30), Some(300), None][self.dice.below(4) as usize];
        let number = self.dice.position(&self.inventories[0]).container();
        let reach = if self.dice.one_in(6) { Reach::only([number]) } else { Reach::all() };
        let max_moves = [0, 1, usize::MAX, usize::MAX][self.dice.below(4) as usize];
        let options = LootOptions::default()
            .with_max_moves(max_moves)
            .with_move_cost(self.dice.below(2).into());
        match self.dice.below(10) {
            0..4 => Command::PickUp { thing: self.thing(), reach, steps },
            4 => Command::Take {
                found: (0..self.dice.below(5)).map(|_| self.thing()).collect(),
                options,
                reach,
                steps,
            },
            5 | 6 => Command::Loot {
                found: (0..self.dice.below(5)).map(|_| self.thing()).collect(),
                options,
                reach,
                steps,
            },
            7 | 8 => {
                let options = SortOptions::default()
                    .with_column_order(self.dice.one_in(2))
                    .with_separate_containers(self.dice.one_in(3));
                Command::Sort { groups: None, options, reach, steps }
            }
            _ => Command::Arrange { reach, steps: Some(steps.unwrap_or(100)) },
        }
    }
}
