//! Slides every spot of a bin toward the origin until none can move.

use crate::model::Rect;
use crate::solver::presolve::plain::Spot;
use crate::solver::space::envelope::Envelope;

pub(super) fn slide(spots: &mut [Spot], blocks: &[Rect]) {
    drop_all(spots, blocks, false);
    let mut sideways = true;
    while drop_all(spots, blocks, sideways) {
        sideways = !sideways;
    }
}

/// Drops every spot down, or left when `sideways`, and says whether any moved.
pub(crate) fn drop_all(spots: &mut [Spot], blocks: &[Rect], sideways: bool) -> bool {
    let view = |rect: Rect| if sideways { rect.transposed() } else { rect };
    let rects = spots.iter().map(|spot| spot.rect).chain(blocks.iter().copied()).map(view);
    let mut order: Vec<(u64, u32)> =
        rects.map(|rect| u64::from(rect.y) << 32 | u64::from(rect.x)).zip(0..).collect();
    order.sort_unstable_by_key(|&(corner, _)| corner);
    let mut envelope = Envelope::new(u32::MAX);
    let mut moved = false;
    for (_, index) in order {
        if let Some(spot) = spots.get_mut(index as usize) {
            let mut rect = view(spot.rect);
            envelope.cover(rect.x, rect.right(), |floor| {
                moved |= floor < rect.y;
                rect.y = floor;
                rect.top()
            });
            spot.rect = view(rect);
        } else {
            let block = view(blocks[index as usize - spots.len()]);
            envelope.cover(block.x, block.right(), |_| block.top());
        }
    }
    moved
}
