//! The linear program of Gilmore and Gomory (1961) for what is left of an order, with exact pricing.

use std::collections::HashSet;

use itertools::Itertools;

use super::knapsack::Knapsack;
use super::{Cut, Order, Remainder};
use crate::objectives::containers::counts::Measure;
use crate::objectives::tuning::bars::*;
use crate::random::Random;
use crate::solver::bounds::simplex::{Column, NOISE, Simplex};
use crate::solver::coroutine::Meter;

/// No cut is worth more than this, so the knapsack's integers hold it.
const MOST_WORTH: f64 = (1u32 << 30) as f64;

pub(super) struct Relaxation {
    /// The cuts that it uses, and how many bars of each.
    pub used: Vec<(Cut, f64)>,
    /// Its last prices, as a measure of the copies that are left. It holds for the cuts within the allowed waste.
    pub measure: Measure,
}

/// Keeps the cuts that it has found from one program to the next.
pub(super) struct Relaxer<'a> {
    order: &'a Order,
    pool: Vec<Cut>,
    known: HashSet<Cut>,
    knapsack: Knapsack,
    pub random: Random,
}

/// The rows of a program are the pieces that are left, and then the types of bar.
struct Program<'a> {
    order: &'a Order,
    left: &'a Remainder,
    simplex: Simplex,
    pieces: Vec<usize>,
    row_of_piece: Vec<usize>,
    cuts: Vec<Cut>,
}

impl<'a> Program<'a> {
    fn new(order: &'a Order, left: &'a Remainder, random: &mut Random) -> Self {
        let pieces = left.pieces().collect_vec();
        let mut row_of_piece = vec![0; left.copies.len()];
        pieces.iter().enumerate().for_each(|(row, &piece)| row_of_piece[piece] = row);
        let demands = pieces.iter().map(|&piece| f64::from(left.copies[piece])).collect_vec();
        // The simplex raises each demand a little, and stock that is just enough must cover that too.
        let spare = NOISE * pieces.len() as f64;
        let limits = left.stock.iter().map(|&bars| f64::from(bars) + spare).collect_vec();
        let simplex = Simplex::covering(&demands, &limits, PENALTY, random);
        Self { order, left, simplex, pieces, row_of_piece, cuts: Vec::new() }
    }

    fn column(&self, cut: &Cut) -> Column {
        let row = |piece: u32| self.row_of_piece[piece as usize];
        let entries = cut.picks.iter().map(|&(piece, copies)| (row(piece), f64::from(copies)));
        Column {
            cost: self.order.relative_costs[cut.bar],
            entries: entries.chain([(self.pieces.len() + cut.bar, 1.0)]).collect(),
        }
    }

    fn add(&mut self, cut: Cut) {
        self.simplex.add(self.column(&cut), f64::INFINITY);
        self.cuts.push(cut);
    }

    /// The duals as integers, by piece, and what a dual of 1 has become.
    fn prices(&self) -> (Vec<i32>, f64) {
        let duals = self.pieces.iter().zip(self.simplex.duals());
        let duals = duals.map(|(&piece, dual)| (piece, dual.clamp(0.0, PENALTY)));
        let rates = duals.clone().map(|(piece, dual)| dual / f64::from(self.order.lengths[piece]));
        let longest = self.order.longest_bar();
        let scale = MOST_WORTH / (rates.fold(0.0, f64::max) * f64::from(longest)).max(1.0);
        let mut prices = vec![0; self.left.copies.len()];
        duals.for_each(|(piece, dual)| prices[piece] = (dual * scale) as i32);
        (prices, scale)
    }

    /// What a cut must be worth to lower the cost.
    fn price_of_bar(&self, bar: usize) -> f64 {
        self.simplex.reduced_cost(&self.column(&Cut { bar, picks: Vec::new() }))
    }

    fn used(self) -> Vec<(Cut, f64)> {
        let amounts = self.simplex.solution();
        self.cuts.into_iter().zip(amounts).filter(|&(_, amount)| amount > LEAST_AMOUNT).collect()
    }
}

impl<'a> Relaxer<'a> {
    pub(super) fn new(order: &'a Order, random: Random) -> Self {
        Self {
            order,
            pool: Vec::new(),
            known: HashSet::new(),
            knapsack: Knapsack::default(),
            random,
        }
    }

    /// Solves the program among the cuts that leave at most `waste`, or stops once its measure rules out the stock.
    /// The cuts of `start`, from a program like it, save pivots.
    pub(super) async fn solve(
        &mut self,
        left: &Remainder,
        waste: u32,
        start: &[(Cut, f64)],
        meter: &mut Meter,
    ) -> Relaxation {
        let order = self.order;
        let mut program = Program::new(order, left, &mut self.random);
        let usable = |cut: &Cut| {
            let cut = left.capped(cut)?;
            (order.waste(&cut) <= waste).then_some(cut)
        };
        start.iter().filter_map(|(cut, _)| usable(cut)).for_each(|cut| program.add(cut));
        meter.count(program.pieces.len().pow(3) / 200 + 100 * start.len());
        program.simplex.lower_the_cost(meter).await;
        if self.pool.len() > MOST_CUTS {
            self.pool.drain(..MOST_CUTS / 2).for_each(|cut| _ = self.known.remove(&cut));
        }
        meter.spend(20 * self.pool.len()).await;
        let whole = self.pool.iter().filter(|cut| left.times(cut) > 0 && order.waste(cut) <= waste);
        whole.for_each(|cut| program.add(cut.clone()));
        let mut rounds = 0..MOST_ROUNDS;
        loop {
            program.simplex.lower_the_cost(meter).await;
            let (prices, scale) = program.prices();
            self.knapsack.fill(order, left, &prices, waste, meter).await;
            let measure = self.measure(left, &prices);
            if measure.slack(&left.stock).is_none()
                || rounds.next().is_none()
                || !self.add_what_pays(&mut program, scale, meter)
            {
                return Relaxation { used: program.used(), measure };
            }
        }
    }

    fn measure(&self, left: &Remainder, prices: &[i32]) -> Measure {
        let worth =
            left.pieces().map(|piece| prices[piece] as u128 * u128::from(left.copies[piece]));
        let holds = self.order.bars.iter().map(|&length| self.knapsack.most_worth(length));
        Measure { total: worth.sum(), holds: holds.collect() }
    }

    /// Adds the best of the knapsack's cuts that would lower the cost. Says whether there were any.
    fn add_what_pays(&mut self, program: &mut Program<'_>, scale: f64, meter: &mut Meter) -> bool {
        let mut gains = Vec::new();
        for bar in program.left.bars() {
            let price = program.price_of_bar(bar);
            let cuts = self.knapsack.best_with_each(self.order.bars[bar]);
            gains.extend(cuts.map(|(worth, key)| (f64::from(worth) / scale - price, bar, key)));
        }
        gains.retain(|&(gain, ..)| gain > LEAST_GAIN);
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        for &(_, bar, key) in gains.iter().take(CUTS_PER_ROUND) {
            let cut = self.knapsack.cut(bar, self.order.bars[bar], key);
            if self.known.insert(cut.clone()) {
                self.pool.push(cut.clone());
            }
            program.add(cut);
            meter.count(200 + 10 * key);
        }
        !gains.is_empty()
    }
}
