//! The order in which a dive tries its moves: large copies and flush fits first, with fresh noise for each dive.

use super::orientations::{Orientation, Orientations};
use crate::random::Random;
use crate::solver::space::bits::{WORD, ones};
use crate::solver::space::skyline::Valley;

// The sizes count for each tenth of a doubling.
const HEIGHT: u32 = 26;
const WIDTH: u32 = 3;
const SHORTER_SIDE: u32 = 8;
const FILLS_VALLEY: u32 = 140;
const LEVEL_WITH_NEAR_SIDE: u32 = 290;
const LEVEL_WITH_FAR_SIDE: u32 = 200;

pub(super) struct MoveOrder {
    of_size: [u32; WORD],
    with_noise: [u32; WORD],
}

impl MoveOrder {
    pub(super) fn new(choices: &Orientations) -> Self {
        let tenths = |length: u32| u64::from(length).pow(10).ilog2();
        let mut of_size = [0; WORD];
        for (priority, (width, height)) in of_size.iter_mut().zip(choices.sizes(choices.all)) {
            *priority = HEIGHT * tenths(height)
                + WIDTH * tenths(width)
                + SHORTER_SIDE * tenths(width.min(height));
        }
        Self { of_size, with_noise: of_size }
    }

    pub(super) fn shuffle(&mut self, choices: &Orientations, noise: usize, random: &mut Random) {
        for index in ones(choices.all) {
            self.with_noise[index] = self.of_size[index] + random.below(noise) as u32;
        }
    }

    /// The priority of a choice in one corner of the valley, times 64, plus its index.
    #[inline]
    pub(super) fn rank(
        &self,
        choices: &Orientations,
        index: usize,
        valley: &Valley,
        at_right: bool,
    ) -> u32 {
        let Orientation { width, height, .. } = choices.list[index];
        let (near, far) =
            if at_right { (valley.right, valley.left) } else { (valley.left, valley.right) };
        let (top, fills) = (valley.y + height, width == valley.width);
        let priority = self.with_noise[index]
            + FILLS_VALLEY * u32::from(fills)
            + LEVEL_WITH_NEAR_SIDE * u32::from(top == near)
            + LEVEL_WITH_FAR_SIDE * u32::from(fills & (top == far));
        priority * WORD as u32 + index as u32
    }
}

/// How many times longer than the shortest this dive is, counting from 1. Now and then one is
/// longer, without limit, so that any tree is searched whole in the end.
pub(super) fn stretch(dive: u64) -> u64 {
    1 << (2 * dive.trailing_zeros() / 3)
}
