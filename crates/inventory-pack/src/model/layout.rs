//! Where the packed copies are.

use super::Problem;

/// One packed copy. Items and containers are named by their positions in the problem's lists, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Placement {
    pub(crate) item: usize,
    pub(crate) container: usize,
    pub(crate) x: u32,
    pub(crate) y: u32,
    pub(crate) rotated: bool,
}

impl Placement {
    /// An unturned copy with its corner nearest the origin at `x`, `y`.
    pub const fn new(item: usize, container: usize, x: u32, y: u32) -> Self {
        Self { item, container, x, y, rotated: false }
    }

    /// Sets whether the copy is turned a quarter.
    pub const fn with_rotated(self, rotated: bool) -> Self {
        Self { rotated, ..self }
    }

    /// The item's position in the problem's list.
    pub const fn item(&self) -> usize {
        self.item
    }

    /// The container's position in the problem's list.
    pub const fn container(&self) -> usize {
        self.container
    }

    /// The least x that the copy covers.
    pub const fn x(&self) -> u32 {
        self.x
    }

    /// The least y that the copy covers.
    pub const fn y(&self) -> u32 {
        self.y
    }

    /// Whether the copy is turned a quarter, which swaps its width and height.
    pub const fn rotated(&self) -> bool {
        self.rotated
    }
}

/// A list of placements, pinned copies included. [`check`](super::check()) says whether it is legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub(crate) placements: Vec<Placement>,
}

impl Layout {
    /// The packed copies.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// What its copies earn. A placement that names no item of the problem earns nothing.
    pub fn profit(&self, problem: &Problem) -> u64 {
        let items =
            self.placements.iter().filter_map(|placement| problem.items.get(placement.item));
        items.fold(0, |sum, item| sum.saturating_add(item.profit))
    }

    /// How many copies of each item it holds.
    pub(crate) fn counts(&self, problem: &Problem) -> Vec<u64> {
        let mut counts = vec![0; problem.items.len()];
        for placement in &self.placements {
            if let Some(count) = counts.get_mut(placement.item) {
                *count += 1;
            }
        }
        counts
    }
}

impl FromIterator<Placement> for Layout {
    fn from_iter<I: IntoIterator<Item = Placement>>(placements: I) -> Self {
        Self { placements: placements.into_iter().collect() }
    }
}
