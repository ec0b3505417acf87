//! An inventory as a problem and a layout, which is what the buttons, the drawings and the files work on.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Inventory, Position, Stack};
use crate::model::{Container, Item, Layout, Origin, Pin, Placement, Problem};

/// It owns its data, so a button can go on with it while the game changes the inventory.
pub(super) struct Snapshot<K> {
    /// It has one item for each kind of thing. Ids are left out, as an inventory does not keep them unique.
    pub problem: Problem,
    pub carried: Layout,
    /// What each placement stands for.
    pub stacks: Vec<(K, Stack)>,
    pub found: Vec<Found<K>>,
    /// The number of each of the problem's containers.
    pub numbers: Vec<u32>,
}

/// A stack that is on offer.
pub(super) struct Found<K> {
    pub key: K,
    pub item: Item,
    /// The position of its kind of item in the snapshot's problem.
    pub kind: usize,
}

impl<K: Ord + Clone> Inventory<K> {
    /// The inventory as a problem and a layout, to draw or [check](inventory_pack_core::check()).
    ///
    /// Containers are listed in the order of their numbers, and placements in the order of their keys. Equal
    /// items become one, with no id, and locks become pins.
    pub fn to_layout(&self) -> (Problem, Layout) {
        let Snapshot { problem, carried, .. } = self.snapshot(Vec::new(), |_| ());
        (problem, carried)
    }

    /// Stacks become one item of the problem if their items are equal and `class` gives the same for their
    /// positions in the order of the keys. Found stacks are of the default class.
    pub(super) fn snapshot<C: Ord + Default>(
        &self,
        found: Vec<(K, Item)>,
        class: impl Fn(usize) -> C,
    ) -> Snapshot<K> {
        let numbers = self.bags.keys().copied().collect_vec();
        let containers = self.containers().map(|(_, own)| Container { id: None, ..own.clone() });
        let mut problem = Problem::builder().origin(Origin::TopLeft).containers(containers).0;
        // A problem must list a container, so this is one with no room and none in stock.
        problem
            .containers
            .extend(numbers.is_empty().then(|| Container::new(1, 1).with_margin(1).with_copies(0)));
        (problem.rotate, problem.max_weight) = (self.rotation, self.max_weight);
        problem.limits.clone_from(&self.limits);

        let carried =
            self.stacks.values().enumerate().map(|(index, own)| (own.item(), class(index)));
        let (mut known, mut kinds) = (BTreeMap::new(), Vec::new());
        for (item, class) in carried.chain(found.iter().map(|own| (&own.1, C::default()))) {
            let kind = *known.entry((class, item.kind())).or_insert_with(|| {
                problem.items.push(Item { copies: 0, min_copies: 0, id: None, ..item.clone() });
                problem.items.len() - 1
            });
            problem.items[kind].copies += item.copies;
            problem.items[kind].min_copies += item.min_copies;
            kinds.push(kind);
        }
        drop(known);
        let place = |(stack, &kind): (&Stack, &usize)| {
            let container = numbers.partition_point(|&own| own < stack.position.container());
            let placement = stack.position.placement(kind, container).with_count(stack.count());
            problem.items[kind].pins.extend(stack.is_locked.then(|| Pin::at(&placement)));
            placement
        };
        let carried = self.stacks.values().zip(&kinds).map(place).collect();
        let found = found.into_iter().zip(&kinds[self.stacks.len()..]);
        Snapshot {
            problem,
            carried,
            stacks: self.iter().map(|(key, stack)| (key.clone(), stack.clone())).collect(),
            found: found.map(|((key, item), &kind)| Found { key, item, kind }).collect(),
            numbers,
        }
    }
}

impl<K> Snapshot<K> {
    pub(super) fn position(&self, placement: &Placement) -> Position {
        Position::of(placement, self.numbers[placement.container])
    }

    /// Raises each limit to what the chosen stacks need, so that they are legal where they lie.
    pub(super) fn raise_limits_for(&mut self, is_chosen: impl Fn(&Stack) -> bool) {
        let both = self.carried.placements.iter().zip(&self.stacks);
        let chosen: Layout =
            both.filter(|(_, own)| is_chosen(&own.1)).map(|(&own, _)| own).collect();
        let raise = |max: &mut Option<u64>, amount: u64| *max = max.map(|max| max.max(amount));
        let mut weights = vec![0; self.problem.containers.len()];
        for own in &chosen.placements {
            weights[own.container] += own.times(self.problem.items[own.item].weight);
        }
        raise(&mut self.problem.max_weight, weights.iter().sum());
        let taken = chosen.resources(&self.problem);
        self.problem
            .containers
            .iter_mut()
            .zip(weights)
            .for_each(|(own, n)| raise(&mut own.max_weight, n));
        self.problem.limits.iter_mut().zip(taken).for_each(|(own, n)| raise(&mut own.max, n));
    }
}
