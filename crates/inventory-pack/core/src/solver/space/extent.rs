//! A rectangle by its edges, with each axis as an index, so that one piece of code serves both directions.

use crate::model::Rect;

pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub low: [u32; 2],
    pub high: [u32; 2],
}

impl Extent {
    /// The union of no rectangles.
    pub(crate) const NOTHING: Self = Self { low: [u32::MAX; 2], high: [0; 2] };

    pub(crate) fn at(low: [u32; 2], size: [u32; 2]) -> Self {
        Self { low, high: [low[X] + size[X], low[Y] + size[Y]] }
    }

    pub(crate) fn length(self, axis: usize) -> u32 {
        self.high[axis] - self.low[axis]
    }

    pub(crate) fn size(self) -> [u32; 2] {
        [X, Y].map(|axis| self.length(axis))
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.length(X)) * u64::from(self.length(Y))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            low: [X, Y].map(|axis| self.low[axis].min(other.low[axis])),
            high: [X, Y].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        [X, Y]
            .iter()
            .all(|&axis| self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis])
    }

    /// The same across, but from `low` to `high` along the axis.
    pub(crate) fn between(mut self, axis: usize, low: u32, high: u32) -> Self {
        (self.low[axis], self.high[axis]) = (low, high);
        self
    }

    pub(crate) fn starting_at(self, axis: usize, low: u32) -> Self {
        self.between(axis, low, self.high[axis])
    }

    pub(crate) fn ending_at(self, axis: usize, high: u32) -> Self {
        self.between(axis, self.low[axis], high)
    }
}

impl From<Rect> for Extent {
    fn from(rect: Rect) -> Self {
        Self { low: [rect.x, rect.y], high: [rect.right(), rect.top()] }
    }
}

impl From<Extent> for Rect {
    fn from(extent: Extent) -> Self {
        Rect::new(extent.low[X], extent.low[Y], extent.length(X), extent.length(Y))
    }
}

/// A pair by axis, from its values along one axis and across it.
pub(crate) fn by_axis<T>(axis: usize, along: T, across: T) -> [T; 2] {
    if axis == X { [along, across] } else { [across, along] }
}
