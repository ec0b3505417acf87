//! Finds which sizes of rectangle still fit among the things in a container.
//!
//! A line sweeps upward. Below it lies a skyline: for each x, the top of the highest obstacle met so
//! far. A hole that cannot grow upward ends at the underside of an obstacle, or at the lid. So
//! whenever the line reaches an underside, the space between it and the skyline is a histogram, and
//! the holes that end there are the largest rectangles in that histogram.
//!
//! [`FreeSpace`](crate::model::FreeSpace) would find the same holes, but goes over all of them for each
//! obstacle, which is too slow for a finished layout of a million copies.

use crate::model::{Rect, Sizes};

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
    pub(super) fn add_room(&mut self, mut room: Rect, mut obstacles: Vec<Rect>) {
        if room.area() == 0 {
            return;
        }
        // A skyline across the shorter side has fewer segments.
        let is_transposed = room.width > room.height;
        if is_transposed {
            obstacles.iter_mut().chain([&mut room]).for_each(|rect| *rect = rect.transposed());
        }
        let mut add_hole = |across, along| {
            let (width, height) = if is_transposed { (along, across) } else { (across, along) };
            self.sizes.add(width, height);
        };
        obstacles.sort_unstable_by_key(|rect| u64::from(rect.y) << 32 | u64::from(rect.x));
        obstacles.dedup_by(|next, run| absorb(run, next));
        let lid = Rect::new(room.x, room.top(), room.width, 1);
        obstacles.push(lid);
        let mut skyline = Skyline::new(room);
        for level in obstacles.chunk_by(|a, b| a.y == b.y) {
            let mut measured_to = room.x;
            for obstacle in level {
                if obstacle.right() > measured_to {
                    measured_to = skyline.measure_under(obstacle, measured_to, &mut add_hole);
                }
            }
            for obstacle in level {
                if skyline.visits >= self.visits_left {
                    (self.is_complete, self.visits_left) = (false, 0);
                    return;
                }
                skyline.raise(obstacle);
            }
        }
        self.visits_left = self.visits_left.saturating_sub(skyline.visits);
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

struct Skyline {
    /// The left edge and the height of each segment, in order. The last one is the right wall.
    segments: Vec<(u32, u32)>,
    /// The work done so far.
    visits: usize,
}

impl Skyline {
    /// Moving this many segments along in memory takes about as long as visiting one.
    const MOVES_PER_VISIT: usize = 128;

    fn new(room: Rect) -> Self {
        Self { segments: vec![(room.x, room.y), (room.right(), u32::MAX)], visits: 0 }
    }

    fn segment_at(&self, x: u32) -> usize {
        self.segments.partition_point(|&(left, _)| left <= x) - 1
    }

    /// Reports the width and height of each hole that ends at an obstacle's underside, but for those
    /// left of `measured_to`. Returns the x up to which this level is now measured.
    fn measure_under(
        &mut self,
        obstacle: &Rect,
        measured_to: u32,
        report: &mut impl FnMut(u32, u32),
    ) -> u32 {
        let depth = |floor: u32| obstacle.y.saturating_sub(floor);
        let under = self.segment_at(obstacle.x.max(measured_to));
        let start =
            self.segments[..=under].iter().rposition(|&(_, floor)| depth(floor) == 0).unwrap_or(0);
        // The holes that may still grow to the right, as (left edge, depth), deepest last.
        let mut growing: Vec<(u32, u32)> = Vec::new();
        for &(x, floor) in &self.segments[start..] {
            self.visits += 1;
            if x >= obstacle.right() && growing.is_empty() {
                break;
            }
            let mut left = x;
            while let Some((edge, its_depth)) = growing.pop_if(|hole| hole.1 >= depth(floor)) {
                report(x - edge, its_depth);
                left = edge;
            }
            if depth(floor) > 0 {
                growing.push((left, depth(floor)));
            } else if x >= obstacle.right() {
                return x;
            }
        }
        obstacle.right()
    }

    /// Lifts the skyline over an obstacle. It stays higher where another obstacle overlaps this one.
    fn raise(&mut self, obstacle: &Rect) {
        let [first, end] = [obstacle.x, obstacle.right()].map(|edge| self.split_at(edge));
        let mut last_kept = first;
        for index in first..end {
            let (x, floor) = self.segments[index];
            let floor = floor.max(obstacle.top());
            if index == first || floor != self.segments[last_kept].1 {
                last_kept += usize::from(index > first);
                self.segments[last_kept] = (x, floor);
            }
        }
        self.segments.drain(last_kept + 1..end);
        self.visits += end - first + (self.segments.len() - first) / Self::MOVES_PER_VISIT;
    }

    /// Makes a segment start at `x`, and returns its position.
    fn split_at(&mut self, x: u32) -> usize {
        let index = self.segment_at(x);
        let (left, floor) = self.segments[index];
        if left == x {
            return index;
        }
        self.segments.insert(index + 1, (x, floor));
        index + 1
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
        for round in 0..2000 {
            let room = if round % 2 == 0 { Rect::new(1, 2, 9, 8) } else { Rect::new(2, 2, 7, 8) };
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
