//! Puts left-over copies into the free space of a bin, holes included, and moves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::stock::{Bulk, Stock};
use crate::model::Rect;
use crate::solver::presolve::plain::{Bin, Spot};
use crate::solver::space::envelope::Envelope;
use crate::solver::space::skyline::Ledge;

pub(super) struct Filler<'a> {
    pub stock: &'a mut Stock,
    pub bin_index: u32,
    pub spare_weight: u64,
    pub added: Vec<Spot>,
}

impl Filler<'_> {
    /// Sweeps upward and fills each maximal free rectangle as the sweep meets its lid.
    ///
    /// A new spot can hide free space from the same sweep, so only a sweep that adds nothing shows
    /// that nothing fits.
    pub(super) fn sweep(&mut self, bin: &Bin, spots: &[Spot]) {
        if self.best_fit(bin.width, bin.height).is_none() {
            return;
        }
        let ceiling = Rect::new(0, bin.height, bin.width, 1);
        let mut lids = spots
            .iter()
            .map(|spot| spot.rect)
            .chain(bin.blocks.iter().copied())
            .chain([ceiling])
            .collect_vec();
        lids.sort_unstable_by_key(|lid| (lid.y, lid.x));
        let mut envelope = Envelope::new(bin.width);
        for row in lids.chunk_by(|a, b| a.y == b.y) {
            let mut done_to = 0;
            if self.stock.is_empty() {
                return;
            }
            let shortest = self.stock.least_height();
            for lid in row.iter().filter(|lid| lid.y >= shortest) {
                // Nothing fits between the lid and a ledge this high, so such a ledge ends a basin.
                let rim = lid.y - shortest + 1;
                let under = envelope
                    .leftward(lid.right())
                    .take_while(|ledge| ledge.x + ledge.width > lid.x.max(done_to));
                let low = under.filter(|ledge| ledge.y < rim).map(|ledge| ledge.x).collect_vec();
                for x in low.into_iter().rev() {
                    if x >= done_to {
                        done_to = envelope.next_rise(x, rim);
                        let basin = envelope.leftward(done_to).take_while(|ledge| ledge.y < rim);
                        let start = basin.last().map_or(x, |ledge| ledge.x);
                        self.fill_basin(&mut envelope, start, done_to, lid.y);
                    }
                }
            }
            for lid in row {
                envelope.cover(lid.x, lid.right(), |_| lid.top());
            }
        }
    }

    /// Fills the space between the envelope and `level`, largest rectangle first.
    fn fill_basin(&mut self, envelope: &mut Envelope, left: u32, right: u32, level: u32) {
        loop {
            let ledges = envelope.leftward(right).take_while(|ledge| ledge.x + ledge.width > left);
            let holes = maximal_holes(ledges, level).into_iter();
            let useful = holes.filter(|hole| self.best_fit(hole.width, hole.height).is_some());
            let Some(hole) = useful.max_by_key(Rect::area) else { return };
            for row in self.fill_hole(hole) {
                envelope.cover(row.x, row.right(), |_| row.top());
            }
        }
    }

    /// Best fit: takes the lowest ledge and lays a row of the stock's best piece on it, or gives it up.
    /// Returns the rows, lowest first.
    fn fill_hole(&mut self, hole: Rect) -> Vec<Rect> {
        let mut outline = Envelope::new(hole.width);
        let mut lowest = BinaryHeap::from([Reverse((0, 0))]);
        let mut rows = Vec::new();
        while let Some(Reverse((y, x))) = lowest.pop() {
            let mut around = outline.leftward(x + 1);
            let Some(ledge) = around.next().filter(|ledge| ledge.y == y && y < hole.height) else {
                continue;
            };
            let end = ledge.x + ledge.width;
            let (right, top) = if let Some((bulk, piece)) =
                self.best_fit(ledge.width, hole.height - y)
            {
                let affordable = self.spare_weight.checked_div(bulk.weight).unwrap_or(u64::MAX);
                let count = self
                    .stock
                    .take(piece, affordable.min((ledge.width / bulk.width).into()) as u32);
                self.spare_weight -= bulk.weight * u64::from(count);
                let row = Rect::new(hole.x + ledge.x, hole.y + y, count * bulk.width, bulk.height);
                let copy =
                    |nth: u32| Rect { x: row.x + nth * bulk.width, width: bulk.width, ..row };
                self.added.extend((0..count).map(|nth| Spot {
                    piece,
                    bin: self.bin_index,
                    rect: copy(nth),
                }));
                rows.push(row);
                (ledge.x + row.width, y + row.height)
            } else {
                let next = (end < hole.width).then(|| outline.leftward(end + 1).next()).flatten();
                (
                    end,
                    around
                        .next()
                        .into_iter()
                        .chain(next)
                        .map(|ledge| ledge.y)
                        .min()
                        .unwrap_or(hole.height),
                )
            };
            drop(around);
            outline.cover(ledge.x, right, |_| top);
            lowest.push(Reverse((top, ledge.x)));
            if right < end {
                lowest.push(Reverse((y, right)));
            }
        }
        rows
    }

    fn best_fit(&self, width: u32, height: u32) -> Option<(Bulk, u32)> {
        self.stock.best_fit(Bulk { width, height, weight: self.spare_weight })
    }
}

/// The maximal rectangles between adjoining ledges, given from right to left, and `level`.
fn maximal_holes(ledges: impl Iterator<Item = Ledge>, level: u32) -> Vec<Rect> {
    let mut holes = Vec::new();
    // Rectangles that may still grow leftward, as (floor, right), the deepest last.
    let mut open: Vec<(u32, u32)> = Vec::new();
    let mut left = 0;
    for ledge in ledges {
        let mut right = ledge.x + ledge.width;
        let wall = right;
        while let Some((floor, start)) = open.pop_if(|(floor, _)| *floor < ledge.y) {
            holes.push(Rect::new(wall, floor, start - wall, level - floor));
            right = start;
        }
        if ledge.y < level && open.last().is_none_or(|&(floor, _)| floor > ledge.y) {
            open.push((ledge.y, right));
        }
        left = ledge.x;
    }
    holes.extend(
        open.into_iter().map(|(floor, right)| Rect::new(left, floor, right - left, level - floor)),
    );
    holes
}
