//! The empty part of a container, as its maximal rectangles.
//!
//! Any empty rectangle lies inside a maximal one, and the path of a sliding item is an empty
//! rectangle. So this one list says both where an item fits and how far it slides.

use super::problem::TextbookProblem;
use crate::model::Rect;

#[derive(Clone, Debug)]
pub(super) struct FreeSpace {
    rects: Vec<Rect>,
    /// Rectangles narrower or lower than this hold no piece, and are forgotten.
    least_size: (u32, u32),
}

impl FreeSpace {
    pub(super) fn new(textbook: &TextbookProblem) -> Self {
        let whole = Rect::new(0, 0, textbook.width, textbook.height);
        Self { rects: vec![whole], least_size: textbook.least_size }
    }

    pub(super) fn rects(&self) -> &[Rect] {
        &self.rects
    }

    /// The free rectangles that hold all of `rect`.
    pub(super) fn around(&self, rect: Rect) -> impl Iterator<Item = &Rect> {
        self.rects.iter().filter(move |free| free.contains(&rect))
    }

    /// Takes `used` out of the free space, and returns the work that this took.
    pub(super) fn occupy(&mut self, used: Rect) -> usize {
        let (least_width, least_height) = self.least_size;
        let mut parts: Vec<Rect> = (self.rects.extract_if(.., |free| free.overlaps(&used)))
            .flat_map(|free| beside(free, used))
            .filter(|part| part.width >= least_width && part.height >= least_height)
            .collect();
        // Largest first, so that a part can lie only inside a rectangle that is already listed.
        parts.sort_unstable_by_key(|part| std::cmp::Reverse(part.area()));
        let work = (parts.len() + 1) * (self.rects.len() + 8);
        for part in parts {
            if self.around(part).next().is_none() {
                self.rects.push(part);
            }
        }
        work
    }
}

/// The parts of `free` to the left of, to the right of, below and above `used`. Some may be empty.
fn beside(free: Rect, used: Rect) -> [Rect; 4] {
    [
        Rect { width: used.x.saturating_sub(free.x), ..free },
        Rect { x: used.right(), width: free.right().saturating_sub(used.right()), ..free },
        Rect { height: used.y.saturating_sub(free.y), ..free },
        Rect { y: used.top(), height: free.top().saturating_sub(used.top()), ..free },
    ]
}
