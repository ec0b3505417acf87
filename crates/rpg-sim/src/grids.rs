//! Adds a slot to the lowest prices on dense grids, which beats lists when bonuses are small.
//!
//! A grid has a row for each damage and a column for each armor, and there is one grid for each
//! count of items bought in the slot. Buying an item shifts a grid by its bonus, adds its price,
//! and lowers the next grid wherever that is cheaper.
//!
//! Prices are floats here, as every processor has a vector minimum for them. The caller picks the
//! narrowest type that holds every sum exactly.

use std::ops::Add;

use itertools::iproduct;

use crate::Slot;
use crate::bonus::{Bonus, Entry};

pub(crate) struct Grids<'a> {
    earlier: &'a [Entry],
    slot: &'a Slot,
    /// The most damage and the most armor that the earlier slots reach.
    reach: Bonus,
    /// The most damage and the most armor of any one item in this slot.
    gain: Bonus,
}

impl<'a> Grids<'a> {
    pub(crate) fn new(earlier: &'a [Entry], slot: &'a Slot) -> Self {
        let reach = highest(earlier.iter().copied());
        let gain = highest(slot.items().iter().map(|item| Entry::of(item, 1)));
        Self { earlier, slot, reach, gain }
    }

    /// The rows and columns that can be reached with `count` items of the slot.
    pub(crate) fn size(&self, count: usize) -> (usize, usize) {
        let side = |reach: u32, gain: u32| {
            (gain as usize).saturating_mul(count).saturating_add(reach as usize).saturating_add(1)
        };
        (side(self.reach.damage, self.gain.damage), side(self.reach.armor, self.gain.armor))
    }

    pub(crate) fn add_slot<F: Copy + PartialOrd + Add<Output = F> + Into<f64>>(
        &self,
        sign: i64,
        to_cell: fn(f64) -> F,
    ) -> Vec<Entry> {
        let most = *self.slot.buy().end();
        let (height, width) = self.size(most);
        let index = |bonus: Bonus| bonus.damage as usize * width + bonus.armor as usize;
        let unreached = || vec![to_cell(f64::INFINITY); height * width];
        let mut by_count = vec![unreached(); most + 1];
        for entry in self.earlier {
            by_count[0][index(entry.bonus)] = to_cell(entry.price as f64);
        }
        for (position, item) in self.slot.items().iter().enumerate() {
            let item = Entry::of(item, sign);
            let (shift, price) = (index(item.bonus), to_cell(item.price as f64));
            // Downwards, so that no item is bought twice.
            for count in (0..most.min(position + 1)).rev() {
                let (fewer, more) = by_count.split_at_mut(count + 1);
                let (rows, columns) = self.size(count);
                for start in (0..rows).map(|row| row * width) {
                    lower(&mut more[0][start + shift..], &fewer[count][start..][..columns], price);
                }
            }
        }
        let mut best = unreached();
        by_count[self.slot.buy()].iter().for_each(|grid| lower(&mut best, grid, to_cell(0.0)));
        let bonuses = iproduct!(0..height as u32, 0..width as u32);
        let cells = bonuses.map(|(damage, armor)| Bonus { damage, armor }).zip(best);
        let reached = cells.filter(|&(_, price)| price.into().is_finite());
        reached.map(|(bonus, price)| Entry { bonus, price: price.into() as i64 }).collect()
    }
}

fn highest(entries: impl Iterator<Item = Entry>) -> Bonus {
    entries.fold(Bonus::default(), |most, Entry { bonus, .. }| Bonus {
        damage: most.damage.max(bonus.damage),
        armor: most.armor.max(bonus.armor),
    })
}

/// Lowers each cell to its source plus `price`, where that is less.
fn lower<F: Copy + PartialOrd + Add<Output = F>>(cells: &mut [F], sources: &[F], price: F) {
    for (cell, &source) in cells.iter_mut().zip(sources) {
        let offered = source + price;
        *cell = if offered < *cell { offered } else { *cell };
    }
}
