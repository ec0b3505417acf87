//! The subset sums that a tiling is tested against, each as the bits of a word.

use crate::solver::bounds::colouring::excess;

#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    pub widths: u64,
    pub heights: u64,
    /// Of what each covers more of one colour; see [`colouring`](super::colouring).
    pub excesses: [u64; 2],
}

impl Sums {
    #[inline]
    pub(super) fn of(sizes: impl Iterator<Item = (u32, u32)>) -> Self {
        let mut sums = [1u64; 4];
        for (width, height) in sizes {
            let [rows, columns] = excess(width, height);
            for (sums, length) in sums.iter_mut().zip([width, height, rows, columns]) {
                *sums |= *sums << length;
            }
        }
        let [widths, heights, excesses @ ..] = sums;
        Self { widths, heights, excesses }
    }
}
