//! Remembers the most that can still be earned outside each staircase. Many orders of the same copies give one
//! staircase, and where copies cannot run out, so do many different packings.
//!
//! A state is stored whole, not as a hash, so that a proof never rests on luck.

use crate::solver::space::bits::slot;
use crate::solver::space::raster::Point;
use crate::solver::tuning::climber::{FIRST_SLOTS, MOST_SLOTS, SLOTS_GROWTH};

/// A staircase and the copies that are taken. The empty staircase is all zeros, and is never stored.
pub(super) type State = [u64; 4];

pub(super) struct Memory {
    /// Each bound is one more than it means, and zero when the required copies do not fit.
    slots: Vec<(State, u64)>,
    stored: usize,
    /// The bits that a step's x and y take.
    bits: [u32; 2],
}

impl Memory {
    pub(super) fn new(far_corner: Point) -> Self {
        let bits = [far_corner.x, far_corner.y].map(|last| u16::BITS - last.leading_zeros());
        Self { slots: vec![Default::default(); FIRST_SLOTS], stored: 0, bits }
    }

    /// `None` for a staircase with no steps, or too many.
    #[inline]
    pub(super) fn state(&self, steps: &[Point], taken: u128) -> Option<State> {
        let [x_bits, y_bits] = self.bits;
        let outline = steps.iter().fold(0u128, |bits, step| {
            (bits << x_bits | u128::from(step.x)) << y_bits | u128::from(step.y)
        });
        let words = [outline as u64, (outline >> 64) as u64, taken as u64, (taken >> 64) as u64];
        (1..=u128::BITS).contains(&(steps.len() as u32 * (x_bits + y_bits))).then_some(words)
    }

    #[inline]
    pub(super) fn recall(&self, state: State) -> Option<Option<u64>> {
        let (stored, bound) = &self.slots[slot(state, self.slots.len())];
        (*stored == state).then(|| bound.checked_sub(1))
    }

    /// Gives the work that it took, as the table grows when it is full.
    pub(super) fn store(&mut self, state: State, bound: Option<u64>) -> usize {
        let size = self.slots.len();
        self.slots[slot(state, size)] = (state, bound.map_or(0, |bound| bound.saturating_add(1)));
        self.stored += 1;
        if self.stored < size / 2 || size >= MOST_SLOTS {
            return 0;
        }
        let larger = SLOTS_GROWTH * size;
        for (state, bound) in std::mem::replace(&mut self.slots, vec![Default::default(); larger]) {
            self.slots[slot(state, larger)] = (state, bound);
        }
        8 * size
    }
}
