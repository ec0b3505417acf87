//! The full solver: presolve, a first layout, and three engines that improve it and its bound.

mod bounds;
mod consolidate;
mod construct;
mod context;
mod engines;
mod fit;
mod incumbent;
mod presolve;
mod schedule;
mod space;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use crate::budget::Meter;
use crate::model::{Layout, Problem, Solution};
use crate::options::Options;
use crate::progress::{Listener, Progress};
use crate::solver::bounds::prices::Relaxation;
use crate::solver::construct::Stock;
use crate::solver::incumbent::{Incumbent, Standing};
use crate::solver::presolve::Presolved;

/// `start` must be legal but for its minimums. Of the options, only the threads and the seed count.
pub(crate) fn solve(
    problem: &Problem,
    start: Option<&Layout>,
    options: &Options,
    meter: &mut Meter,
    listener: Listener<'_>,
) -> Solution {
    let Some(presolved) = Presolved::new(problem) else { return Solution::infeasible() };
    let plain = &presolved.plain;
    let Some(relaxation) = Relaxation::new(plain) else { return Solution::infeasible() };
    let mut stock = Stock::new(plain, &relaxation.ranking);
    let with_pins = |profit: Option<u64>| profit.map(|profit| profit + presolved.pinned_profit);

    let mut first = meter.keeping_time_to_repeat(|| construct::finished(plain, &mut stock, &[]));
    if let Some(start) = start {
        let resumed = construct::finished(plain, &mut stock, &presolved.spots(start));
        first = std::cmp::max_by_key(first, resumed, |spots| plain.score(spots));
    }
    let first_score = plain.score(&first);
    let listener = Mutex::new(listener);
    let observer = |standing: &Standing| {
        if let Ok(mut listener) = listener.lock() {
            let layout = &|| presolved.layout(&standing.spots);
            listener(&Progress {
                profit: with_pins(standing.profit),
                upper_bound: with_pins(standing.bound),
                layout,
            });
        }
    };
    let incumbent = Incumbent::new(plain, &relaxation, first, &observer);
    schedule::search(plain, &relaxation, &incumbent, options, meter);

    let Some(bound) = with_pins(incumbent.bound()) else { return Solution::infeasible() };
    let mut spots = incumbent.spots();
    if incumbent.score() > first_score {
        spots = construct::finished(plain, &mut stock, &spots);
        incumbent.offer(&spots);
    }
    if incumbent.profit().is_none() {
        return Solution::unknown(Some(bound));
    }
    if plain.bins.len() > 1 && plain.left_over(&spots).iter().all(|&left| left == 0) {
        spots = consolidate::into_earliest_bins(plain, &mut stock, spots, options, meter);
    }
    Solution::found(problem, presolved.layout(&spots), Some(bound))
}
