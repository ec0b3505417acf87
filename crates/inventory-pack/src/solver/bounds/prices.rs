//! The fractional bound: put a price on area and on weight, and take every copy that is worth its price.
//!
//! Any prices give a valid bound, so floats may choose them. The bound itself is summed in
//! fixed-point integers, and saturates upward.

use itertools::Itertools;

use crate::solver::presolve::plain::{Piece, PlainProblem, UNLIMITED, descending};
use crate::solver::space::sums::gcd;

/// Fraction bits of the fixed-point profits.
const SHIFT: u32 = 60;

pub(crate) fn to_fixed(profit: u64) -> i128 {
    i128::from(profit) << SHIFT
}

pub(crate) fn floor_fixed(value: i128) -> u64 {
    u64::try_from(value.max(0) >> SHIFT).unwrap_or(u64::MAX)
}

fn to_float(value: i128) -> f64 {
    value as f64 / (1u64 << SHIFT) as f64
}

/// The profit per unit of area and of weight, in fixed point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prices {
    area: i128,
    weight: i128,
}

impl Prices {
    pub(crate) fn of(self, area: u64, weight: u64) -> i128 {
        self.area
            .saturating_mul(area.into())
            .saturating_add(self.weight.saturating_mul(weight.into()))
    }

    /// What a copy earns beyond its price, in fixed point.
    pub(crate) fn margin(self, piece: &Piece) -> i128 {
        to_fixed(piece.profit).saturating_sub(self.of(piece.area(), piece.weight))
    }

    fn per_area(self) -> f64 {
        to_float(self.area)
    }

    pub(crate) fn per_weight(self) -> f64 {
        to_float(self.weight)
    }

    fn rank(self, pieces: &[Piece]) -> Vec<u32> {
        let (area, weight) = (self.per_area().max(1e-30), self.per_weight());
        let efficiency = |piece: &Piece| {
            // Without weight this is the order that the pieces have already, which is quick to sort.
            if weight == 0.0 {
                piece.density()
            } else {
                piece.profit as f64 / (area * piece.area() as f64 + weight * piece.weight as f64)
            }
        };
        let keys = pieces.iter().map(|piece| (!piece.required, descending(efficiency(piece))));
        keys.zip(0..).sorted().map(|(_, index)| index).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Relaxation {
    pub prices: Prices,
    /// The pieces, required first and then by profit per price.
    pub ranking: Vec<u32>,
    /// The area and weight that the required pieces leave.
    pub spare_area: u64,
    pub spare_weight: u64,
    pub required_area: u64,
    pub required_profit: u64,
    /// The bound on the optional pieces' profit, in fixed point.
    pub optional_bound: i128,
    /// Every sum of optional profits is a multiple of this.
    pub profit_step: u64,
}

impl Relaxation {
    /// `None` proves that the required pieces are too large or too heavy together.
    pub(crate) fn new(plain: &PlainProblem) -> Option<Self> {
        let total = |size: fn(&Piece) -> u64| {
            plain.required().try_fold(0u64, |sum, piece| {
                sum.checked_add(size(piece).checked_mul(piece.copies.into())?)
            })
        };
        let required_area = total(Piece::area)?;
        let spare_area = plain.open_area().checked_sub(required_area)?;
        let capacity = plain.weight_capacity();
        let spare_weight = capacity.checked_sub(total(|piece| piece.weight)?)?;
        let useful = |piece: &&Piece| {
            !piece.required
                && piece.profit > 0
                && piece.area() <= spare_area
                && piece.weight <= spare_weight
        };
        let market = Competition {
            pieces: plain.pieces.iter().filter(useful).collect(),
            spare_area,
            spare_weight,
        };
        let candidates = market.candidate_prices(capacity != UNLIMITED);
        let (prices, optional_bound) = candidates
            .into_iter()
            .map(|prices| (prices, market.bound(prices)))
            .min_by_key(|&(_, bound)| bound)?;
        let profit_step = market
            .pieces
            .iter()
            .fold(0, |step, piece| if step == 1 { 1 } else { gcd(step, piece.profit) })
            .max(1);
        let required_profit = total(|piece| piece.profit)?;
        Some(Self {
            prices,
            ranking: prices.rank(&plain.pieces),
            spare_area,
            spare_weight,
            required_area,
            required_profit,
            optional_bound,
            profit_step,
        })
    }

    /// A profit that no complete packing exceeds.
    pub(crate) fn bound(&self) -> u64 {
        self.round_down(self.required_profit.saturating_add(floor_fixed(self.optional_bound)))
    }

    /// The greatest profit up to `bound` that the common step of the profits allows.
    pub(crate) fn round_down(&self, bound: u64) -> u64 {
        bound - bound.saturating_sub(self.required_profit) % self.profit_step
    }

    /// The fewest and most copies of a piece in any selection that earns `target` or more.
    pub(crate) fn copies_needed(&self, piece: &Piece, target: u64) -> (u32, u32) {
        if piece.required {
            return (piece.copies, piece.copies);
        }
        if piece.profit == 0 || piece.area() > self.spare_area || piece.weight > self.spare_weight {
            return (0, 0);
        }
        let slack =
            (self.optional_bound - to_fixed(target.saturating_sub(self.required_profit))).max(0);
        let margin = self.prices.margin(piece);
        let affordable = slack
            .checked_div(margin.saturating_abs())
            .unwrap_or(i128::MAX)
            .min(piece.copies.into()) as u32;
        if margin > 0 { (piece.copies - affordable, piece.copies) } else { (0, affordable) }
    }
}

/// The optional pieces and the room that they compete for.
struct Competition<'a> {
    pieces: Vec<&'a Piece>,
    spare_area: u64,
    spare_weight: u64,
}

impl Competition<'_> {
    fn bound(&self, prices: Prices) -> i128 {
        let margins = self
            .pieces
            .iter()
            .map(|piece| prices.margin(piece).max(0).saturating_mul(piece.copies.into()));
        margins.fold(prices.of(self.spare_area, self.spare_weight), i128::saturating_add)
    }

