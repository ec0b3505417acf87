//! The engine that builds whole packings by beam search: it breeds guides on narrow beams, and
//! runs the best of them on ever wider ones.

use crate::budget::Meter;
use crate::random::Random;
use crate::solver::context::Context;
use crate::solver::engines::beam::{Beam, Guide, MAX_NODES, MAX_UNITS, Pool, Task};
use crate::solver::presolve::plain::Bin;

const MAX_WIDTH: usize = 50_000;
/// The most pieces that a pool is chosen from.
const MAX_OFFERS: usize = 2 * MAX_UNITS;
/// A round has as many guides as this many nodes pay for, within the range.
const ROUND_NODES: usize = 8000;
const FEWEST_GUIDES: usize = 6;
const MOST_GUIDES: usize = 24;

pub(crate) struct BeamEngine {
    beam: Beam,
    pool: Pool,
    /// The floor that the pool was chosen for.
    pool_floor: f64,
    /// The guides of this round that are still to run, and what those that have run found.
    waiting: Vec<Guide>,
    results: Vec<(f64, Guide)>,
    width: usize,
}

impl BeamEngine {
    /// `None` when a packing holds too many copies, or a bin too many blocks, for one search.
    pub(crate) fn new(context: &Context<'_>) -> Option<Self> {
        if context.incumbent.count() >= MAX_UNITS
            || context.plain.bins.iter().any(Bin::is_cluttered)
        {
            return None;
        }
        let pool = pool_above(context, 0.0);
        (pool.depth < MAX_UNITS * 3 / 4).then(|| Self {
            beam: Beam::default(),
            pool,
            pool_floor: 0.0,
            waiting: Vec::new(),
            results: Vec::new(),
            width: 0,
        })
    }

    /// Runs one search, and offers its packing.
    pub(crate) fn advance(
        &mut self,
        context: &Context<'_>,
        random: &mut Random,
        meter: &mut Meter,
    ) {
        if self.waiting.is_empty() {
            self.next_round(random);
        }
        let Some(guide) = self.waiting.pop() else { return };
        let Context { plain, incumbent, .. } = context;
        let best = context.worth(&incumbent.spots());
        // A floor somewhat under the best lets guides be compared even when they do not beat it.
        let floor = best - 2.0 * (self.pool.ceiling - best) - 1.0;
        if floor > self.pool_floor {
            (self.pool, self.pool_floor) = (pool_above(context, floor), floor);
            meter.spend(20 * plain.pieces.len().min(MAX_OFFERS));
        }
        let task =
            Task { pool: &self.pool, bins: &plain.bins, max_weight: plain.max_weight, floor };
        let found = self.beam.search(&task, &guide, self.width, random, meter);
        self.results.push((found.as_ref().map_or(0.0, |&(_, worth)| worth), guide));
        if let Some((spots, _)) = found {
            incumbent.offer(&spots);
        }
    }

    /// Widens the beam. The best third of the guides go on, first, and the rest are their mutants.
    fn next_round(&mut self, random: &mut Random) {
        let widest = (MAX_NODES / (self.pool.depth + 1)).min(MAX_WIDTH);
        self.width = (8 * self.width).div_ceil(5).clamp(2, widest);
        let count =
            (ROUND_NODES / (self.pool.depth + 100) / self.width).clamp(FEWEST_GUIDES, MOST_GUIDES);
        self.results.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.results.retain(|&(worth, _)| worth > 0.0);
        self.results.truncate(count / 3);
        let parents = std::mem::take(&mut self.results);
        let breed = |nth: usize| match parents.get(nth % (count / 3)) {
            Some((_, parent)) if nth < parents.len() => *parent,
            Some((_, parent)) => parent.mutated(random),
            None => Guide::random(random),
        };
        self.waiting = (0..count).rev().map(breed).collect();
    }
}

fn pool_above(context: &Context<'_>, floor: f64) -> Pool {
    let plain = context.plain;
    let offers = context
        .relaxation
        .ranking
        .iter()
        .take(MAX_OFFERS)
        .map(|&index| (index, plain.pieces[index as usize].copies));
    Pool::new(
        plain,
        &context.valuation,
        offers,
        (plain.open_area(), plain.weight_capacity()),
        floor,
    )
}
