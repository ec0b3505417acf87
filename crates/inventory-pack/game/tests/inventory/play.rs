//! Long random games on two inventories, with every command, beside a plain [`Model`].

use std::collections::BTreeMap;

use inventory_pack_core::{Container, Item};
use inventory_pack_game::{
    Access, Change, Changes, Command, Inventory, Reach, Refusal, Thing, Transfer,
};
use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::dice::Dice;
use super::game::{Game, carried};
use super::model::Model;
use super::with_containers;

const GAMES: u64 = 20;
const COMMANDS: usize = 500;

/// The copies of each kind, by id and data.
type Goods = BTreeMap<(String, String), u64>;

fn goods<'a>(items: impl IntoIterator<Item = &'a Item>) -> Goods {
    let counted = items
        .into_iter()
        .map(|item| ((item.id().unwrap().to_owned(), item.data().to_owned()), item.copies()));
    counted.into_grouping_map().sum().into_iter().collect()
}

fn items_of(things: &[Thing<u32>]) -> impl Iterator<Item = &Item> {
    things.iter().flat_map(|thing| {
        [thing.item()].into_iter().chain(thing.contents().iter().map(|content| &content.item))
    })
}

/// What arrives after a trip through JSON and then through a binary format.
fn sent<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let value: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
}

impl Game {
    /// The answers that need no allocation are those of the moves and transfers themselves.
    fn check_glances(&self) {
        let ([own, other], mut dice) = (&self.inventories, Dice::new(self.keys.into()));
        for (key, _) in own.iter() {
            let [here, there] = [own, other].map(|inventory| dice.position(inventory));
            assert_eq!(
                own.glance_at_move(key, here),
                own.can_move(key, here).map_err(|refusal| refusal.code())
            );
            let made = own.clone().transfer(&mut other.clone(), &[Transfer::new(*key).at(there)]);
            let glance = other.glance_at_transfer(own, key, there);
            assert_eq!(glance.is_ok(), made.is_ok(), "{glance:?}, {made:?}");
        }
    }

    /// Runs a command, checks all that holds for any, and gives the changes to the player's inventory.
    fn play(&mut self, command: &Command<u32>) -> Result<Changes<u32>, Refusal<u32>> {
        assert_eq!(&sent(command), command);
        let before = self.inventories.clone();
        let [own, other] = &mut self.inventories;
        let outcome = own.run_with(other, command);
        if !matches!(command, Command::Trade { .. }) {
            let mut paused = before[0].plan(command);
            while !paused.advance(7) {}
            assert_eq!(
                paused.finish(),
                outcome.clone().map(|both| both.0),
                "{command:?} on {before:?}"
            );
        }
        let changes: [Changes<u32>; 2] =
            outcome.inspect_err(|_| assert_eq!(self.inventories, before))?.into();

        let may_overload = matches!(command, Command::Patch { .. } | Command::Reshape { .. });
        for ((before, after), changes) in before.iter().zip(&self.inventories).zip(&changes) {
            assert_eq!(&sent(changes), changes);
            let (mut model, mut replica, inverse) =
                (Model::of(before), before.clone(), sent(&changes.inverse()));
            model.replay(changes.list(), may_overload);
            assert_eq!(model, Model::of(after));
            assert_eq!(
                (model.is_overloaded(), model.sum(Item::weight)),
                (after.is_overloaded(), after.weight())
            );
            assert!(
                after
                    .containers()
                    .all(|entry| model.weight_in(entry.0) == after.weight_in(entry.0))
            );
            assert!(model.stacks.iter().all(|(key, stack)| {
                stack.cells().iter().all(|&(number, x, y)| after.key_at(number, x, y) == Some(key))
            }));
            model.replay(inverse.list(), may_overload || before.is_overloaded());
            assert_eq!(model, Model::of(before));
            for (changes, expected) in
                [(changes, after), (&inverse, before), (&inverse.inverse(), after)]
            {
                replica.apply(changes).unwrap();
                assert_eq!(&replica, expected);
            }
        }
        let [changes, _] = changes;
        let found = match command {
            Command::Insert { thing, .. } | Command::PickUp { thing, .. } => {
                std::slice::from_ref(thing)
            }
            Command::Take { found, .. } | Command::Loot { found, .. } => found,
            Command::SetCount { .. } | Command::SetData { .. } | Command::Replace { .. } => {
                return Ok(changes);
            }
            _ => &[],
        };
        let (had, has) = (
            carried(&before).chain(items_of(found)),
            carried(&self.inventories).chain(items_of(changes.leftovers())),
        );
        assert_eq!(goods(had), goods(has), "{command:?} on {before:?}");
        self.check_button(command, &before[0], &changes);
        self.ground.extend(
            changes.leftovers().iter().filter(|leftover| !leftover.contents().is_empty()).cloned(),
        );
        Ok(changes)
    }

