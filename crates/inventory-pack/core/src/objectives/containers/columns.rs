//! Column generation (Gilmore and Gomory 1961; for rectangles, Pisinger and Sigurd 2007).
//!
//! There are too many patterns to list, but a linear program needs few of them. It chooses among those found so
//! far, and its duals put a price on each piece. Only a pattern that is worth more than its bin costs can improve
//! it, so finding the next is a knapsack problem. Three sources are asked, the cheapest first: greedy guesses, the
//! cutting table, and the knapsack solver.
//!
//! It gives a bound: no bin holds more than the knapsack's bound at those prices, so that many bins are
//! needed to hold the price of everything (Farley 1990). It gives packings by *diving*: keep the patterns that
//! the program uses whole, and solve again for the copies that are left.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::bounds::{cover, reachable};
use super::counts::{Counts, Measure};
use super::first;
use super::pricing::{self, Guesser, Priced};
use crate::objectives::job::{Job, Pattern};
use crate::objectives::tuning::columns::*;
use crate::random::Random;
use crate::solver::bounds::cutting::CuttingTable;
use crate::solver::bounds::simplex::{Column, Simplex};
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
        counts: Counts::of(&job),
        table: CuttingTable::default(),
        random,
        meter,
    };
    let mut work = FIRST_PRICING_WORK;
    while !job.incumbent.is_settled() {
        job.incumbent.packing().iter().for_each(|pattern| _ = generator.remember(pattern));
        generator.dive(work).await;
        work = work.saturating_add(work / PRICING_GROWTH);
    }
}

/// The copies and the bins that a dive has not yet used.
struct Remainder {
    copies: Vec<u32>,
    stock: Vec<u32>,
}

impl Remainder {
    /// The pick, with no more copies than are left.
    fn capped(&self, pick: Pick) -> Pick {
        Pick { copies: pick.copies.min(self.copies[pick.piece as usize]), ..pick }
    }
}

/// The linear program for a remainder. Its rows are the pieces, and then the types of bin.
struct Program<'a> {
    left: &'a Remainder,
    covering: Simplex,
    /// The position in the pool of each pattern that it has.
    patterns: Vec<usize>,
    /// Whether nothing is taken yet, so that its prices bound the whole problem.
    is_root: bool,
}

/// A pattern that the program uses, by its position in the pool.
struct Used {
    pooled: usize,
    amount: f64,
}

struct Pooled {
    pattern: Pattern,
    /// Its copies of each piece, by rising piece.
    picks: Vec<Pick>,
}

impl Program<'_> {
    fn in_use(&self) -> Vec<Used> {
        let amounts = self.patterns.iter().zip(self.covering.solution());
        let used = amounts.filter(|&(_, amount)| amount > 0.0);
        used.map(|(&pooled, amount)| Used { pooled, amount }).collect()
    }

    fn types_in_stock(&self) -> impl Iterator<Item = usize> + Clone {
        self.left.stock.iter().positions(|&copies| copies > 0)
    }

    /// The copies that are left and have a price.
    fn offers(&self) -> Vec<Priced> {
        let priced = (0..).zip(&self.left.copies).zip(self.covering.duals());
        let priced = priced.map(|((piece, &copies), dual)| Priced {
            pick: Pick { piece, copies },
            price: (dual.clamp(0.0, PENALTY) * PRICE_SCALE) as u64,
        });
        priced.filter(|offer| offer.pick.copies > 0 && offer.price > 0).collect()
    }
}

