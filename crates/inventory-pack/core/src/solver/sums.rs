//! Which lengths can be made by laying sides end to end: the subset sums, as a bitset.
//!
//! A gap that no sum of sides fills must be partly wasted, which prunes every search here. There are three
//! widths of bitset, since the narrow ones stay in registers and the searches rebuild them at each node.

use super::tuning::bounds::FEWEST_SIDES_TO_SUM;

/// The sums below 64, for grids whose sides are shorter than that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WordSums(u64);

impl WordSums {
    pub(crate) const EMPTY: Self = Self(1);

    /// Adds one copy that contributes one of two sides.
    #[inline]
    pub(crate) fn add(&mut self, [first, second]: [u32; 2]) {
        self.0 |= self.0 << first | self.0 << second;
    }

    #[inline]
    pub(crate) fn contains(self, length: u32) -> bool {
        self.0.wrapping_shr(length) & 1 == 1
    }

    /// The part of `length` that no sum can cover.
    #[inline]
    pub(crate) fn gap(self, length: u32) -> u32 {
        (self.0 << (u64::BITS - 1 - length)).leading_zeros()
    }
}

/// The sums below 128, in a register. Longer lengths count as reachable once any side fits them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShortSums {
    bits: u128,
    shortest: u32,
}

impl ShortSums {
    pub(crate) const EMPTY: Self = Self { bits: 1, shortest: u32::MAX };

    /// Adds copies that each contribute one of two sides.
    #[inline]
    pub(crate) fn add(&mut self, [first, second]: [u32; 2], copies: u32) {
        self.shortest = self.shortest.min(first).min(second);
        for _ in 0..copies.min(u128::BITS) {
            self.bits |= self.bits.unbounded_shl(first) | self.bits.unbounded_shl(second);
        }
    }

    /// A length that no sum within `length` exceeds.
    #[inline]
    pub(crate) fn reach(self, length: u32) -> u32 {
        if length < u128::BITS {
            length - (self.bits << (u128::BITS - 1 - length)).leading_zeros()
        } else if length < self.shortest {
            0
        } else {
            length
        }
    }

    /// The part of `length` that no sum can cover.
    #[inline]
    pub(crate) fn gap(self, length: u32) -> u32 {
        length - self.reach(length)
    }
}

/// The sums up to any limit.
#[derive(Clone, Debug)]
pub(crate) struct LongSums {
    words: Vec<u64>,
    limit: u32,
}

impl LongSums {
    pub(crate) fn new(limit: u32) -> Self {
        let mut words = vec![0; limit as usize / 64 + 1];
        words[0] = 1;
        Self { words, limit }
    }

    /// Adds one copy that contributes one of two sides.
    pub(crate) fn add(&mut self, sides: [u32; 2]) {
        for index in (0..self.words.len()).rev() {
            let shifted = |side: u32| {
                let word = |back: usize| {
                    index.checked_sub(side as usize / 64 + back).map_or(0, |at| self.words[at])
                };
                word(0) << (side % 64) | word(1).unbounded_shr(64 - side % 64)
            };
            self.words[index] |= shifted(sides[0]) | shifted(sides[1]);
        }
    }

    pub(crate) fn contains(&self, length: u32) -> bool {
        self.words[length as usize / 64] >> (length % 64) & 1 == 1
    }

    fn longest(&self) -> u32 {
        let within = |(index, word): (usize, &u64)| {
            let past_limit = (index as u32 * 64 + 63).saturating_sub(self.limit);
            Some(index as u32 * 64 + (word & u64::MAX >> past_limit).checked_ilog2()?)
        };
        self.words.iter().enumerate().rev().find_map(within).unwrap_or(0)
    }

    /// For each length up to the limit, the part that no sum can cover.
    pub(crate) fn gaps(&self) -> Vec<u32> {
        let (length, mut gaps) =
            (self.limit as usize + 1, Vec::with_capacity(64 * self.words.len()));
        // Most words are all sums or hold few, so going by words is many times quicker than going by lengths.
        let mut gap = 0;
        for &word in &self.words {
            match word {
                u64::MAX => gaps.extend([0; 64]),
                0 => gaps.extend(gap + 1..gap + 65),
                _ => gaps.extend((0..64).map(|bit| {
                    gap = if word >> bit & 1 == 1 { 0 } else { gap + 1 };
                    gap
                })),
            }
            gap = gaps[gaps.len() - 1];
        }
        gaps.truncate(length);
        gaps
    }
}

/// A length that no sum of these sides within `limit` exceeds: the longest such sum, unless finding
/// it takes more than the `effort` that is left.
pub(crate) fn longest_sum(
    sides: impl Iterator<Item = ([u32; 2], u32)> + Clone,
    limit: u32,
    effort: &mut usize,
) -> u32 {
    let words = limit as usize / 64 + 1;
    if words > *effort / FEWEST_SIDES_TO_SUM {
        let total = sides.map(|([a, b], copies)| u64::from(a.max(b)) * u64::from(copies)).try_fold(
            0,
            |sum, length| {
                *effort = effort.checked_sub(1)?;
                Some(sum + length).filter(|&sum| sum < u64::from(limit))
            },
        );
        return total.map_or(limit, |total| total as u32);
    }
    *effort -= words;
    let mut sums = LongSums::new(limit);
    for (pair, copies) in sides {
        for _ in 0..copies.min(limit / pair[0].min(pair[1])) {
            if words > *effort || sums.contains(limit) {
                return limit;
            }
            *effort -= words;
            sums.add(pair);
        }
    }
    sums.longest()
}

pub(crate) use crate::model::gcd;

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::random::Random;

    #[test]
    fn bitsets_agree_with_listing_every_sum() {
        let mut random = Random::new(3);
        for _ in 0..300 {
            let scale = 2 + random.below(150);
            let mut side = || 1 + random.below(scale) as u32;
            let sides: Vec<_> = (0..4).map(|_| ([side(), side()], 1 + side() % 2)).collect();
            let (mut listed, mut short, mut long) =
                (BTreeSet::from([0]), ShortSums::EMPTY, LongSums::new(300));
            for &(pair, copies) in &sides {
                short.add(pair, copies);
                for _ in 0..copies {
                    long.add(pair);
                    listed = listed
                        .iter()
                        .flat_map(|sum| [*sum, sum + pair[0], sum + pair[1]])
                        .collect();
                }
            }
            for (length, gap) in (0..).zip(long.gaps()) {
                let reach = *listed.range(..=length).next_back().unwrap();
                assert_eq!(length - gap, reach);
                assert!(
                    short.reach(length) == reach || (length >= 128 && short.reach(length) >= reach)
                );
                assert_eq!(longest_sum(sides.iter().copied(), length, &mut 1000), reach);
                assert!((reach..=length).contains(&longest_sum(
                    sides.iter().copied(),
                    length,
                    &mut 20
                )));
            }
        }
    }
}
