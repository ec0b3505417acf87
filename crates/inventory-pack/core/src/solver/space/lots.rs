//! A question about geometry alone: which rectangles must go into one bin.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use itertools::Itertools;

use crate::lean_sort::LeanSorted;
use crate::solver::presolve::rules::RECTANGLE;
use crate::solver::presolve::shape::Shape;

/// Equal rectangles or figures that must all be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lot {
    pub shape: Shape,
    pub figure: u32,
    pub count: u32,
}

impl Hash for Lot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.shape.summary(self.count) ^ u64::from(self.figure) << 28);
    }
}

impl Lot {
    pub(crate) fn rectangles(shape: Shape, count: u32) -> Self {
        Self { shape, figure: RECTANGLE, count }
    }
}

/// Lots in their one standard order, largest first, with equal ones merged.
pub(crate) fn standardise(lots: impl Iterator<Item = Lot>) -> Vec<Lot> {
    let sorted = lots
        .filter(|lot| lot.count > 0)
        .lean_sorted_by_key(|lot| (Reverse(lot.shape.area()), lot.shape, lot.figure));
    let merge = |a: Lot, b: Lot| {
        if (a.shape, a.figure) == (b.shape, b.figure) {
            Ok(Lot { count: a.count + b.count, ..a })
        } else {
            Err((a, b))
        }
    };
    sorted.coalesce(merge).collect()
}

pub(crate) fn total_area(lots: &[Lot]) -> u64 {
    lots.iter().map(|lot| lot.shape.area() * u64::from(lot.count)).sum()
}

pub(crate) fn total_count(lots: &[Lot]) -> u32 {
    lots.iter().map(|lot| lot.count).sum()
}
