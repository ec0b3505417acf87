//! Long random sequences of every operation, beside a plain model that knows only what it is told.

use std::collections::BTreeMap;

use inventory_pack::game::{
    Change, Changes, Inventory, LootOptions, Position, Refusal, SortOptions, Task,
};
use inventory_pack::{Fault, Item, check};
use itertools::Itertools;

use super::{Dice, with_containers};

const SEEDS: u64 = 40;
const CONTAINERS: u32 = 3;
const LONGEST: u32 = 5;

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    /// One copy, with no rules that an inventory fills in.
    kind: Item,
    count: u32,
    at: Position,
    is_locked: bool,
}

fn entry(item: &Item, at: Position) -> Entry {
    let kind = item.clone().with_copies(1).with_min_copies(item.min_copies().min(1));
    let kind = kind.with_rotation(item.rotation().unwrap_or(true));
    Entry { kind, count: item.copies() as u32, at, is_locked: false }
}

struct Game {
    bag: Inventory<u32>,
    model: BTreeMap<u32, Entry>,
    dice: Dice,
    keys: u32,
    /// How often each kind of change was seen.
    seen: [usize; 5],
}

impl Game {
    fn new_key(&mut self) -> u32 {
        self.keys += 1;
        self.keys
    }

    fn some_key(&mut self) -> u32 {
        let nth = self.dice.below(self.model.len() as u32 + 1);
        self.model.keys().nth(nth as usize).copied().unwrap_or(0)
    }

    fn stack(&mut self, key: u32) -> &mut Entry {
        self.model.get_mut(&key).unwrap()
    }

    fn by_hand(&mut self) -> Result<(), Refusal<u32>> {
        let (key, other, new) = (self.some_key(), self.some_key(), self.new_key());
        let (item, at, count) =
            (self.dice.item(true), self.dice.position(CONTAINERS, LONGEST), self.dice.below(5));
        match self.dice.below(24) {
            0..6 => {
                let foreseen = self.bag.can_insert(&item, at);
                assert_eq!(self.bag.insert(new, &item, at), foreseen);
                foreseen.map(|()| drop(self.model.insert(new, entry(&item, at))))?;
            }
            6..8 => assert_eq!(
                self.bag.remove(&key).map(|own| own.copies() as u32),
                self.model.remove(&key).map(|own| own.count)
            ),
            8..12 => {
                let foreseen = self.bag.can_move(&key, at);
                assert_eq!(self.bag.move_to(&key, at), foreseen);
                foreseen.map(|()| self.stack(key).at = at)?;
            }
            12 => {
                self.bag.turn(&key)?;
                let at = self.stack(key).at;
                self.stack(key).at = at.with_turns(at.turns() + 1);
            }
            13 => self
                .bag
                .set_locked(&key, count == 0)
                .map(|()| self.stack(key).is_locked = count == 0)?,
            14..17 => {
                self.bag.split(&key, count, new, at)?;
                self.stack(key).count -= count;
                let part = Entry { count, at, is_locked: false, ..self.stack(key).clone() };
                self.model.insert(new, part);
            }
            17..19 => self.bag.merge(&key, &other).map(|count| self.pour(key, other, count))?,
            19 => self.bag.set_count(&key, count).map(|()| self.stack(key).count = count)?,
            20 => {
                self.bag.replace(&key, &item)?;
                let Entry { at, is_locked, .. } = *self.stack(key);
                self.model.insert(key, Entry { is_locked, ..entry(&item, at) });
            }
            21 => {
                let [here, there] =
                    [key, other].map(|own| self.model.get(&own).map_or(at, |own| own.at));
                self.bag.move_together(&[(key, there), (other, here)])?;
                (self.stack(key).at, self.stack(other).at) = (there, here);
            }
            22 => self.bag.set_container(at.container(), self.dice.container(LONGEST))?,
            _ => match count {
                0 => {
                    for (key, item) in self.bag.remove_container(at.container())? {
                        assert_eq!(self.model.remove(&key).unwrap().count, item.copies() as u32);
                    }
                }
                1 | 2 => self.bag.set_max_weight((count == 1).then(|| self.dice.below(30).into())),
                _ => self.bag.set_limit(
                    "gold",
                    self.dice.below(3).into(),
                    (count == 3).then(|| self.dice.below(12).into()),
                )?,
            },
        }
        Ok(())
    }

    fn pour(&mut self, key: u32, into: u32, count: u32) {
        assert!(!self.stack(key).is_locked && self.model[&key].kind == self.model[&into].kind);
        self.stack(key).count -= count;
        self.stack(into).count += count;
    }

