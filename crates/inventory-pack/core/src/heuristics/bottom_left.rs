//! The Bottom-Left family: three rules for where the next item goes.

use super::allowance::Allowance;
use super::log::{Skip, Step};
use super::problem::{TextbookItem, TextbookProblem};
use crate::model::{FreeSpace, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// Enter at the top right. Slide down as far as possible, then left as far as possible, until stuck.
    BottomLeft,
    /// Enter at the top right. Slide down whenever possible, and left only until it is possible again.
    ImprovedBottomLeft,
    /// The lowest, then leftmost, free position, holes included.
    LowestAnywhere,
}

impl Rule {
    /// Where a copy of the piece comes to rest, or `None` when it is skipped or the budget has run out.
    pub(super) fn position(
        self,
        textbook: &TextbookProblem,
        piece: &TextbookItem,
        free: &FreeSpace,
        work: &mut Allowance<'_>,
    ) -> Option<Rect> {
        let TextbookItem { width, height, .. } = *piece;
        let entry = Rect::new(textbook.width - width, textbook.height - height, width, height);
        match self {
            Self::BottomLeft => slide(entry, free, leftmost_x, work),
            Self::ImprovedBottomLeft => slide(entry, free, next_ledge_x, work),
            Self::LowestAnywhere => (free.rects().iter())
                .filter(|room| room.width >= width && room.height >= height)
                .min_by_key(|room| (room.y, room.x))
                .map(|room| Rect::new(room.x, room.y, width, height)),
        }
    }

    pub(super) fn cause_of_skip(self) -> Skip {
        if self == Self::LowestAnywhere { Skip::NoRoom } else { Skip::EntryTaken }
    }
}

/// Falls and moves left in turn, until a move left gains nothing.
fn slide(
    mut item: Rect,
    free: &FreeSpace,
    move_left: fn(Rect, &FreeSpace) -> u32,
    work: &mut Allowance<'_>,
) -> Option<Rect> {
    loop {
        // No free rectangle is around an item whose entry is taken.
        let y = free.around(item).map(|room| room.y).min()?;
        if y < item.y {
            item.y = y;
            work.log.note(Step::Fell(item));
        }
        let x = move_left(item, free);
        if x == item.x {
            return Some(item);
        }
        item.x = x;
        work.log.note(Step::Slid(item));
        if !work.spend(2 * free.rects().len()) {
            return None;
        }
    }
}

/// Where an item that slides left hits something.
fn leftmost_x(item: Rect, free: &FreeSpace) -> u32 {
    free.around(item).map(|room| room.x).min().unwrap_or(item.x)
}

/// Where a resting item that slides left can first fall, or else where it hits something.
fn next_ledge_x(item: Rect, free: &FreeSpace) -> u32 {
    (free.rects().iter())
        .filter(|room| room.y < item.y && room.top() >= item.top() && room.width >= item.width)
        .map(|shaft| shaft.right() - item.width)
        .filter(|&x| x < item.x)
        .fold(leftmost_x(item, free), u32::max)
}
