//! What lies in an inventory, and where.

use std::sync::Arc;

use crate::model::{Item, Origin, Placement, Pose, Rect};

/// A place in an [`Inventory`](super::Inventory), and the way that a thing lies there.
///
/// `x` counts columns from the left and `y` rows from the top, both from 0. They are those of the top
/// left corner of the thing's bounding box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Position {
    container: u32,
    y: u32,
    x: u32,
    pose: Pose,
}

impl Position {
    /// Upright, in the container with this number.
    pub const fn new(container: u32, x: u32, y: u32) -> Self {
        Self { container, x, y, pose: Pose { flipped: false, turns: 0 } }
    }

    /// Sets the clockwise quarter turns. Four make none.
    pub const fn with_turns(mut self, turns: u8) -> Self {
        self.pose.turns = turns % 4;
        self
    }

    /// Sets whether the thing is mirrored left to right, before it is turned.
    pub const fn with_flipped(mut self, flipped: bool) -> Self {
        self.pose.flipped = flipped;
        self
    }

    /// The container's number.
    pub const fn container(&self) -> u32 {
        self.container
    }

    /// The leftmost column that the thing covers.
    pub const fn x(&self) -> u32 {
        self.x
    }

    /// The top row that the thing covers.
    pub const fn y(&self) -> u32 {
        self.y
    }

    /// The clockwise quarter turns, from 0 to 3.
    pub const fn turns(&self) -> u8 {
        self.pose.turns
    }

    /// Whether the thing is mirrored.
    pub const fn flipped(&self) -> bool {
        self.pose.flipped
    }

    /// The column and row of each cell that the item would cover here, for a drag's highlight.
    pub fn cells<'a>(&self, item: &'a Item) -> impl Iterator<Item = (u32, u32)> + use<'a> {
        let parts = item.covered(&self.placement(0, 0), Origin::TopLeft);
        parts.flat_map(|part| {
            (part.y..part.top()).flat_map(move |y| (part.x..part.right()).map(move |x| (x, y)))
        })
    }

    pub(super) fn of(placement: &Placement, container: u32) -> Self {
        Self { container, x: placement.x, y: placement.y, pose: placement.pose() }
    }

    /// As a placement of the item and in the container at these positions in a problem.
    pub(super) fn placement(&self, item: usize, container: usize) -> Placement {
        Placement::new(item, container, self.x, self.y).with_pose(self.pose)
    }
}

/// What one key of an [`Inventory`](super::Inventory) names: a single thing, or several alike in one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    pub(super) item: Arc<Item>,
    pub(super) position: Position,
    pub(super) is_locked: bool,
}

impl Stack {
    pub(super) fn new(item: Item, position: Position) -> Self {
        Self { item: Arc::new(item), position, is_locked: false }
    }

    /// What it is. Its [`copies`](Item::copies) are the stack's count.
    pub fn item(&self) -> &Item {
        &self.item
    }

    /// How many copies it holds: at least 1.
    pub fn count(&self) -> u32 {
        self.item.copies as u32
    }

    /// Where it lies.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Its bounding box as it lies, in cells.
    pub fn footprint(&self) -> Rect {
        let (width, height) = self.item.size(self.position.turns() % 2 == 1);
        Rect::new(self.position.x, self.position.y, width, height)
    }

    /// Whether it is [locked](super::Inventory::set_locked) in place.
    pub fn is_locked(&self) -> bool {
        self.is_locked
    }

    /// Whether the item's copies could share a place with these, if there were room.
    pub(super) fn is_like(&self, other: &Item) -> bool {
        self.item.kind() == other.kind()
    }

    /// The weight of all its copies.
    pub(super) fn weight(&self) -> u64 {
        self.item.weight * self.item.copies
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (u32, u32)> {
        self.position.cells(&self.item)
    }

    pub(super) fn with_count(&self, count: u32) -> Self {
        if count == self.count() {
            return self.clone();
        }
        Self { item: Arc::new(counted(&self.item, count.into())), ..*self }
    }

    pub(super) fn at(&self, position: Position) -> Self {
        Self { position, ..self.clone() }
    }
}

/// So many copies of the item. If any was required, all are.
pub(super) fn counted(item: &Item, copies: u64) -> Item {
    let min_copies = if item.min_copies > 0 { copies } else { 0 };
    item.clone().with_copies(copies).with_min_copies(min_copies)
}
