//! Finds y's for rectangles whose x's are fixed, or proves that there are none.
//!
//! Any packing can be dropped until everything rests on something. Placing its rectangles in order
//! of y and then of position in the list, each as low as it goes, rebuilds it.

use std::ops::Range;

use itertools::Itertools;

use super::{Effort, Exhausted};
use crate::model::Rect;
use crate::solver::presolve::plain::{Bin, Spot};

/// On success the spots hold their y's.
pub(super) fn search(
    bin: &Bin,
    spots: &mut [Spot],
    effort: &mut Effort<'_>,
) -> Result<bool, Exhausted> {
    // Two rectangles overlap along x exactly when both cover the left edge of one of them.
    let edges = spots.iter().map(|spot| spot.rect.x).sorted_unstable().dedup().collect_vec();
    let rank = |x: u32| edges.partition_point(|&edge| edge < x);
    let spans = spots.iter().map(|spot| rank(spot.rect.x)..rank(spot.rect.right())).collect_vec();
    let mut to_come = vec![0; edges.len()];
    for (spot, span) in spots.iter().zip(&spans) {
        to_come[span.clone()].iter_mut().for_each(|load| *load += spot.rect.height);
    }
    let is_placed = vec![false; spots.len()];
    effort.spend(20 * spots.len());
    Stacker { bin, spots, spans, tops: vec![0; edges.len()], to_come, is_placed, effort }
        .place_next(0, (0, 0))
}

struct Stacker<'a, 'b> {
    bin: &'a Bin,
    spots: &'a mut [Spot],
    spans: Vec<Range<usize>>,
    /// The height reached at each left edge; one row of them for each depth of the search.
    tops: Vec<u32>,
    /// The height still to be stacked at each left edge.
    to_come: Vec<u32>,
    is_placed: Vec<bool>,
    effort: &'a mut Effort<'b>,
}

impl Stacker<'_, '_> {
    /// `earliest` is the least (y, position) that may come next.
    fn place_next(&mut self, depth: usize, earliest: (u32, usize)) -> Result<bool, Exhausted> {
        if depth == self.spots.len() {
            return Ok(true);
        }
        if !self.effort.spend(10 + (6 + self.bin.blocks.len()) * self.spots.len()) {
            return Err(Exhausted);
        }
        let row = depth * self.to_come.len();
        let waiting = (0..self.spots.len()).filter(|&index| !self.is_placed[index]);
        // Going on at or above this would leave a place empty that some rectangle could drop into.
        let lowest_top = waiting.map(|index| self.dropped(index, row).top()).min().unwrap_or(0);
        let tallest_load = self.to_come.iter().copied().max().unwrap_or(0);
        for index in 0..self.spots.len() {
            if self.is_placed[index] || self.waits_for_twin(index) {
                continue;
            }
            let rect = self.dropped(index, row);
            if rect.top() > self.bin.height {
                return Ok(false);
            }
            if (rect.y, index) < earliest
                || rect.y >= lowest_top
                || rect.y + tallest_load > self.bin.height
            {
                continue;
            }
            let (span, next_row) = (self.spans[index].clone(), row + self.to_come.len());
            self.tops.truncate(next_row);
            self.tops.extend_from_within(row..next_row);
            self.tops[next_row..][span.clone()].fill(rect.top());
            self.to_come[span.clone()].iter_mut().for_each(|load| *load -= rect.height);
            (self.is_placed[index], self.spots[index].rect) = (true, rect);
            if self.place_next(depth + 1, (rect.y, index))? {
                return Ok(true);
            }
            self.is_placed[index] = false;
            self.to_come[span].iter_mut().for_each(|load| *load += rect.height);
        }
        Ok(false)
    }

    /// Equal rectangles at one x are neighbours in the list, and go in its order.
    fn waits_for_twin(&self, index: usize) -> bool {
        let at_floor = |index: usize| Rect { y: 0, ..self.spots[index].rect };
        index > 0 && !self.is_placed[index - 1] && at_floor(index - 1) == at_floor(index)
    }

    /// The lowest place for a rectangle above those already placed, clear of the blocks.
    fn dropped(&self, index: usize, row: usize) -> Rect {
        let y = self.tops[row..][self.spans[index].clone()].iter().copied().max().unwrap_or(0);
        let blocks = self.bin.blocks.iter();
        blocks.fold(Rect { y, ..self.spots[index].rect }, |rect, block| {
            if rect.overlaps(block) { Rect { y: block.top(), ..rect } } else { rect }
        })
    }
}
