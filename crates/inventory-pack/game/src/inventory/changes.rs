//! What a button would do, in the game's keys.

use itertools::Itertools;

use super::{Inventory, Position, Refusal, Stack};
use crate::model::Item;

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
    pub(super) list: Vec<Change<K>>,
    pub(super) left: Vec<(K, Item)>,
    pub(super) is_proven: bool,
    /// Each carried stack that is touched, as it was.
    pub(super) before: Vec<(K, Stack)>,
    /// Those of them that remain, as they will be, and the new ones. Sorted by key.
    pub(super) after: Vec<(K, Stack)>,
}

impl<K> Changes<K> {
    /// The changes, in an order in which they can be made, with all the moves together. Empty when there is nothing to do.
    pub fn list(&self) -> &[Change<K>] {
        &self.list
    }

    /// How many carried stacks leave their place for another, or to be poured into other stacks.
    pub fn move_count(&self) -> usize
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
