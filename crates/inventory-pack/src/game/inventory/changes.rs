//! What a button would do, in the game's keys.

use std::cmp::Reverse;

use itertools::Itertools;

use super::snapshot::Snapshot;
use super::stack::counted;
use super::{Inventory, Position, Refusal, Stack};
use crate::game::buttons::{Shift, shifts};
use crate::model::{Item, Layout};

/// One thing that a button does. No button splits a stack in two, so none makes up a key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Change<K> {
    /// So many copies of a carried stack leave the inventory. If they are all that it has, it is gone.
    #[non_exhaustive]
    Dropped { key: K, count: u32 },
    /// So many copies go from a carried stack into another stack. If they are all that it has, it is gone.
    #[non_exhaustive]
    Merged { key: K, into: K, count: u32 },
    /// A carried stack changes its place or its turn. Lift all that move before putting any down, as one may
    /// go where another was.
    #[non_exhaustive]
    Moved { key: K, from: Position, to: Position },
    /// So many copies of a found stack come in, as a stack under its key.
    #[non_exhaustive]
    Taken { key: K, count: u32, to: Position },
    /// So many copies of a found stack join another stack, which is carried or was just taken.
    #[non_exhaustive]
    TakenInto { key: K, into: K, count: u32 },
}

/// All that a button would do. Nothing has happened until it is [applied](Inventory::apply).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "nothing happens until the changes are applied"]
pub struct Changes<K> {
    list: Vec<Change<K>>,
    left: Vec<(K, Item)>,
    is_proven: bool,
    /// Each carried stack that is touched, as it was.
    before: Vec<(K, Stack)>,
    /// Those of them that remain, as they will be, and the new ones.
    after: Vec<(K, Stack)>,
}

impl<K> Changes<K> {
    /// The changes, in an order in which they can be made, with all the moves together. Empty when there is nothing to do.
    pub fn list(&self) -> &[Change<K>] {
        &self.list
    }

    /// How many carried stacks leave their place for another, or to be poured into other stacks.
    pub fn moves(&self) -> usize
    where
        K: Ord,
    {
        let remains = |key: &K| self.after.binary_search_by(|own| own.0.cmp(key)).is_ok();
        let movers = self.list.iter().filter_map(|change| match change {
            Change::Moved { key, .. } => Some(key),
            Change::Merged { key, .. } => Some(key).filter(|key| !remains(key)),
            _ => None,
        });
        movers.dedup().count()
    }

    /// What is left of the found stacks, each with as many copies as were not taken.
    pub fn left_behind(&self) -> &[(K, Item)] {
        &self.left
    }

    /// Whether more steps could not do better: a pick-up has the fewest moves, a loot has the most profit on
    /// its terms, and a sort has packed everything afresh.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }
}

impl<K: Ord + Clone> Inventory<K> {
    /// Makes all of a button's changes, or none. To preview them, apply them to a clone.
    ///
    /// The inventory may have changed since the button was pressed, as long as they are still legal.
    ///
    /// # Errors
    /// [`Refusal::Outdated`] when a stack that they name has changed, and otherwise the rule that they now break.
    pub fn apply(&mut self, changes: &Changes<K>) -> Result<(), Refusal<K>> {
        if changes.before.iter().any(|(key, stack)| self.get(key) != Some(stack)) {
            return Err(Refusal::Outdated);
        }
        self.exchange(&changes.before.iter().map(|own| &own.0).collect_vec(), changes.after.clone())
    }
}

impl<K: Ord + Clone> Snapshot<K> {
    /// The changes that lead to a layout, which may gain a stack of an item only for a found one.
    pub(super) fn changes(&self, layout: &Layout, is_proven: bool) -> Changes<K> {
        let (list, left, before, after) = Default::default();
        let mut changes = Changes { list, left, is_proven, before, after };
        let mut untaken = self.found.iter().map(|own| own.1.copies as u32).collect_vec();
        let by_item =
            (0..self.found.len()).map(|index| (self.found[index].2, index)).into_group_map();
        for shift in shifts(&self.problem, &self.carried, layout) {
            let mut found = by_item.get(&shift.item).cloned().unwrap_or_default();
            found.sort_by_key(|&index| Reverse(untaken[index]));
            let counts = self.move_stacks(&shift, &mut changes);
            self.pour(&shift, counts, &found, &mut untaken, &mut changes);
        }
        changes.list.sort_by_key(|change| match change {
            Change::Dropped { .. } => 0,
            Change::Merged { into, .. } if self.found.iter().any(|own| own.0 == *into) => 4,
            Change::Merged { .. } => 1,
            Change::Moved { .. } => 2,
            Change::Taken { .. } => 3,
            Change::TakenInto { .. } => 4,
        });
        changes.after.sort_by(|a, b| a.0.cmp(&b.0));
        let left = self.found.iter().zip(untaken).filter(|own| own.1 > 0);
        changes.left =
            left.map(|(own, count)| (own.0.clone(), counted(&own.1, count.into()))).collect();
        changes
    }

