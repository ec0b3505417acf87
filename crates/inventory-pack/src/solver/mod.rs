//! The full solver: presolve, a first layout, and three engines that improve it and its bound.

mod beam;
mod builder;
mod fit;
mod fold;
mod incumbent;
mod instance;
mod prover;
mod relaxation;
mod repacker;
mod schedule;
mod skyline;
mod sums;
mod symmetry;
mod tidy;

use self::fold::Folded;
use self::incumbent::{Incumbent, Standing};
use self::instance::{Instance, Piece, Spot};
use self::relaxation::Relaxation;
use self::schedule::Context;
use self::tidy::{Stock, Tidier};
use crate::budget::Meter;
use crate::model::{Layout, Problem, Solution};
use crate::options::Options;
use crate::progress::{Listener, Progress};

/// The most steps that go into trying to leave the last containers empty.
const GATHER_STEPS: u64 = 20_000;

pub(crate) fn tune(name: &'static str, default: f64) -> f64 {
    static VARS: std::sync::OnceLock<Vec<(String, f64)>> = std::sync::OnceLock::new();
    let vars = VARS.get_or_init(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    vars.iter().find(|v| v.0 == name).map_or(default, |v| v.1)
}

pub(crate) fn solve(
    problem: &Problem,
    options: &Options,
    mut meter: Meter,
    listener: Listener<'_>,
) -> Solution {
    let Some(folded) = Folded::new(problem) else { return Solution::infeasible() };
    let instance = &folded.instance;
    let Some(relaxation) = Relaxation::new(instance) else { return Solution::infeasible() };
    let mut stock = Stock::new(instance, relaxation.prices);

    let start = options.start.as_ref().map(|layout| folded.spots(layout)).unwrap_or_default();
    let first = meter.keeping_time_to_repeat(|| finished(instance, &mut stock, &start));
    let first_score = instance.score(&first);
    let listener = std::sync::Mutex::new(listener);
    let observer = |standing: &Standing| {
        let Ok(mut listener) = listener.lock() else { return };
        let with_pins = |profit: Option<u64>| profit.map(|profit| profit + folded.pinned_profit);
        let layout = &|| folded.layout(&standing.spots);
        listener(&Progress {
            profit: with_pins(standing.profit),
            upper_bound: with_pins(standing.bound),
            layout,
        });
    };
    let incumbent = Incumbent::new(instance, &relaxation, first, &observer);
    search(instance, &relaxation, &incumbent, options, &mut meter);

    let mut spots = incumbent.spots();
    if incumbent.bound().is_some() && incumbent.score() > first_score {
        spots = finished(instance, &mut stock, &spots);
        incumbent.offer(&spots);
    }
    let Some(bound) = incumbent.bound().map(|bound| bound + folded.pinned_profit) else {
        return Solution::infeasible();
    };
    if incumbent.profit().is_none() {
        return Solution::unknown(Some(bound));
    }
    if instance.bins.len() > 1 && instance.left_over(&spots).iter().all(|&left| left == 0) {
        let spots = in_earliest_bins(instance, spots, options, &mut meter);
        let mut tidier = Tidier::new(instance, &mut stock, &spots);
        tidier.gather();
        return Solution::found(problem, folded.layout(&tidier.spots()), Some(bound));
    }
    Solution::found(problem, folded.layout(&spots), Some(bound))
}

fn finished(instance: &Instance, stock: &mut Stock, spots: &[Spot]) -> Vec<Spot> {
    let mut tidier = Tidier::new(instance, stock, spots);
    tidier.finish();
    tidier.spots()
}

fn search(
    instance: &Instance,
    relaxation: &Relaxation,
    incumbent: &Incumbent<'_>,
    options: &Options,
    meter: &mut Meter,
) {
    let mut own = meter.clone().watching(incumbent.settled());
    if own.is_running() {
        schedule::run(
            &Context::new(instance, relaxation, incumbent),
            options.threads,
            options.seed,
            &mut own,
        );
    }
    meter.spend((own.spent() - meter.spent()) as usize);
}

/// Repacks a packing of everything into ever fewer of the first bins, while a short search can.
fn in_earliest_bins(
    instance: &Instance,
    mut spots: Vec<Spot>,
    options: &Options,
    meter: &mut Meter,
) -> Vec<Spot> {
    let mut meter = meter.share(GATHER_STEPS);
    let pieces: Vec<Piece> =
        instance.pieces.iter().map(|piece| Piece { required: true, ..*piece }).collect();
    while let Some(last) = spots.iter().map(|spot| spot.bin as usize).max().filter(|&last| last > 0)
        && meter.spend(100 * spots.len())
    {
        let fewer = Instance {
            pieces: pieces.clone(),
            bins: instance.bins[..last].to_vec(),
            max_weight: instance.max_weight,
        };
        let Some(relaxation) = Relaxation::new(&fewer) else { break };
        let staying: Vec<Spot> =
            spots.iter().copied().filter(|spot| (spot.bin as usize) < last).collect();
        let first = finished(&fewer, &mut Stock::new(&fewer, relaxation.prices), &staying);
        let observer = |_: &Standing| {};
        let incumbent = Incumbent::new(&fewer, &relaxation, first, &observer);
        search(&fewer, &relaxation, &incumbent, options, &mut meter);
        if incumbent.profit().is_none() {
            break;
        }
        spots = incumbent.spots();
    }
    spots
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
