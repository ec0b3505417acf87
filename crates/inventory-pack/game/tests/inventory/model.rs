//! A plain model of an inventory, which shares no code with it, and works everything out afresh.

use std::collections::{BTreeMap, BTreeSet};

use inventory_pack_core::{Container, Item};
use inventory_pack_game::{Access, Change, Inventory, Position, Stack};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    /// One copy.
    pub kind: Item,
    pub count: u32,
    pub at: Position,
    pub is_locked: bool,
    pub containers: Vec<u32>,
}

pub(crate) fn kind_of(item: &Item) -> Item {
    item.clone().with_copies(1).with_min_copies(item.min_copies().min(1))
}

impl Entry {
    fn of(stack: &Stack) -> Self {
        let (count, at, is_locked) = (stack.count(), stack.position(), stack.is_locked());
        Self {
            kind: kind_of(stack.item()),
            count,
            at,
            is_locked,
            containers: stack.containers().to_vec(),
        }
    }

    pub(crate) fn cells(&self) -> BTreeSet<(u32, u32, u32)> {
        self.at.cells(&self.kind).map(|(x, y)| (self.at.container(), x, y)).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub stacks: BTreeMap<u32, Entry>,
    /// Its own, and not those of bags.
    pub containers: BTreeMap<u32, Container>,
    pub rotation: bool,
    pub max_weight: Option<u64>,
    pub gold: (u64, Option<u64>),
}

impl Model {
    pub(crate) fn of(inventory: &Inventory<u32>) -> Self {
        let outermost = inventory.containers().filter(|entry| inventory.holder(entry.0).is_none());
        Self {
            stacks: inventory.iter().map(|(&key, stack)| (key, Entry::of(stack))).collect(),
            containers: outermost.map(|(number, container)| (number, container.clone())).collect(),
            rotation: inventory.rotation(),
            max_weight: inventory.max_weight(),
            gold: inventory.limits().first().map_or((0, None), |limit| (limit.min(), limit.max())),
        }
    }

    pub(crate) fn all_containers(&self) -> impl Iterator<Item = (u32, &Container)> {
        let of_bags = self
            .stacks
            .values()
            .flat_map(|stack| stack.containers.iter().copied().zip(stack.kind.containers()));
        self.containers.iter().map(|(&number, container)| (number, container)).chain(of_bags)
    }

    pub(crate) fn container(&self, number: u32) -> Option<&Container> {
        self.all_containers().find(|entry| entry.0 == number).map(|entry| entry.1)
    }

    /// This container and those around it. It stops after 40, as a bag may be inside itself.
    pub(crate) fn outwards(&self, number: u32) -> impl Iterator<Item = u32> {
        let parent = |number: &u32| {
            if self.containers.contains_key(number) {
                return None;
            }
            self.stacks
                .values()
                .find(|stack| stack.containers.contains(number))
                .map(|stack| stack.at.container())
        };
        std::iter::successors(Some(number), parent).take(40)
    }

    pub(crate) fn access(&self, number: u32) -> Access {
        self.outwards(number).map(|outer| self.container(outer).unwrap().access()).min().unwrap()
    }

    pub(crate) fn sum(&self, each: impl Fn(&Item) -> u64) -> u64 {
        self.stacks.values().map(|stack| each(&stack.kind) * u64::from(stack.count)).sum()
    }

    pub(crate) fn weight_in(&self, number: u32) -> u64 {
        let inside = self
            .stacks
            .values()
            .filter(|stack| self.outwards(stack.at.container()).any(|outer| outer == number));
        inside.map(|stack| stack.kind.weight() * u64::from(stack.count)).sum()
    }

    /// Each load, with its limit, under a name for it.
    pub(crate) fn loads(&self) -> BTreeMap<String, (u64, Option<u64>)> {
        let weights = self.all_containers().map(|(number, container)| {
            (number.to_string(), (self.weight_in(number), container.max_weight()))
        });
        weights
            .chain([
                ("all".into(), (self.sum(Item::weight), self.max_weight)),
                ("gold".into(), (self.gold_used(), self.gold.1)),
            ])
            .collect()
    }

    fn gold_used(&self) -> u64 {
        self.sum(|item| item.uses().map(|usage| usage.1).sum())
    }

    pub(crate) fn is_overloaded(&self) -> bool {
        self.max_weight.is_some_and(|max| self.sum(Item::weight) > max)
            || self.gold.1.is_some_and(|max| self.gold_used() > max)
            || self.all_containers().any(|(number, container)| {
                container.max_weight().is_some_and(|max| self.weight_in(number) > max)
            })
    }

