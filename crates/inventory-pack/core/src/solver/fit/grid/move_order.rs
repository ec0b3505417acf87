//! The order in which a dive tries its moves: large copies and flush fits first, with fresh noise for each dive.

use super::orientations::{Orientation, Orientations};
use crate::model::skyline::Valley;
use crate::random::Random;
use crate::solver::space::bits::{WORD, ones};
use crate::solver::tuning::grid::*;

pub(super) struct MoveOrder {
    of_size: [u32; WORD],
    with_noise: [u32; WORD],
}

impl MoveOrder {
    pub(super) fn new(orientations: &Orientations) -> Self {
        // Ten times the logarithm, in integers.
        let tenths = |length: u32| u64::from(length).pow(10).ilog2();
        let mut of_size = [0; WORD];
        for (priority, (width, height)) in
            of_size.iter_mut().zip(orientations.sizes(orientations.all))
        {
            *priority = HEIGHT * tenths(height)
                + WIDTH * tenths(width)
                + SHORTER_SIDE * tenths(width.min(height));
        }
        Self { of_size, with_noise: of_size }
    }

    pub(super) fn shuffle(&mut self, orientations: &Orientations, random: &mut Random) {
        for index in ones(orientations.all) {
            self.with_noise[index] = self.of_size[index] + random.below(NOISE) as u32;
        }
    }

    /// The priority of an orientation in one corner of the valley, times 64, plus its index.
    #[inline]
    pub(super) fn rank(
        &self,
        orientations: &Orientations,
        index: usize,
        valley: &Valley,
        at_right: bool,
    ) -> u32 {
        let Orientation { width, height, .. } = orientations.list[index];
        let (near, far) = valley.near_and_far(at_right);
        let (top, fills) = (valley.y + height, width == valley.width);
        let priority = self.with_noise[index]
            + FILLS_VALLEY * u32::from(fills)
            + LEVEL_WITH_NEAR_SIDE * u32::from(top == near)
            + LEVEL_WITH_FAR_SIDE * u32::from(fills & (top == far));
        priority * WORD as u32 + index as u32
    }
}
