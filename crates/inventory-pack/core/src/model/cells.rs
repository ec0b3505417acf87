//! Drawings made of square cells, for items and containers that are not rectangles.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::limits::MAX_DRAWN_SIDE;
use super::{Origin, Rect};

/// A set of cells on a grid, as it is drawn: row 0 is the top one, whatever a problem's origin.
///
/// It may have holes and separate parts. It is cheap to clone.
///
/// ```
/// # use inventory_pack_core as inventory_pack;
/// use inventory_pack::Cells;
///
/// let pistol = Cells::from_rows(["###", "#.."])?;
/// assert_eq!((pistol.width(), pistol.height(), pistol.count()), (3, 2, 4));
/// assert_eq!(pistol.turned(1), Cells::from_rows(["##", ".#", ".#"])?);
/// # Ok::<(), inventory_pack::CellsError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells {
    width: u32,
    height: u32,
    count: u32,
    /// The longest stretches of cells in each row, by row and then by column.
    runs: Arc<[Rect]>,
}

/// Why rows do not make [`Cells`]. Rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum CellsError {
    /// No row has a `#`.
    #[error("the drawing has no `#`")]
    Empty,
    /// This row is not as long as the first.
    #[error("row {row} of the drawing has a length of {length}, and the first has {first}")]
    #[non_exhaustive]
    Ragged { row: usize, length: usize, first: usize },
    /// This row has a character other than `#` and `.`.
    #[error("row {row} of the drawing has {mark:?}; use `#` for a cell and `.` for none")]
    #[non_exhaustive]
    UnknownMark { row: usize, mark: char },
    /// A side is longer than [`MAX_DRAWN_SIDE`].
    #[error("the drawing is past the limit of {MAX_DRAWN_SIDE} cells on a side")]
    TooLarge,
}

impl Cells {
    /// Reads rows of equal length, the top one first, in which `#` is a cell and `.` is none.
    ///
    /// # Errors
    /// When the rows are not like that, have no cell, or are past [`MAX_DRAWN_SIDE`].
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, CellsError> {
        let (mut marks, mut width, mut height) = (Vec::new(), 0, 0);
        for (row, text) in rows.into_iter().enumerate() {
            let text = text.as_ref();
            if let Some(mark) = text.chars().find(|mark| !matches!(mark, '#' | '.')) {
                return Err(CellsError::UnknownMark { row, mark });
            }
            if row > 0 && text.len() != width {
                return Err(CellsError::Ragged { row, length: text.len(), first: width });
            }
            (width, height) = (text.len(), row + 1);
            if width.max(height) > MAX_DRAWN_SIDE as usize {
                return Err(CellsError::TooLarge);
            }
            marks.extend(text.bytes().map(|mark| mark == b'#'));
        }
        if !marks.contains(&true) {
            return Err(CellsError::Empty);
        }
        Ok(Self::from_marks(width as u32, height as u32, &marks))
    }

    /// The marks go row by row.
    fn from_marks(width: u32, height: u32, marks: &[bool]) -> Self {
        let mut runs = Vec::new();
        for (y, row) in (0..).zip(marks.chunks(width as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                runs.extend(run[0].then(|| Rect::new(x, y, run.len() as u32, 1)));
                x += run.len() as u32;
            }
        }
        Self { width, height, count: runs.iter().map(|run| run.width).sum(), runs: runs.into() }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub fn count(&self) -> u64 {
        self.count.into()
    }

    /// Whether there is a cell in this column from the left, and this row from the top.
    pub fn contains(&self, column: u32, row: u32) -> bool {
        let next = self.runs.partition_point(|run| (run.y, run.right()) <= (row, column));
        self.runs.get(next).is_some_and(|run| run.y == row && run.x <= column)
    }

    /// The rows that [`from_rows`](Self::from_rows) reads.
    pub fn rows(&self) -> Vec<String> {
        let text =
            |row: &[bool]| row.iter().map(|&is_cell| if is_cell { '#' } else { '.' }).collect();
        self.marks(Pose::default()).chunks(self.width as usize).map(text).collect()
    }

    /// The drawing after so many clockwise quarter turns.
    #[must_use]
    pub fn turned(&self, turns: u8) -> Self {
        self.posed(Pose { turns: turns % 4, flipped: false })
    }

    /// The drawing with left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        self.posed(Pose { turns: 0, flipped: true })
    }

    pub(crate) fn posed(&self, pose: Pose) -> Self {
        let walls = pose.apply(self.walls(), self.width, self.height);
        Self::from_marks(walls.width, walls.height, &self.marks(pose))
    }

    /// The longest stretches of cells in each row, by y and then by x.
    pub(crate) fn runs(&self) -> &[Rect] {
        &self.runs
    }

    /// Whether it has every cell of its grid.
    pub(crate) fn is_full(&self) -> bool {
        self.count() == self.walls().area()
    }

    /// Whether its outer rows and columns each have a cell.
    pub(super) fn is_tight(&self) -> bool {
        self.runs.iter().copied().reduce(|a, b| a.hull(&b)) == Some(self.walls())
    }

    /// The cells of its grid that it lacks.
    pub(super) fn inverse(&self) -> Self {
        let marks = self.marks(Pose::default()).into_iter().map(|is_cell| !is_cell).collect_vec();
        Self::from_marks(self.width, self.height, &marks)
    }

    fn walls(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    fn marks(&self, pose: Pose) -> Vec<bool> {
        let width = pose.apply(self.walls(), self.width, self.height).width;
        let mut marks = vec![false; self.walls().area() as usize];
        for run in self.runs.iter().map(|&run| pose.apply(run, self.width, self.height)) {
            for y in run.y..run.top() {
                marks[(y * width + run.x) as usize..][..run.width as usize].fill(true);
            }
        }
        marks
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cells").field(&self.rows()).finish()
    }
}

/// One of the eight ways to lay a drawing down: mirrored left to right if flipped, and then turned clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    /// Whether it is mirrored.
    pub flipped: bool,
    /// From 0 to 3.
    pub turns: u8,
}

impl Pose {
    /// In rising order.
    pub fn all() -> [Self; 8] {
        std::array::from_fn(|index| Self { flipped: index >= 4, turns: index as u8 % 4 })
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.turns) + 4 * usize::from(self.flipped)
    }

    /// The pose that takes a drawing's columns and rows straight to a problem's x and y. Where y runs
    /// up, the rows are then reversed, which is a mirroring and a half turn.
    pub(super) fn counted_from(self, origin: Origin) -> Self {
        match origin {
            Origin::TopLeft => self,
            Origin::BottomLeft => Self { flipped: !self.flipped, turns: (6 - self.turns) % 4 },
        }
    }

    /// Where a part of a drawing of this size ends up.
    pub(super) fn apply(self, mut part: Rect, width: u32, height: u32) -> Rect {
        if self.flipped != (self.turns >= 2) {
            part.x = width - part.right();
        }
        if matches!(self.turns, 1 | 2) {
            part.y = height - part.top();
        }
        if self.turns % 2 == 1 { part.transposed() } else { part }
    }
}
