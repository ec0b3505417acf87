//! Column generation (Gilmore and Gomory 1961; for rectangles, Pisinger and Sigurd 2007).
//!
//! The linear program chooses among the patterns found so far, and its duals put a price on each piece. A
//! pattern that is worth more than its bin costs improves it, and the knapsack solver looks for one.
//!
//! It gives a bound: no bin holds more than the knapsack's bound at those prices, so that many bins are
//! needed to hold the price of everything (Farley 1990). It gives packings by *diving*: keep the patterns that
//! the program uses whole, and solve again for the copies that are left.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::bounds::{cover, reachable};
use super::covering::{Column, Covering, TOLERANCE};
use super::first;
use super::pricing::{self, Guesser, Priced};
use crate::objectives::job::{Job, Pattern};
use crate::objectives::tuning::columns::*;
use crate::random::Random;
use crate::solver::bounds::cutting::CuttingTable;
use crate::solver::coroutine::Meter;
use crate::solver::presolve::plain::Pick;
use crate::solver::space::sheet::Sheet;

/// The price of the dearest bin, in the integers that the knapsack solver takes.
const PRICE_SCALE: f64 = (1u64 << 20) as f64;

pub(super) async fn run(job: Arc<Job>, random: Random, meter: Meter) {
    let dearest = job.supplies.iter().map(|supply| supply.cost).max().unwrap_or(0);
    if job.plain.pieces.len() + job.supplies.len() > MOST_ROWS {
        return;
    }
    let mut generator = Generator {
        job: &job,
        blanks: Sheet::blanks(&job.plain),
        cost_unit: dearest.max(1) as f64,
        pool: Vec::new(),
        known: HashSet::new(),
        table: CuttingTable::default(),
        random,
        meter,
    };
    let mut work = FIRST_PRICING_WORK;
    while !job.incumbent.is_settled() {
        job.incumbent.packing().iter().for_each(|pattern| _ = generator.remember(pattern));
        generator.dive(work).await;
        work = work.saturating_add(work / 2);
    }
}

/// The copies and the bins that a dive has not yet used.
struct Remainder {
    copies: Vec<u32>,
    stock: Vec<u32>,
}

/// The linear program for a remainder. Its rows are the pieces, and then the types of bin.
struct Program {
    covering: Covering,
    /// The position in the pool of each pattern that it has.
    patterns: Vec<usize>,
}

struct Generator<'a> {
    job: &'a Job,
    blanks: Vec<Sheet>,
    /// The cost that the program counts as 1.
    cost_unit: f64,
    /// Each pattern with its copies of each piece.
    pool: Vec<(Pattern, Vec<Pick>)>,
    known: HashSet<(u32, Vec<Pick>)>,
    table: CuttingTable,
    random: Random,
    meter: Meter,
}

