//! Remembers what is drawn where, point by point, so that no number is set on top of another.

use std::ops::Range;

use super::page::Area;

/// What a point can hold. They combine with `|`.
pub(super) const WRITING: u8 = 1;
/// Where a label would best go, once the numbers are placed.
pub(super) const RESERVED: u8 = 2;
pub(super) const LEVEL_LINE: u8 = 4;
pub(super) const UPRIGHT_LINE: u8 = 8;

pub(super) struct Occupancy {
    bounds: Area,
    columns: usize,
    cells: Vec<u8>,
}

impl Occupancy {
    pub(super) fn new(bounds: Area) -> Self {
        let [columns, rows] = [bounds.width, bounds.height].map(|side| side as usize + 1);
        Self { bounds, columns, cells: vec![0; columns * rows] }
    }

    pub(super) fn take(&mut self, area: Area, contents: u8) {
        for row in self.rows(area) {
            self.cells[row].iter_mut().for_each(|cell| *cell |= contents);
        }
    }

    /// Whether none of these contents is in the area.
    pub(super) fn is_clear(&self, area: Area, contents: u8) -> bool {
        self.rows(area).all(|row| self.cells[row].iter().all(|cell| cell & contents == 0))
    }

    /// The cells that an area touches, row by row.
    fn rows(&self, area: Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let Self { bounds, columns, .. } = *self;
        let column = |x: f32| (x - bounds.left).clamp(0.0, bounds.width) as usize;
        let row = |y: f32| (y - bounds.top).clamp(0.0, bounds.height) as usize;
        let (left, right) = (column(area.left), column(area.right()));
        (row(area.top)..=row(area.bottom()))
            .map(move |row| row * columns + left..row * columns + right + 1)
    }
}
