//! The things to pack.

use super::traits::Traits;
use super::{Cells, Placement};

/// One type of item, with any number of copies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Item {
    #[doc(hidden)]
    pub width: u32,
    #[doc(hidden)]
    pub height: u32,
    #[doc(hidden)]
    pub profit: u64,
    #[doc(hidden)]
    pub weight: u64,
    #[doc(hidden)]
    pub copies: u64,
    /// When it is set, `copies` is `u64::MAX`.
    #[doc(hidden)]
    pub is_unlimited: bool,
    #[doc(hidden)]
    pub min_copies: u64,
    #[doc(hidden)]
    pub rotate: Option<bool>,
    #[doc(hidden)]
    pub pins: Vec<Pin>,
    #[doc(hidden)]
    pub name: Option<Box<str>>,
    #[doc(hidden)]
    pub id: Option<Box<str>>,
    /// Its shape, tags, stack and resources. `None` for a plain rectangle.
    #[doc(hidden)]
    pub traits: Option<Box<Traits>>,
}

impl Item {
    /// One optional, weightless copy of a rectangle, whose profit is its area.
    pub fn rectangle(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            profit: u64::from(width) * u64::from(height),
            weight: 0,
            copies: 1,
            is_unlimited: false,
            min_copies: 0,
            rotate: None,
            pins: Vec::new(),
            name: None,
            id: None,
            traits: None,
        }
    }

    /// Sets what each packed copy earns.
    pub fn with_profit(self, profit: u64) -> Self {
        Self { profit, ..self }
    }

    /// Sets the weight of each copy.
    pub fn with_weight(self, weight: u64) -> Self {
        Self { weight, ..self }
    }

    /// Sets the most copies that may be packed, pinned ones included.
    pub fn with_copies(self, copies: u64) -> Self {
        Self { copies, is_unlimited: false, ..self }
    }

    /// Lets as many copies be packed as there is room for.
    ///
    /// The problem must then have a finite stock of containers, and must not require every copy,
    /// as an [`Objective`](super::Objective) does.
    pub fn with_unlimited_copies(self) -> Self {
        Self { copies: u64::MAX, is_unlimited: true, ..self }
    }

    /// Sets the fewest copies that must be packed, pinned ones included.
    pub fn with_min_copies(self, min_copies: u64) -> Self {
        Self { min_copies, ..self }
    }

    /// Allows or forbids quarter turns of this item, whatever the problem's default is.
    pub fn with_rotation(self, allowed: bool) -> Self {
        Self { rotate: Some(allowed), ..self }
    }

    /// Fixes one more copy, or stack of copies, in place.
    pub fn with_pin(mut self, pin: Pin) -> Self {
        self.pins.push(pin);
        self
    }

    /// Sets the name shown to people. Names may repeat.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into().into()), ..self }
    }

    /// Sets the caller's own key for this item, unique among the problem's items.
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into().into()), ..self }
    }

    /// Its extent along x when it is not turned. For a shape, that of its bounding box.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its extent along y when it is not turned. For a shape, that of its bounding box.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The area that one copy covers. For a shape, its number of cells.
    pub fn area(&self) -> u64 {
        self.cells().map_or(u64::from(self.width) * u64::from(self.height), Cells::count)
    }

    /// What each packed copy earns.
    pub fn profit(&self) -> u64 {
        self.profit
    }

    /// The weight of each copy.
    pub fn weight(&self) -> u64 {
        self.weight
    }

    /// The most copies that may be packed: `u64::MAX` when they are unlimited.
    pub fn copies(&self) -> u64 {
        self.copies
    }

    /// Whether as many copies may be packed as there is room for.
    pub fn is_unlimited(&self) -> bool {
        self.is_unlimited
    }

    /// The fewest copies that must be packed.
    pub fn min_copies(&self) -> u64 {
        self.min_copies
    }

    /// Its own rotation rule, or `None` when it follows the problem's.
    pub fn rotation(&self) -> Option<bool> {
        self.rotate
    }

    /// The copies that are fixed in place.
    pub fn pins(&self) -> &[Pin] {
        &self.pins
    }

    /// The name shown to people.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The caller's own key.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// How many copies its pins hold.
    #[doc(hidden)]
    pub fn pinned_copies(&self) -> u64 {
        self.pins.iter().map(|pin| u64::from(pin.count)).sum()
    }

    /// Width and height as placed.
    #[doc(hidden)]
    pub fn size(&self, rotated: bool) -> (u32, u32) {
        if rotated { (self.height, self.width) } else { (self.width, self.height) }
    }
}

/// The fixed place of one copy of an item, or of one stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Pin {
    #[doc(hidden)]
    pub container: usize,
    #[doc(hidden)]
    pub x: u32,
    #[doc(hidden)]
    pub y: u32,
    #[doc(hidden)]
    pub rotated: bool,
    #[doc(hidden)]
    pub half_turned: bool,
    #[doc(hidden)]
    pub flipped: bool,
    #[doc(hidden)]
    pub count: u32,
}

impl Pin {
    /// An unturned copy at `x`, `y` in copy 0 of the container at this position in the problem's list.
    pub const fn new(container: usize, x: u32, y: u32) -> Self {
        Self { container, x, y, rotated: false, half_turned: false, flipped: false, count: 1 }
    }

    /// Sets whether the copy is turned a quarter.
    pub const fn with_rotated(self, rotated: bool) -> Self {
        self.with_turns(rotated as u8)
    }

    /// Sets the clockwise quarter turns, as [`Placement::with_turns`] does.
    pub const fn with_turns(self, turns: u8) -> Self {
        Self { rotated: turns % 2 == 1, half_turned: turns % 4 >= 2, ..self }
    }

    /// Sets whether the copy is mirrored left to right, before it is turned.
    pub const fn with_flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }

    /// Sets how many copies are fixed here, as a stack. A layout may add more, up to the item's stack.
    pub const fn with_count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// The container's position in the problem's list.
    pub const fn container(&self) -> usize {
        self.container
    }

    /// The least x that the copy covers.
    pub const fn x(&self) -> u32 {
        self.x
    }

    /// The least y that the copy covers.
    pub const fn y(&self) -> u32 {
        self.y
    }

    /// Whether the copy is turned a quarter, or three.
    pub const fn rotated(&self) -> bool {
        self.rotated
    }

    /// The clockwise quarter turns, from 0 to 3.
    pub const fn turns(&self) -> u8 {
        self.rotated as u8 + 2 * self.half_turned as u8
    }

    /// Whether the copy is mirrored.
    pub const fn flipped(&self) -> bool {
        self.flipped
    }

    /// The fewest copies in this place.
    pub const fn count(&self) -> u32 {
        self.count
    }

    /// The pin that holds a placement, which must be in copy 0 of its container.
    #[doc(hidden)]
    pub const fn at(placement: &Placement) -> Self {
        let &Placement { container, x, y, rotated, half_turned, flipped, count, .. } = placement;
        Self { container, x, y, rotated, half_turned, flipped, count }
    }

    pub(crate) const fn placement(&self, item: usize) -> Placement {
        let &Self { container, x, y, rotated, half_turned, flipped, count } = self;
        Placement { item, container, container_copy: 0, x, y, rotated, half_turned, flipped, count }
    }
}
