//! The upper outline of rectangles met in order of y, in a tree, for layouts of any size.

use std::collections::BTreeMap;

use crate::solver::space::skyline::Ledge;

/// Each entry is the height from its x up to the next entry's. Neighbours differ in height.
pub(crate) struct Envelope {
    heights: BTreeMap<u32, u32>,
    width: u32,
}

impl Envelope {
    pub(crate) fn new(width: u32) -> Self {
        Self { heights: BTreeMap::from([(0, 0)]), width }
    }

    /// The ledges that begin before `end`, from right to left.
    pub(crate) fn leftward(&self, end: u32) -> impl Iterator<Item = Ledge> {
        let mut right = self.heights.range(end..).next().map_or(self.width, |(&x, _)| x);
        self.heights.range(..end).rev().map(move |(&x, &y)| Ledge {
            x,
            width: std::mem::replace(&mut right, x) - x,
            y,
        })
    }

    /// The first x from `x` on where the height is at least `level`, or else the width.
    pub(crate) fn next_rise(&self, x: u32, level: u32) -> u32 {
        self.heights.range(x..).find(|&(_, &y)| y >= level).map_or(self.width, |(&x, _)| x)
    }

    /// Sets the height from `left` to `right` to `top` of the greatest height there.
    pub(crate) fn cover(&mut self, left: u32, right: u32, top: impl FnOnce(u32) -> u32) {
        let (mut beyond, mut before, mut highest, mut inner) = (None, None, 0, 0);
        for (&x, &y) in self.heights.range(..=right).rev() {
            beyond.get_or_insert(y);
            if x < left {
                before = Some(y);
                break;
            }
            inner += usize::from(x > left && x < right);
            highest = if x < right { highest.max(y) } else { highest };
        }
        if !self.heights.contains_key(&left) {
            highest = highest.max(before.unwrap_or(0));
        }
        if inner > 0 {
            self.heights.extract_if(left + 1..right, |_, _| true).for_each(drop);
        }
        let top = top(highest);
        let mut set = |x: u32, y: Option<u32>| match y {
            Some(y) => self.heights.insert(x, y),
            None => self.heights.remove(&x),
        };
        set(left, (before != Some(top)).then_some(top));
        set(right, beyond.filter(|&y| y != top && right < self.width));
    }
}
