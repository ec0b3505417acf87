//! Finds which sizes of rectangle still fit among the things in a container.
//!
//! A line sweeps upward. Below it lies a skyline: for each x, the top of the highest obstacle met so
//! far. A hole that cannot grow upward ends at the underside of an obstacle, or at the lid. So
//! whenever the line reaches an underside, the space between it and the skyline is a histogram, and
//! the holes that end there are the largest rectangles in that histogram.

use std::collections::BTreeMap;

use super::Rect;

/// A set of sizes that also holds everything smaller than its members.
///
/// It maps widths to heights, and keeps only the sizes that no other contains. So the heights fall
/// as the widths rise.
#[derive(Default)]
pub(super) struct Sizes(BTreeMap<u32, u32>);

impl Sizes {
    pub(super) fn holds(&self, width: u32, height: u32) -> bool {
        self.0.range(width..).next().is_some_and(|(_, &tallest)| tallest >= height)
    }

    pub(super) fn add(&mut self, width: u32, height: u32) {
        if self.holds(width, height) {
            return;
        }
        while let Some((&narrower, &its_height)) = self.0.range(..=width).next_back()
            && its_height <= height
        {
            self.0.remove(&narrower);
        }
        self.0.insert(width, height);
    }
}

/// The holes of any number of containers.
pub(super) struct Holes {
    pub(super) sizes: Sizes,
    /// Whether `sizes` has every hole. What it does have is always a true hole.
    pub(super) is_complete: bool,
    /// How many more segments of skyline may be visited. Scattered obstacles can leave a quadratic
    /// number of holes, where a packed layout needs a few visits for each obstacle.
    visits_left: usize,
}

impl Holes {
    pub(super) fn new(most_visits: usize) -> Self {
        Self { sizes: Sizes::default(), is_complete: true, visits_left: most_visits }
    }

    /// Adds the holes of one room. The obstacles lie inside it, and may overlap each other.
    pub(super) fn add_room(&mut self, room: Rect, mut obstacles: Vec<Rect>) {
        if room.area() == 0 {
            return;
        }
        obstacles.sort_unstable_by_key(|rect| u64::from(rect.y) << 32 | u64::from(rect.x));
        obstacles.dedup_by(|next, run| absorb(run, next));
        let lid = Rect::new(room.x, room.top(), room.width, 1);
        obstacles.push(lid);
        let mut skyline = Skyline(BTreeMap::from([(room.x, room.y), (room.right(), u32::MAX)]));
        for level in obstacles.chunk_by(|a, b| a.y == b.y) {
            let mut measured_to = room.x;
            for obstacle in level {
                if obstacle.right() > measured_to {
                    measured_to = self.measure_under(obstacle, measured_to, &skyline);
                }
            }
            for obstacle in level {
                if self.visits_left == 0 {
                    self.is_complete = false;
                    return;
                }
                self.visits_left = self.visits_left.saturating_sub(skyline.raise(obstacle));
            }
        }
    }

    /// Adds the holes that end at an obstacle's underside, leaving out what is left of `measured_to`.
    /// Returns the x up to which this level is now measured.
    fn measure_under(&mut self, obstacle: &Rect, measured_to: u32, skyline: &Skyline) -> u32 {
        let depth = |floor: u32| obstacle.y.saturating_sub(floor);
        let from = obstacle.x.max(measured_to);
        let open_to_the_left = skyline.0.range(..=from).rev().take_while(|(_, y)| depth(**y) > 0);
        let start = open_to_the_left.last().map_or(from, |(&x, _)| x);
        // The holes that may still grow to the right, as (left edge, depth), deepest last.
        let mut growing: Vec<(u32, u32)> = Vec::new();
        for (&x, &floor) in skyline.0.range(start..) {
            self.visits_left = self.visits_left.saturating_sub(1);
            if x >= obstacle.right() && growing.is_empty() {
                break;
            }
            let mut left = x;
            while let Some(ended) = growing.pop_if(|hole| hole.1 >= depth(floor)) {
                self.sizes.add(x - ended.0, ended.1);
                left = ended.0;
            }
            if depth(floor) > 0 {
                growing.push((left, depth(floor)));
            } else if x >= obstacle.right() {
                return x;
            }
        }
        obstacle.right()
    }
}

/// Widens `run` over `next` if that continues it to the right, as copies in a row do.
pub(super) fn absorb(run: &mut Rect, next: &Rect) -> bool {
    let continues = (next.x, next.y, next.height) == (run.right(), run.y, run.height);
    if continues {
        run.width += next.width;
    }
    continues
}

/// Maps the left edge of each segment to its height. The last segment is the right wall.
struct Skyline(BTreeMap<u32, u32>);

impl Skyline {
    /// Lifts the skyline over an obstacle. Returns the number of segments that it visited.
    fn raise(&mut self, obstacle: &Rect) -> usize {
        for edge in [obstacle.x, obstacle.right()] {
            if let Some((&x, &floor)) = self.0.range(..=edge).next_back()
                && x < edge
            {
                self.0.insert(edge, floor);
            }
        }
        let (mut visits, mut previous) = (0, None);
        let merged = self.0.extract_if(obstacle.x..obstacle.right(), |_, floor| {
            visits += 1;
            *floor = obstacle.top().max(*floor);
            previous.replace(*floor) == Some(*floor)
        });
        merged.for_each(drop);
        visits
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::random::Random;

    #[test]
    fn the_sweep_finds_the_sizes_that_trying_every_position_finds() {
        let mut random = Random::new(3);
        let room = Rect::new(1, 2, 9, 8);
        for round in 0..1500 {
            let mut below = |limit| random.below(limit) as u32;
            let obstacles = (0..below(14))
                .map(|_| Rect::new(below(10), below(10), 1 + below(4), 1 + below(4)))
                .filter_map(|rect| rect.intersection(&room))
                .collect_vec();
            let mut holes = Holes::new(if round % 3 == 0 { 12 } else { usize::MAX });
            holes.add_room(room, obstacles.clone());
            assert!(holes.is_complete || round % 3 == 0);
            for (width, height) in iproduct!(1..=10, 1..=9) {
                let fits = iproduct!(1..10, 2..10).any(|(x, y)| {
                    let place = Rect::new(x, y, width, height);
                    room.contains(&place) && !obstacles.iter().any(|other| other.overlaps(&place))
                });
                let found = holes.sizes.holds(width, height);
                assert!(found == fits || (fits && !holes.is_complete), "{obstacles:?}");
            }
        }
    }
}