    /// Whether it could lie where it does in an empty container.
    pub(crate) fn has_place(&self, kind: &Item, at: Position) -> bool {
        let Some(container) = self.container(at.container()) else { return false };
        let has_tag = |tags: &[String]| kind.tags().iter().any(|tag| tags.contains(tag));
        let is_open = |(x, y)| {
            x < container.width()
                && y < container.height()
                && container.cells().is_none_or(|cells| cells.contains(x, y))
        };
        container.accepts().is_none_or(has_tag)
            && !has_tag(container.refuses())
            && (at.turns() == 0 || kind.rotation().unwrap_or(self.rotation))
            && (!at.flipped() || kind.may_flip())
            && at.cells(kind).all(is_open)
    }

    /// Whether everything lies where it may, whatever it weighs.
    pub(crate) fn is_sound(&self) -> bool {
        let mut covered = BTreeSet::new();
        let held = |number: u32| {
            self.stacks.values().filter(|stack| stack.at.container() == number).count() as u32
        };
        self.all_containers()
            .all(|(number, container)| container.max_stacks().is_none_or(|max| held(number) <= max))
            && self.stacks.values().all(|stack| {
                (1..=stack.kind.stack()).contains(&stack.count)
                    && self.has_place(&stack.kind, stack.at)
                    && self.outwards(stack.at.container()).count() <= 33
                    && stack.cells().into_iter().all(|cell| covered.insert(cell))
            })
    }

    /// Makes the changes in their order, and checks after each that a player could have made it.
    pub(crate) fn replay(&mut self, list: &[Change<u32>], may_overload: bool) {
        let is_joint = |change: &Change<u32>| {
            matches!(
                change,
                Change::Moved { .. } | Change::Replaced { .. } | Change::ContainerSet { .. }
            )
        };
        for step in list.chunk_by(|a, b| is_joint(a) && is_joint(b)) {
            let before = self.loads();
            step.iter().for_each(|change| self.make(change));
            self.stacks.retain(|_, stack| stack.count > 0);
            assert!(self.is_sound(), "{step:?} gives {self:?}");
            for (name, (load, max)) in self.loads() {
                let was = before.get(&name).map_or(0, |entry| entry.0);
                assert!(
                    may_overload || load <= was.max(max.unwrap_or(u64::MAX)),
                    "{step:?} overloads {name}"
                );
            }
        }
    }

    fn make(&mut self, change: &Change<u32>) {
        match change {
            Change::Dropped { key, count, .. } => self.stack(key).count -= count,
            Change::Merged { key, into, count, .. } => {
                assert_eq!(self.stacks[key].kind.id(), self.stacks[into].kind.id());
                self.stack(key).count -= count;
                self.stack(into).count += count;
            }
            Change::Split { key, into, count, stack, .. } => {
                self.stack(key).count -= count;
                assert!(
                    self.stacks
                        .insert(*into, Entry { count: *count, ..Entry::of(stack) })
                        .is_none()
                );
            }
            Change::Moved { key, from, to, .. } => {
                assert!(
                    !self.stacks[key].is_locked
                        && std::mem::replace(&mut self.stack(key).at, *to) == *from
                );
            }
            Change::Taken { key, count, to, stack, .. } => {
                assert!(
                    self.stacks
                        .insert(*key, Entry { count: *count, at: *to, ..Entry::of(stack) })
                        .is_none()
                );
            }
            Change::TakenInto { into, count, .. } => self.stack(into).count += count,
            Change::Replaced { key, stack, .. } => {
                *self.stack(key) = Entry { at: self.stacks[key].at, ..Entry::of(stack) }
            }
            Change::ContainerSet { number, to, .. } => {
                // An inventory works out the gaps of a shaped container.
                let mut alone = Inventory::<u32>::new();
                to.iter().for_each(|container| {
                    alone.set_container(*number, Container::clone(container)).unwrap()
                });
                self.containers.remove(number);
                self.containers
                    .extend(alone.container(*number).map(|container| (*number, container.clone())));
            }
            Change::MaxWeightSet { to, .. } => self.max_weight = *to,
            Change::LimitSet { to, .. } => self.gold = *to,
            _ => unreachable!(),
        }
    }

    fn stack(&mut self, key: &u32) -> &mut Entry {
        self.stacks.get_mut(key).unwrap()
    }
}
