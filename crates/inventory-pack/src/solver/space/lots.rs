//! A question about geometry alone: which rectangles must go into one bin.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::solver::presolve::shape::Shape;

/// Equal rectangles that must all be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lot {
    pub shape: Shape,
    pub count: u32,
}

/// Lots in their one standard order, largest first, with equal ones merged.
pub(crate) fn standardise(lots: impl Iterator<Item = Lot>) -> Vec<Lot> {
    let sorted = lots
        .filter(|lot| lot.count > 0)
        .sorted_unstable_by_key(|lot| (Reverse(lot.shape.area()), lot.shape));
    let merge = |a: Lot, b: Lot| {
        if a.shape == b.shape { Ok(Lot { count: a.count + b.count, ..a }) } else { Err((a, b)) }
    };
    sorted.coalesce(merge).collect()
}

pub(crate) fn total_area(lots: &[Lot]) -> u64 {
    lots.iter().map(|lot| lot.shape.area() * u64::from(lot.count)).sum()
}

pub(crate) fn total_count(lots: &[Lot]) -> u32 {
    lots.iter().map(|lot| lot.count).sum()
}