    fn candidate_prices(&self, weight_is_limited: bool) -> Vec<Prices> {
        let (by_area, weight_taken) = self.price_area(0);
        if !weight_is_limited || weight_taken <= self.spare_weight.into() {
            return vec![by_area];
        }
        let weight = self
            .clear(|piece| to_fixed(piece.profit), |piece| piece.weight, self.spare_weight, |_| 0)
            .0;
        let mut candidates = vec![by_area, Prices { area: 0, weight }];
        // Bisect the price of weight until the area's buyers just meet the weight limit.
        let (mut low, mut high) = (0, weight);
        for _ in 0..(1_000_000 / self.pieces.len().max(1)).clamp(6, 20) {
            let middle = low + (high - low) / 2;
            let (prices, weight_taken) = self.price_area(middle);
            *if weight_taken > self.spare_weight.into() { &mut low } else { &mut high } = middle;
            candidates.push(prices);
        }
        candidates
    }

    /// The price of area that goes with this price of weight, and the weight of what is then taken.
    fn price_area(&self, weight: i128) -> (Prices, u128) {
        let net = |piece: &Piece| Prices { area: 0, weight }.margin(piece);
        let (area, weight_taken) =
            self.clear(net, Piece::area, self.spare_area, |piece| piece.weight);
        (Prices { area, weight }, weight_taken)
    }

    /// Fills `capacity` greedily. Gives the value per size of the first piece that does not fit whole,
    /// and the total `side_effect` of what was taken.
    fn clear(
        &self,
        value: impl Fn(&Piece) -> i128,
        size: impl Fn(&Piece) -> u64,
        capacity: u64,
        side_effect: impl Fn(&Piece) -> u64,
    ) -> (i128, u128) {
        let wanted =
            self.pieces.iter().map(|&piece| (value(piece), piece)).filter(|&(value, _)| value > 0);
        let rate = |value: i128, piece| descending(value as f64 / size(piece) as f64);
        let mut offers = wanted
            .map(|(value, piece)| (rate(value, piece), piece))
            .zip(0u32..)
            .map(|((rate, piece), index)| ((rate, index), piece))
            .collect_vec();
        let (mut open, mut left, mut taken) = (&mut offers[..], u128::from(capacity), 0);
        // Quickselect for the weighted median, which is linear where sorting is not.
        while !open.is_empty() {
            let (better, &mut (_, piece), worse) =
                open.select_nth_unstable_by_key(open.len() / 2, |offer| offer.0);
            let whole = |amount: u64, piece: &Piece| u128::from(amount) * u128::from(piece.copies);
            let Some(rest) =
                left.checked_sub(better.iter().map(|&(_, piece)| whole(size(piece), piece)).sum())
            else {
                open = better;
                continue;
            };
            taken +=
                better.iter().map(|&(_, piece)| whole(side_effect(piece), piece)).sum::<u128>();
            if whole(size(piece), piece) > rest {
                let size = u128::from(size(piece));
                return (
                    value(piece) / size as i128,
                    taken + rest * u128::from(side_effect(piece)) / size,
                );
            }
            (open, left, taken) =
                (worse, rest - whole(size(piece), piece), taken + whole(side_effect(piece), piece));
        }
        (0, taken)
    }
}
