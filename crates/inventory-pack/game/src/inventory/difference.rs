//! Tells the layout that a button found as [`Changes`] to the game's own stacks.
//!
//! A layout knows only kinds of item and counts. So for each kind, the carried stacks are first given
//! their new places, and then copies are poured between stacks until each has the count of its place.

use std::cmp::Reverse;

use itertools::Itertools;

use super::snapshot::{Found, Snapshot};
use super::stack::counted;
use super::{Change, Changes, Stack};
use crate::buttons::{Shift, shifts};
use crate::model::Layout;

/// The copies that a stack has, and those that it is to have.
struct Level<'a, K> {
    key: &'a K,
    has: u32,
    wanted: u32,
}

impl<K: Ord + Clone> Snapshot<K> {
    /// The changes that lead to a layout, which may gain a stack of an item only for a found one.
    pub(super) fn changes(&self, layout: &Layout, is_proven: bool) -> Changes<K> {
        let (list, left, before, after) = Default::default();
        let mut changes = Changes { list, left, is_proven, before, after };
        let mut untaken = self.found.iter().map(|found| found.item.copies as u32).collect_vec();
        let by_kind = (0..self.found.len()).into_group_map_by(|&index| self.found[index].kind);
        for shift in shifts(&self.problem, &self.carried, layout) {
            let mut found = by_kind.get(&shift.item).cloned().unwrap_or_default();
            found.sort_by_key(|&index| Reverse(untaken[index]));
            let levels = self.move_stacks(&shift, &mut changes);
            self.pour(&shift, levels, &found, &mut untaken, &mut changes);
        }
        // A stack must be in the inventory before anything is poured into it.
        changes.list.sort_by_key(|change| match change {
            Change::Dropped { .. } => 0,
            Change::Merged { into, .. } if self.found.iter().any(|found| found.key == *into) => 4,
            Change::Merged { .. } => 1,
            Change::Moved { .. } => 2,
            Change::Taken { .. } => 3,
            Change::TakenInto { .. } => 4,
        });
        changes.after.sort_by(|(a, _), (b, _)| a.cmp(b));
        let left = self.found.iter().zip(untaken).filter(|&(_, count)| count > 0);
        changes.left = left
            .map(|(found, count)| (found.key.clone(), counted(&found.item, count.into())))
            .collect();
        changes
    }

    /// Gives each carried stack of the item its new place, if it has one.
    fn move_stacks(&self, shift: &Shift, changes: &mut Changes<K>) -> Vec<Level<'_, K>> {
        let kept = (shift.kept.iter())
            .map(|&(stack, count)| (stack, Some((self.stacks[stack].1.position, count))));
        let fresh =
            |nth: usize| shift.fresh.get(nth).map(|place| (self.position(place), place.count));
        let moved = shift.moved.iter().enumerate().map(|(nth, &stack)| (stack, fresh(nth)));
        let dropped = shift.dropped.iter().map(|&stack| (stack, None));
        let levels = dropped.chain(kept).chain(moved).map(|(index, end)| {
            let (key, stack) = &self.stacks[index];
            changes.before.push((key.clone(), stack.clone()));
            let Some((to, wanted)) = end else {
                return Level { key, has: stack.count(), wanted: 0 };
            };
            if to != stack.position {
                changes.list.push(Change::Moved { key: key.clone(), from: stack.position, to });
            }
            changes.after.push((key.clone(), Stack { position: to, ..stack.with_count(wanted) }));
            Level { key, has: stack.count(), wanted }
        });
        levels.collect()
    }

    /// Accounts for each copy that a stack gains or loses. `found` holds the positions of this item's found
    /// stacks, the fullest first.
    fn pour<'a>(
        &'a self,
        shift: &Shift,
        mut levels: Vec<Level<'a, K>>,
        found: &[usize],
        untaken: &mut [u32],
        changes: &mut Changes<K>,
    ) {
        // The places that no carried stack moved to are for found ones.
        let new = shift.fresh.get(shift.moved.len()..).unwrap_or_default();
        let (mut gain, mut loss) = (shift.gain, shift.loss);
        for (nth, (placement, &index)) in new.iter().zip(found).enumerate() {
            let Found { key, item, .. } = &self.found[index];
            // Each of the later new stacks needs a copy of its own.
            let spare = gain - (new.len() - 1 - nth) as u64;
            let count = spare.min(untaken[index].min(placement.count).into()) as u32;
            let to = self.position(placement);
            gain -= u64::from(count);
            untaken[index] -= count;
            changes.list.push(Change::Taken { key: key.clone(), count, to });
            changes
                .after
                .push((key.clone(), Stack::new(counted(item, placement.count.into()), to)));
            levels.push(Level { key, has: count, wanted: placement.count });
        }

        let short = levels.iter().filter(|level| level.wanted > level.has);
        let mut needs = short.map(|level| (level.key, level.wanted - level.has)).collect_vec();
        // Pours copies into the stacks that are short, and returns those that are left over.
        let mut give =
            |mut copies: u32, change: &dyn Fn(K, u32) -> Change<K>, list: &mut Vec<_>| {
                while let Some((into, need)) = needs.last_mut().filter(|_| copies > 0) {
                    let count = copies.min(*need);
                    list.push(change(K::clone(into), count));
                    (copies, *need) = (copies - count, *need - count);
                    needs.pop_if(|(_, need)| *need == 0);
                }
                copies
            };
        for &Level { key, has, wanted } in levels.iter().filter(|level| level.has > level.wanted) {
            let count = loss.min((has - wanted).into()) as u32;
            loss -= u64::from(count);
            changes.list.extend((count > 0).then(|| Change::Dropped { key: key.clone(), count }));
            let merged = |into, count| Change::Merged { key: key.clone(), into, count };
            give(has - wanted - count, &merged, &mut changes.list);
        }
        for &index in found {
            let key = &self.found[index].key;
            let taken = |into, count| Change::TakenInto { key: key.clone(), into, count };
            untaken[index] = give(untaken[index], &taken, &mut changes.list);
        }
    }
}
