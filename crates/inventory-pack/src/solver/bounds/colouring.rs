//! A colouring argument for packings with no area to spare.
//!
//! Paint the bin's rows light and dark in turn. A rectangle of even height covers as much of each.
//! One of odd height covers its width more of the colour that it stands on. So the widths of those
//! that stand on dark rows must add up to one exact amount, and often no subset of them does.
//! The same goes for the columns.

use crate::model::Rect;
use crate::solver::space::bits::WORD;
use crate::solver::sums::WordSums;

/// For the rows and for the columns: twice the amount that is still to stand on dark.
#[derive(Clone, Copy)]
pub(crate) struct Colouring([i32; 2]);

/// What a rectangle of this size covers more of one colour, for the rows and for the columns.
#[inline]
fn excess(width: u32, height: u32) -> [u32; 2] {
    [height % 2 * width, width % 2 * height]
}

/// The subset sums of those excesses, for the rows and for the columns.
#[inline]
pub(crate) fn excess_sums(sizes: impl Iterator<Item = (u32, u32)>) -> [WordSums; 2] {
    let mut sums = [WordSums::EMPTY; 2];
    for (width, height) in sizes {
        sums.iter_mut().zip(excess(width, height)).for_each(|(sums, excess)| sums.add([excess; 2]));
    }
    sums
}

impl Colouring {
    /// For filling an empty bin, whose first row and column are light, with rectangles of these sizes.
    pub(crate) fn new(width: u32, height: u32, sizes: impl Iterator<Item = (u32, u32)>) -> Self {
        let mut owed = excess(width, height).map(|light| -(light as i32));
        for (width, height) in sizes {
            owed.iter_mut()
                .zip(excess(width, height))
                .for_each(|(owed, more)| *owed += more as i32);
        }
        Self(owed)
    }

    #[inline]
    pub(crate) fn after(self, rect: Rect) -> Self {
        let ([rows, columns], Self(owed)) = (excess(rect.width, rect.height), self);
        Self([
            owed[0] - (rect.y % 2 * 2 * rows) as i32,
            owed[1] - (rect.x % 2 * 2 * columns) as i32,
        ])
    }

    /// False proves that rectangles whose excesses have these sums cannot fill what is free.
    #[inline]
    pub(crate) fn can_balance(self, sums: [WordSums; 2]) -> bool {
        self.0.into_iter().zip(sums).fold(true, |can, (owed, sums)| {
            let is_a_sum = (owed / 2 >= WORD as i32) | sums.contains(owed as u32 / 2);
            can & (owed >= 0) & (owed % 2 == 0) & is_a_sum
        })
    }
}
