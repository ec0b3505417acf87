//! Containers in stock and objectives, through the model's own interface.

mod accounts;
mod building;
mod checking;
mod games;
mod values;

use super::{Layout, Placement, Problem};
use crate::random::Random;
use crate::testing::legal_additions;

/// Unturned placements in the first container, as (item, copy of the container, x, y).
fn layout(places: &[(usize, u32, u32, u32)]) -> Layout {
    places
        .iter()
        .map(|&(item, copy, x, y)| Placement::new(item, 0, x, y).with_container_copy(copy))
        .collect()
}

/// A layout that breaks no rule but minimums, unless its pins are too heavy.
fn scattered(problem: &Problem, seed: u64) -> Layout {
    let mut random = Random::new(seed);
    let mut layout: Layout = problem.pinned().collect();
    for _ in 0..random.below(12) {
        let item = random.below(problem.items.len());
        let places = legal_additions(problem, &layout.placements, item);
        if layout.counts(problem)[item] < problem.items[item].copies {
            layout.placements.extend(places.get(random.below(places.len())));
        }
    }
    layout
}
