//! The *staircase* of a packing that grows from the origin: the outline of all that lies left of and below some copy
//! (Martello, Pisinger and Vigo 2000). Everything inside it is used or given up.
//!
//! It is a list of its outer corners, the *steps*, from the top left to the bottom right.

use super::raster::Point;

/// The inner corners, where the next copy may start.
#[inline]
pub(crate) fn corners(steps: &[Point]) -> impl Iterator<Item = Point> + Clone {
    (0..=steps.len()).map(|index| Point {
        x: index.checked_sub(1).map_or(0, |before| steps[before].x),
        y: steps.get(index).map_or(0, |step| step.y),
    })
}

/// Whether every cell between this point and the origin is inside.
pub(crate) fn encloses(steps: &[Point], point: Point) -> bool {
    point.x == 0 || point.y == 0 || steps.iter().any(|step| step.x >= point.x && step.y >= point.y)
}

/// Writes the staircase that also encloses `point`, which this one does not.
#[inline]
pub(crate) fn extend(steps: &[Point], point: Point, extended: &mut Vec<Point>) {
    extended.clear();
    extended.extend(steps.iter().take_while(|step| step.y > point.y));
    extended.push(point);
    extended.extend(steps.iter().skip_while(|step| step.x <= point.x));
}

/// What extending it to `point` would enclose, by a measure that is given for the cells up to each point.
#[inline]
pub(crate) fn growth(steps: &[Point], point: Point, up_to: impl Fn(u16, u16) -> u64) -> u64 {
    let (mut growth, mut left) = (up_to(point.x, point.y), 0);
    for step in steps {
        let (right, top) = (step.x.min(point.x), step.y.min(point.y));
        growth -= up_to(right, top) - up_to(left, top);
        if right == point.x {
            break;
        }
        left = right;
    }
    growth
}