    fn by_button(&mut self) -> Result<(), Refusal<u32>> {
        let (button, steps) = (self.dice.below(3), [0, 30, 1000][self.dice.below(3) as usize]);
        let stacks = [0, 1, self.dice.below(5)][button as usize];
        let found = (0..stacks).map(|_| (self.new_key(), self.dice.item(true))).collect_vec();
        let sort = SortOptions::default()
            .with_column_order(self.dice.one_in(2))
            .with_separate_containers(self.dice.one_in(3));
        let max_moves = [0, 1, usize::MAX, usize::MAX][self.dice.below(4) as usize];
        let loot = LootOptions::default()
            .with_max_moves(max_moves)
            .with_move_cost(self.dice.below(2).into());
        let press = |bag: &Inventory<u32>| -> Task<u32> {
            match button {
                0 => bag.sort(&sort),
                1 => bag.pick_up(found[0].0, &found[0].1),
                _ => bag.loot(found.clone(), &loot),
            }
            .with_steps(steps)
        };
        let mut paused = press(&self.bag);
        while !paused.advance(7) {}
        let changes = paused.finish();
        assert_eq!(changes, press(&self.bag).finish());
        let (changes, was_overloaded, profit) = (changes?, self.bag.is_overloaded(), self.profit());
        self.bag.apply(&changes).unwrap();
        self.replay(&changes, &found);
        let has_dropped = changes.list().iter().any(|own| matches!(own, Change::Dropped { .. }));
        assert!(button == 2 || (!has_dropped && changes.left_behind().is_empty()));
        assert!(was_overloaded || !self.bag.is_overloaded());
        if button == 0 {
            assert_eq!(press(&self.bag).finish().unwrap().list(), []);
        } else if button == 2 {
            let is_forced = self.bag.limits().iter().any(|own| own.min() > 0)
                || found.iter().any(|own| own.1.min_copies() > 0);
            assert!(
                changes.move_count() <= max_moves
                    && (was_overloaded || is_forced || self.profit() >= profit)
            );
            let is_fixed = |own: &Entry| own.is_locked || own.kind.min_copies() > 0;
            assert!(!self.bag.is_overloaded() || self.model.values().any(is_fixed));
        }
        Ok(())
    }

    fn replay(&mut self, changes: &Changes<u32>, found: &[(u32, Item)]) {
        let nowhere = Position::new(0, 0, 0);
        let mut floor: BTreeMap<_, _> =
            found.iter().map(|(key, item)| (*key, entry(item, nowhere))).collect();
        for change in changes.list() {
            let kind = match *change {
                Change::Dropped { key, count, .. } => {
                    assert!(
                        count > 0
                            && !self.stack(key).is_locked
                            && self.stack(key).kind.min_copies() == 0
                    );
                    self.stack(key).count -= count;
                    0
                }
                Change::Merged { key, into, count, .. } => {
                    self.pour(key, into, count);
                    1
                }
                Change::Moved { key, from, to, .. } => {
                    assert!(
                        !self.stack(key).is_locked
                            && std::mem::replace(&mut self.stack(key).at, to) == from
                    );
                    2
                }
                Change::Taken { key, count, to, .. } => {
                    floor.get_mut(&key).unwrap().count -= count;
                    assert!(
                        count > 0
                            && self
                                .model
                                .insert(key, Entry { count, at: to, ..floor[&key].clone() })
                                .is_none()
                    );
                    3
                }
                Change::TakenInto { key, into, count, .. } => {
                    assert_eq!(floor[&key].kind, self.model[&into].kind);
                    floor.get_mut(&key).unwrap().count -= count;
                    self.stack(into).count += count;
                    4
                }
                _ => unreachable!(),
            };
            self.seen[kind] += 1;
        }
        floor.retain(|_, own| own.count > 0);
        assert_eq!(
            floor,
            changes.left_behind().iter().map(|(key, item)| (*key, entry(item, nowhere))).collect()
        );
    }

    fn profit(&self) -> u64 {
        self.model.values().map(|own| own.kind.profit() * u64::from(own.count)).sum()
    }

    fn compare(&mut self) {
        self.model.retain(|_, own| own.count > 0);
        let stacks = self.bag.iter().map(|(key, own)| {
            (*key, Entry { is_locked: own.is_locked(), ..entry(own.item(), own.position()) })
        });
        assert_eq!(self.model, stacks.collect());
        for (key, own) in &self.model {
            assert!(own.at.cells(&own.kind).all(|(x, y)| self.bag.key_at(
                own.at.container(),
                x,
                y
            ) == Some(key)));
        }
        let (problem, layout) = self.bag.to_layout();
        let is_overload = |fault: &Fault| {
            matches!(
                fault,
                Fault::Overweight { .. }
                    | Fault::ContainerOverweight { .. }
                    | Fault::OverLimit { .. }
            )
        };
        let faults = check(&problem, &layout);
        assert!(
            faults.iter().all(|own| is_overload(own) || matches!(own, Fault::UnderLimit { .. })),
            "{faults:?}"
        );
        assert_eq!(self.bag.is_overloaded(), faults.iter().any(is_overload));
    }
}

#[test]
fn nothing_appears_vanishes_or_lies_where_it_may_not() {
    let mut seen = [0; 5];
    for mut dice in (0..SEEDS).map(Dice::new) {
        let bag = with_containers((0..CONTAINERS).map(|_| dice.container(LONGEST)).collect_vec());
        let mut game = Game { bag, model: BTreeMap::new(), dice, keys: 0, seen };
        for _ in 0..600 {
            let before = game.bag.clone();
            let outcome = if game.dice.one_in(6) { game.by_button() } else { game.by_hand() };
            assert!(outcome.is_ok() || game.bag == before);
            if game.dice.one_in(10) {
                let mut saved = Vec::new();
                game.bag.save(&mut saved).unwrap();
                let loaded = Inventory::load(&saved[..]).unwrap();
                assert_eq!(std::mem::replace(&mut game.bag, loaded), game.bag);
            }
            game.compare();
        }
        seen = game.seen;
    }
    assert!(seen.iter().all(|&count| count > 30), "{seen:?}");
}
