//! The sheets of labels that shops sell, and where each label lies on one.

use std::fmt;

use crate::print::page::{Area, Paper};

const MM: f32 = 72.0 / 25.4;
const INCH: f32 = 72.0;

/// A kind of label sheet, by Avery's number for it. Other makers print that number on their equivalents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LabelStock {
    /// A4: 24 labels of 64 × 33.9 mm.
    L7159,
    /// A4: 21 labels of 63.5 × 38.1 mm.
    L7160,
    /// A4: 14 labels of 99.1 × 38.1 mm.
    L7163,
    /// A4: 8 labels of 99.1 × 67.7 mm.
    L7165,
    /// Letter: 30 labels of 2⅝ × 1 in.
    Avery5160,
    /// Letter: 14 labels of 4 × 1⅓ in.
    Avery5162,
    /// Letter: 10 labels of 4 × 2 in.
    Avery5163,
}

/// Each of these stocks has its labels in the middle of the page, and no gap between its rows.
struct Grid {
    name: &'static str,
    paper: Paper,
    columns: usize,
    rows: usize,
    label: [f32; 2],
    column_gap: f32,
}

impl LabelStock {
    /// Every stock.
    pub const ALL: &[Self] = {
        use LabelStock::*;
        &[L7159, L7160, L7163, L7165, Avery5160, Avery5162, Avery5163]
    };

    /// The most common stock of this size: L7160 or 5160.
    pub fn usual_for(paper: Paper) -> Self {
        match paper {
            Paper::A4 => Self::L7160,
            Paper::Letter => Self::Avery5160,
        }
    }

    /// The number on its box: `L7160` or `5160`.
    pub fn name(self) -> &'static str {
        self.grid().name
    }

    /// The size of its sheets.
    pub fn paper(self) -> Paper {
        self.grid().paper
    }

    /// How many labels a sheet has.
    pub fn labels_per_page(self) -> usize {
        self.grid().columns * self.grid().rows
    }

    /// The label in this place, counted from 0 along the rows.
    pub(super) fn label(self, place: usize) -> Area {
        let Grid { paper, columns, rows, label: [width, height], column_gap, .. } = self.grid();
        let ([page_width, page_height], pitch) = (paper.size(), width + column_gap);
        let left = (page_width - pitch * columns as f32 + column_gap) / 2.0;
        let top = (page_height - height * rows as f32) / 2.0;
        let (column, row) = ((place % columns) as f32, (place / columns) as f32);
        Area { left: left + pitch * column, top: top + height * row, width, height }
    }

    fn grid(self) -> Grid {
        let (name, paper, [columns, rows], label, column_gap) = match self {
            Self::L7159 => ("L7159", Paper::A4, [3, 8], [64.0, 33.86], 2.54),
            Self::L7160 => ("L7160", Paper::A4, [3, 7], [63.5, 38.1], 2.54),
            Self::L7163 => ("L7163", Paper::A4, [2, 7], [99.06, 38.1], 2.54),
            Self::L7165 => ("L7165", Paper::A4, [2, 4], [99.06, 67.73], 2.54),
            Self::Avery5160 => ("5160", Paper::Letter, [3, 10], [2.625, 1.0], 0.125),
            Self::Avery5162 => ("5162", Paper::Letter, [2, 7], [4.0, 4.0 / 3.0], 0.1875),
            Self::Avery5163 => ("5163", Paper::Letter, [2, 5], [4.0, 2.0], 0.1875),
        };
        let unit = if paper == Paper::A4 { MM } else { INCH };
        let (label, column_gap) = (label.map(|side| side * unit), column_gap * unit);
        Grid { name, paper, columns, rows, label, column_gap }
    }
}

impl fmt::Display for LabelStock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margins_are_those_of_the_published_templates() {
        // Left and top, in millimetres, as LibreOffice 7.4 has them.
        let margins = [
            [6.46, 13.06],
            [7.2, 15.15],
            [4.67, 15.15],
            [4.67, 13.04],
            [4.78, 12.7],
            [3.96, 21.17],
            [3.96, 12.7],
        ];
        for (stock, [left, top]) in itertools::zip_eq(LabelStock::ALL, margins) {
            let first = stock.label(0);
            let error = (first.left / MM - left).abs().max((first.top / MM - top).abs());
            assert!(error < 0.05, "{stock} is {error} mm out");
        }
    }
}
