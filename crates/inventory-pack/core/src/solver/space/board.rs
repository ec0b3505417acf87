//! A bin as a bitboard, for copies that are not rectangles. One test of a word tries 64 places in a row.
//!
//! A copy is given as the rectangles that it covers when its corner is at the origin: its *parts*.

use super::bits::ones;
use crate::model::Rect;
use crate::solver::presolve::plain::{Bin, PlainProblem, Spot};
use crate::solver::presolve::rules::Rules;
use crate::solver::presolve::shape::Shape;
use crate::solver::tuning::construct::MOST_BOARD_CELLS;

#[derive(Debug, Default)]
pub(crate) struct Board {
    width: u32,
    height: u32,
    /// The words of a row. Its last has no cells, so that a window can always reach into it.
    stride: usize,
    /// A bit for each free cell.
    free: Vec<u64>,
}

// Written out, as the derived `clone_from` would allocate.
impl Clone for Board {
    fn clone(&self) -> Self {
        Self { free: self.free.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.width, self.height, self.stride) = (source.width, source.height, source.stride);
        self.free.clone_from(&source.free);
    }
}

impl Board {
    /// Whether a problem needs a board for this bin, and can afford one. Without, figures count as their bounding boxes.
    pub(crate) fn suits(plain: &PlainProblem, bin: &Bin) -> bool {
        plain.rules.has_figures()
            && u64::from(bin.width.max(64)) * u64::from(bin.height) <= MOST_BOARD_CELLS
    }

    pub(crate) fn new(bin: &Bin) -> Self {
        let stride = bin.width.div_ceil(64) as usize + 1;
        let mut board = Self {
            width: bin.width,
            height: bin.height,
            stride,
            free: vec![0; stride * bin.height as usize],
        };
        board.set(Rect::new(0, 0, bin.width, bin.height), true);
        bin.blocks.iter().for_each(|&block| board.set(block, false));
        board
    }

    pub(crate) fn words(&self) -> usize {
        self.free.len()
    }

    pub(crate) fn cover(&mut self, plain: &PlainProblem, spot: &Spot) {
        plain.covered(spot).for_each(|part| self.set(part, false));
    }

    pub(crate) fn uncover(&mut self, plain: &PlainProblem, spot: &Spot) {
        plain.covered(spot).for_each(|part| self.set(part, true));
    }

    fn set(&mut self, rect: Rect, is_free: bool) {
        for word in rect.x / 64..rect.right().div_ceil(64) {
            let below = |x: u32| !u64::MAX.unbounded_shl(x.saturating_sub(64 * word));
            let mask = below(rect.right()) & !below(rect.x);
            for y in rect.y..rect.top() {
                let bits = &mut self.free[y as usize * self.stride + word as usize];
                *bits = if is_free { *bits | mask } else { *bits & !mask };
            }
        }
    }

    /// Whether each of the 64 cells from this one rightward is free.
    #[inline]
    fn window(&self, x: u32, y: u32) -> u64 {
        if x >= self.width || y >= self.height {
            return 0;
        }
        let word = y as usize * self.stride + x as usize / 64;
        ((u128::from(self.free[word + 1]) << 64 | u128::from(self.free[word])) >> (x % 64)) as u64
    }

    /// Whether a copy fits at each of the 64 corners from this one rightward.
    #[inline]
    fn fits_from(&self, parts: &[Rect], x: u32, y: u32, work: &mut usize) -> u64 {
        let mut fits = u64::MAX;
        for part in parts {
            for row in y + part.y..y + part.top() {
                for column in x + part.x..x + part.right() {
                    fits &= self.window(column, row);
                    *work += 1;
                    if fits == 0 {
                        return 0;
                    }
                }
            }
        }
        fits
    }

    pub(crate) fn fits(&self, parts: &[Rect], [x, y]: [u32; 2], work: &mut usize) -> bool {
        *work += parts.len();
        parts.iter().all(|part| {
            self.free_cells(Rect { x: x + part.x, y: y + part.y, ..*part }) == part.area()
        })
    }

    /// The corners in row `y` where a copy of this width fits, from the left.
    pub(crate) fn corners_in_row(
        &self,
        parts: &[Rect],
        width: u32,
        y: u32,
        work: &mut usize,
    ) -> impl Iterator<Item = u32> {
        let starts = (0..(self.width + 1).saturating_sub(width)).step_by(64);
        starts.flat_map(move |x| {
            ones(self.fits_from(parts, x, y, work)).map(move |bit| x + bit as u32)
        })
    }

    /// The rows in which a copy of this height could have its corner.
    pub(crate) fn rows_for(&self, height: u32) -> std::ops::Range<u32> {
        0..(self.height + 1).saturating_sub(height)
    }

    /// How many edges of a copy's cells would touch walls, blocks or other copies.
    pub(crate) fn contact(&self, parts: &[Rect], [x, y]: [u32; 2]) -> u64 {
        let around = |&Rect { x: left, y: low, width, height }: &Rect| {
            let (x, y) = (x + left, y + low);
            let before = [
                x.checked_sub(1).map(|x| Rect::new(x, y, 1, height)),
                y.checked_sub(1).map(|y| Rect::new(x, y, width, 1)),
            ];
            let after = [Rect::new(x + width, y, 1, height), Rect::new(x, y + height, width, 1)];
            let free: u64 =
                before.into_iter().flatten().chain(after).map(|side| self.free_cells(side)).sum();
            2 * u64::from(width + height) - free
        };
        parts.iter().map(around).sum()
    }

    #[inline]
    fn free_cells(&self, rect: Rect) -> u64 {
        let mut count = 0;
        for y in rect.y..rect.top() {
            for x in (rect.x..rect.right()).step_by(64) {
                count +=
                    (self.window(x, y) & !u64::MAX.unbounded_shl(rect.right() - x)).count_ones();
            }
        }
        count.into()
    }
}

/// One way for a copy to lie.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub bounds: Rect,
    pub pose: u8,
    /// `None` for a rectangle.
    runs: Option<&'a [Rect]>,
}

impl<'a> Look<'a> {
    /// The ways that a copy of this shape and figure can lie.
    pub(crate) fn all(rules: &'a Rules, shape: Shape, figure: u32) -> impl Iterator<Item = Self> {
        let rectangles = shape.sizes().filter(move |_| shape.missing == 0);
        let rectangles = rectangles.map(|(width, height)| Self {
            bounds: Rect::new(0, 0, width, height),
            pose: 0,
            runs: None,
        });
        let figures = rules.looks(figure).map(|(cells, pose)| Self {
            bounds: Rect::new(0, 0, cells.width(), cells.height()),
            pose,
            runs: Some(cells.runs()),
        });
        rectangles.chain(figures)
    }

    pub(crate) fn parts(&self) -> &[Rect] {
        self.runs.unwrap_or(std::slice::from_ref(&self.bounds))
    }

    pub(crate) fn at(&self, [x, y]: [u32; 2]) -> Rect {
        Rect { x, y, ..self.bounds }
    }
}
