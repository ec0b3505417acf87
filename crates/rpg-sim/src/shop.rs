//! What can be bought: a shop is a list of slots, such as Rings, each with its items and how many
//! of them the player buys.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use common_parse::{Error, ErrorKind};

use crate::fight::checked_hit_points;

const PUZZLE_HIT_POINTS: NonZeroU64 = NonZeroU64::new(100).unwrap();

/// Something for sale. It can be bought once.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// Its name.
    pub name: String,
    /// Its price in gold.
    pub cost: u32,
    /// What it adds to the player's damage.
    pub damage: u32,
    /// What it adds to the player's armor.
    pub armor: u32,
}

impl Item {
    /// An item, in the order of a shop's columns.
    pub fn new(name: impl Into<String>, cost: u32, damage: u32, armor: u32) -> Self {
        Self { name: name.into(), cost, damage, armor }
    }
}

/// A kind of item, and how many of them the player buys.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    name: String,
    buy: RangeInclusive<usize>,
    items: Vec<Item>,
}

impl Slot {
    /// A slot in which the player buys a number of different items within `buy`.
    ///
    /// # Errors
    /// If the least to buy is above the most, or above the number of items.
    pub fn new(
        name: impl Into<String>,
        buy: RangeInclusive<usize>,
        items: impl IntoIterator<Item = Item>,
    ) -> Result<Self, Error> {
        let (name, items) = (name.into(), Vec::from_iter(items));
        let (least, most) = buy.into_inner();
        let fault = if least > most {
            format!("at most {most}")
        } else if least > items.len() {
            format!("there are only {}", items.len())
        } else {
            return Ok(Self { name, buy: least..=most.min(items.len()), items });
        };
        let message = format!("at least {least} of `{name}` must be bought, but {fault}");
        Err(Error::new(ErrorKind::Invalid, message))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The least and the most items that can be bought.
    pub fn buy(&self) -> RangeInclusive<usize> {
        self.buy.clone()
    }

    /// Its items.
    pub fn items(&self) -> &[Item] {
        &self.items
    }
}

/// The slots on offer, and the hit points of the player who shops there.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shop {
    slots: Vec<Slot>,
    pub(crate) hit_points: NonZeroU64,
}

impl Shop {
    /// A shop for a player with 100 hit points.
    pub fn new(slots: impl IntoIterator<Item = Slot>) -> Self {
        Self { slots: Vec::from_iter(slots), hit_points: PUZZLE_HIT_POINTS }
    }

    /// Sets the player's hit points.
    ///
    /// # Errors
    /// If they are 0.
    pub fn with_hit_points(self, hit_points: u64) -> Result<Self, Error> {
        Ok(Self { hit_points: checked_hit_points(hit_points)?, ..self })
    }

    /// Its slots.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The player's hit points.
    pub fn hit_points(&self) -> u64 {
        self.hit_points.get()
    }
}
