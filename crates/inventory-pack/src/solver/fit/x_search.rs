//! The complete search: choose every x first, so that no column is overfull, and then look for the
//! y's (Clautiaux, Carlier and Moukrim 2007).
//!
//! It sweeps from left to right, and at each edge chooses which copies start there. A first pass
//! admits only choices in which no copy could start earlier. If there is none, nothing fits; if
//! there are some but none stacks, a second pass admits all.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Effort, Exhausted, Lot, Verdict, total_count, y_check};
use crate::model::Rect;
use crate::solver::bounds::strips::{Demand, Strip, can_hold};
use crate::solver::presolve::plain::{Bin, Spot};
use crate::solver::space::sums::ShortSums;

pub(super) fn search(bin: &Bin, lots: &[Lot], effort: &mut Effort<'_>) -> Verdict {
    let indices = || 0..lots.len();
    let choices = indices()
        .flat_map(|lot| lots[lot].shape.sizes().map(move |(width, height)| (lot, width, height)));
    let mut sweep = Sweep {
        bin,
        lots,
        choices: choices.collect(),
        by_width: indices().sorted_by_key(|&lot| Reverse(lots[lot].shape.least_width())).collect(),
        by_height: indices()
            .sorted_by_key(|&lot| Reverse(lots[lot].shape.least_height()))
            .collect(),
        left: lots.iter().map(|lot| lot.count).collect(),
        total: total_count(lots) as usize,
        placed: Vec::new(),
        is_eager: true,
        met_unstackable: false,
        strips: Vec::new(),
        changes: Vec::new(),
        effort,
    };
    loop {
        match sweep.arrive(0, 0) {
            Ok(true) => return Verdict::Fits(sweep.placed),
            Ok(false) if sweep.is_eager && sweep.met_unstackable => sweep.is_eager = false,
            Ok(false) => return Verdict::Impossible,
            Err(Exhausted) => return Verdict::Unsettled,
        }
    }
}

struct Sweep<'a, 'b> {
    bin: &'a Bin,
    lots: &'a [Lot],
    /// Each orientation of each lot, as (lot, width, height).
    choices: Vec<(usize, u32, u32)>,
    by_width: Vec<usize>,
    by_height: Vec<usize>,
    left: Vec<u32>,
    total: usize,
    /// Their y's mean nothing until they are stacked.
    placed: Vec<Spot>,
    is_eager: bool,
    met_unstackable: bool,
    strips: Vec<Strip>,
    changes: Vec<(u32, i64)>,
    effort: &'a mut Effort<'b>,
}

/// The column where the sweep stands.
#[derive(Clone, Copy)]
struct Column {
    x: u32,
    free: u32,
    /// Only taller copies may start here; the others could have started earlier.
    barred: u32,
}

impl Sweep<'_, '_> {
    fn rects(&self) -> impl Iterator<Item = &Rect> {
        self.placed.iter().map(|spot| &spot.rect).chain(&self.bin.blocks)
    }

    fn free_at(&self, x: u32) -> u32 {
        self.bin.height
            - self
                .rects()
                .filter(|rect| rect.x <= x && x < rect.right())
                .map(Rect::height)
                .sum::<u32>()
    }

    fn arrive(&mut self, x: u32, free_before: u32) -> Result<bool, Exhausted> {
        if !self
            .effort
            .spend(20 + 6 * self.lots.len() + 3 * (self.placed.len() + self.bin.blocks.len()))
        {
            return Err(Exhausted);
        }
        // Of a packing and its mirror image, one has a copy of the first lot starting in the left half.
        let first = self.lots[0];
        let is_mirror_image = self.bin.blocks.is_empty()
            && self.left[0] == first.count
            && x > self.bin.width.saturating_sub(first.shape.least_width()) / 2;
        if is_mirror_image || !self.rest_may_fit(x) {
            return Ok(false);
        }
        self.start_copies(
            Column {
                x,
                free: self.free_at(x),
                barred: if self.is_eager { free_before } else { 0 },
            },
            0,
        )
    }