impl Generator<'_> {
    /// Adds a pattern to the pool, and says whether it was new.
    fn remember(&mut self, pattern: &Pattern) -> bool {
        let picks = pattern.picks();
        self.meter.count(40 + 4 * pattern.spots.len());
        let is_new = !picks.is_empty() && self.known.insert((pattern.bin, picks.clone()));
        if is_new {
            self.pool.push((Pattern { repeats: 1, ..pattern.clone() }, picks));
        }
        is_new
    }

    async fn dive(&mut self, work: u64) {
        let job = self.job;
        let mut left = Remainder { copies: job.plain.left_over(&[]), stock: job.stock_left([]) };
        let mut chosen = Vec::new();
        while left.copies.iter().any(|&copies| copies > 0) && !job.incumbent.is_settled() {
            let program = self.solve(&left, work, chosen.is_empty()).await;
            let mut in_use = program
                .covering
                .in_use()
                .map(|(column, amount)| (program.patterns[column], amount))
                .collect_vec();
            if chosen.is_empty() && self.pool.len() > MOST_PATTERNS {
                return self.forget_all_but(in_use.iter().map(|&(pattern, _)| pattern));
            }
            let ranks = in_use
                .iter()
                .map(|&(_, amount)| amount * (1.0 + DIVE_NOISE * self.random.unit()))
                .collect_vec();
            let Some(favourite) = ranks.iter().position_max_by(|a, b| a.total_cmp(b)) else {
                break;
            };
            in_use.swap(0, favourite);
            let before = chosen.len();
            for (nth, (pattern, amount)) in in_use.into_iter().enumerate() {
                let repeats = ((amount + 1e-3) as u32).max(u32::from(nth == 0));
                take(&self.pool[pattern], repeats, &mut left, &mut chosen);
            }
            // Best fit can finish any stage of the dive, which gives a packing early when there are many copies.
            if let Some(rest) =
                first::pack(job, &mut left.copies.clone(), &mut left.stock.clone(), &mut self.meter)
                    .await
            {
                job.offer([&chosen[..], &rest].concat());
            }
            if chosen.len() == before || job.value(&chosen) >= job.best() {
                break;
            }
        }
    }

    fn forget_all_but(&mut self, kept: impl Iterator<Item = usize>) {
        let pool = std::mem::take(&mut self.pool);
        self.known.clear();
        for index in kept.chain(pool.len() - MOST_PATTERNS / 2..pool.len()) {
            self.remember(&pool[index].0);
        }
    }

    /// Generates columns until it finds no more that pay. At the root of a dive it also raises the bound.
    async fn solve(&mut self, left: &Remainder, work: u64, is_root: bool) -> Program {
        let amounts = |counts: &[u32]| counts.iter().map(|&count| f64::from(count)).collect_vec();
        let covering =
            Covering::new(&amounts(&left.copies), &amounts(&left.stock), PENALTY, &mut self.random);
        let mut program = Program { covering, patterns: Vec::new() };
        (0..self.pool.len()).for_each(|index| self.add(index, left, &mut program));
        for _ in 0..if is_root { ROOT_ROUNDS } else { DIVE_ROUNDS } {
            program.covering.solve(&mut self.meter).await;
            let duals = program.covering.duals();
            let priced =
                (0..).zip(&left.copies).zip(duals).map(|((piece, &copies), dual)| Priced {
                    pick: Pick { piece, copies },
                    price: (dual.clamp(0.0, PENALTY) * PRICE_SCALE) as u64,
                });
            let offers =
                priced.filter(|offer| offer.pick.copies > 0 && offer.price > 0).collect_vec();
            let known = self.pool.len();
            self.guess(&offers, left, &program).await;
            if self.pool.len() - known < FEW_NEW_PATTERNS {
                self.consult_the_table(&offers, left, &program.covering, is_root).await;
            }
            if self.pool.len() == known && (is_root || self.is_crowded()) {
                self.appraise(&offers, left, &program.covering, work, is_root).await;
            }
            if self.pool.len() == known || self.job.incumbent.is_settled() {
                break;
            }
            (known..self.pool.len()).for_each(|index| self.add(index, left, &mut program));
        }
        program.covering.solve(&mut self.meter).await;
        program
    }

    /// About how many copies the largest bin holds.
    fn copies_in_a_bin(&self) -> u64 {
        let largest = self.job.plain.bins.iter().map(|bin| bin.open_area()).max().unwrap_or(0);
        largest / (self.job.total_area / self.job.plain.total_copies())
    }

    /// Whether bins hold too many copies for greedy guesses.
    fn is_crowded(&self) -> bool {
        self.copies_in_a_bin() > MOST_GUESSED_COPIES
    }

    /// The pattern without the copies that are no longer needed.
    fn column(&self, bin: u32, picks: impl Iterator<Item = Pick>, left: &Remainder) -> Column {
        let needed = picks
            .map(|pick| (pick.piece, pick.copies.min(left.copies[pick.piece as usize])))
            .filter(|&(_, copies)| copies > 0);
        let entries = needed
            .map(|(row, copies)| (row, f64::from(copies)))
            .chain([(left.copies.len() as u32 + bin, 1.0)]);
        Column {
            cost: self.job.supplies[bin as usize].cost as f64 / self.cost_unit,
            entries: entries.collect(),
        }
    }

    fn add(&mut self, index: usize, left: &Remainder, program: &mut Program) {
        let (pattern, picks) = &self.pool[index];
        let column = self.column(pattern.bin, picks.iter().copied(), left);
        self.meter.count(10 + picks.len());
        if column.entries.len() > 1 && left.stock[pattern.bin as usize] > 0 {
            program.covering.add(column);
            program.patterns.push(index);
        }
    }

    fn remember_if_it_pays(&mut self, pattern: &Pattern, left: &Remainder, covering: &Covering) {
        let copies = pattern.spots.iter().map(|spot| Pick { piece: spot.piece, copies: 1 });
        if covering.reduced_cost(&self.column(pattern.bin, copies, left)) < -LEAST_GAIN {
            self.remember(pattern);
        }
    }

    /// Improves the patterns in use, which all just pay for their bins, and makes some from nothing.
    async fn guess(&mut self, offers: &[Priced], left: &Remainder, program: &Program) {
        let types = (0..left.stock.len()).filter(|&bin| left.stock[bin] > 0).collect_vec();
        let in_use =
            program.covering.in_use().map(|(column, _)| program.patterns[column]).collect_vec();
        let (known, guesser) = (self.pool.len(), Guesser::new(self.job, offers));
        for &bin in types.iter().cycle().take(GUESSES) {
            let start = match in_use
                .get(self.random.below(in_use.len()))
                .filter(|_| self.random.unit() < REPAIR_CHANCE)
            {
                Some(&index) => self.pool[index].0.clone(),
                None => Pattern::once(bin as u32, []),
            };
            let blank = &self.blanks[start.bin as usize];
            if !self.is_crowded() {
                let pattern = guesser
                    .improve(blank, &start.spots, &mut self.random, &mut self.meter)
                    .await;
                self.remember_if_it_pays(&pattern, left, &program.covering);
            }
            if self.pool.len() >= known + ENOUGH_NEW_PATTERNS {
                break;
            }
        }
    }

    /// Takes patterns from the cutting table of each type of bin, which is the best source while copies are many.
    async fn consult_the_table(
        &mut self,
        offers: &[Priced],
        left: &Remainder,
        covering: &Covering,
        is_root: bool,
    ) {
        let (job, guesser) = (self.job, Guesser::new(self.job, offers));
        let copies: u64 = offers.iter().map(|offer| u64::from(offer.pick.copies)).sum();
        if copies < PLENTY * offers.len() as u64 || self.copies_in_a_bin() > MOST_TABLED_COPIES {
            return;
        }
        let mut holds = vec![None; left.stock.len()];
        for bin in (0..left.stock.len()).filter(|&bin| left.stock[bin] > 0) {
            let own = &job.plain.bins[bin];
            if own.blocks.is_empty() {
                let patterns;
                (patterns, holds[bin]) = guesser
                    .by_table(bin as u32, &mut self.table, &mut self.random, &mut self.meter)
                    .await;
                for spots in patterns {
                    let pattern = guesser
                        .improve(
                            &self.blanks[bin],
                            &spots,
                            &mut self.random,
                            &mut self.meter,
                        )
                        .await;
                    self.remember_if_it_pays(&pattern, left, covering);
                }
            }
        }
        if is_root && let Some(holds) = holds.into_iter().collect::<Option<Vec<u64>>>() {
            self.raise_bound(offers, &holds);
        }
    }

    /// `holds` says what a bin of each type is worth at most, at these prices.
    fn raise_bound(&self, offers: &[Priced], holds: &[u64]) {
        let total = offers
            .iter()
            .map(|offer| u128::from(offer.price) * u128::from(offer.pick.copies))
            .sum();
        self.job.raise_bound(cover(self.job, total, |bin| holds[bin]));
    }

    /// Asks the knapsack solver about each type of bin. For the whole problem, its answers bound the cost.
    async fn appraise(
        &mut self,
        offers: &[Priced],
        left: &Remainder,
        covering: &Covering,
        work: u64,
        is_root: bool,
    ) {
        let job = self.job;
        // The bound can rise only to the program's cost, rounded up. So a pattern that pays less than this share
        // more than its bin costs cannot keep the bound from there, and need not be ruled out.
        let cost = covering.cost() * self.cost_unit * (1.0 - 100.0 * TOLERANCE);
        let aim = reachable(job, cost.ceil().min(1e19) as u64);
        let step = reachable(job, 1);
        let leeway = if aim > step { (cost / (aim - step) as f64).min(1.1) } else { 1.1 };
        let can_raise_bound = job.fixed_cost.saturating_add(aim) > job.lower_bound();
        if is_root && !can_raise_bound && !self.is_crowded() {
            return;
        }
        let mut holds = vec![0; left.stock.len()];
        for bin in (0..left.stock.len()).filter(|&bin| left.stock[bin] > 0) {
            let price = covering.reduced_cost(&self.column(bin as u32, [].into_iter(), left));
            let enough = (price
                * if can_raise_bound { leeway.max(1.0 + LEAST_GAIN) } else { 1.0 + LEAST_GAIN }
                * PRICE_SCALE) as u64;
            let appraisal = pricing::thoroughly(
                job,
                bin as u32,
                offers,
                enough, work,
                self.random.bits(),
                &mut self.meter,
            )
            .await;
            self.remember_if_it_pays(&appraisal.pattern, left, covering);
            holds[bin] = appraisal.bound;
        }
        if is_root {
            self.raise_bound(offers, &holds);
        }
    }
}