struct Generator<'a> {
    job: &'a Job,
    blanks: Vec<Sheet>,
    /// The cost that the program counts as 1.
    cost_unit: f64,
    pool: Vec<Pooled>,
    /// The type of bin and the copies of each pattern in the pool.
    known: HashSet<(u32, Vec<Pick>)>,
    /// The sets of bins that its prices have not yet ruled out.
    counts: Counts,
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
            self.pool.push(Pooled { pattern: Pattern { repeats: 1, ..pattern.clone() }, picks });
        }
        is_new
    }

    async fn dive(&mut self, work: u64) {
        let job = self.job;
        let mut left = Remainder { copies: job.plain.left_over(&[]), stock: job.stock_left([]) };
        let mut chosen = Vec::new();
        while left.copies.iter().any(|&copies| copies > 0) && !job.incumbent.is_settled() {
            let mut in_use = self.solve(&left, work, chosen.is_empty()).await;
            if chosen.is_empty() && self.pool.len() > MOST_PATTERNS {
                return self.forget_all_but(&in_use);
            }
            // The favourite is taken at least once, so that the dive always gets on.
            let ranks =
                in_use.iter().map(|used| used.amount * (1.0 + DIVE_NOISE * self.random.unit()));
            let Some(favourite) = ranks.position_max_by(f64::total_cmp) else {
                break;
            };
            in_use.swap(0, favourite);
            let before = chosen.len();
            for (nth, Used { pooled, amount }) in in_use.into_iter().enumerate() {
                let repeats = ((amount + NEARLY_WHOLE) as u32).max(u32::from(nth == 0));
                take(&self.pool[pooled], repeats, &mut left, &mut chosen);
            }
            // Best fit can finish any stage of the dive, which gives a packing early when there are many copies.
            let (mut copies, mut stock) = (left.copies.clone(), left.stock.clone());
            if let Some(rest) = first::pack(job, &mut copies, &mut stock, &mut self.meter).await {
                job.offer([&chosen[..], &rest].concat());
            }
            if chosen.len() == before || job.value(&chosen) >= job.best() {
                break;
            }
        }
    }

    /// It also keeps the newer half of the pool.
    fn forget_all_but(&mut self, in_use: &[Used]) {
        let pool = std::mem::take(&mut self.pool);
        self.known.clear();
        let newer = pool.len() - MOST_PATTERNS / 2..pool.len();
        for index in in_use.iter().map(|used| used.pooled).chain(newer) {
            self.remember(&pool[index].pattern);
        }
    }

    /// Generates columns until it finds no more that pay. At the root of a dive it also raises the bound.
    async fn solve(&mut self, left: &Remainder, work: u64, is_root: bool) -> Vec<Used> {
        let amounts = |counts: &[u32]| counts.iter().map(|&count| f64::from(count)).collect_vec();
        let covering = Simplex::covering(
            &amounts(&left.copies),
            &amounts(&left.stock),
            PENALTY,
            &mut self.random,
        );
        let mut program = Program { left, covering, patterns: Vec::new(), is_root };
        (0..self.pool.len()).for_each(|index| self.add(index, &mut program));
        for _ in 0..if is_root { ROOT_ROUNDS } else { DIVE_ROUNDS } {
            program.covering.lower_the_cost(&mut self.meter).await;
            let (offers, known) = (program.offers(), self.pool.len());
            self.guess(&offers, &program).await;
            if self.pool.len() - known < FEW_NEW_PATTERNS {
                self.consult_the_table(&offers, &program).await;
            }
            if self.pool.len() == known && (is_root || self.is_crowded()) {
                self.appraise(&offers, &program, work).await;
            }
            if self.pool.len() == known || self.job.incumbent.is_settled() {
                break;
            }
            (known..self.pool.len()).for_each(|index| self.add(index, &mut program));
        }
        program.covering.lower_the_cost(&mut self.meter).await;
        program.in_use()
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
    fn column(&self, bin: u32, picks: impl IntoIterator<Item = Pick>, left: &Remainder) -> Column {
        let needed = picks.into_iter().map(|pick| left.capped(pick)).filter(|pick| pick.copies > 0);
        let entries = needed.map(|pick| (pick.piece as usize, f64::from(pick.copies)));
        Column {
            cost: self.job.supplies[bin as usize].cost as f64 / self.cost_unit,
            entries: entries.chain([(left.copies.len() + bin as usize, 1.0)]).collect(),
        }
    }

    fn add(&mut self, index: usize, program: &mut Program<'_>) {
        let Pooled { pattern, picks } = &self.pool[index];
        let column = self.column(pattern.bin, picks.iter().copied(), program.left);
        self.meter.count(10 + picks.len());
        if column.entries.len() > 1 && program.left.stock[pattern.bin as usize] > 0 {
            program.covering.add(column, f64::INFINITY);
            program.patterns.push(index);
        }
    }

    fn remember_if_it_pays(&mut self, pattern: &Pattern, program: &Program<'_>) {
        let copies = pattern.spots.iter().map(|spot| Pick { piece: spot.piece, copies: 1 });
        let column = self.column(pattern.bin, copies, program.left);
        if program.covering.reduced_cost(&column) < -LEAST_GAIN {
            self.remember(pattern);
        }
    }

    async fn improve(&mut self, guesser: &Guesser<'_>, start: &Pattern, program: &Program<'_>) {
        let blank = &self.blanks[start.bin as usize];
        let pattern = guesser.improve(blank, &start.spots, &mut self.random, &mut self.meter).await;
        self.remember_if_it_pays(&pattern, program);
    }

    /// Improves the patterns in use, which all just pay for their bins, and makes some from nothing.
    async fn guess(&mut self, offers: &[Priced], program: &Program<'_>) {
        let (known, in_use) = (self.pool.len(), program.in_use());
        let guesser = Guesser::new(self.job, offers);
        for bin in program.types_in_stock().cycle().take(GUESSES) {
            let drawn = in_use.get(self.random.below(in_use.len()));
            let start = match drawn.filter(|_| self.random.unit() < REPAIR_CHANCE) {
                Some(used) => self.pool[used.pooled].pattern.clone(),
                None => Pattern::once(bin as u32, []),
            };
            if !self.is_crowded() {
                self.improve(&guesser, &start, program).await;
            }
            if self.pool.len() >= known + ENOUGH_NEW_PATTERNS {
                break;
            }
        }
    }

    /// Takes patterns from the cutting table of each type of bin, which is the best source while copies are many.
    async fn consult_the_table(&mut self, offers: &[Priced], program: &Program<'_>) {
        let (job, guesser) = (self.job, Guesser::new(self.job, offers));
        let copies: u64 = offers.iter().map(|offer| u64::from(offer.pick.copies)).sum();
        if copies < PLENTY * offers.len() as u64 || self.copies_in_a_bin() > MOST_TABLED_COPIES {
            return;
        }
        let mut holds = vec![None; job.supplies.len()];
        for bin in program.types_in_stock().filter(|&bin| job.plain.bins[bin].blocks.is_empty()) {
            let Self { table, random, meter, .. } = self;
            let patterns;
            (patterns, holds[bin]) = guesser.by_table(bin as u32, table, random, meter).await;
            for spots in patterns {
                self.improve(&guesser, &Pattern::once(bin as u32, spots), program).await;
            }
        }
        if let Some(holds) = holds.into_iter().collect::<Option<Vec<u64>>>()
            && program.is_root
        {
            self.raise_bound(offers, holds).await;
        }
    }

    /// `holds` says what a bin of each type is worth at most, at these prices.
    async fn raise_bound(&mut self, offers: &[Priced], holds: Vec<u64>) {
        let total = offers
            .iter()
            .map(|offer| u128::from(offer.price) * u128::from(offer.pick.copies))
            .sum();
        let job = self.job;
        job.raise_bound(cover(job, total, |bin| holds[bin]));
        if job.supplies.len() > 1 {
            self.counts.add(Measure { total, holds });
            self.counts.cheapest(job.best() - job.fixed_cost, LISTING_WORK, &mut self.meter).await;
            job.raise_bound(self.counts.least_cost().saturating_add(job.fixed_cost));
        }
    }

    /// Asks the knapsack solver about each type of bin. For the whole problem, its answers bound the cost.
    async fn appraise(&mut self, offers: &[Priced], program: &Program<'_>, work: u64) {
        let (job, Program { left, covering, is_root, .. }) = (self.job, program);
        // The bound can rise only to the program's cost, rounded up to the `aim`. It gets there if no pattern is
        // worth more than `leeway` times its bin, so those that pay less need not be ruled out.
        let cost = covering.cost() * self.cost_unit * (1.0 - COST_MARGIN);
        let (aim, step) = (reachable(job, cost.ceil().min(1e19) as u64), reachable(job, 1));
        let can_raise_bound = job.fixed_cost.saturating_add(aim) > job.lower_bound();
        if *is_root && !can_raise_bound && !self.is_crowded() {
            return;
        }
        let leeway = if aim > step { cost / (aim - step) as f64 } else { MOST_LEEWAY };
        let leeway = if can_raise_bound { leeway.min(MOST_LEEWAY) } else { 1.0 };
        let mut holds = vec![0; left.stock.len()];
        for bin in program.types_in_stock() {
            let price = covering.reduced_cost(&self.column(bin as u32, [], left));
            let enough = (price * leeway.max(1.0 + LEAST_GAIN) * PRICE_SCALE) as u64;
            let (seed, meter) = (self.random.bits(), &mut self.meter);
            let appraisal =
                pricing::thoroughly(job, bin as u32, offers, enough, work, seed, meter).await;
            self.remember_if_it_pays(&appraisal.pattern, program);
            holds[bin] = appraisal.bound;
        }
        if *is_root {
            self.raise_bound(offers, holds).await;
        }
    }
}

/// Uses a pattern up to so many times, without any copies that are no longer needed.
fn take(pooled: &Pooled, repeats: u32, left: &mut Remainder, chosen: &mut Vec<Pattern>) {
    let Pooled { pattern, picks } = pooled;
    let mut repeats = repeats.min(left.stock[pattern.bin as usize]);
    while repeats > 0 {
        let mut wanted = picks.iter().map(|&pick| left.capped(pick)).collect_vec();
        let lasts = |pick: &Pick| left.copies[pick.piece as usize].checked_div(pick.copies);
        let Some(most) = wanted.iter().filter_map(lasts).min() else { return };
        let times = most.min(repeats);
        wanted.iter().for_each(|pick| left.copies[pick.piece as usize] -= times * pick.copies);
        let spots = pattern.spots.iter().copied().filter(|spot| {
            let position = wanted.partition_point(|pick| pick.piece < spot.piece);
            let copies = wanted[position].copies;
            wanted[position].copies = copies.saturating_sub(1);
            copies > 0
        });
        chosen.push(Pattern { repeats: times, ..Pattern::once(pattern.bin, spots) });
        left.stock[pattern.bin as usize] -= times;
        repeats -= times;
    }
}
