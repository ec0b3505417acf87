//! A test for packings with no area to spare, along one axis.
//!
//! A line of odd free length must cross an odd number of the rectangles that are odd along it. So
//! the ends of those rectangles have to cancel in pairs, except where the parity of the lines changes.
//! When they are few, that leaves them very few places, which a search would otherwise learn only at its end.

use super::bits::{WORD, ones, slot};

const CACHE_SIZE: usize = 2048;
/// With more odd rectangles left, the test costs more than it saves.
const MOST_ODD: u32 = 4;

pub(super) struct Parity {
    /// The rectangles that are odd along the lines, as bits.
    odd: u64,
    /// How many lines each rectangle crosses.
    spans: [u32; WORD],
    lines: u32,
    /// Recent answers, as (changes, rectangles, answer).
    cache: Vec<(u64, u64, bool)>,
}

impl Parity {
    /// `sizes` gives each rectangle's extent along the lines and across them.
    pub(super) fn new(sizes: &[(u32, u32)], lines: u32) -> Self {
        let (mut odd, mut spans) = (0, [0; WORD]);
        for (index, &(along, across)) in sizes.iter().enumerate() {
            odd |= u64::from(along % 2) << index;
            spans[index] = across;
        }
        Self { odd, spans, lines, cache: vec![(0, 0, false); CACHE_SIZE] }
    }

    /// False proves that the rectangles that are `left` cannot fill lines whose parity changes at these bits.
    #[inline]
    pub(super) fn allows(&mut self, changes: u64, left: u64) -> bool {
        let odd = left & self.odd;
        odd.count_ones() > MOST_ODD || self.cancels(changes, odd)
    }

    fn cancels(&mut self, changes: u64, odd: u64) -> bool {
        if changes.count_ones() > 2 * odd.count_ones() {
            return false;
        }
        if odd & odd.wrapping_sub(1) == 0 {
            return odd == 0
                || (changes != 0
                    && changes.ilog2() - changes.trailing_zeros()
                        == self.spans[odd.trailing_zeros() as usize % WORD]);
        }
        let slot = slot([changes, odd], CACHE_SIZE);
        if (self.cache[slot].0, self.cache[slot].1) == (changes, odd) {
            return self.cache[slot].2;
        }
        let place = |parity: &mut Self, index: usize, start: Option<u32>| {
            let ends = start
                .map(|start| (start, start + parity.spans[index]))
                .filter(|&(_, end)| end <= parity.lines);
            ends.is_some_and(|(start, end)| {
                parity.cancels(changes ^ (1 << start) ^ (1 << end), odd ^ (1 << index))
            })
        };
        let answer = if changes == 0 {
            (0..self.lines).any(|start| place(self, odd.trailing_zeros() as usize, Some(start)))
        } else {
            // Some rectangle starts or ends at the first change.
            let first = changes.trailing_zeros();
            ones(odd).any(|index| {
                [Some(first), first.checked_sub(self.spans[index])]
                    .into_iter()
                    .any(|start| place(self, index, start))
            })
        };
        self.cache[slot] = (changes, odd, answer);
        answer
    }
}
