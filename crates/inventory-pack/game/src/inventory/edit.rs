//! What a player does by hand: the actions of a drag-and-drop screen.

use std::sync::Arc;

use super::{Inventory, Position, Refusal, Stack, admit};
use crate::model::Item;

impl<K: Ord + Clone> Inventory<K> {
    /// Whether a new stack could go here, and if not why.
    ///
    /// # Errors
    /// What [`insert`](Self::insert) would give.
    pub fn can_insert(&self, item: &Item, at: Position) -> Result<(), Refusal<K>> {
        self.check_places(&[], &[(None, &Stack::new(admit::item(item, self.rotation)?, at))])
    }

    /// Puts a new stack here. To have a place found for it, use [`pick_up`](Self::pick_up).
    ///
    /// # Errors
    /// When the key is in use, the item is malformed, or it may not lie there or would pass a limit.
    pub fn insert(&mut self, key: K, item: &Item, at: Position) -> Result<(), Refusal<K>> {
        self.exchange(&[], vec![(key, Stack::new(admit::item(item, self.rotation)?, at))])
    }

    /// Takes a stack out, locked or not, and gives its item, whose copies are its count.
    pub fn remove(&mut self, key: &K) -> Option<Item> {
        self.lift(key).map(|stack| Arc::unwrap_or_clone(stack.item))
    }

    /// Makes a stack another item where it lies, as when a gun gains a scope or a price changes.
    ///
    /// # Errors
    /// As [`insert`](Self::insert), and when no stack has the key.
    pub fn replace(&mut self, key: &K, item: &Item) -> Result<(), Refusal<K>> {
        let item = Arc::new(admit::item(item, self.rotation)?);
        self.exchange(&[key], vec![(key.clone(), Stack { item, ..*self.stack(key)? })])
    }

    /// Sets how many copies a stack holds, as when some are used up. With 0 the stack is removed.
    ///
    /// # Errors
    /// When no stack has the key, or the count is above its item's stack or would pass a limit.
    pub fn set_count(&mut self, key: &K, count: u32) -> Result<(), Refusal<K>> {
        let stack = self.stack(key)?;
        if count > stack.item.stack() {
            return Err(Refusal::BadCount);
        }
        self.exchange(&[key], Vec::from_iter(holding(key, stack, count)))
    }

    /// Locks a stack in place, or unlocks it. Nothing moves, turns or drops a locked stack, or pours it into
    /// another. It can still be topped up, split, counted down and removed.
    ///
    /// # Errors
    /// When no stack has the key.
    pub fn set_locked(&mut self, key: &K, is_locked: bool) -> Result<(), Refusal<K>> {
        self.stacks.get_mut(key).ok_or_else(|| Refusal::UnknownKey(key.clone()))?.is_locked =
            is_locked;
        Ok(())
    }

    /// Whether a stack could move here, and if not why. It is never in its own way.
    ///
    /// # Errors
    /// What [`move_to`](Self::move_to) would give.
    pub fn can_move(&self, key: &K, to: Position) -> Result<(), Refusal<K>> {
        self.check_places(&[key], &[(Some(key), &self.loose(key)?.at(to))])
    }

    /// Moves a stack, and turns it as the position says.
    ///
    /// # Errors
    /// When it is unknown or locked, may not lie there, or is too heavy for that container.
    pub fn move_to(&mut self, key: &K, to: Position) -> Result<(), Refusal<K>> {
        self.move_together(&[(key.clone(), to)])
    }

    /// Moves several stacks at once, so that two can swap places.
    ///
    /// # Errors
    /// As [`move_to`](Self::move_to), and when a key is named twice. Then none moves.
    pub fn move_together(&mut self, moves: &[(K, Position)]) -> Result<(), Refusal<K>> {
        let moved = moves.iter().map(|(key, to)| Ok((key.clone(), self.loose(key)?.at(*to))));
        let moved = moved.collect::<Result<_, _>>()?;
        self.exchange(&moves.iter().map(|own| &own.0).collect::<Vec<_>>(), moved)
    }

    /// Turns a stack a quarter clockwise, and keeps the top left corner of its bounding box.
    ///
    /// # Errors
    /// As [`move_to`](Self::move_to).
    pub fn turn(&mut self, key: &K) -> Result<(), Refusal<K>> {
        let at = self.stack(key)?.position;
        self.move_to(key, at.with_turns(at.turns() + 1))
    }

    /// Takes some of a stack's copies, but not all, and makes them a new stack.
    ///
    /// # Errors
    /// When the count is not that, and as [`insert`](Self::insert).
    pub fn split(
        &mut self,
        key: &K,
        count: u32,
        new_key: K,
        to: Position,
    ) -> Result<(), Refusal<K>> {
        let stack = self.stack(key)?;
        if !(1..stack.count()).contains(&count) {
            return Err(Refusal::BadCount);
        }
        let part = Stack { position: to, is_locked: false, ..stack.with_count(count) };
        self.exchange(
            &[key],
            vec![(key.clone(), stack.with_count(stack.count() - count)), (new_key, part)],
        )
    }

    /// Pours one stack into another until that is full, and says how many copies went. If all did, the first
    /// key is gone.
    ///
    /// # Errors
    /// When the first is locked, they do not stack, or the copies are too heavy for the second's container.
    pub fn merge(&mut self, key: &K, into: &K) -> Result<u32, Refusal<K>> {
        let (from, to) = (self.loose(key)?, self.stack(into)?);
        let count = from.count().min(to.item.stack() - to.count());
        if key == into || count == 0 || !from.is_like(&to.item) {
            return Err(Refusal::CannotMerge);
        }
        let both =
            [holding(key, from, from.count() - count), holding(into, to, to.count() + count)];
        self.exchange(&[key, into], both.into_iter().flatten().collect())?;
        Ok(count)
    }

    /// The stack, unless it is locked.
    fn loose(&self, key: &K) -> Result<&Stack, Refusal<K>> {
        Some(self.stack(key)?).filter(|stack| !stack.is_locked).ok_or(Refusal::Locked)
    }
}

/// The stack with this count, unless that is 0.
fn holding<K: Clone>(key: &K, stack: &Stack, count: u32) -> Option<(K, Stack)> {
    (count > 0).then(|| (key.clone(), stack.with_count(count)))
}
