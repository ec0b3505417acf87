//! Stable sorts that share their machine code.
//!
//! The standard library compiles a sort of several kilobytes for each place that calls one. Those would fill a
//! quarter of a game's WebAssembly module. These are slower on long lists, so a sort that shows in a profile
//! keeps the standard one.

use std::cmp::Ordering;
use std::vec::IntoIter;

/// Up to this length the standard library also sorts by insertion.
const SHORT: usize = 20;

/// The sorts of a slice.
pub trait LeanSort<T> {
    /// As `sort_by`.
    fn lean_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn lean_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.lean_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// As `sort`.
    fn lean_sort(&mut self)
    where
        T: Ord,
    {
        self.lean_sort_by(T::cmp);
    }
}

impl<T> LeanSort<T> for [T] {
    fn lean_sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if self.len() > SHORT {
            let sources = sorted_indexes(self.len(), &mut |a, b| compare(&self[a], &self[b]));
            return permute(sources, &mut |a, b| self.swap(a, b));
        }
        for mut index in 1..self.len() {
            while index > 0 && compare(&self[index], &self[index - 1]).is_lt() {
                self.swap(index - 1, index);
                index -= 1;
            }
        }
    }
}

/// The same for an iterator.
pub trait LeanSorted: Iterator + Sized {
    /// As `Itertools::sorted_by`.
    fn lean_sorted_by(
        self,
        compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering,
    ) -> IntoIter<Self::Item> {
        let mut items = Vec::from_iter(self);
        items.lean_sort_by(compare);
        items.into_iter()
    }

    /// As `Itertools::sorted_by_key`.
    fn lean_sorted_by_key<K: Ord>(
        self,
        mut key: impl FnMut(&Self::Item) -> K,
    ) -> IntoIter<Self::Item> {
        self.lean_sorted_by(|a, b| key(a).cmp(&key(b)))
    }

    /// As `Itertools::sorted`.
    fn lean_sorted(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.lean_sorted_by(Ord::cmp)
    }
}

impl<I: Iterator> LeanSorted for I {}

#[inline(never)]
fn sorted_indexes(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes = Vec::from_iter(0..length);
    indexes.sort_by(|&a, &b| compare(a, b));
    indexes
}

/// Brings to each place the element that `sources` names for it, one cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        while sources[place] != start {
            let source = sources[place];
            swap(place, source);
            sources[place] = place;
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn every_length_is_sorted_as_the_standard_library_sorts_it() {
        let mut random = Random::new(1);
        for length in 0..200 {
            let mut ours = Vec::from_iter((0..length).map(|index| (random.bits() % 9, index)));
            let mut standard = ours.clone();
            ours.lean_sort_by_key(|entry| entry.0);
            standard.sort_by_key(|entry| entry.0);
            assert_eq!(ours, standard);
        }
    }
}
