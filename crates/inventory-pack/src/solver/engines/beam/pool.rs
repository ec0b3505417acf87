//! The copies that one beam search chooses from, priced in floats. Nothing here takes part in a proof.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::solver::bounds::prices::Relaxation;
use crate::solver::presolve::plain::{Piece, PlainProblem, Shape, descending};

/// The most copies in a pool. Each search node holds a bit for each.
pub(crate) const MAX_UNITS: usize = 4096;

/// Puts required area and profit on one scale, on which any required copy outweighs all profit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Valuation {
    required_rate: f64,
    weight_price: f64,
}

impl Valuation {
    pub(crate) fn new(plain: &PlainProblem, relaxation: &Relaxation) -> Self {
        let smallest = plain.required().map(Piece::area).min().unwrap_or(1);
        let required_rate = (relaxation.bound() as f64 + 1.0) / smallest as f64;
        Self { required_rate, weight_price: relaxation.prices.per_weight() }
    }

    pub(crate) fn worth(&self, piece: &Piece) -> f64 {
        piece.profit as f64
            + if piece.required { self.required_rate * piece.area() as f64 } else { 0.0 }
    }
}

/// One copy of a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub piece: u32,
    pub shape: Shape,
    pub weight: u64,
    pub required: bool,
    pub worth: f64,
    /// Its worth beyond the price of its area and weight.
    pub margin: f64,
}

pub(crate) struct Pool {
    /// The most efficient first.
    pub(super) units: Vec<Unit>,
    /// No packing of the units is worth more.
    pub(crate) ceiling: f64,
    /// What the ceiling drops by for each unit of area given up.
    pub(super) area_price: f64,
    /// The mean profit per area, and the mean area, of the units that the ceiling counts.
    pub(super) density: f64,
    pub(super) mean_area: f64,
    /// How many units the ceiling counts: about the depth of a search.
    pub(crate) depth: usize,
}

impl Pool {
    /// The best of the `offers`, as (piece, copies), for this much room. It leaves out any copy that
    /// cannot be part of a packing worth more than `floor`.
    pub(crate) fn new(
        plain: &PlainProblem,
        valuation: &Valuation,
        offers: impl Iterator<Item = (u32, u32)>,
        (area, weight): (u64, u64),
        floor: f64,
    ) -> Self {
        let piece = |index: u32| &plain.pieces[index as usize];
        let net =
            |piece: &Piece| valuation.worth(piece) - valuation.weight_price * piece.weight as f64;
        let useful =
            offers.filter(|&(index, copies)| copies > 0 && valuation.worth(piece(index)) > 0.0);
        let rate = |index: u32| net(piece(index)) / piece(index).area() as f64;
        let ranked = useful
            .map(|(index, copies)| (rate(index), index, copies))
            .sorted_by(|a, b| b.0.total_cmp(&a.0));
        let ranked = ranked.collect_vec();

        let (mut room, mut area_price, mut depth, mut profit) = (area, 0.0, 0, 0.0);
        for &(rate, index, copies) in ranked.iter().take_while(|offer| offer.0 >= 0.0) {
            let taken = u64::from(copies).min(room / piece(index).area());
            room -= taken * piece(index).area();
            depth += taken as usize;
            profit += taken as f64 * piece(index).profit as f64;
            if taken < copies.into() {
                area_price = rate;
                break;
            }
        }
        let margin = |index: u32| net(piece(index)) - area_price * piece(index).area() as f64;
        let margins: f64 = ranked
            .iter()
            .map(|&(_, index, copies)| margin(index).max(0.0) * f64::from(copies))
            .sum();
        let weight_worth =
            if valuation.weight_price > 0.0 { valuation.weight_price * weight as f64 } else { 0.0 };
        let ceiling = area_price * area as f64 + weight_worth + margins;

        // In a long packing, one copy that costs much of what all may lose is hardly ever worth trying.
        let most_loss = (ceiling - floor) * (4.0 / depth as f64).min(1.0);
        let affordable = ranked.iter().filter(|&&(_, index, _)| -margin(index) < most_loss);
        let units = affordable.flat_map(|&(_, index, copies)| {
            let &Piece { shape, weight, required, .. } = piece(index);
            let unit = Unit {
                piece: index,
                shape,
                weight,
                required,
                worth: valuation.worth(piece(index)),
                margin: margin(index),
            };
            std::iter::repeat_n(unit, u64::from(copies).min(area / shape.area()) as usize)
        });
        let covered = (area - room).max(1) as f64;
        Self {
            units: units.take(MAX_UNITS).collect(),
            ceiling,
            area_price,
            density: if profit > 0.0 { profit / covered } else { 1.0 },
            mean_area: if depth == 0 { area as f64 } else { covered / depth as f64 },
            depth,
        }
    }

    /// The units as `view` shows them, narrowest first. Of equal shapes the best comes first.
    pub(super) fn by_width(&self, view: impl Fn(Shape) -> Shape) -> Vec<Unit> {
        let mut units =
            self.units.iter().map(|unit| Unit { shape: view(unit.shape), ..*unit }).collect_vec();
        units.sort_by_key(|unit| {
            (unit.shape.least_width(), Reverse(unit.shape), unit.weight, descending(unit.worth))
        });
        units
    }
}
