//! Answers for any boss, from a shop prepared once.
//!
//! At a given damage, the player wins exactly when their armor reaches a threshold. So each damage
//! needs one look-up: the cheapest bonus from that armor up, or the dearest below it.

use std::fmt;

use common_parse::Error;

use crate::bonus::{Bonus, Entry};
use crate::prices::Prices;
use crate::{Fighter, Item, Shop, Slot};

/// A shop, prepared so that a boss takes one look-up for each reachable damage.
#[derive(Debug, Clone)]
pub struct Planner {
    shop: Shop,
    cheapest: Prices,
    dearest: Prices,
    rows: Vec<Row>,
}

/// The reachable bonuses of one damage.
#[derive(Debug, Clone)]
struct Row {
    damage: u32,
    /// Rising.
    armors: Vec<u32>,
    /// At `n`: the cheapest choice that wins, if the first `n` armors lose.
    cheapest_wins: Vec<Choice>,
    /// At `n`: the dearest choice among the first `n` armors, with its price negated.
    dearest_losses: Vec<Choice>,
}

/// One armor of a row. The least choice is the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    price: i64,
    armor: u32,
}

/// Worse than any real choice.
const NO_CHOICE: Choice = Choice { price: i64::MAX, armor: 0 };

/// A legal purchase.
#[derive(Clone, Copy)]
pub struct Loadout<'a> {
    shop: &'a Shop,
    prices: &'a Prices,
    entry: Entry,
}

impl Planner {
    /// Prepares a shop.
    ///
    /// # Errors
    /// If the shop is past a limit, which the error names.
    pub fn new(shop: Shop) -> Result<Self, Error> {
        let (cheapest, dearest) = (Prices::new(&shop, 1)?, Prices::new(&shop, -1)?);
        let [cheapest_rows, dearest_rows] = [&cheapest, &dearest]
            .map(|prices| prices.reachable().chunk_by(|a, b| a.bonus.damage == b.bonus.damage));
        let rows = cheapest_rows.zip(dearest_rows).map(Row::new).collect();
        Ok(Self { shop, cheapest, dearest, rows })
    }

    /// The shop.
    pub fn shop(&self) -> &Shop {
        &self.shop
    }

    /// The cheapest loadout that beats the boss, if any does.
    pub fn cheapest_win(&self, boss: &Fighter) -> Option<Loadout<'_>> {
        self.best(boss, &self.cheapest, |row| &row.cheapest_wins)
    }

    /// The dearest loadout that loses to the boss, if any does.
    pub fn dearest_loss(&self, boss: &Fighter) -> Option<Loadout<'_>> {
        self.best(boss, &self.dearest, |row| &row.dearest_losses)
    }

    #[inline]
    fn best<'a>(
        &'a self,
        boss: &Fighter,
        prices: &'a Prices,
        choices: impl Fn(&Row) -> &[Choice],
    ) -> Option<Loadout<'a>> {
        let candidates = self.rows.iter().map(|row| {
            let needed = boss.armor_to_beat(self.shop.hit_points, row.damage.into());
            let Choice { price, armor } = choices(row)[row.count_below(needed.unwrap_or(u64::MAX))];
            Entry { bonus: Bonus { damage: row.damage, armor }, price }
        });
        let entry = candidates.min_by_key(|entry| entry.price)?;
        (entry.price != NO_CHOICE.price).then_some(Loadout { shop: &self.shop, prices, entry })
    }
}

impl Row {
    fn new((cheapest, dearest): (&[Entry], &[Entry])) -> Self {
        let choice = |entry: Entry| Choice { price: entry.price, armor: entry.bonus.armor };
        let count = cheapest.len();
        let mut cheapest_wins = vec![NO_CHOICE; count + 1];
        let mut dearest_losses = cheapest_wins.clone();
        for n in (0..count).rev() {
            cheapest_wins[n] = cheapest_wins[n + 1].min(choice(cheapest[n]));
        }
        for n in 0..count {
            dearest_losses[n + 1] = dearest_losses[n].min(choice(dearest[n]));
        }
        let armors = cheapest.iter().map(|entry| entry.bonus.armor).collect();
        Self { damage: cheapest[0].bonus.damage, armors, cheapest_wins, dearest_losses }
    }

    /// How many of the row's armors are below this one.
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
        self.entry.price.unsigned_abs()
    }

    /// The player, so equipped.
    pub fn player(&self) -> Fighter {
        let Bonus { damage, armor } = self.entry.bonus;
        Fighter { hit_points: self.shop.hit_points, damage: damage.into(), armor: armor.into() }
    }

    /// The items bought, each with its slot, in the shop's order.
    pub fn items(&self) -> impl Iterator<Item = (&'a Slot, &'a Item)> + use<'a> {
        let slots = self.shop.slots();
        let purchases = self.prices.purchases(self.entry);
        purchases.into_iter().map(|(slot, position)| (&slots[slot], &slots[slot].items()[position]))
    }
}

impl fmt::Debug for Loadout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.items().map(|(_, item)| item)).finish()
    }
}
