//! Answers for any boss, from a shop prepared once.
//!
//! At a given damage, the player wins exactly when their armor reaches a threshold. So each damage
//! needs one look-up: the cheapest pair from that armor up, or the dearest below it.

use std::fmt;

use common_parse::Error;

use crate::prices::{Bonus, Prices};
use crate::{Fighter, Item, Shop, Slot};

/// A shop, prepared so that a boss takes one look-up for each reachable damage.
#[derive(Debug, Clone)]
pub struct Planner {
    shop: Shop,
    cheapest: Prices,
    dearest: Prices,
    rows: Vec<Row>,
}

/// The reachable pairs of one damage.
#[derive(Debug, Clone)]
struct Row {
    damage: u32,
    /// Rising.
    armors: Vec<u32>,
    /// For each count of these armors that lose: the price and armor of the cheapest of the others,
    /// and the negated price and armor of the dearest of them.
    best: Vec<[(i64, u32); 2]>,
}

const NO_PAIR: (i64, u32) = (i64::MAX, 0);
const WIN: usize = 0;
const LOSS: usize = 1;

/// A legal purchase.
#[derive(Clone, Copy)]
pub struct Loadout<'a> {
    shop: &'a Shop,
    prices: &'a Prices,
    bonus: Bonus,
    price: i64,
}

impl Planner {
    /// Prepares a shop.
    ///
    /// # Errors
    /// If the shop is past a limit, which the error names.
    pub fn new(shop: Shop) -> Result<Self, Error> {
        let (cheapest, dearest) = (Prices::new(&shop, 1)?, Prices::new(&shop, -1)?);
        let same_damage = |a: &(Bonus, i64), b: &(Bonus, i64)| a.0.0 == b.0.0;
        let rows = cheapest
            .reachable()
            .chunk_by(same_damage)
            .zip(dearest.reachable().chunk_by(same_damage));
        let rows = rows.map(|(cheapest, dearest)| Row::new(cheapest, dearest)).collect();
        Ok(Self { shop, cheapest, dearest, rows })
    }

    /// The shop.
    pub fn shop(&self) -> &Shop {
        &self.shop
    }

    /// The cheapest loadout that beats the boss, if any does.
    pub fn cheapest_win(&self, boss: &Fighter) -> Option<Loadout<'_>> {
        self.best(boss, WIN, &self.cheapest)
    }

    /// The dearest loadout that loses to the boss, if any does.
    pub fn dearest_loss(&self, boss: &Fighter) -> Option<Loadout<'_>> {
        self.best(boss, LOSS, &self.dearest)
    }

    #[inline]
    fn best<'a>(&'a self, boss: &Fighter, goal: usize, prices: &'a Prices) -> Option<Loadout<'a>> {
        let candidates = self.rows.iter().map(|row| {
            let needed = boss.armor_to_beat(self.shop.hit_points, row.damage.into());
            let (price, armor) = row.best[row.count_below(needed.unwrap_or(u64::MAX))][goal];
            ((row.damage, armor), price)
        });
        let (bonus, price) = candidates.min_by_key(|&(_, price)| price)?;
        (price != NO_PAIR.0).then_some(Loadout { shop: &self.shop, prices, bonus, price })
    }
}

impl Row {
    fn new(cheapest: &[(Bonus, i64)], dearest: &[(Bonus, i64)]) -> Self {
        let mut best = vec![[NO_PAIR; 2]; cheapest.len() + 1];
        for (at, &((_, armor), price)) in cheapest.iter().enumerate().rev() {
            best[at][WIN] = best[at + 1][WIN].min((price, armor));
        }
        for (at, &((_, armor), price)) in dearest.iter().enumerate() {
            best[at + 1][LOSS] = best[at][LOSS].min((price, armor));
        }
        Self {
            damage: cheapest[0].0.0,
            armors: cheapest.iter().map(|entry| entry.0.1).collect(),
            best,
        }
    }

    #[inline]
    fn count_below(&self, armor: u64) -> usize {
        let (count, lowest) = (self.armors.len(), self.armors[0]);
        // Most rows have no gaps, and need no search.
        if (self.armors[count - 1] - lowest) as usize == count - 1 {
            armor.saturating_sub(lowest.into()).min(count as u64) as usize
        } else {
            self.armors.partition_point(|&other| u64::from(other) < armor)
        }
    }
}

impl<'a> Loadout<'a> {
    /// The gold spent.
    pub fn cost(&self) -> u64 {
        self.price.unsigned_abs()
    }

    /// The player, so equipped.
    pub fn player(&self) -> Fighter {
        Fighter {
            hit_points: self.shop.hit_points,
            damage: self.bonus.0.into(),
            armor: self.bonus.1.into(),
        }
    }

    /// The items bought, each with its slot, in the shop's order.
    pub fn items(&self) -> impl Iterator<Item = (&'a Slot, &'a Item)> + use<'a> {
        let slots = self.shop.slots();
        let purchases = self.prices.purchases((self.bonus, self.price));
        purchases.into_iter().map(|(slot, position)| (&slots[slot], &slots[slot].items()[position]))
    }
}

impl fmt::Debug for Loadout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.items().map(|(_, item)| item)).finish()
    }
}
