//! The plain form of a problem that every engine works on: no spacing, margins or pins.

use std::cmp::Reverse;

use std::hash::{Hash, Hasher};
use std::ops::{ControlFlow, Deref};
use std::sync::Arc;

use itertools::Itertools;

use super::shape::Shape;
use crate::model::limits::MAX_PLACEMENTS;
use crate::model::{Rect, for_each_overlap, stages_needed};
use crate::solver::tuning::presolve::MAX_BLOCKS;

/// A weight limit that never binds.
pub(crate) const UNLIMITED: u64 = u64::MAX;

/// The one key that says which copies are interchangeable: two copies of one kind can swap places in any
/// packing, and it stays legal.
///
/// The searches skip arrangements that differ only by such a swap. So every rule that treats two copies
/// differently needs a field here, or the proofs will be false. Profit is no such rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Kind {
    pub shape: Shape,
    pub weight: u64,
}

/// Copies of one kind and one profit, which are either all required or all optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub kind: Kind,
    pub profit: u64,
    pub copies: u32,
    pub required: bool,
}

impl Piece {
    pub(crate) fn area(&self) -> u64 {
        self.kind.shape.area()
    }

    pub(crate) fn density(&self) -> f64 {
        self.profit as f64 / self.area() as f64
    }
}

/// So many copies of the piece at this position in the list. A list of picks is a *selection*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub piece: u32,
    pub copies: u32,
}

/// The areas of a bin that nothing may cover. They do not overlap, and are sorted by y. Copies of a bin share them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blocks {
    area: u64,
    rects: Arc<[Rect]>,
}

impl FromIterator<Rect> for Blocks {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut rects = rects.into_iter().collect_vec();
        if rects.is_empty() {
            return Self::default();
        }
        rects.sort_unstable_by_key(|block| (block.y, block.x));
        Self { area: rects.iter().map(Rect::area).sum(), rects: rects.into() }
    }
}

impl Deref for Blocks {
    type Target = [Rect];

    fn deref(&self) -> &[Rect] {
        &self.rects
    }
}

/// A summary will do, and takes no longer for thousands of blocks.
impl Hash for Blocks {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.area, self.rects.first(), self.rects.last()).hash(state);
    }
}

/// The number of stages that never binds.
pub(crate) const ANY_STAGES: u32 = u32::MAX;

/// The guillotine rule: a bin must come apart by edge-to-edge cuts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Saw {
    pub stages: u32,
    /// The pinned copies. They are among the bin's blocks, but unlike the others must be cut free.
    pub pins: Blocks,
}

/// The inside of a container.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bin {
    pub width: u32,
    pub height: u32,
    pub blocks: Blocks,
    pub max_weight: u64,
    pub saw: Option<Saw>,
}

impl Bin {
    /// A bin with free cuts and no weight limit.
    pub(crate) fn new(width: u32, height: u32, blocks: Blocks) -> Self {
        Self { width, height, blocks, max_weight: UNLIMITED, saw: None }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The pins that the guillotine rule must take into account.
    pub(crate) fn pins(&self) -> &[Rect] {
        self.saw.as_ref().map_or(&[], |saw| &saw.pins)
    }

    /// The stages of its guillotine rule, if it has that and no blocks or pins.
    pub(crate) fn stages_if_clear(&self) -> Option<u32> {
        self.saw
            .as_ref()
            .filter(|saw| self.blocks.is_empty() && saw.pins.is_empty())
            .map(|saw| saw.stages)
    }

    /// Whether copies in these places obey its guillotine rule, if it has one.
    pub(crate) fn can_cut(&self, rects: impl Iterator<Item = Rect>) -> bool {
        self.saw.as_ref().is_none_or(|saw| {
            let all = rects.chain(saw.pins.iter().copied()).collect_vec();
            stages_needed(&all, 0).is_some_and(|stages| stages <= saw.stages)
        })
    }

    /// Whether a copy of this kind could go in it when it is empty, blocks aside.
    pub(crate) fn admits(&self, kind: Kind) -> bool {
        kind.shape.fits(self.width, self.height) && kind.weight <= self.max_weight
    }

    /// It holds no more copies of this kind than this.
    pub(crate) fn most_copies(&self, kind: Kind) -> u64 {
        let by_weight = self.max_weight.checked_div(kind.weight).unwrap_or(u64::MAX);
        kind.shape
            .most_copies(self.width, self.height)
            .min(self.open_area() / kind.shape.area())
            .min(by_weight)
    }

    /// Whether it has too many blocks for the searches, which look at each block for each move.
    pub(crate) fn is_cluttered(&self) -> bool {
        self.blocks.len() > MAX_BLOCKS
    }

    pub(crate) fn open_area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height) - self.blocks.area
    }
}

#[derive(Clone, Debug)]
pub(crate) struct PlainProblem {
    pub pieces: Vec<Piece>,
    pub bins: Vec<Bin>,
    pub max_weight: u64,
}

