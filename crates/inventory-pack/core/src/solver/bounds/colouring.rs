//! A colouring argument for packings with no area to spare.
//!
//! Paint the bin's columns light and dark in turn. A rectangle of even width covers as much of each. One of odd width
//! covers its height more of the colour that it starts on. So the heights of those that start on dark columns must add
//! up to one exact amount, and often no subset of them does. The same goes for the rows, in the transposed bin.

use crate::solver::space::bits::WORD;
use crate::solver::sums::WordSums;

/// Twice the height that is still to start on dark columns.
#[derive(Clone, Copy)]
pub(crate) struct Colouring(i32);

/// What a rectangle of this size covers more of one colour.
#[inline]
fn excess((width, height): (u32, u32)) -> u32 {
    width % 2 * height
}

/// The subset sums of those excesses.
#[inline]
pub(crate) fn excess_sums(sizes: impl Iterator<Item = (u32, u32)>) -> WordSums {
    let mut sums = WordSums::EMPTY;
    sizes.for_each(|size| sums.add([excess(size); 2]));
    sums
}

impl Colouring {
    /// For filling an empty bin, whose first column is light, with rectangles of these sizes.
    pub(crate) fn new(bin_size: (u32, u32), sizes: impl Iterator<Item = (u32, u32)>) -> Self {
        Self(sizes.map(excess).sum::<u32>() as i32 - excess(bin_size) as i32)
    }

    #[inline]
    pub(crate) fn after(self, x: u32, size: (u32, u32)) -> Self {
        Self(self.0 - (x % 2 * 2 * excess(size)) as i32)
    }

    /// False proves that rectangles whose excesses have these sums cannot fill what is free.
    #[inline]
    pub(crate) fn can_balance(self, sums: WordSums) -> bool {
        let Self(owed) = self;
        let is_a_sum = (owed / 2 >= WORD as i32) | sums.contains(owed as u32 / 2);
        (owed >= 0) & (owed % 2 == 0) & is_a_sum
    }
}
