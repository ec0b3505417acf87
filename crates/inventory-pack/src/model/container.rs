//! The spaces to pack into.

use super::{Rect, disjoint_union};

/// A rectangular case, pocket or sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Container {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) margin: u32,
    pub(crate) max_weight: Option<u64>,
    pub(crate) blocked: Vec<Rect>,
    pub(crate) name: Option<Box<str>>,
    pub(crate) id: Option<Box<str>>,
}

impl Container {
    /// An empty container with no margin and no weight limit.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            margin: 0,
            max_weight: None,
            blocked: Vec::new(),
            name: None,
            id: None,
        }
    }

    /// Sets the least gap between an item and the walls.
    pub fn with_margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Limits the weight of the items in this container.
    pub fn with_max_weight(self, max_weight: u64) -> Self {
        Self { max_weight: Some(max_weight), ..self }
    }

    /// Adds an area that no item may cover. It may overlap others; building the problem clips it to the walls.
    pub fn with_blocked(mut self, area: Rect) -> Self {
        self.blocked.push(area);
        self
    }

    /// Sets the name shown to people. Names may repeat.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into().into()), ..self }
    }

    /// Sets the caller's own key for this container, unique among the problem's containers.
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into().into()), ..self }
    }

    /// Its extent along x.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Its extent along y.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The least gap between an item and the walls.
    pub fn margin(&self) -> u32 {
        self.margin
    }

    /// The limit on the weight of its own items.
    pub fn max_weight(&self) -> Option<u64> {
        self.max_weight
    }

    /// The areas that no item may cover.
    pub fn blocked(&self) -> &[Rect] {
        &self.blocked
    }

    /// The name shown to people.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The caller's own key.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The part inside the margin, which has a side of 0 when the margin leaves no room.
    pub(crate) fn interior(&self) -> Rect {
        let inside = |side: u32| side.saturating_sub(self.margin.saturating_mul(2));
        Rect::new(self.margin, self.margin, inside(self.width), inside(self.height))
    }

    /// The area inside the margin that is not blocked.
    pub(crate) fn open_area(&self) -> u64 {
        let interior = self.interior();
        let blocked = disjoint_union(&self.blocked);
        interior.area()
            - blocked
                .iter()
                .filter_map(|area| area.intersection(&interior))
                .map(|area| area.area())
                .sum::<u64>()
    }
}