impl PlainProblem {
    pub(crate) fn open_area(&self) -> u64 {
        self.bins.iter().map(Bin::open_area).sum()
    }

    pub(crate) fn is_guillotine(&self) -> bool {
        self.bins.first().is_some_and(|bin| bin.saw.is_some())
    }

    /// The least width and the least height of any copy.
    pub(crate) fn least_sides(&self) -> [u32; 2] {
        self.pieces.iter().map(|piece| piece.kind.shape).fold(
            [u32::MAX; 2],
            |[width, height], shape| {
                [width.min(shape.least_width()), height.min(shape.least_height())]
            },
        )
    }

    /// The most weight that all the bins can carry together.
    pub(crate) fn weight_capacity(&self) -> u64 {
        self.bins
            .iter()
            .fold(0u64, |sum, bin| sum.saturating_add(bin.max_weight))
            .min(self.max_weight)
    }

    pub(crate) fn required(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.required)
    }

    /// The copies of each piece that are not among these spots.
    pub(crate) fn left_over(&self, spots: &[Spot]) -> Vec<u32> {
        let mut left: Vec<u32> = self.pieces.iter().map(|piece| piece.copies).collect();
        for spot in spots {
            left[spot.piece as usize] -= 1;
        }
        left
    }

    pub(crate) fn holds_everything(&self, spots: &[Spot]) -> bool {
        self.total_copies() == spots.len() as u64
    }

    pub(crate) fn total_copies(&self) -> u64 {
        self.pieces.iter().map(|piece| u64::from(piece.copies)).sum()
    }

    /// No packing holds more copies than this.
    pub(crate) fn most_copies(&self) -> usize {
        let smallest = self.pieces.iter().map(Piece::area).min().unwrap_or(1);
        self.total_copies().min(self.open_area() / smallest).min(MAX_PLACEMENTS) as usize
    }

    pub(crate) fn piece(&self, spot: &Spot) -> &Piece {
        &self.pieces[spot.piece as usize]
    }

    /// The first rule that a packing breaks, if any. It may lack required copies.
    pub(crate) fn broken_rule(&self, spots: &[Spot]) -> Option<&'static str> {
        let weight =
            |spots: &[&Spot]| spots.iter().map(|spot| self.piece(spot).kind.weight).sum::<u64>();
        for (index, spots) in spots.iter().into_group_map_by(|spot| spot.bin) {
            let bin = &self.bins[index as usize];
            let rects =
                spots.iter().map(|spot| spot.rect).chain(bin.blocks.iter().copied()).collect_vec();
            let mut overlaps = false;
            for_each_overlap(&rects, |_, _| {
                overlaps = true;
                ControlFlow::Break(())
            });
            if overlaps {
                return Some("two rectangles overlap");
            } else if rects.iter().any(|rect| rect.right() > bin.width || rect.top() > bin.height) {
                return Some("a copy sticks out of its bin");
            } else if weight(&spots) > bin.max_weight {
                return Some("a bin is overweight");
            } else if !bin.can_cut(spots.iter().map(|spot| spot.rect)) {
                return Some("a bin cannot be cut");
            }
        }
        let has_its_size = |spot: &Spot| {
            self.piece(spot).kind.shape.sizes().contains(&(spot.rect.width, spot.rect.height))
        };
        let counts = spots.iter().counts_by(|spot| spot.piece as usize);
        if !spots.iter().all(has_its_size) {
            Some("a copy has the wrong size")
        } else if counts.iter().any(|(&piece, &count)| count > self.pieces[piece].copies as usize) {
            Some("a piece is packed too often")
        } else {
            (weight(&spots.iter().collect_vec()) > self.max_weight)
                .then_some("the packing is overweight")
        }
    }

    /// The score of these spots, which need not hold every required copy.
    pub(crate) fn score(&self, spots: &[Spot]) -> Score {
        spots.iter().map(|spot| self.piece(spot)).fold(Score::default(), |score, piece| Score {
            required_area: score.required_area + if piece.required { piece.area() } else { 0 },
            profit: score.profit + piece.profit,
        })
    }
}

/// One placed copy. A list of spots is a *packing*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub piece: u32,
    pub bin: u32,
    pub rect: Rect,
}

/// How good a packing is: first by how much of what is required it holds, then by profit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    pub required_area: u64,
    pub profit: u64,
}

/// Sorts floats from largest to smallest, as an integer key. They must not be negative.
pub(crate) fn descending(value: f64) -> Reverse<u64> {
    Reverse(value.to_bits())
}

/// A key that sorts by class, then from the largest `size` down, then by position. One number is much quicker
/// to compare than three.
pub(crate) fn sort_key(class: u8, Reverse(size): Reverse<u64>, position: u32) -> u128 {
    u128::from(class) << 96 | u128::from(!size) << 32 | u128::from(position)
}
