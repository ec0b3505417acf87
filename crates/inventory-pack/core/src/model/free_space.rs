//! The empty part of a container, as its *maximal rectangles*: those that no other empty one contains
//! (Lai and Chan 1997).
//!
//! Any empty rectangle lies inside a maximal one, and the path of a sliding item is an empty
//! rectangle. So this one list says both where an item fits and how far it slides.

use super::Rect;

#[derive(Debug, Default)]
pub(crate) struct FreeSpace {
    rects: Vec<Rect>,
    /// Rectangles narrower or lower than this hold no item, and are forgotten.
    least_size: (u32, u32),
}

// Written out, as the derived `clone_from` would allocate.
impl Clone for FreeSpace {
    fn clone(&self) -> Self {
        Self { rects: self.rects.clone(), least_size: self.least_size }
    }

    fn clone_from(&mut self, source: &Self) {
        self.rects.clone_from(&source.rects);
        self.least_size = source.least_size;
    }
}

impl FreeSpace {
    pub(crate) fn new(width: u32, height: u32, least_size: (u32, u32)) -> Self {
        Self { rects: vec![Rect::new(0, 0, width, height)], least_size }
    }

    pub(crate) fn rects(&self) -> &[Rect] {
        &self.rects
    }

    /// The free rectangles that hold all of `rect`.
    pub(crate) fn around(&self, rect: Rect) -> impl Iterator<Item = &Rect> {
        self.rects.iter().filter(move |free| free.contains(&rect))
    }

    /// Takes `used` out of the free space, and returns the work that this took.
    pub(crate) fn occupy(&mut self, used: Rect) -> usize {
        let (rects, (least_width, least_height)) = (&mut self.rects, self.least_size);
        // The untouched rectangles move to the front, and the parts of the others are added at the end.
        let (before, mut untouched) = (rects.len(), 0);
        for index in 0..before {
            let free = rects[index];
            if free.overlaps(&used) {
                let parts = beside(free, used).into_iter();
                rects.extend(
                    parts.filter(|part| part.width >= least_width && part.height >= least_height),
                );
            } else {
                rects[untouched] = free;
                untouched += 1;
            }
        }
        let (parts, mut kept) = (before..rects.len(), untouched);
        for index in parts.clone() {
            let part = rects[index];
            if !rects[..kept].iter().chain(&rects[index + 1..]).any(|other| other.contains(&part)) {
                rects[kept] = part;
                kept += 1;
            }
        }
        rects.truncate(kept);
        (parts.len() + 1) * (untouched + 8)
    }
}

/// The parts of `free` to the left of, to the right of, below and above `used`. Some may be empty.
fn beside(free: Rect, used: Rect) -> [Rect; 4] {
    [
        Rect { width: used.x.saturating_sub(free.x), ..free },
        Rect { x: used.x + used.width, width: free.right().saturating_sub(used.right()), ..free },
        Rect { height: used.y.saturating_sub(free.y), ..free },
        Rect { y: used.y + used.height, height: free.top().saturating_sub(used.top()), ..free },
    ]
}
