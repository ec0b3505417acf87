//! The three buttons, and their options.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::bag::Bag;
use super::task::Button;
use super::{Inventory, Refusal, Stack, Task, admit};
use crate::buttons::{Order, Terms, ranks, tag_group};
use crate::model::Item;

/// How to [sort](Inventory::sort). By default it fills row by row, and may move things between containers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct SortOptions {
    is_by_columns: bool,
    keeps_containers: bool,
}

impl SortOptions {
    /// Sets whether to fill column by column, from the left.
    pub fn with_column_order(self, is_by_columns: bool) -> Self {
        Self { is_by_columns, ..self }
    }

    /// Sets whether each thing stays in the container that it is in.
    pub fn with_separate_containers(self, keeps_containers: bool) -> Self {
        Self { keeps_containers, ..self }
    }
}

/// How to [loot](Inventory::loot). By default any gain in profit is worth any number of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct LootOptions {
    max_moves: Option<usize>,
    move_cost: u64,
}

impl LootOptions {
    /// Limits the [moves](super::Changes::move_count). Taking and dropping are no moves.
    pub fn with_max_moves(self, max_moves: usize) -> Self {
        Self { max_moves: Some(max_moves), ..self }
    }

    /// Sets how much profit each move must gain to be worth making.
    pub fn with_move_cost(self, move_cost: u64) -> Self {
        Self { move_cost, ..self }
    }
}

impl<K: Ord + Clone> Inventory<K> {
    /// Finds a place for a whole new stack, and drops nothing.
    ///
    /// It tops up the stacks that are there, and puts the rest in the first free place. If there is none, it
    /// makes one in the fewest moves, and may merge two stacks to do so.
    ///
    /// The task is refused with [`Refusal::NoRoom`], [`TooHeavy`](Refusal::TooHeavy),
    /// [`NotAccepted`](Refusal::NotAccepted), [`OverLimit`](Refusal::OverLimit) or
    /// [`Unsettled`](Refusal::Unsettled), or because the key is in use or the item is malformed.
    pub fn pick_up(&self, key: K, item: &Item) -> Task<K> {
        Task::new(self.admit([(key, item.clone())]).and_then(|found| {
            if self.bags.is_empty() {
                return Err(Refusal::NoRoom);
            } else if !self.containers().any(|(_, container)| container.takes(item)) {
                return Err(Refusal::NotAccepted);
            }
            self.check_totals(|each| (each(item) * item.copies).into())?;
            let mut snapshot = self.snapshot(found, |_| ());
            snapshot.raise_limits_for(|_| true);
            let button = Button::PickUp(snapshot.found[0].kind, item.copies as u32);
            Ok((snapshot, button))
        }))
    }

    /// Keeps the most profitable of what is carried and what is found.
    ///
    /// It may take or drop part of a stack, and never drops what is locked or required. Of choices with the
    /// same profit it prefers to drop less, and then to move less. It never swaps a thing for an equal one.
    /// An overloaded inventory is brought within its limits, as far as what is locked or required allows.
    ///
    /// The task is refused when a key is in use or an item is malformed, or when a found item is required
    /// and there is [no room](Refusal::NoRoom) for it. An overloaded one may be [unsettled](Refusal::Unsettled).
    pub fn loot(
        &self,
        found: impl IntoIterator<Item = (K, Item)>,
        options: &LootOptions,
    ) -> Task<K> {
        Task::new(self.admit(found).map(|found| {
            let mut snapshot = self.snapshot(found, |_| ());
            snapshot.raise_limits_for(|stack| stack.is_locked || stack.item.min_copies > 0);
            let problem = &mut snapshot.problem;
            let all = problem.resources_taken(problem.items.iter().map(Item::copies));
            problem
                .limits
                .iter_mut()
                .zip(all)
                .for_each(|(limit, all)| limit.min = limit.min.min(all));
            let mut found_stacks = vec![0; problem.items.len()];
            snapshot.found.iter().for_each(|found| found_stacks[found.kind] += 1);
            let max_moves = options.max_moves.unwrap_or(usize::MAX);
            (
                snapshot,
                Button::Loot(Terms { max_moves, move_cost: options.move_cost, found_stacks }),
            )
        }))
    }

    /// As [`sort_by_key`](Self::sort_by_key), with the items that have the same tags as a group, in
    /// alphabetical order. Those with no tags come last.
    pub fn sort(&self, options: &SortOptions) -> Task<K> {
        self.sort_by_key(options, |_, stack| tag_group(&stack.item))
    }

    /// Lays the stacks out in groups, from the top left. Those for which `group` gives the same are one
    /// group, and the least comes first.
    ///
    /// Within a group the tallest come first, and partial stacks merge. A thing is turned only when no way is
    /// found to keep it upright, and the order gives way only when things would not fit otherwise. An
    /// overweight container keeps what it has. Sorting again changes nothing, unless `group` reads the
    /// count or the position, or tells apart keys that were merged.
    pub fn sort_by_key<'a, G: Ord>(
        &'a self,
        options: &SortOptions,
        mut group: impl FnMut(&'a K, &'a Stack) -> G,
    ) -> Task<K> {
        let ranks = ranks(&self.iter().map(|(key, stack)| group(key, stack)).collect_vec());
        let is_apart = |bag: &Bag<K>| options.keeps_containers || bag.is_overweight();
        let homes = self.stacks.values().map(|stack| stack.position.container());
        let homes = homes.map(|own| is_apart(&self.bags[&own]).then_some(own)).collect_vec();
        let mut snapshot = self.snapshot(Vec::new(), |index| (ranks[index], homes[index]));
        snapshot.raise_limits_for(|_| true);
        let mut order = Order {
            ranks: vec![0; snapshot.problem.items.len()],
            is_by_columns: options.is_by_columns,
            is_apart: self.bags.values().map(is_apart).collect(),
        };
        order.is_apart.resize(snapshot.problem.containers.len(), true);
        for ((own, rank), (_, stack)) in
            snapshot.carried.placements.iter().zip(ranks).zip(self.iter())
        {
            order.ranks[own.item] = rank;
            // Ids break ties in the order, so that keys do not.
            let item = &mut snapshot.problem.items[own.item];
            item.id = item.id.take().or_else(|| stack.item.id.clone());
        }
        Task::new(Ok((snapshot, Button::Sort(order))))
    }

    fn admit(
        &self,
        found: impl IntoIterator<Item = (K, Item)>,
    ) -> Result<Vec<(K, Item)>, Refusal<K>> {
        let mut keys = BTreeSet::new();
        let admit = |(key, item): (K, Item)| {
            if self.stacks.contains_key(&key) || !keys.insert(key.clone()) {
                return Err(Refusal::KeyInUse(key));
            }
            Ok((key, admit::item(&item, self.rotation)?))
        };
        found.into_iter().map(admit).collect()
    }
}
