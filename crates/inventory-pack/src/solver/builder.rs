//! The engine that builds whole packings by beam search: it breeds guides on narrow beams, and
//! runs the best of them on ever wider ones.

use super::beam::{Beam, Guide, MAX_UNITS, Pool, Task};
use super::context::Context;
use crate::budget::Meter;
use crate::random::Random;

/// The most nodes in one search, which bounds its memory at about 100 MB.
const MAX_NODES: usize = 1_500_000;
const MAX_WIDTH: usize = 50_000;

pub(super) struct Builder {
    beam: Beam,
    pool: Pool,
    pool_floor: f64,
    /// The guides of this round that are still to run, and the results of those that have.
    waiting: Vec<Guide>,
    results: Vec<(f64, Guide)>,
    width: usize,
}

impl Builder {
    /// `None` when a packing holds too many copies for one search.
    pub(super) fn new(context: &Context<'_>) -> Option<Self> {
        let pool = (context.incumbent.count() < MAX_UNITS).then(|| Self::pool(context, 0.0))?;
        let is_small = pool.depth < MAX_UNITS * 3 / 4;
        is_small.then(|| Self {
            beam: Beam::default(),
            pool,
            pool_floor: 0.0,
            waiting: Vec::new(),
            results: Vec::new(),
            width: 0,
        })
    }

    fn pool(context: &Context<'_>, floor: f64) -> Pool {
        let instance = context.instance;
        let offers = context
            .relaxation
            .ranking
            .iter()
            .take(4 * MAX_UNITS)
            .map(|&index| (index, instance.pieces[index as usize].copies));
        Pool::new(
            instance,
            &context.valuation,
            offers,
            (instance.open_area(), instance.weight_capacity()),
            floor,
        )
    }

    /// Runs one search, and offers its packing.
    pub(super) fn advance(
        &mut self,
        context: &Context<'_>,
        random: &mut Random,
        meter: &mut Meter,
    ) {
        if self.waiting.is_empty() {
            self.next_round(random);
        }
        let Some(guide) = self.waiting.pop() else { return };
        let best = context.worth(&context.incumbent.spots());
        // A floor somewhat under the best lets guides be compared even when they do not beat it.
        let floor = best - (self.pool.ceiling() - best) * super::tune("FLOOR", 1.0) - 1.0;
        if floor > self.pool_floor {
            (self.pool, self.pool_floor) = (Self::pool(context, floor), floor);
            meter.spend(20 * context.relaxation.ranking.len().min(4 * MAX_UNITS));
        }
        let task = Task {
            pool: &self.pool,
            bins: &context.instance.bins,
            max_weight: context.instance.max_weight,
            floor,
        };
        let found = self.beam.search(&task, &guide, self.width, random, meter);
        if super::tune("LOG", 0.0) > 1.0 {
            eprintln!("w{} {:?} {:.2?}", self.width, found.as_ref().map(|f| f.1), guide);
        }
        self.results.push((found.as_ref().map_or(0.0, |found| found.1), guide));
        if let Some((spots, _)) = found {
            context.incumbent.offer(&spots);
        }
    }

    fn next_round(&mut self, random: &mut Random) {
        let widest = (MAX_NODES / (self.pool.depth + 1)).min(MAX_WIDTH);
        self.width =
            ((self.width as f64 * super::tune("GROW", 2.0)).ceil() as usize).clamp(2, widest);
        self.results.sort_by(|a, b| b.0.total_cmp(&a.0));
        let count = (super::tune("COUNT", 6.0) as usize)
            .max(super::tune("EARLY", 128.0) as usize / self.width)
            .min(24);
        let parents = &self.results[..self.results.len().min(count / 3)];
        self.waiting = (0..count)
            .rev()
            .map(|nth| match parents.get(nth % parents.len().max(1)) {
                Some((_, parent)) if nth < parents.len() => *parent,
                Some((worth, parent)) if *worth > 0.0 => parent.mutated(random),
                _ => Guide::random(random),
            })
            .collect();
        self.results.clear();
    }
}
