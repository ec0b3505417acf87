//! Shares each thread's budget among the engines, which all work on one incumbent.

use std::num::NonZeroUsize;

use itertools::Itertools;

use super::beam::Valuation;
use super::builder::Builder;
use super::incumbent::Incumbent;
use super::instance::{Instance, Spot, descending};
use super::prover::Prover;
use super::relaxation::Relaxation;
use super::repacker::Repacker;
use super::tune;
use crate::budget::Meter;
use crate::random::Random;

/// The work after which the caller's thread gets company. Most small problems are over by then.
const SOLO_WORK: u64 = 100_000;

/// What the engines share.
pub(super) struct Context<'a> {
    pub instance: &'a Instance,
    pub relaxation: &'a Relaxation,
    pub incumbent: &'a Incumbent<'a>,
    pub valuation: Valuation,
    /// The pieces, required first and then by efficiency.
    pub ranking: Vec<u32>,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        instance: &'a Instance,
        relaxation: &'a Relaxation,
        incumbent: &'a Incumbent<'a>,
    ) -> Self {
        let efficiency = relaxation.prices.efficiency();
        let keys =
            instance.pieces.iter().map(|piece| (!piece.required, descending(efficiency(piece))));
        let ranking = keys.zip(0..).sorted().map(|(_, index)| index).collect();
        Self {
            instance,
            relaxation,
            incumbent,
            valuation: Valuation::new(instance, relaxation),
            ranking,
        }
    }

    pub(super) fn worth(&self, spots: &[Spot]) -> f64 {
        spots.iter().map(|spot| self.valuation.worth(self.instance.piece(spot))).sum()
    }
}

/// Searches until the incumbent is settled or the meter stops.
pub(super) fn run(context: &Context<'_>, threads: NonZeroUsize, seed: u64, meter: &mut Meter) {
    let mut seeds = Random::new(seed);
    let mut own = Worker::new(context, seeds.bits(), 0, threads.get());
    own.work(meter, meter.spent() + SOLO_WORK);
    if threads.get() == 1 || !meter.is_running() {
        return own.work(meter, u64::MAX);
    }
    std::thread::scope(|scope| {
        for rank in 1..threads.get() {
            let (seed, mut meter) = (seeds.bits(), meter.clone());
            let work =
                move || Worker::new(context, seed, rank, threads.get()).work(&mut meter, u64::MAX);
            // Where the system has no more threads to give, those that run do the work.
            if std::thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        own.work(meter, u64::MAX);
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Engine {
    Prover,
    Builder,
    Repacker,
}

struct Worker<'a> {
    context: &'a Context<'a>,
    rank: usize,
    threads: usize,
    random: Random,
    prover: Prover<'a>,
    builder: Option<Option<Builder>>,
    repacker: Repacker,
    /// The work that each engine has had, divided by its share.
    accounts: [f64; 3],
}

impl<'a> Worker<'a> {
    fn new(context: &'a Context<'a>, seed: u64, rank: usize, threads: usize) -> Self {
        let mut random = Random::new(seed);
        let prover = Prover::new(context, Random::new(random.bits()));
        let repacker = Repacker::new(&mut random);
        Self { context, rank, threads, random, prover, builder: None, repacker, accounts: [0.0; 3] }
    }

    fn work(&mut self, meter: &mut Meter, until: u64) {
        while meter.spent() < until && meter.is_running() {
            let engines = [Engine::Prover, Engine::Builder, Engine::Repacker];
            let engine = engines
                .into_iter()
                .min_by(|&a, &b| self.accounts[a as usize].total_cmp(&self.accounts[b as usize]))
                .unwrap_or(Engine::Prover);
            let (before, score) = (meter.spent(), self.context.incumbent.score());
            let mut has_work = true;
            while has_work && meter.spent() < before + 10_000 && meter.spend(10) {
                has_work = self.advance(engine, meter);
            }
            let work = if has_work { meter.spent() - before } else { 1_000_000 };
            self.accounts[engine as usize] += work as f64 / self.share(engine);
            if tune("LOG", 0.0) > 0.0 && self.context.incumbent.score() > score {
                eprintln!(
                    "{} {engine:?} {} {:?} {:?}",
                    self.rank,
                    meter.spent(),
                    self.context.incumbent.score().profit,
                    self.context.incumbent.bound()
                );
            }
        }
    }

    fn advance(&mut self, engine: Engine, meter: &mut Meter) -> bool {
        let context = self.context;
        match engine {
            Engine::Prover => return self.prover.advance(meter),
            Engine::Builder => {
                let Some(builder) = self.builder.get_or_insert_with(|| Builder::new(context))
                else {
                    return false;
                };
                if let Some(spots) = builder.advance(context, &mut self.random, meter) {
                    context.incumbent.offer(&spots);
                }
            }
            Engine::Repacker => self.repacker.advance(context, &mut self.random, meter),
        }
        true
    }

    fn share(&self, engine: Engine) -> f64 {
        let _ = self.threads;
        match (engine, self.rank) {
            (Engine::Prover, 0) => tune("P0", 4.0),
            (Engine::Prover, _) => tune("P1", 0.1),
            (Engine::Builder, _) => tune("B", 1.0),
            (Engine::Repacker, _) => tune("R", 1.0),
        }
    }
}