    /// Starts any copies from choice `first` on in this column, and moves to the next edge.
    fn start_copies(&mut self, column: Column, first: usize) -> Result<bool, Exhausted> {
        if self.placed.len() == self.total {
            self.met_unstackable = true;
            return y_check::search(self.bin, &mut self.placed, self.effort);
        }
        self.effort.spend((self.choices.len() - first) * (1 + self.bin.blocks.len().pow(2) / 4));
        let edges = self.rects().flat_map(|rect| [rect.x, rect.right()]);
        let next = edges.filter(|&edge| edge > column.x).min().unwrap_or(self.bin.width);
        for choice in first..self.choices.len() {
            let (lot, width, height) = self.choices[choice];
            let rect = Rect::new(column.x, 0, width, height);
            if self.left[lot] == 0
                || height > column.free
                || height <= column.barred
                || !self.has_room_for(rect)
            {
                continue;
            }
            self.left[lot] -= 1;
            self.placed.push(Spot { piece: lot as u32, bin: 0, rect });
            if self.start_copies(Column { free: column.free - height, ..column }, choice)? {
                return Ok(true);
            }
            self.placed.pop();
            self.left[lot] += 1;
        }
        Ok(next < self.bin.width && self.arrive(next, column.free)?)
    }

    /// Columns get emptier to the right, except where a block begins.
    fn has_room_for(&self, rect: Rect) -> bool {
        let ahead = |block: &&Rect| rect.x < block.x && block.x < rect.right();
        rect.right() <= self.bin.width
            && self
                .bin
                .blocks
                .iter()
                .filter(ahead)
                .all(|block| self.free_at(block.x) >= rect.height)
    }

    /// Bounds the space from `x` on twice: as rows, and as columns.
    fn rest_may_fit(&mut self, x: u32) -> bool {
        let Self { bin, lots, left, strips, changes, placed, .. } = self;
        let (mut widths, mut heights) = (ShortSums::EMPTY, ShortSums::EMPTY);
        for (lot, &count) in lots.iter().zip(left.iter()).filter(|(_, count)| **count > 0) {
            widths.add(lot.shape.widths(), count);
            heights.add(lot.shape.heights(), count);
        }
        changes.clear();
        let crossing = placed
            .iter()
            .map(|spot| &spot.rect)
            .chain(&bin.blocks)
            .filter(|rect| rect.x <= x && x < rect.right());
        changes.extend(crossing.map(|rect| (rect.right(), i64::from(rect.height))));
        changes.sort_unstable_by_key(|change| change.0);
        let free = bin.height - changes.iter().map(|change| change.1 as u32).sum::<u32>();
        let demand = |lot: usize, length: u32, thickness: u32| {
            let count = u64::from(left[lot]);
            (count > 0).then(|| Demand {
                length,
                thickness: count * u64::from(thickness),
                area: count * lots[lot].shape.area(),
            })
        };

        strips.clear();
        strips.push(Strip { length: bin.width - x, thickness: free });
        strips.extend(
            changes
                .iter()
                .map(|&(end, height)| Strip { length: bin.width - end, thickness: height as u32 }),
        );
        let along_rows = self.by_width.iter().filter_map(|&lot| {
            demand(lot, lots[lot].shape.least_width(), lots[lot].shape.least_height())
        });
        if !can_hold(strips, along_rows, widths) {
            return false;
        }

        if !bin.blocks.is_empty() {
            let ahead = bin.blocks.iter().filter(|block| block.x > x);
            changes.extend(ahead.flat_map(|block| {
                [(block.x, -i64::from(block.height)), (block.right(), i64::from(block.height))]
            }));
            changes.sort_unstable_by_key(|change| change.0);
        }
        strips.clear();
        let (mut from, mut length) = (x, i64::from(free));
        for &(edge, change) in changes.iter().chain(&[(bin.width, 0)]) {
            if edge > from {
                strips.push(Strip { length: length as u32, thickness: edge - from });
            }
            (from, length) = (edge, length + change);
        }
        strips.reverse();
        strips.sort_unstable_by_key(|strip| Reverse(strip.length));
        let along_columns = self.by_height.iter().filter_map(|&lot| {
            demand(lot, lots[lot].shape.least_height(), lots[lot].shape.least_width())
        });
        can_hold(strips, along_columns, heights)
    }
}
