//! Dives as in [`dive`](super::dive), for small open bins, where every set fits in a machine word:
//! the copies that are left, the sums of their sides, and the edges of the outline.
//!
//! With no area to spare every branch is tried, so a dive that ends within its budget is a proof.

use super::{Effort, Lot, Verdict, total_area, total_count};
use crate::model::Rect;
use crate::random::Random;
use crate::solver::instance::{Bin, Spot};
use crate::solver::symmetry::Symmetry;
use crate::solver::tune;

const WORD: usize = 64;

/// Whether this search can take the question.
pub(super) fn suits(bin: &Bin, lots: &[Lot]) -> bool {
    let choices: u32 = lots.iter().map(|lot| lot.count << u32::from(lot.shape.turns)).sum();
    bin.blocks.is_empty() && bin.width.max(bin.height) < WORD as u32 && choices <= WORD as u32
}

pub(super) fn search(
    bin: &Bin,
    lots: &[Lot],
    random: &mut Random,
    effort: &mut Effort<'_>,
) -> Verdict {
    let slack = (bin.open_area() - total_area(lots)) as u32;
    let views = [false, true].map(Symmetry::transposing);
    let mut grids = views.map(|view| Grid::new(&view.bin(bin), lots, view));
    let short_dive = (tune("GNODES", 6.0) * f64::from(total_count(lots))) as u32;
    let noise = tune("GNOISE", 1.1) as f32 * 256.0;
    let luby = tune("GLUBY", 1.0) as u32;
    for round in 1u32.. {
        let (grid, view) = (&mut grids[round as usize % 2], views[round as usize % 2]);
        for (appeal, choice) in
            grid.appeals.iter_mut().zip(&grid.choices).take(grid.all.count_ones() as usize)
        {
            *appeal = choice.appeal + (noise * random.unit() as f32) as i32;
        }
        // Now and then a dive is longer, so that a small tree is searched whole.
        let budget = short_dive << (luby * (round.div_ceil(2).trailing_zeros() / 2)).min(12);
        grid.nodes_left = budget;
        if grid.descend(grid.all, 1 | 1 << grid.width, slack) {
            return Verdict::Fits(
                grid.placed
                    .iter()
                    .map(|spot| Spot { rect: view.undo(spot.rect, bin), ..*spot })
                    .collect(),
            );
        }
        if grid.nodes_left > 0 && slack == 0 {
            return Verdict::Impossible;
        }
        if !effort.spend(50 + 20 * (budget - grid.nodes_left) as usize) {
            break;
        }
    }
    Verdict::Unsettled
}

/// One orientation of one copy.
#[derive(Clone, Copy, Default)]
struct Choice {
    width: u32,
    height: u32,
    lot: u32,
    appeal: i32,
    /// The choices that placing it uses up.
    same_copy: u64,
}

struct Grid {
    width: u32,
    height: u32,
    choices: [Choice; WORD],
    appeals: [i32; WORD],
    all: u64,
    /// The first orientation of each copy, and those among them that have a second.
    firsts: u64,
    turning: u64,
    /// The choices that wait for the same one of an equal copy, one bit below or, when it turns, two.
    followers: [u64; 2],
    no_wider: [u64; WORD],
    no_taller: [u64; WORD],
    /// The height of the ledge that begins at each edge. Other entries are stale.
    levels: [u32; WORD],
    nodes_left: u32,
    /// Filled on the way back from a full packing.
    placed: Vec<Spot>,
    p: [i32; 8],
}

/// A ledge lower than both neighbours, which are the ceiling at a wall.
#[derive(Clone, Copy, Default)]
struct Valley {
    x: u32,
    end: u32,
    y: u32,
    left: u32,
    right: u32,
}

/// The part of `length` that no sum covers.
#[inline]
fn gap(sums: u64, length: u32) -> u32 {
    (sums << (63 - length)).leading_zeros()
}

fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize % WORD)?;
        word &= word - 1;
        Some(bit)
    })
}

impl Grid {
    fn new(bin: &Bin, lots: &[Lot], view: Symmetry) -> Self {
        let mut grid = Self {
            width: bin.width,
            height: bin.height,
            choices: [Choice::default(); WORD],
            appeals: [0; WORD],
            all: 0,
            firsts: 0,
            turning: 0,
            followers: [0; 2],
            no_wider: [0; WORD],
            no_taller: [0; WORD],
            levels: [0; WORD],
            nodes_left: 0,
            placed: Vec::new(),
            p: [
                ("GFILL", 0.5),
                ("GNEAR", 1.0),
                ("GFAR", 0.7),
                ("GTOP", 0.0),
                ("GMODE", 0.0),
                ("GCUT", 100.0),
                ("GOVER", 0.0),
                ("GCOUPLE", 0.0),
            ]
            .map(|(n, d)| (256.0 * tune(n, d)) as i32),
        };
        let (pw, ph, pm) = (tune("GW", 0.15), tune("GH", 1.3), tune("GMIN", 0.4));
        let mut next = 0;
        for (index, lot) in (0..).zip(lots) {
            let shape = view.shape(lot.shape);
            for copy in 0..lot.count {
                let same_copy = if shape.turns { 0b11 } else { 0b1 } << next;
                grid.firsts |= 1 << next;
                grid.turning |= u64::from(shape.turns) << next;
                grid.followers[usize::from(shape.turns)] |= if copy > 0 { same_copy } else { 0 };
                grid.all |= same_copy;
                for (width, height) in shape.sizes() {
                    let appeal = (256.0
                        * (pw * f64::from(width).ln()
                            + ph * f64::from(height).ln()
                            + pm * f64::from(width.min(height)).ln()))
                        as i32;
                    grid.choices[next] = Choice { width, height, lot: index, appeal, same_copy };
                    grid.no_wider[width as usize] |= 1 << next;
                    grid.no_taller[height as usize] |= 1 << next;
                    next += 1;
                }
            }
        }
        for length in 1..WORD {
            grid.no_wider[length] |= grid.no_wider[length - 1];
            grid.no_taller[length] |= grid.no_taller[length - 1];
        }
        grid
    }

