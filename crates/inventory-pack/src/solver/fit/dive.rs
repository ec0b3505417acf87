//! Finds tight packings by short depth-first dives over a skyline, each with fresh noise. It proves nothing.
//!
//! A dive fills the narrowest valley, and tries large copies and exact fits first. It turns back when
//! the valleys or the columns above the outline hold more space that no sum of sides covers than can
//! be spared. Copies that a dive fails to place go earlier in the next ones.

use super::{Effort, Lot, Verdict, total_area, total_count};
use crate::model::Rect;
use crate::random::Random;
use crate::solver::presolve::plain::{Bin, Shape, Spot};
use crate::solver::space::skyline::{self, Ledge, Valley};
use crate::solver::space::sums::ShortSums;
use crate::solver::space::symmetry::Symmetry;

const NODES_PER_COPY: usize = 6;
/// The factors on a move's priority: at most for noise, for filling the valley, and for each neighbour that it is level with.
const NOISE: f32 = 0.8;
const FILL_BONUS: f32 = 3.0;
const LEVEL_BONUS: f32 = 2.0;
/// What a failed dive adds to the priority of the lots that it left, and how much of that outlasts each later dive.
const LESSON: f32 = 0.1;
const FORGETTING: f32 = 0.98;

pub(super) fn search(
    bin: &Bin,
    lots: &[Lot],
    random: &mut Random,
    effort: &mut Effort<'_>,
) -> Verdict {
    let total = total_count(lots) as usize;
    let slack = bin.open_area() - total_area(lots);
    let mut stubbornness = vec![1.0f32; lots.len()];
    let mut dive = Dive {
        bin: bin.clone(),
        shapes: Vec::new(),
        left: Vec::new(),
        priorities: Vec::new(),
        outlines: vec![Vec::new()],
        moves: Vec::new(),
        placed: Vec::new(),
        total,
        nodes_left: 0,
        least_unplaced: 0,
        left_at_best: Vec::new(),
        effort,
    };
    while dive.effort.spend(50 + 10 * lots.len()) {
        let view = Symmetry::random(random);
        dive.bin = view.bin(bin);
        dive.shapes.clear();
        dive.shapes.extend(lots.iter().map(|lot| view.shape(lot.shape)));
        dive.left.clear();
        dive.left.extend(lots.iter().map(|lot| lot.count));
        dive.priorities.clear();
        dive.priorities.extend(lots.iter().zip(&stubbornness).map(|(lot, stubbornness)| {
            let (area, long) =
                (lot.shape.area() as f32, lot.shape.width.max(lot.shape.height) as f32);
            let size = (area + long * long).sqrt() * stubbornness;
            [0; 2].map(|_| size * (1.0 + NOISE * random.unit() as f32))
        }));
        (dive.nodes_left, dive.least_unplaced) = (NODES_PER_COPY * total + 20, u64::MAX);
        skyline::start(&dive.bin, &mut dive.outlines[0]);
        if dive.descend(0, slack, total_area(lots)) {
            return Verdict::Fits(dive.placed).undone(view, bin);
        }
        for (stubbornness, &left) in stubbornness.iter_mut().zip(&dive.left_at_best) {
            *stubbornness =
                1.0 + (*stubbornness - 1.0) * FORGETTING + if left > 0 { LESSON } else { 0.0 };
        }
    }
    Verdict::Unsettled
}

#[derive(Clone, Copy)]
struct Move {
    priority: f32,
    lot: u32,
    rect: Rect,
}

struct Dive<'a, 'b> {
    bin: Bin,
    shapes: Vec<Shape>,
    left: Vec<u32>,
    /// For each lot and orientation.
    priorities: Vec<[f32; 2]>,
    /// One for each depth.
    outlines: Vec<Vec<Ledge>>,
    /// The untried moves of every depth.
    moves: Vec<Move>,
    placed: Vec<Spot>,
    total: usize,
    nodes_left: usize,
    least_unplaced: u64,
    left_at_best: Vec<u32>,
    effort: &'a mut Effort<'b>,
}

