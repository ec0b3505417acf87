//! The copies of one run, each as a bit, so that "is any copy with this side left?" is one AND.

use itertools::Itertools;

use crate::solver::presolve::shape::Shape;
use crate::solver::space::bits::{WORD, ones};
use crate::solver::space::lots::Lot;
use crate::solver::sums::ShortSums;
use crate::solver::tuning::tight::MOST_SIDE_SLOTS;

/// A set of copies, in so many words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn toggled(mut self, copy: usize) -> Self {
        self.0[copy / WORD % WORDS] ^= 1 << (copy % WORD);
        self
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |common, (own, other)| common | own & other) != 0
    }

    #[inline]
    pub(super) fn members(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| word * WORD + bit))
    }

    #[inline]
    pub(super) fn hash(self) -> u64 {
        self.0.into_iter().fold(0, mix)
    }
}

#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

pub(super) struct Copies<const WORDS: usize> {
    /// Narrowest first.
    pub shapes: Vec<Shape>,
    pub all: Set<WORDS>,
    /// Equal copies are placed in order, so each of these waits for the one before it.
    followers: Set<WORDS>,
    /// The copies that can have each width and each height. Long sides share slots, which only blurs the rating.
    with_width: Vec<Set<WORDS>>,
    with_height: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Copies<WORDS> {
    pub(super) fn new(lots: &[Lot], longest_side: u32) -> Self {
        let in_order = lots.iter().sorted_by_key(|lot| (lot.shape.least_width(), lot.shape));
        let shapes = in_order
            .flat_map(|lot| std::iter::repeat_n(lot.shape, lot.count as usize))
            .collect_vec();
        let slots = (longest_side as usize + 1).next_power_of_two().min(MOST_SIDE_SLOTS);
        let (mut with_width, mut with_height) = (vec![Set::EMPTY; slots], vec![Set::EMPTY; slots]);
        let (mut all, mut followers) = (Set::EMPTY, Set::EMPTY);
        for (copy, shape) in shapes.iter().enumerate() {
            all = all.toggled(copy);
            if copy > 0 && shapes[copy - 1] == *shape {
                followers = followers.toggled(copy);
            }
            for (width, height) in shape.sizes() {
                for set in [
                    &mut with_width[width as usize % slots],
                    &mut with_height[height as usize % slots],
                ] {
                    *set = set.toggled(copy);
                }
            }
        }
        Self { shapes, all, followers, with_width, with_height }
    }

    /// Of those that are `left`, the ones that wait for no other.
    #[inline]
    pub(super) fn ready(&self, left: Set<WORDS>) -> Set<WORDS> {
        Set(std::array::from_fn(|word| {
            let carried = word.checked_sub(1).map_or(0, |before| left.0[before] >> (WORD - 1));
            left.0[word] & !((left.0[word] << 1 | carried) & self.followers.0[word])
        }))
    }

    #[inline]
    pub(super) fn has_width(&self, left: Set<WORDS>, width: u32) -> bool {
        self.with_width[width as usize & (self.with_width.len() - 1)].meets(left)
    }

    #[inline]
    pub(super) fn has_height(&self, left: Set<WORDS>, height: u32) -> bool {
        self.with_height[height as usize & (self.with_height.len() - 1)].meets(left)
    }

    /// The sums of the widths and of the heights of those that are `left`, and the least height of the tallest.
    #[inline]
    pub(super) fn sums(&self, left: Set<WORDS>) -> ([ShortSums; 2], u32) {
        let ([mut widths, mut heights], mut tallest) = ([ShortSums::EMPTY; 2], 0);
        for shape in left.members().map(|copy| self.shapes[copy]) {
            widths.add(shape.widths(), 1);
            heights.add(shape.heights(), 1);
            tallest = tallest.max(shape.least_height());
        }
        ([widths, heights], tallest)
    }
}
