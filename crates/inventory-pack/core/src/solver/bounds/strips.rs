//! A bound on what a bundle of strips can hold, when each rectangle is sliced to lie along them.

use crate::solver::sums::ShortSums;

/// Parallel strips of free space with one length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    pub length: u32,
    pub thickness: u32,
}

/// Equal rectangles, by their least extent along and across the strips.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub length: u32,
    pub thickness: u64,
    pub area: u64,
}

/// False proves that the demands do not fit. Both lists come longest first.
///
/// Rectangles of at least some length need that much area among the strips that are long enough, and
/// those over half the longest strip cannot share one.
pub(crate) fn can_hold(
    strips: &[Strip],
    demands: impl Iterator<Item = Demand>,
    sums: ShortSums,
) -> bool {
    let half = strips.first().map_or(0, |strip| strip.length / 2);
    let mut strips = strips.iter().peekable();
    let (mut area, mut thickness) = (0u64, 0u64);
    for demand in demands {
        while let Some(strip) = strips.next_if(|strip| strip.length >= demand.length) {
            area += u64::from(sums.reach(strip.length)) * u64::from(strip.thickness);
            thickness += u64::from(strip.thickness);
        }
        let exclusive = if demand.length > half { demand.thickness } else { 0 };
        if demand.area > area || exclusive > thickness {
            return false;
        }
        area -= demand.area;
        thickness -= exclusive;
    }
    true
}