impl Dive<'_, '_> {
    /// `slack` is the area that may still be given up, and `unplaced` the area of the copies that are left.
    fn descend(&mut self, depth: usize, slack: u64, unplaced: u64) -> bool {
        if self.placed.len() == self.total {
            return true;
        }
        if self.nodes_left == 0
            || depth > 2 * super::MAX_COPIES as usize
            || !self.effort.spend(20 + (2 + self.bin.blocks.len() / 2) * self.shapes.len())
        {
            self.nodes_left = 0;
            return false;
        }
        self.nodes_left -= 1;
        if unplaced < self.least_unplaced {
            self.least_unplaced = unplaced;
            self.left_at_best.clone_from(&self.left);
        }
        let first = self.moves.len();
        let Some(valley) = self.list_moves(depth, slack) else { return false };
        if self.outlines.len() == depth + 1 {
            self.outlines.push(Vec::new());
        }
        while self.moves.len() > first && self.nodes_left > 0 {
            let best = (first..self.moves.len())
                .max_by(|&a, &b| self.moves[a].priority.total_cmp(&self.moves[b].priority));
            let Move { lot, rect, .. } = self.moves.swap_remove(best.unwrap_or(first));
            self.cover(depth, &valley, rect);
            self.left[lot as usize] -= 1;
            self.placed.push(Spot { piece: lot, bin: 0, rect });
            if self.descend(depth + 1, slack, unplaced - rect.area()) {
                return true;
            }
            self.placed.pop();
            self.left[lot as usize] += 1;
        }
        self.moves.truncate(first);
        let waste = valley.waste(&self.bin);
        waste.area() <= slack && {
            self.cover(depth, &valley, waste);
            self.descend(depth + 1, slack - waste.area(), unplaced)
        }
    }

    fn cover(&mut self, depth: usize, valley: &Valley, rect: Rect) {
        let (above, below) = self.outlines.split_at_mut(depth + 1);
        below[0].clone_from(&above[depth]);
        skyline::cover(&mut below[0], valley.index, rect, &self.bin);
    }

    /// Chooses the valley and lists what may go there, or gives `None` at a dead end.
    fn list_moves(&mut self, depth: usize, slack: u64) -> Option<Valley> {
        let (ledges, ceiling) = (&self.outlines[depth], self.bin.height);
        let (mut widths, mut heights, mut tallest) = (ShortSums::EMPTY, ShortSums::EMPTY, 0);
        for (shape, &count) in self.shapes.iter().zip(&self.left).filter(|(_, count)| **count > 0) {
            widths.add(shape.widths(), count);
            heights.add(shape.heights(), count);
            tallest = tallest.max(shape.least_height());
        }
        let is_open = self.bin.blocks.is_empty();
        let top_gap = |y: u32, width: u32| {
            if is_open { u64::from(heights.gap(ceiling - y)) * u64::from(width) } else { 0 }
        };
        let side_gap = |width: u32, depth: u32| {
            if is_open { u64::from(widths.gap(width)) * u64::from(depth) } else { 0 }
        };
        let top_gaps: u64 = ledges.iter().map(|ledge| top_gap(ledge.y, ledge.width)).sum();
        let (mut side_gaps, mut floor) = (0, ceiling);
        let valleys = skyline::valleys(ledges, ceiling).inspect(|valley| {
            side_gaps += side_gap(valley.width, valley.depth());
            floor = floor.min(valley.y);
        });
        let valley = valleys.min_by_key(|valley| (valley.width, valley.y))?;
        if top_gaps.max(side_gaps) > slack || tallest > ceiling - floor {
            return None;
        }
        let at_right = valley.right > valley.left;
        let (near, far) =
            if at_right { (valley.right, valley.left) } else { (valley.left, valley.right) };
        for (lot, shape) in self.shapes.iter().enumerate().filter(|&(lot, _)| self.left[lot] > 0) {
            for ((width, height), priority) in shape.sizes().zip(self.priorities[lot]) {
                if width > valley.width || height > ceiling - valley.y {
                    continue;
                }
                let top = valley.y + height;
                if side_gap(valley.width - width, far.min(top) - valley.y) > slack
                    || top_gap(top, width) > slack
                {
                    continue;
                }
                let mut corners = [at_right, !at_right]
                    .into_iter()
                    .map(|at_right| valley.corner(width, height, at_right));
                let Some(rect) =
                    corners.find(|rect| !self.bin.blocks.iter().any(|block| block.overlaps(rect)))
                else {
                    continue;
                };
                let fills = width == valley.width;
                let mut priority = priority * if fills { FILL_BONUS } else { 1.0 };
                priority *= if top == near { LEVEL_BONUS } else { 1.0 };
                priority *= if fills && top == far { LEVEL_BONUS } else { 1.0 };
                self.moves.push(Move { priority, lot: lot as u32, rect });
            }
        }
        Some(valley)
    }
}
