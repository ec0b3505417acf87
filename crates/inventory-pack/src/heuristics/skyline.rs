//! The upper outline of a layout that is built from the floor up.

use itertools::Itertools;

use super::allowance::Allowance;
use super::instance::{Instance, Packed};
use crate::model::Rect;

/// The end of a gap at which an item goes. A wall is taller than any item, and a tie goes left.
#[derive(Clone, Copy, Debug)]
pub(super) enum Side {
    Left,
    Taller,
    Shorter,
}

/// The lowest, then leftmost, level stretch of the skyline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub(super) width: u32,
    /// How far the ceiling is above its floor.
    pub(super) headroom: u32,
    /// How far its left and right neighbours rise above its floor. A wall rises to the ceiling.
    pub(super) rises: [u32; 2],
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    x: u32,
    y: u32,
    width: u32,
}

/// Fills the lowest gap with the piece that `choose` names, again and again. A gap for which it
/// names none is wasted: it is raised to its lower neighbour.
pub(super) fn fill_lowest_gaps(
    instance: &Instance,
    side: Side,
    work: &mut Allowance<'_>,
    mut choose: impl FnMut(Gap, &mut Allowance<'_>) -> Option<usize>,
) -> Vec<Packed> {
    let ceiling = instance.height;
    let mut skyline = vec![Segment { x: 0, y: 0, width: instance.width }];
    let mut packed = Vec::new();
    while let Some(at) = skyline.iter().position_min_by_key(|segment| segment.y)
        && skyline[at].y < ceiling
        && work.spend(2 * skyline.len() + 20)
    {
        let floor = skyline[at];
        let neighbours = [at.checked_sub(1).map(|left| &skyline[left]), skyline.get(at + 1)];
        let rises = neighbours.map(|next| next.map_or(ceiling, |next| next.y) - floor.y);
        let gap = Gap { width: floor.width, headroom: ceiling - floor.y, rises };
        if let Some(piece) = choose(gap, work) {
            let (width, height) = (instance.pieces[piece].width, instance.pieces[piece].height);
            let [left, right] = neighbours.map(|next| next.map_or(u32::MAX, |next| next.y));
            let at_left = match side {
                Side::Left => true,
                Side::Taller => left >= right,
                Side::Shorter => left <= right,
            };
            let spare = floor.width - width;
            let x = if at_left { floor.x } else { floor.x + spare };
            packed.push(Packed { piece, rect: Rect::new(x, floor.y, width, height) });
            let parts = [
                Segment { width: x - floor.x, ..floor },
                Segment { x, y: floor.y + height, width },
                Segment { x: x + width, width: spare - (x - floor.x), ..floor },
            ];
            skyline.splice(at..=at, parts.into_iter().filter(|part| part.width > 0));
        } else {
            skyline[at].y += rises[0].min(rises[1]);
        }
        merge_level_neighbours(&mut skyline);
    }
    packed
}

fn merge_level_neighbours(skyline: &mut Vec<Segment>) {
    skyline.dedup_by(|right, left| {
        let level = left.y == right.y;
        if level {
            left.width += right.width;
        }
        level
    });
}
