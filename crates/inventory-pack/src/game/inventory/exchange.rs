//! Every change to an inventory's stacks is an exchange: some are lifted, and then some are put down.
//! It is checked whole before anything is touched, which makes each call all or nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Inventory, Refusal, Stack};
use crate::model::{Container, Item};

/// A container, and what is in each of its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bag<K> {
    pub container: Container,
    pub weight: u64,
    /// Row by row.
    cells: Vec<Cell<K>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cell<K> {
    Blocked,
    Free,
    Taken(K),
}

impl<K: Clone> Bag<K> {
    pub(super) fn new(container: Container) -> Self {
        let width = container.width as usize;
        let mut cells = vec![Cell::Blocked; width * container.height as usize];
        let blocked = container.blocked.iter().map(|&area| (area, Cell::Blocked));
        for (area, cell) in [(container.interior(), Cell::Free)].into_iter().chain(blocked) {
            for y in (area.y..area.top()).filter(|_| area.width > 0) {
                cells[y as usize * width + area.x as usize..][..area.width as usize]
                    .fill(cell.clone());
            }
        }
        Self { container, weight: 0, cells }
    }

    pub(super) fn key_at(&self, x: u32, y: u32) -> Option<&K> {
        match &self.cells[self.index(x, y)?] {
            Cell::Taken(key) => Some(key),
            Cell::Blocked | Cell::Free => None,
        }
    }

    pub(super) fn is_overweight(&self) -> bool {
        self.container.max_weight.is_some_and(|max| self.weight > max)
    }

    /// Whether the stack could lie where it says, if the container were empty.
    pub(super) fn has_place_for(&self, stack: &Stack) -> Result<(), Refusal<K>> {
        let is_open =
            |(x, y)| self.index(x, y).is_some_and(|own| !matches!(self.cells[own], Cell::Blocked));
        if !self.container.takes(&stack.item) {
            Err(Refusal::NotAccepted)
        } else if !(self.container.interior().contains(&stack.footprint())
            && stack.cells().all(is_open))
        {
            Err(Refusal::Outside)
        } else {
            Ok(())
        }
    }

    pub(super) fn put(&mut self, key: &K, stack: &Stack) {
        self.weight += weight_of(&stack.item);
        self.fill(stack, &Cell::Taken(key.clone()));
    }

    fn lift(&mut self, stack: &Stack) {
        self.weight -= weight_of(&stack.item);
        self.fill(stack, &Cell::Free);
    }

    fn fill(&mut self, stack: &Stack, cell: &Cell<K>) {
        for (x, y) in stack.cells() {
            self.cells[(y * self.container.width + x) as usize] = cell.clone();
        }
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        let Container { width, height, .. } = self.container;
        (x < width && y < height).then(|| (y * width + x) as usize)
    }
}

fn weight_of(item: &Item) -> u64 {
    item.weight * item.copies
}

impl<K: Ord + Clone> Inventory<K> {
    pub(super) fn stack(&self, key: &K) -> Result<&Stack, Refusal<K>> {
        self.stacks.get(key).ok_or_else(|| Refusal::UnknownKey(key.clone()))
    }

    pub(super) fn exchange(
        &mut self,
        lifted: &[&K],
        put: Vec<(K, Stack)>,
    ) -> Result<(), Refusal<K>> {
        let (freed, mut keys) = (BTreeSet::from_iter(lifted), BTreeSet::new());
        for (key, _) in &put {
            if !keys.insert(key) || (self.stacks.contains_key(key) && !freed.contains(&key)) {
                return Err(Refusal::KeyInUse(key.clone()));
            }
        }
        self.check_places(
            lifted,
            &put.iter().map(|own| (Some(&own.0), &own.1)).collect::<Vec<_>>(),
        )?;
        for key in lifted {
            self.lift(key);
        }
        for (key, stack) in put {
            self.bags.entry(stack.position.container()).and_modify(|bag| bag.put(&key, &stack));
            for (resource, amount) in stack.item.uses().filter(|own| own.1 > 0) {
                *self.used.entry(resource.to_owned()).or_default() += amount * stack.item.copies;
            }
            self.stacks.insert(key, stack);
        }
        Ok(())
    }

    pub(super) fn lift(&mut self, key: &K) -> Option<Stack> {
        let stack = self.stacks.remove(key)?;
        self.bags.get_mut(&stack.position.container())?.lift(&stack);
        for (resource, amount) in stack.item.uses() {
            self.used
                .get_mut(resource)
                .into_iter()
                .for_each(|used| *used -= amount * stack.item.copies);
        }
        self.used.retain(|_, used| *used > 0);
        Some(stack)
    }

    /// Checks all but the keys of the stacks that are put down.
    pub(super) fn check_places(
        &self,
        lifted: &[&K],
        put: &[(Option<&K>, &Stack)],
    ) -> Result<(), Refusal<K>> {
        let lifted: BTreeMap<&K, &Stack> =
            lifted.iter().map(|&key| Ok((key, self.stack(key)?))).collect::<Result<_, _>>()?;
        let (mut covered, mut in_the_way) = (HashMap::new(), BTreeSet::new());
        for &(key, stack) in put {
            let (item, at) = (stack.item(), stack.position);
            let bag =
                self.bags.get(&at.container()).ok_or(Refusal::UnknownContainer(at.container()))?;
            if (at.turns() > 0 && item.rotate != Some(true)) || (at.flipped() && !item.may_flip()) {
                return Err(Refusal::CannotTurn);
            }
            bag.has_place_for(stack)?;
            for (x, y) in stack.cells() {
                in_the_way.extend(bag.key_at(x, y).filter(|other| !lifted.contains_key(other)));
                if put.len() > 1 {
                    in_the_way.extend(covered.insert((at.container(), x, y), key).flatten());
                }
            }
        }
        if !in_the_way.is_empty() {
            return Err(Refusal::InTheWay(in_the_way.into_iter().cloned().collect()));
        }
        let signed =
            || lifted.values().map(|&own| (own, -1)).chain(put.iter().map(|own| (own.1, 1)));
        let mut gains = BTreeMap::<u32, i128>::new();
        for (stack, sign) in signed() {
            *gains.entry(stack.position.container()).or_default() +=
                sign * i128::from(weight_of(&stack.item));
        }
        let is_too_heavy = |(number, &gain)| {
            let bag: &Bag<K> = &self.bags[number];
            passes(bag.weight, gain, bag.container.max_weight)
        };
        if gains.iter().any(is_too_heavy) {
            return Err(Refusal::TooHeavy);
        }
        self.check_totals(|each| {
            signed().map(|(own, sign)| sign * i128::from(each(&own.item) * own.item.copies)).sum()
        })
    }

    /// Checks the overall weight and the resources, given how a sum over the copies would change.
    pub(super) fn check_totals(
        &self,
        gain: impl Fn(&dyn Fn(&Item) -> u64) -> i128,
    ) -> Result<(), Refusal<K>> {
        if self.max_weight.is_some() && passes(self.weight(), gain(&Item::weight), self.max_weight)
        {
            return Err(Refusal::TooHeavy);
        }
        let passed = self.limits.iter().find(|limit| {
            passes(
                self.used(&limit.resource),
                gain(&|item| item.amount_of(&limit.resource)),
                limit.max,
            )
        });
        passed.map_or(Ok(()), |limit| Err(Refusal::OverLimit(limit.resource.clone())))
    }
}

/// Whether a load would rise and end above its limit. One that is above it already may stay so.
fn passes(load: u64, gain: i128, max: Option<u64>) -> bool {
    gain > 0 && max.is_some_and(|max| i128::from(load) + gain > max.into())
}
