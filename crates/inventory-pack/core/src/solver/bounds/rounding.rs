//! The classic dual feasible functions, which round sides up or down.
//!
//! A function is *dual feasible* if sides that sum to at most a length still do so when it is applied to
//! them all and to the length. Applying one to the widths and one to the heights keeps any packing within
//! its bin's area (Fekete and Schepers 2004). So the rounded areas give a bound, which is stronger than the
//! plain one when the rounding grows the large copies over the gaps that they must leave.

use itertools::Itertools;

/// Past this many parts, rounding to them changes the sides too little to matter.
const MOST_PARTS: u32 = 6;

#[derive(Clone, Copy, Debug)]
enum Rule {
    /// Sides under this vanish, and those that leave less than this fill the length.
    Threshold(u32),
    /// Sides count in whole multiples of this, and those past half the length as what they leave room for
    /// (Carlier, Clautiaux and Moukrim 2007).
    Multiples(u32),
    /// Sides round down to whole parts of the length, of which there are one more than this, and then count
    /// as if there were only this many (Fekete and Schepers 2001).
    Parts(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding {
    rule: Rule,
    length: u32,
}

impl Rounding {
    /// About `most` functions at most, with their steps where these sides are. The first changes nothing.
    pub(crate) fn family(length: u32, sides: impl Iterator<Item = u32>, most: usize) -> Vec<Self> {
        let steps = sides.filter(|&side| side <= length).map(|side| side.min(length - side + 1));
        let steps = steps
            .filter(|&step| step > 1 && step <= length / 2)
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let sampled = steps.iter().step_by((2 * steps.len()).div_ceil(most).max(1));
        let rules = [Rule::Threshold(0)]
            .into_iter()
            .chain((1..=MOST_PARTS).map(Rule::Parts))
            .chain(sampled.flat_map(|&step| [Rule::Threshold(step), Rule::Multiples(step)]));
        rules.take(most).map(|rule| Self { rule, length }).collect()
    }

    /// A side that does not fit counts as the whole length.
    pub(crate) fn of(self, side: u32) -> u32 {
        let (length, side) = (self.length, side.min(self.length));
        match self.rule {
            Rule::Threshold(least) if side > length - least => length,
            Rule::Threshold(least) if side < least => 0,
            Rule::Threshold(_) => side,
            Rule::Multiples(step) if 2 * side > length => {
                2 * (length / step - (length - side) / step)
            }
            Rule::Multiples(step) if 2 * side == length => length / step,
            Rule::Multiples(step) => 2 * (side / step),
            Rule::Parts(parts) => {
                let (scaled, length) = (u64::from(side) * u64::from(parts + 1), u64::from(length));
                (scaled / length) as u32 * (parts + u32::from(scaled % length != 0))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sides_that_fit_a_length_exceed_it_once_rounded() {
        for length in 1..=60 {
            for function in Rounding::family(length, 1..=length, 1000) {
                // The most that any sides within each length become, by the unbounded knapsack.
                let mut most = vec![0; length as usize + 1];
                for room in 1..=length {
                    let best = (1..=room)
                        .map(|side| function.of(side) + most[(room - side) as usize])
                        .max();
                    most[room as usize] = best.unwrap();
                }
                assert_eq!(most[length as usize], function.of(length), "{function:?}");
                assert!(function.of(length) > 0);
            }
        }
    }
}
