//! One bin that copies go into and come out of, with its free space as maximal rectangles.

use crate::model::{FreeSpace, Rect};
use crate::objectives::job::{Job, Pattern};
use crate::random::Random;
use crate::solver::presolve::plain::{Bin, Kind, Spot};

#[derive(Debug, Default)]
pub(super) struct Sheet {
    /// Its type.
    pub bin: u32,
    pub spots: Vec<Spot>,
    pub free_area: u64,
    spare_weight: u64,
    free: FreeSpace,
}

// Written out, as the derived `clone_from` would allocate, and it is how a change is undone.
impl Clone for Sheet {
    fn clone(&self) -> Self {
        Self { spots: self.spots.clone(), free: self.free.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.bin, self.free_area, self.spare_weight) =
            (source.bin, source.free_area, source.spare_weight);
        self.spots.clone_from(&source.spots);
        self.free.clone_from(&source.free);
    }
}

/// A free rectangle that takes a copy of this width and height.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    free: Rect,
    size: (u32, u32),
    /// How much less useful the free space becomes. The best opening has the least.
    pub loss: f32,
}

impl Opening {
    /// Free space is valued by the square of its area, so a copy does least harm in a small rectangle, and
    /// where it leaves one large remainder and not two (Gardeyn and Wauters 2022).
    fn new(free: Rect, size: (u32, u32)) -> Self {
        let [width, height, own_width, own_height] =
            [free.width, free.height, size.0, size.1].map(|side| side as f32);
        let (beside, above) = (width - own_width, height - own_height);
        let value = |area: f32| area * area;
        let kept = (value(beside * height) + value(own_width * above))
            .max(value(beside * own_height) + value(width * above));
        Self { free, size, loss: value(width * height) - kept }
    }
}

impl Sheet {
    /// An empty sheet of each type. One with too many blocks has no free space.
    pub(super) fn blanks(job: &Job) -> Vec<Self> {
        let shapes = job.plain.pieces.iter().map(|piece| piece.kind.shape);
        let least = shapes.fold((u32::MAX, u32::MAX), |(width, height), shape| {
            (width.min(shape.least_width()), height.min(shape.least_height()))
        });
        let blank = |(index, bin): (u32, &Bin)| {
            let mut free = FreeSpace::default();
            if !bin.is_cluttered() {
                free = FreeSpace::new(bin.width, bin.height, least);
                bin.blocks.iter().for_each(|&block| _ = free.occupy(block));
            }
            Self {
                bin: index,
                spots: Vec::new(),
                free_area: bin.open_area(),
                spare_weight: bin.max_weight,
                free,
            }
        };
        (0..).zip(&job.plain.bins).map(blank).collect()
    }

    pub(super) fn pattern(&self) -> Pattern {
        Pattern::once(self.bin, self.spots.iter().copied())
    }

    /// Whether area and weight allow one more copy of this kind.
    #[inline]
    pub(super) fn may_take(&self, kind: Kind) -> bool {
        kind.shape.area() <= self.free_area && kind.weight <= self.spare_weight
    }

    /// The best opening for a copy, of those that `is_seen` lets through. Adds its work to `work`.
    #[inline]
    pub(super) fn opening(
        &self,
        kind: Kind,
        mut is_seen: impl FnMut() -> bool,
        work: &mut usize,
    ) -> Option<Opening> {
        if !self.may_take(kind) {
            return None;
        }
        *work += 2 + self.free.rects().len();
        let mut best: Option<Opening> = None;
        for &free in self.free.rects() {
            for size in
                kind.shape.sizes().filter(|size| size.0 <= free.width && size.1 <= free.height)
            {
                let opening = Opening::new(free, size);
                if best.is_none_or(|best| opening.loss < best.loss) && is_seen() {
                    best = Some(opening);
                }
            }
        }
        best
    }

    /// Puts a copy in the corner of the opening where it touches most. Gives the work.
    pub(super) fn insert(
        &mut self,
        job: &Job,
        piece: u32,
        Opening { free, size: (width, height), .. }: Opening,
        random: &mut Random,
    ) -> usize {
        let bin = &job.plain.bins[self.bin as usize];
        let (xs, ys) = ([free.x, free.right() - width], [free.y, free.top() - height]);
        // The contact of the copy's outer side with walls and neighbours, at each corner.
        let mut contacts = [[0u64; 2]; 2];
        let walls =
            [(free.x == 0, free.y == 0), (free.right() == bin.width, free.top() == bin.height)];
        for (across, along) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            contacts[across][along] = u64::from(walls[across].0) * u64::from(height)
                + u64::from(walls[along].1) * u64::from(width);
        }
        let shared = |from: u32, length: u32, other_from: u32, other_end: u32| {
            u64::from((from + length).min(other_end).saturating_sub(from.max(other_from)))
        };
        for other in self.spots.iter().map(|spot| &spot.rect).chain(bin.blocks.iter()) {
            if other.right() == free.x || other.x == free.right() {
                let across = usize::from(other.x == free.right());
                (0..2).for_each(|along| {
                    contacts[across][along] += shared(ys[along], height, other.y, other.top())
                });
            }
            if other.top() == free.y || other.y == free.top() {
                let along = usize::from(other.y == free.top());
                (0..2).for_each(|across| {
                    contacts[across][along] += shared(xs[across], width, other.x, other.right())
                });
            }
        }
        let first = random.below(4);
        let corners = (first..first + 4).map(|corner| (corner / 2 % 2, corner % 2));
        let (across, along) =
            corners.max_by_key(|&(across, along)| contacts[across][along]).unwrap_or_default();
        10 + self.spots.len()
            + self.place(
                job,
                Spot { piece, bin: 0, rect: Rect::new(xs[across], ys[along], width, height) },
            )
    }

    /// Gives the work.
    pub(super) fn place(&mut self, job: &Job, spot: Spot) -> usize {
        self.free_area -= spot.rect.area();
        self.spare_weight -= job.plain.piece(&spot).kind.weight;
        self.spots.push(spot);
        self.free.occupy(spot.rect) / 3
    }

    /// Becomes this blank sheet with these spots in it. Gives the work.
    pub(super) fn refill(&mut self, job: &Job, blank: &Self, spots: &[Spot]) -> usize {
        self.clone_from(blank);
        spots.iter().map(|&spot| self.place(job, spot)).sum()
    }
}
