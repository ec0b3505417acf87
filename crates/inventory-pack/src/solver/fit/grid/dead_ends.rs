//! Remembers states that lead nowhere. Many orders of the same copies give one outline.
//!
//! A state is stored whole, not as a hash, so that a proof never rests on luck.

use super::bits::slot;
use super::outline::Outline;

/// 6 MB.
const MAX_SLOTS: u64 = 1 << 18;
/// With fewer copies left, searching again is quicker than looking up.
const FEWEST_COPIES: u32 = 8;

pub(super) type State = [u64; 3];

#[derive(Default)]
pub(super) struct DeadEnds(Vec<State>);

impl DeadEnds {
    /// A table that suits a search of this much work.
    pub(super) fn new(work: u64) -> Self {
        Self(vec![[0; 3]; (work / 256).clamp(256, MAX_SLOTS).next_power_of_two() as usize])
    }

    /// The state, if it is one to remember.
    #[inline]
    pub(super) fn state(&self, outline: &Outline, left: u64) -> Option<State> {
        if self.0.is_empty() || left.count_ones() < FEWEST_COPIES {
            return None;
        }
        outline.signature().map(|[edges, levels]| [edges, levels, left])
    }

    #[inline]
    pub(super) fn contains(&self, state: State) -> bool {
        self.0[slot(state, self.0.len())] == state
    }

    #[inline]
    pub(super) fn insert(&mut self, state: State) {
        let slot = slot(state, self.0.len());
        self.0[slot] = state;
    }
}