    /// `edges` has a bit at each x where a ledge begins or the bin ends.
    fn descend(&mut self, left: u64, edges: u64, slack: u32) -> bool {
        if left == 0 {
            return true;
        }
        if self.nodes_left == 0 {
            return false;
        }
        self.nodes_left -= 1;
        let (widths, heights) = self.sums(left);
        let Some(valley) = self.choose_valley(edges, widths, heights, slack) else { return false };
        let (span, room) = (valley.end - valley.x, self.height - valley.y);
        let at_right = valley.right > valley.left;
        let (near, far) =
            if at_right { (valley.right, valley.left) } else { (valley.left, valley.right) };

        let waiting = (left << 1 & self.followers[0]) | (left << 2 & self.followers[1]);
        let (mut moves, mut count) = ([0i32; WORD], 0);
        for index in
            ones(left & !waiting & self.no_wider[span as usize] & self.no_taller[room as usize])
        {
            let Choice { width, height, .. } = self.choices[index];
            let (top, fills) = (valley.y + height, width == span);
            let waste = (gap(widths, span - width) * (far.min(top) - valley.y))
                .max(gap(heights, room - height) * width);
            let appeal = self.appeals[index]
                + self.p[0] * i32::from(fills)
                + self.p[1] * i32::from(top == near)
                + self.p[2] * i32::from(fills & (top == far))
                + self.p[3] * i32::from(top == self.height)
                + self.p[6] * i32::from(top > near);
            moves[count % WORD] = appeal * WORD as i32 + index as i32;
            count += usize::from(waste <= slack);
        }
        while count > 0 && self.nodes_left > 0 {
            let best = (0..count).max_by_key(|&at| moves[at % WORD]).unwrap_or(0);
            let Choice { width, height, lot, same_copy, .. } =
                self.choices[moves[best % WORD] as usize % WORD];
            count -= 1;
            moves[best % WORD] = moves[count % WORD];
            let rect = Rect::new(
                if at_right { valley.end - width } else { valley.x },
                valley.y,
                width,
                height,
            );
            if self.cover(&valley, rect, left & !same_copy, edges, slack) {
                self.placed.push(Spot { piece: lot, bin: 0, rect });
                return true;
            }
        }
        let waste = Rect::new(valley.x, valley.y, span, far - valley.y);
        slack
            .checked_sub(waste.area() as u32)
            .is_some_and(|slack| self.cover(&valley, waste, left, edges, slack))
    }

    #[inline]
    fn sums(&self, left: u64) -> (u64, u64) {
        let (mut widths, mut heights) = (1u64, 1u64);
        for index in ones(left & self.firsts & !self.turning) {
            widths |= widths << self.choices[index].width;
            heights |= heights << self.choices[index].height;
        }
        for index in ones(left & self.turning) {
            let Choice { width, height, .. } = self.choices[index];
            widths |= widths << width | widths << height;
            heights |= heights << width | heights << height;
        }
        (widths, heights)
    }

    /// The narrowest valley, or `None` when more is sure to be wasted than can be spared.
    #[inline]
    fn choose_valley(&self, edges: u64, widths: u64, heights: u64, slack: u32) -> Option<Valley> {
        let (mut best, mut best_key, mut top_gaps, mut side_gaps) =
            (Valley::default(), u32::MAX, 0, 0);
        let (mut x, mut left, mut y) = (0, self.height, self.levels[0]);
        for end in ones(edges & !1) {
            let right = if end as u32 == self.width { self.height } else { self.levels[end] };
            let (end, span) = (end as u32, end as u32 - x);
            top_gaps += gap(heights, self.height - y) * span;
            let depth = left.min(right).saturating_sub(y);
            side_gaps += gap(widths, span) * depth;
            let key = if depth == 0 { u32::MAX } else { span * 256 + y * (1 + self.p[4] as u32) };
            if key < best_key {
                (best, best_key) = (Valley { x, end, y, left, right }, key);
            }
            (x, left, y) = (end, y, right);
        }
        (best_key != u32::MAX && top_gaps.max(side_gaps) <= slack).then_some(best)
    }

    /// Descends with `rect`, in a corner of the valley, covered.
    #[inline]
    fn cover(
        &mut self,
        valley: &Valley,
        rect: Rect,
        left: u64,
        mut edges: u64,
        slack: u32,
    ) -> bool {
        let (start, end, top) =
            (rect.x as usize % WORD, (rect.x + rect.width) as usize % WORD, rect.y + rect.height);
        let saved = (self.levels[start], self.levels[end]);
        self.levels[start] = top;
        edges |= 1 << start | 1 << end;
        if end as u32 != valley.end {
            self.levels[end] = valley.y;
        } else if top == valley.right && valley.end != self.width {
            edges ^= 1 << end;
        }
        if rect.x == valley.x && top == valley.left && start > 0 {
            edges ^= 1 << start;
        }
        let is_packed = self.descend(left, edges, slack);
        (self.levels[start], self.levels[end]) = saved;
        is_packed
    }
}
