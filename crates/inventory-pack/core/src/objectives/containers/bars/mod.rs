//! Cutting in one dimension, where the copies can only lie end to end.
//!
//! There the best pattern at given prices is quick to find exactly, and the linear program is nearly always within one
//! bar of the optimum (Scheithauer and Terno 1995). So the sets of bars are taken by rising cost, from [`Counts`]. The
//! program either rules a set out, by a measure that rules out many others too, or a [`dive`] looks for a plan in it.

mod dive;
mod knapsack;
mod order;
mod relaxation;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;

use self::dive::{Outcome, dive};
pub(super) use self::order::Order;
use self::relaxation::Relaxer;
use super::counts::Counts;
use crate::objectives::job::{Job, NO_PACKING};
use crate::objectives::tuning::bars::*;
use crate::random::Random;
use crate::solver::coroutine::Meter;

/// One way to cut a type of bar: each of its lengths, by its position in the [`Order`], and how many.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Cut {
    bar: usize,
    picks: Vec<(u32, u32)>,
}

/// The copies of each length that are still to cut, and the bars of each type that are still to use.
#[derive(Clone, Debug)]
struct Remainder {
    copies: Vec<u32>,
    stock: Vec<u32>,
}

impl Remainder {
    fn pieces(&self) -> impl Iterator<Item = usize> {
        self.copies.iter().positions(|&copies| copies > 0)
    }

    fn bars(&self) -> impl Iterator<Item = usize> {
        self.stock.iter().positions(|&bars| bars > 0)
    }

    /// How often a cut could be made.
    fn times(&self, cut: &Cut) -> u32 {
        let lasts = cut.picks.iter().map(|&(piece, copies)| self.copies[piece as usize] / copies);
        lasts.fold(self.stock[cut.bar], u32::min)
    }

    /// The cut without the copies that are no longer needed, if it is still of any use.
    fn capped(&self, cut: &Cut) -> Option<Cut> {
        let capped =
            |&(piece, copies): &(u32, u32)| (piece, copies.min(self.copies[piece as usize]));
        let picks = cut.picks.iter().map(capped).filter(|&(_, copies)| copies > 0).collect_vec();
        (self.stock[cut.bar] > 0 && !picks.is_empty()).then_some(Cut { bar: cut.bar, picks })
    }

    fn take(&mut self, cut: &Cut, times: u32) {
        self.stock[cut.bar] -= times;
        cut.picks.iter().for_each(|&(piece, copies)| self.copies[piece as usize] -= times * copies);
    }
}

/// A set of bars that is neither ruled out nor known to be enough.
struct Candidate {
    cost: u64,
    stock: Vec<u32>,
    dives: usize,
}

struct Search<'a> {
    job: &'a Job,
    order: &'a Order,
    relaxer: Relaxer<'a>,
    counts: Counts,
    /// By rising cost.
    open: Vec<Candidate>,
    /// The cuts of the program for the whole order, from which the others start.
    start: Vec<(Cut, f64)>,
    meter: Meter,
}

pub(super) async fn run(job: Arc<Job>, order: Order, random: Random, meter: Meter) {
    let mut search = Search {
        job: &job,
        order: &order,
        relaxer: Relaxer::new(&order, random),
        counts: Counts::of(&job),
        open: Vec::new(),
        start: Vec::new(),
        meter,
    };
    let all = job.stock_left([]);
    search.counts.add(order.by_length(&order.whole(&all)));
    search.is_ruled_out(&all).await;
    search.counts.cheapest(NO_PACKING, LISTING_WORK, &mut search.meter).await;
    search.raise_bound();
    // A good plan must not wait for a long list of cheap sets that are too tight.
    if all.len() > 1 {
        search.try_stock(&all, 0).await;
    }
    while !job.incumbent.is_settled() {
        let is_stuck = !search.list_one_more().await;
        search.raise_bound();
        if is_stuck {
            search.try_stock(&all, 0).await;
        }
        search.try_the_neediest().await;
        search.raise_bound();
    }
}

impl Search<'_> {
    /// The cost to beat.
    fn limit(&self) -> u64 {
        self.job.best() - self.job.fixed_cost
    }

    fn raise_bound(&mut self) {
        let limit = self.limit();
        self.open.retain(|candidate| candidate.cost < limit);
        let least = self.open.first().map_or(self.counts.least_cost(), |first| first.cost);
        self.job.raise_bound(least.saturating_add(self.job.fixed_cost));
    }

    /// Solves the program for this stock, and learns its measure.
    async fn is_ruled_out(&mut self, stock: &[u32]) -> bool {
        let left = self.order.whole(stock);
        let relaxation = self.relaxer.solve(&left, u32::MAX, &self.start, &mut self.meter).await;
        let is_ruled_out = relaxation.measure.slack(stock).is_none();
        self.counts.add(relaxation.measure);
        self.start = relaxation.used;
        is_ruled_out
    }

    /// Rules out the cheapest listed set, or makes it a candidate. False if the list is too long to find that set yet.
    async fn list_one_more(&mut self) -> bool {
        if self.open.len() >= MOST_CANDIDATES {
            return true;
        }
        let limit = self.limit();
        let Some(stock) = self.counts.cheapest(limit, LISTING_WORK, &mut self.meter).await else {
            return self.counts.least_cost() >= limit;
        };
        let cost = self.counts.least_cost();
        self.counts.remove_cheapest();
        if !self.is_ruled_out(&stock).await {
            self.open.push(Candidate { cost, stock, dives: 0 });
        }
        true
    }

    /// The cheaper a candidate is, the more dives it gets.
    async fn try_the_neediest(&mut self) {
        let had = self.open.iter().zip(1..).map(|(candidate, rank)| candidate.dives * rank);
        let Some(neediest) = had.position_min() else { return };
        let Candidate { stock, dives, .. } = &mut self.open[neediest];
        *dives += 1;
        let (stock, setbacks) = (stock.clone(), SETBACKS * *dives);
        if self.try_stock(&stock, setbacks).await {
            self.open.remove(neediest);
        }
    }

    /// Dives once. Says whether that settled if the stock is enough.
    async fn try_stock(&mut self, stock: &[u32], setbacks: usize) -> bool {
        let Self { order, relaxer, start, meter, .. } = self;
        match dive(order, relaxer, order.whole(stock), start, setbacks, meter).await {
            Outcome::Plan(plan) => _ = self.job.offer(order.patterns(&plan)),
            Outcome::Refuted => {}
            Outcome::GaveUp => return false,
        }
        true
    }
}