    /// Gives each carried stack of the item its new place, and lists the count that it has and is to have.
    fn move_stacks(&self, shift: &Shift, changes: &mut Changes<K>) -> Vec<(&K, u32, u32)> {
        let kept = shift
            .kept
            .iter()
            .map(|&(own, count)| (own, Some((self.stacks[own].1.position, count))));
        let fresh = |nth: usize| shift.fresh.get(nth).map(|own| (self.position(own), own.count));
        let moved = shift.moved.iter().enumerate().map(|(nth, &own)| (own, fresh(nth)));
        let dropped = shift.dropped.iter().map(|&own| (own, None));
        let counts = dropped.chain(kept).chain(moved).map(|(index, end)| {
            let (key, stack) = &self.stacks[index];
            changes.before.push((key.clone(), stack.clone()));
            let Some((to, count)) = end else { return (key, stack.count(), 0) };
            if to != stack.position {
                changes.list.push(Change::Moved { key: key.clone(), from: stack.position, to });
            }
            changes.after.push((key.clone(), Stack { position: to, ..stack.with_count(count) }));
            (key, stack.count(), count)
        });
        counts.collect()
    }

    /// Accounts for each copy that a stack gains or loses.
    fn pour<'a>(
        &'a self,
        shift: &Shift,
        mut counts: Vec<(&'a K, u32, u32)>,
        found: &[usize],
        untaken: &mut [u32],
        changes: &mut Changes<K>,
    ) {
        let new = shift.fresh.get(shift.moved.len()..).unwrap_or_default();
        let (mut gain, mut loss) = (shift.gain, shift.loss);
        for (nth, (placement, &index)) in new.iter().zip(found).enumerate() {
            let (key, item, _) = &self.found[index];
            // Each of the later new stacks needs a copy of its own.
            let spare = gain - (new.len() - 1 - nth) as u64;
            let (count, to) = (
                spare.min(untaken[index].min(placement.count).into()) as u32,
                self.position(placement),
            );
            (gain, untaken[index]) = (gain - u64::from(count), untaken[index] - count);
            changes.list.push(Change::Taken { key: key.clone(), count, to });
            changes
                .after
                .push((key.clone(), Stack::new(counted(item, placement.count.into()), to)));
            counts.push((key, count, placement.count));
        }
        let mut needs = counts
            .iter()
            .filter(|own| own.2 > own.1)
            .map(|own| (own.0, own.2 - own.1))
            .collect_vec();
        let mut give =
            |mut copies: u32, change: &dyn Fn(K, u32) -> Change<K>, list: &mut Vec<_>| {
                while let Some((into, need)) = needs.last_mut().filter(|_| copies > 0) {
                    let count = copies.min(*need);
                    list.push(change(K::clone(into), count));
                    (copies, *need) = (copies - count, *need - count);
                    needs.pop_if(|own| own.1 == 0);
                }
                copies
            };
        for &(key, has, wanted) in counts.iter().filter(|own| own.1 > own.2) {
            let count = loss.min((has - wanted).into()) as u32;
            loss -= u64::from(count);
            changes.list.extend((count > 0).then(|| Change::Dropped { key: key.clone(), count }));
            let merged = |into, count| Change::Merged { key: key.clone(), into, count };
            give(has - wanted - count, &merged, &mut changes.list);
        }
        for &index in found {
            let taken =
                |into, count| Change::TakenInto { key: self.found[index].0.clone(), into, count };
            untaken[index] = give(untaken[index], &taken, &mut changes.list);
        }
    }
}
