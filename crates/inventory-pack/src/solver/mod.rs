//! The full solver: presolve, a first layout, and three engines that improve it and its bound.

mod beam;
mod builder;
mod context;
mod fit;
mod fold;
mod gather;
mod incumbent;
mod instance;
mod prover;
mod relaxation;
mod repacker;
mod schedule;
mod skyline;
mod sums;
mod symmetry;
#[cfg(test)]
mod tests;
mod tidy;

use std::sync::Mutex;

use self::fold::Folded;
use self::incumbent::{Incumbent, Standing};
use self::relaxation::Relaxation;
use self::tidy::Stock;
use crate::budget::Meter;
use crate::model::{Layout, Problem, Solution};
use crate::options::Options;
use crate::progress::{Listener, Progress};

/// `start` must be legal but for its minimums. Of the options, only the threads and the seed count.
pub(crate) fn solve(
    problem: &Problem,
    start: Option<&Layout>,
    options: &Options,
    meter: &mut Meter,
    listener: Listener<'_>,
) -> Solution {
    let Some(folded) = Folded::new(problem) else { return Solution::infeasible() };
    let instance = &folded.instance;
    let Some(relaxation) = Relaxation::new(instance) else { return Solution::infeasible() };
    let mut stock = Stock::new(instance, &relaxation.ranking);
    let with_pins = |profit: Option<u64>| profit.map(|profit| profit + folded.pinned_profit);

    let mut first = meter.keeping_time_to_repeat(|| tidy::finished(instance, &mut stock, &[]));
    if let Some(start) = start {
        let resumed = tidy::finished(instance, &mut stock, &folded.spots(start));
        first = std::cmp::max_by_key(first, resumed, |spots| instance.score(spots));
    }
    let first_score = instance.score(&first);
    let listener = Mutex::new(listener);
    let observer = |standing: &Standing| {
        if let Ok(mut listener) = listener.lock() {
            let layout = &|| folded.layout(&standing.spots);
            listener(&Progress {
                profit: with_pins(standing.profit),
                upper_bound: with_pins(standing.bound),
                layout,
            });
        }
    };
    let incumbent = Incumbent::new(instance, &relaxation, first, &observer);
    schedule::search(instance, &relaxation, &incumbent, options, meter);

    let Some(bound) = with_pins(incumbent.bound()) else { return Solution::infeasible() };
    let mut spots = incumbent.spots();
    if incumbent.score() > first_score {
        spots = tidy::finished(instance, &mut stock, &spots);
        incumbent.offer(&spots);
    }
    if incumbent.profit().is_none() {
        return Solution::unknown(Some(bound));
    }
    if instance.bins.len() > 1 && instance.left_over(&spots).iter().all(|&left| left == 0) {
        spots = gather::into_earliest_bins(instance, &mut stock, spots, options, meter);
    }
    Solution::found(problem, folded.layout(&spots), Some(bound))
}
