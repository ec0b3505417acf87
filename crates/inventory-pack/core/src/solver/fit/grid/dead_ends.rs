//! A transposition table: remembers the states that lead nowhere. Many orders of the same copies give one outline.
//!
//! A state is stored whole, not as a hash, so that a proof never rests on luck.

use crate::solver::space::bits::slot;
use crate::solver::tuning::grid::*;

/// The nodes of the `nth` dive, from 1. Now and then a dive is longer, without limit, so that any tree is searched
/// whole in the end: every eighth is four times as long, and every 64th sixteen times.
pub(super) fn dive_length(shortest: u64, nth: u64) -> u64 {
    shortest << (2 * nth.trailing_zeros() / 3)
}

/// The outline of what is placed, the copies that are left, and the search that they belong to.
#[derive(Clone, Copy)]
pub(super) struct State {
    words: [u64; 3],
    search: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    words: [u64; 3],
    search: u32,
    /// The nodes that it took to find the state a dead end.
    nodes: u32,
}

/// A slot keeps the entry that was costliest to find, and the latest. It is one cache line, since waiting for memory is most of what a look-up costs.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Pair {
    costly: Entry,
    latest: Entry,
}

#[derive(Default)]
pub(super) struct DeadEnds(Vec<Pair>);

impl DeadEnds {
    /// A table that suits a search of this much work.
    pub(super) fn new(work: u64) -> Self {
        Self(vec![
            Pair::default();
            (work / WORK_PER_DEAD_END_PAIR)
                .clamp(MIN_DEAD_END_PAIRS, MAX_DEAD_END_PAIRS)
                .next_power_of_two() as usize
        ])
    }

    /// The state, if it is one to remember.
    #[inline]
    pub(super) fn state(
        &self,
        search: u32,
        left: u64,
        outline: impl FnOnce() -> Option<[u64; 2]>,
    ) -> Option<State> {
        if self.0.is_empty() || left.count_ones() < FEWEST_COPIES_TO_REMEMBER {
            return None;
        }
        outline().map(|[edges, levels]| State { words: [edges, levels, left], search })
    }

    #[inline(always)]
    pub(super) fn contains(&self, state: State) -> bool {
        let Pair { costly, latest } = &self.0[slot(state.words, self.0.len())];
        let differences = |entry: &Entry| {
            let words = entry.words.iter().zip(state.words);
            words.fold(u64::from(entry.search ^ state.search), |bits, (a, b)| bits | (a ^ b))
        };
        (differences(costly) == 0) | (differences(latest) == 0)
    }

    /// Records that `nodes` nodes found no way on from this state.
    #[inline]
    pub(super) fn insert(&mut self, State { words, search }: State, nodes: u64) {
        let (slot, nodes) = (slot(words, self.0.len()), nodes.try_into().unwrap_or(u32::MAX));
        let (Pair { costly, latest }, entry) = (&mut self.0[slot], Entry { words, search, nodes });
        if nodes >= costly.nodes {
            *latest = std::mem::replace(costly, entry);
        } else {
            // Wearing it down lets the states of a finished search go.
            costly.nodes -= nodes;
            *latest = entry;
        }
    }
}
