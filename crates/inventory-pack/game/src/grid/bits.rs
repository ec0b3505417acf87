//! A set of cells, one bit for each.

use std::ops::Range;

/// It has a spare word at its end, so that a [`window`](Self::window) may start at any cell.
#[derive(Clone, Debug)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub(super) fn empty(cells: usize) -> Self {
        Self(vec![0; cells.div_ceil(64) + 1])
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    pub(super) fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub(crate) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(super) fn flip(&mut self, cell: usize) {
        self.0[cell / 64] ^= 1 << (cell % 64);
    }

    pub(crate) fn fill(&mut self, cells: Range<usize>, is_in: bool) {
        let mut cell = cells.start;
        while cell < cells.end {
            let length = (cells.end - cell).min(64 - cell % 64);
            let (word, mask) = (&mut self.0[cell / 64], u64::MAX >> (64 - length) << (cell % 64));
            *word = if is_in { *word | mask } else { *word & !mask };
            cell += length;
        }
    }

    pub(crate) fn keep_within(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }

    /// The 64 cells from this one on.
    #[inline]
    pub(super) fn window(&self, cell: usize) -> u64 {
        let pair = u128::from(self.0[cell / 64 + 1]) << 64 | u128::from(self.0[cell / 64]);
        (pair >> (cell % 64)) as u64
    }
}

/// The cells in the word at this position of a set.
pub(super) fn cells_of(position: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(64 * position + bit)
    })
}