    fn check_button(
        &self,
        command: &Command<u32>,
        before: &Inventory<u32>,
        changes: &Changes<u32>,
    ) {
        let (Command::PickUp { reach, .. }
        | Command::Take { reach, .. }
        | Command::Loot { reach, .. }
        | Command::Sort { reach, .. }
        | Command::Arrange { reach, .. }) = command
        else {
            return;
        };
        let (after, old, new) =
            (&self.inventories[0], Model::of(before), Model::of(&self.inventories[0]));
        let is_reached = |number| {
            *reach == Reach::all()
                || old.outwards(number).any(|outer| *reach == Reach::only([outer]))
        };
        for (key, was) in &old.stacks {
            let (access, now) = (old.access(was.at.container()), new.stacks.get(key));
            if access == Access::Closed || !is_reached(was.at.container()) {
                assert_eq!(now, Some(was));
            } else if was.is_locked || access == Access::AddOnly {
                assert!(now.is_some_and(|now| now.at == was.at && now.count >= was.count));
            }
        }
        for (number, _) in before
            .containers()
            .filter(|entry| old.access(entry.0) == Access::Closed || !is_reached(entry.0))
        {
            assert!(
                after.container(number).is_some()
                    && before.stacks_in(number).eq(after.stacks_in(number))
            );
        }
        let mut dropped = changes.list().iter().filter_map(|change| {
            if let Change::Dropped { was, .. } = change { Some(was) } else { None }
        });
        assert!(
            dropped
                .all(|stack| matches!(command, Command::Loot { .. })
                    && stack.item().min_copies() == 0)
        );
        match command {
            Command::Sort { .. } => assert_eq!(
                after.plan(command).finish().unwrap().list(),
                [],
                "{command:?} on {before:?}"
            ),
            Command::Arrange { .. } => {
                assert!(after.bonus() > before.bonus() || changes.list().is_empty())
            }
            Command::PickUp { .. } => assert_eq!(changes.leftovers(), []),
            Command::Loot { options, found, .. } | Command::Take { options, found, .. } => {
                let is_forced = old.is_overloaded()
                    || old.gold.0 > 0
                    || items_of(found).any(|item| item.min_copies() > 0);
                assert!(is_forced || new.sum(Item::profit) >= old.sum(Item::profit));
                assert!(*options != options.clone().with_max_moves(0) || changes.move_count() == 0);
            }
            _ => {}
        }
    }
}

#[test]
fn nothing_is_lost_and_every_change_can_be_made_sent_and_undone() {
    // How often each kind of command succeeded, and each kind of change was made.
    let mut seen = BTreeMap::<String, usize>::new();
    let name =
        |value: &dyn std::fmt::Debug| format!("{value:?}").split(' ').next().unwrap().to_owned();
    for mut dice in (0..GAMES).map(Dice::new) {
        let inventories = [true, false].map(|rotation| {
            let main = Container::new(4, 3).with_max_weight(16);
            with_containers([dice.container(4), dice.container(4), main]).with_rotation(rotation)
        });
        let mut game = Game { inventories, ground: Vec::new(), dice, keys: 0 };
        for _ in 0..COMMANDS {
            if game.dice.one_in(10) {
                game.check_glances();
                game.inventories.swap(0, 1);
                let mut saved = Vec::new();
                game.inventories[0].save(&mut saved).unwrap();
                assert_eq!(Inventory::load(&saved[..]).unwrap(), game.inventories[0]);
            }
            let command = game.command();
            match game.play(&command) {
                Ok(changes) => {
                    let is_nested = |key: &u32| {
                        game.inventories[0]
                            .contents(key)
                            .iter()
                            .any(|entry| !entry.1.containers().is_empty())
                    };
                    let nested = game.inventories[0]
                        .iter()
                        .any(|entry| is_nested(entry.0))
                        .then(|| "nested".to_owned());
                    let names = changes
                        .list()
                        .iter()
                        .map(|change| format!("Change::{}", name(change)))
                        .chain([name(&command)])
                        .chain(nested);
                    names.for_each(|name| *seen.entry(name).or_default() += 1);
                }
                Err(refusal) => {
                    let has_required =
                        |found: &[Thing<u32>]| items_of(found).any(|item| item.min_copies() > 0);
                    let may_fail = !matches!(&command, Command::Loot { found, .. } if !has_required(found))
                        && !matches!(command, Command::Take { .. });
                    assert!(
                        may_fail || refusal != Refusal::Unsettled,
                        "{command:?} on {:?}",
                        game.inventories[0]
                    );
                }
            }
        }
    }
    assert!(
        seen.len() == 24 + 10 + 1
            && seen.values().all(|&count| count >= 10)
            && seen["nested"] > 500,
        "{seen:?}"
    );
}
