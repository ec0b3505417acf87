//! Adds a slot to the lowest prices on dense grids, one for each count of items bought.
//!
//! Prices are floats here, as every processor has a vector minimum for them. The caller picks the
//! narrowest type that holds every sum exactly.

use std::ops::Add;

use itertools::iproduct;

use crate::Slot;

/// A row for each damage, and a column for each armor.
pub(crate) struct Grids {
    pub rows: usize,
    pub width: usize,
    /// The most damage and armor before this slot.
    pub reach: (usize, usize),
    /// The most damage and armor of one item in it.
    pub gain: (usize, usize),
}

impl Grids {
    pub(crate) fn add_slot<F: Copy + PartialOrd + Add<Output = F> + Into<f64>>(
        self,
        earlier: &[((u32, u32), i64)],
        slot: &Slot,
        sign: i64,
        cell: fn(f64) -> F,
    ) -> Vec<((u32, u32), i64)> {
        let Self { rows, width, reach, gain } = self;
        let (cells, most) = (rows * width, *slot.buy().end());
        let mut grids = vec![vec![cell(f64::INFINITY); cells]; most + 1];
        for &((damage, armor), price) in earlier {
            grids[0][damage as usize * width + armor as usize] = cell(price as f64);
        }
        for (position, item) in slot.items().iter().enumerate() {
            let shift = item.damage as usize * width + item.armor as usize;
            let price = cell((sign * i64::from(item.cost)) as f64);
            for count in (0..most.min(position + 1)).rev() {
                let (fewer, more) = grids.split_at_mut(count + 1);
                let (last_row, last_column) = (reach.0 + count * gain.0, reach.1 + count * gain.1);
                for start in (0..=last_row).map(|row| row * width) {
                    lower(
                        &mut more[0][start + shift..],
                        &fewer[count][start..start + last_column + 1],
                        price,
                    );
                }
            }
        }
        let mut best = vec![cell(f64::INFINITY); cells];
        grids[slot.buy()].iter().for_each(|grid| lower(&mut best, grid, cell(0.0)));
        let reached = iproduct!(0..rows as u32, 0..width as u32)
            .zip(best.into_iter().map(Into::<f64>::into))
            .filter(|(_, price)| price.is_finite());
        reached.map(|(bonus, price)| (bonus, price as i64)).collect()
    }
}

fn lower<F: Copy + PartialOrd + Add<Output = F>>(cells: &mut [F], sources: &[F], price: F) {
    for (cell, &source) in cells.iter_mut().zip(sources) {
        let offered = source + price;
        *cell = if offered < *cell { offered } else { *cell };
    }
}
