//! The running totals of a packing: its score, its weight and what it takes of each resource.

use super::plain::{Piece, PlainProblem, Score, Spot};

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    required_area: u128,
    profit: u64,
    pub weight: u64,
    pub taken: Vec<u64>,
}

impl Tally {
    pub(crate) fn of<'a>(plain: &PlainProblem, spots: impl IntoIterator<Item = &'a Spot>) -> Self {
        let mut tally = Self {
            required_area: 0,
            profit: 0,
            weight: 0,
            taken: vec![0; plain.rules.limits.len()],
        };
        spots.into_iter().for_each(|spot| tally.add(plain, plain.piece(spot), spot.count));
        tally
    }

    #[inline]
    pub(crate) fn add(&mut self, plain: &PlainProblem, piece: &Piece, copies: u32) {
        let copies = u64::from(copies);
        self.required_area += piece.required_area(copies);
        self.profit += piece.profit * copies;
        self.weight += piece.kind.weight * copies;
        plain.uses(piece.kind).for_each(|(limit, amount)| self.taken[limit] += amount * copies);
    }

    pub(crate) fn remove(&mut self, plain: &PlainProblem, piece: &Piece, copies: u32) {
        let copies = u64::from(copies);
        self.required_area -= piece.required_area(copies);
        self.profit -= piece.profit * copies;
        self.weight -= piece.kind.weight * copies;
        plain.uses(piece.kind).for_each(|(limit, amount)| self.taken[limit] -= amount * copies);
    }

    /// How many more copies of a piece the overall limits allow.
    #[inline]
    pub(crate) fn affordable(&self, plain: &PlainProblem, piece: &Piece) -> u64 {
        let within = |spare: u64, amount: u64| spare.checked_div(amount).unwrap_or(u64::MAX);
        let by_use = plain.uses(piece.kind).map(|(limit, amount)| {
            within(plain.rules.limits[limit].max - self.taken[limit], amount)
        });
        by_use.fold(within(plain.max_weight - self.weight, piece.kind.weight), u64::min)
    }

    pub(crate) fn score(&self, plain: &PlainProblem) -> Score {
        let toward_minimums = self
            .taken
            .iter()
            .zip(&plain.rules.limits)
            .map(|(&taken, limit)| u128::from(taken.min(limit.min)));
        Score { required: self.required_area + toward_minimums.sum::<u128>(), profit: self.profit }
    }
}