/// Uses a pattern up to so many times, without any copies that are no longer needed.
fn take(
    (pattern, picks): &(Pattern, Vec<Pick>),
    repeats: u32,
    left: &mut Remainder,
    chosen: &mut Vec<Pattern>,
) {
    let mut repeats = repeats.min(left.stock[pattern.bin as usize]);
    while repeats > 0 {
        let still_needed = |pick: &Pick| Pick {
            copies: pick.copies.min(left.copies[pick.piece as usize]),
            ..*pick
        };
        let mut wanted = picks.iter().map(still_needed).collect_vec();
        let most = wanted
            .iter()
            .filter_map(|pick| left.copies[pick.piece as usize].checked_div(pick.copies))
            .min();
        let Some(times) = most.map(|most| most.min(repeats)) else { return };
        wanted.iter().for_each(|pick| left.copies[pick.piece as usize] -= times * pick.copies);
        let spots = pattern.spots.iter().copied().filter(|spot| {
            let position = wanted.partition_point(|pick| pick.piece < spot.piece);
            wanted[position]
                .copies
                .checked_sub(1)
                .map(|rest| wanted[position].copies = rest)
                .is_some()
        });
        chosen.push(Pattern { repeats: times, ..Pattern::once(pattern.bin, spots) });
        left.stock[pattern.bin as usize] -= times;
        repeats -= times;
    }
}
