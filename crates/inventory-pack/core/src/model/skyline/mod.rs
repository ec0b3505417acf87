//! The *skyline* of a layout that is built from the floor up: its upper outline, as a list of level
//! ledges from left to right (Burke, Kendall and Whitwell 2004). Everything under it is used or given up.

mod envelope;

pub(crate) use self::envelope::Envelope;
use super::Rect;

/// A level stretch of the skyline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ledge {
    pub x: u32,
    pub width: u32,
    pub y: u32,
}

impl Ledge {
    pub(crate) fn right(&self) -> u32 {
        self.x + self.width
    }
}

/// A ledge that is lower than both its neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Valley {
    /// Its position in the list of ledges.
    pub index: usize,
    pub x: u32,
    pub width: u32,
    pub y: u32,
    /// The heights of its neighbours.
    pub left: u32,
    pub right: u32,
}

impl Valley {
    /// How far it can rise before it meets a neighbour.
    pub(crate) fn depth(&self) -> u32 {
        self.left.min(self.right) - self.y
    }

    /// The rectangle of this size in its left or right corner.
    pub(crate) fn corner(&self, width: u32, height: u32, at_right: bool) -> Rect {
        Rect::new(
            if at_right { self.x + self.width - width } else { self.x },
            self.y,
            width,
            height,
        )
    }

    /// The height of the neighbour at that corner, and of the one across the valley from it.
    pub(crate) fn near_and_far(&self, at_right: bool) -> (u32, u32) {
        if at_right { (self.right, self.left) } else { (self.left, self.right) }
    }

    /// The area to give up when nothing goes here: all of it, up to the lower neighbour.
    pub(crate) fn whole(&self) -> Rect {
        Rect::new(self.x, self.y, self.width, self.depth())
    }
}

/// The valleys from left to right, between walls of this height.
#[inline]
pub(crate) fn valleys(ledges: &[Ledge], walls: u32) -> impl Iterator<Item = Valley> {
    ledges.iter().enumerate().filter_map(move |(index, &Ledge { x, width, y })| {
        let neighbour = |at: usize| ledges.get(at).map_or(walls, |ledge| ledge.y);
        let (left, right) = (neighbour(index.wrapping_sub(1)), neighbour(index + 1));
        (y < left && y < right).then_some(Valley { index, x, width, y, left, right })
    })
}

/// Lifts the part of one ledge from `x` to `end` up to `y`, and joins it to any neighbour that is level with it.
#[inline]
pub(crate) fn lift(ledges: &mut Vec<Ledge>, index: usize, x: u32, end: u32, y: u32) {
    let old = ledges[index];
    ledges[index] = Ledge { x, width: end - x, y };
    if end < old.right() {
        ledges.insert(index + 1, Ledge { x: end, width: old.right() - end, y: old.y });
    } else if ledges.get(index + 1).is_some_and(|next| next.y == y) {
        ledges[index].width += ledges.remove(index + 1).width;
    }
    if x > old.x {
        ledges.insert(index, Ledge { width: x - old.x, ..old });
    } else if index > 0 && ledges[index - 1].y == y {
        ledges[index - 1].width += ledges.remove(index).width;
    }
}

/// Visits the maximal rectangles between these adjoining ledges and `level`: the largest rectangles in a histogram.
pub(crate) fn for_each_hole(
    ledges: impl Iterator<Item = Ledge>,
    level: u32,
    mut visit: impl FnMut(Rect),
) {
    // The floors of those that may still grow rightward, the deepest last.
    let mut open: Vec<Ledge> = Vec::new();
    let mut x = 0;
    for ledge in ledges.map(Some).chain([None]) {
        // A wall follows the last ledge.
        let mut ledge = ledge.unwrap_or(Ledge { x, width: 0, y: level });
        let end = ledge.x;
        x = ledge.right();
        while let Some(floor) = open.pop_if(|floor| floor.y < ledge.y) {
            visit(Rect::new(floor.x, floor.y, end - floor.x, level - floor.y));
            ledge.x = floor.x;
        }
        if ledge.y < open.last().map_or(level, |floor| floor.y) {
            open.push(ledge);
        }
    }
}
