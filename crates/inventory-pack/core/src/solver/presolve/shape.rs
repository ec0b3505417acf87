//! The size of a copy, apart from where it is.

/// The size of a bounding box, and whether it may be turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape {
    pub width: u32,
    pub height: u32,
    pub turns: bool,
    /// The cells of the box that a figure does not cover.
    pub missing: u32,
}

impl Shape {
    /// Both sides and a count in one word. Hashing that is several times quicker than hashing each field.
    pub(crate) fn summary(self, count: u32) -> u64 {
        u64::from(self.width) << 40 ^ u64::from(self.height) << 16 ^ u64::from(count)
    }

    /// A shape that turns is stored lying down, and a square never turns, so equal shapes compare equal.
    pub(crate) fn new(width: u32, height: u32, may_turn: bool) -> Self {
        if may_turn {
            Self {
                width: width.max(height),
                height: width.min(height),
                turns: width != height,
                missing: 0,
            }
        } else {
            Self { width, height, turns: false, missing: 0 }
        }
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height) - u64::from(self.missing)
    }

    /// Each width and height that it can be placed with.
    pub(crate) fn sizes(self) -> impl Iterator<Item = (u32, u32)> + Clone {
        [(self.width, self.height), (self.height, self.width)]
            .into_iter()
            .take(1 + usize::from(self.turns))
    }

    pub(crate) fn least_width(self) -> u32 {
        if self.turns { self.height } else { self.width }
    }

    pub(crate) fn least_height(self) -> u32 {
        self.height
    }

    /// The widths that it can take; the same twice when it does not turn.
    pub(crate) fn widths(self) -> [u32; 2] {
        [self.width, self.least_width()]
    }

    pub(crate) fn heights(self) -> [u32; 2] {
        [self.height, if self.turns { self.width } else { self.height }]
    }

    pub(crate) fn fits(self, width: u32, height: u32) -> bool {
        (self.width <= width && self.height <= height)
            || (self.turns && self.height <= width && self.width <= height)
    }

    /// The shape with only the orientations that fit this room, if any does.
    pub(crate) fn within(self, width: u32, height: u32) -> Option<Self> {
        let mut fitting = self.sizes().filter(|size| size.0 <= width && size.1 <= height);
        let first = fitting.next()?;
        Some(if fitting.next().is_some() {
            self
        } else {
            Self { width: first.0, height: first.1, turns: false, ..self }
        })
    }

    /// No more copies than this fit in this room.
    pub(crate) fn most_copies(self, width: u32, height: u32) -> u64 {
        match self.within(width, height) {
            None => 0,
            Some(shape) if shape.turns || shape.missing > 0 => {
                u64::from(width) * u64::from(height) / shape.area()
            }
            Some(shape) => u64::from(width / shape.width) * u64::from(height / shape.height),
        }
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.height, self.width, self.turns)
    }
}
