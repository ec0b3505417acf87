//! All that matters about a purchase: what it adds to the player's stats, and its price.

use std::ops::Add;

use crate::Item;

/// Ordered by damage, then armor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bonus {
    pub(crate) damage: u32,
    pub(crate) armor: u32,
}

/// A bonus at a price. Ordered by bonus and then price, so the cheapest of each bonus comes first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub(crate) bonus: Bonus,
    pub(crate) price: i64,
}

impl Entry {
    /// With a `sign` of -1 the price is negative, so that a search for the lowest price finds the dearest.
    pub(crate) fn of(item: &Item, sign: i64) -> Self {
        let bonus = Bonus { damage: item.damage, armor: item.armor };
        Self { bonus, price: sign * i64::from(item.cost) }
    }

    /// What is left without `part`, unless that has more damage or armor than this.
    pub(crate) fn without(self, part: Self) -> Option<Self> {
        let damage = self.bonus.damage.checked_sub(part.bonus.damage)?;
        let armor = self.bonus.armor.checked_sub(part.bonus.armor)?;
        Some(Self { bonus: Bonus { damage, armor }, price: self.price - part.price })
    }
}

impl Add for Entry {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let damage = self.bonus.damage + other.bonus.damage;
        let armor = self.bonus.armor + other.bonus.armor;
        Self { bonus: Bonus { damage, armor }, price: self.price + other.price }
    }
}
