//! The outline of a bin that is filled from the bottom up. Everything under it is used or given up.

use crate::model::Rect;
use crate::solver::presolve::plain::Bin;

/// A level stretch of the outline. Neighbours differ in height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ledge {
    pub x: u32,
    pub width: u32,
    pub y: u32,
}

/// A ledge that is lower than both neighbours. A wall counts as a neighbour of the bin's height.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Valley {
    pub index: usize,
    pub x: u32,
    pub width: u32,
    pub y: u32,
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

    /// The blocks over it, lowest first.
    pub(crate) fn blocks_above<'a>(
        &self,
        bin: &'a Bin,
    ) -> impl Iterator<Item = &'a Rect> + use<'a> {
        let Self { x, width, y, .. } = *self;
        bin.blocks
            .iter()
            .filter(move |block| block.y >= y && block.x < x + width && x < block.right())
    }

    /// The area to give up when nothing goes here: up to the lower neighbour, or just under a lower block.
    pub(crate) fn waste(&self, bin: &Bin) -> Rect {
        let whole = Rect::new(self.x, self.y, self.width, self.depth());
        match self.blocks_above(bin).next() {
            Some(block) if block.y <= whole.top() => {
                let (x, right) = (block.x.max(whole.x), block.right().min(whole.right()));
                Rect::new(x, self.y, right - x, block.y - self.y)
            }
            _ => whole,
        }
    }
}

/// The valleys from left to right; none once the bin is full.
#[inline]
pub(crate) fn valleys(ledges: &[Ledge], height: u32) -> impl Iterator<Item = Valley> {
    ledges.iter().enumerate().filter_map(move |(index, &Ledge { x, width, y })| {
        let neighbour = |at: usize| ledges.get(at).map_or(height, |ledge| ledge.y);
        let (left, right) = (neighbour(index.wrapping_sub(1)), neighbour(index + 1));
        (y < left && y < right).then_some(Valley { index, x, width, y, left, right })
    })
}

/// Writes the outline of the empty bin.
pub(crate) fn start(bin: &Bin, out: &mut Vec<Ledge>) {
    out.clear();
    out.push(Ledge { x: 0, width: bin.width, y: if bin.width == 0 { bin.height } else { 0 } });
    climb_blocks(bin, 0, out);
}

/// Covers `rect`, which stands on the ledge at `index`.
#[inline]
pub(crate) fn cover(ledges: &mut Vec<Ledge>, index: usize, rect: Rect, bin: &Bin) {
    lift(ledges, index, rect.x, rect.right(), rect.top());
    if !bin.blocks.is_empty() {
        climb_blocks(bin, rect.top(), ledges);
    }
}

/// Lifts the part of one ledge from `x` to `end` up to `y`.
#[inline]
fn lift(ledges: &mut Vec<Ledge>, mut index: usize, x: u32, end: u32, y: u32) {
    let old = ledges[index];
    let after = old.x + old.width - end;
    ledges[index] = Ledge { x, width: end - x, y };
    if after > 0 {
        ledges.insert(index + 1, Ledge { x: end, width: after, y: old.y });
    } else if ledges.get(index + 1).is_some_and(|next| next.y == y) {
        ledges[index].width += ledges.remove(index + 1).width;
    }
    if x > old.x {
        ledges.insert(index, Ledge { width: x - old.x, ..old });
    } else if index > 0 && ledges[index - 1].y == y {
        index -= 1;
        ledges[index].width += ledges.remove(index + 1).width;
    }
}

/// Lifts the outline over every block, from height `from` up, that it has reached.
fn climb_blocks(bin: &Bin, from: u32, ledges: &mut Vec<Ledge>) {
    let mut reached = from;
    for block in bin.blocks.iter().skip_while(|block| block.y < from) {
        if block.y > reached {
            break;
        }
        let touches = |ledge: &Ledge| {
            ledge.y == block.y && ledge.x < block.right() && block.x < ledge.x + ledge.width
        };
        while let Some(index) = ledges.iter().position(touches) {
            let Ledge { x, width, .. } = ledges[index];
            lift(ledges, index, x.max(block.x), (x + width).min(block.right()), block.top());
            reached = reached.max(block.top());
        }
    }
}
