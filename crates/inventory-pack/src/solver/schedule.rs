//! Shares each thread's budget among the engines, which all work on one incumbent.
//!
//! Turns are counted in work, never in time, so one thread with a step budget always does the same.

use std::cell::LazyCell;

use crate::budget::Meter;
use crate::options::Options;
use crate::random::Random;
use crate::solver::bounds::prices::Relaxation;
use crate::solver::context::Context;
use crate::solver::engines::beam::rounds::BeamEngine;
use crate::solver::engines::prover::{Outlook, Prover};
use crate::solver::engines::repacker::Repacker;
use crate::solver::incumbent::Incumbent;
use crate::solver::presolve::plain::PlainProblem;

/// The work after which the caller's thread gets company. Most small problems are over by then.
const SOLO_WORK: u64 = 100_000;
/// The least work in a turn.
const TURN: u64 = 10_000;
/// What a turn counts as when the engine had nothing to do.
const IDLE_TURN: u64 = 1_000_000;

/// Searches until the incumbent is settled or the meter stops.
pub(super) fn search(
    plain: &PlainProblem,
    relaxation: &Relaxation,
    incumbent: &Incumbent<'_>,
    options: &Options,
    meter: &mut Meter,
) {
    meter.lend(u64::MAX, |meter| {
        meter.watch(incumbent.settled());
        if meter.is_running() {
            run(
                &Context::new(plain, relaxation, incumbent),
                options.threads.get(),
                options.seed,
                meter,
            );
        }
    });
}

fn run(context: &Context<'_>, threads: usize, seed: u64, meter: &mut Meter) {
    let mut seeds = Random::new(seed);
    let mut own = Worker::new(context, seeds.bits(), true);
    own.work(meter, meter.spent() + SOLO_WORK);
    if threads == 1 || !meter.is_running() {
        return own.work(meter, u64::MAX);
    }
    std::thread::scope(|scope| {
        for _ in 1..threads {
            let (seed, mut theirs) = (seeds.bits(), meter.clone());
            let work = move || Worker::new(context, seed, false).work(&mut theirs, u64::MAX);
            // Where the system has no more threads to give, those that run do the work.
            if !meter.is_running() || std::thread::Builder::new().spawn_scoped(scope, work).is_err()
            {
                break;
            }
        }
        own.work(meter, u64::MAX);
    });
}

#[derive(Clone, Copy, Debug)]
enum Engine {
    Prover,
    BeamEngine,
    Repacker,
}

struct Worker<'a> {
    context: &'a Context<'a>,
    /// Refutations are the same on every thread, so only one makes them its business.
    leads_proof: bool,
    random: Random,
    prover: Prover<'a>,
    builder: LazyCell<Option<BeamEngine>, Box<dyn FnOnce() -> Option<BeamEngine> + 'a>>,
    repacker: Repacker,
    /// The work that each engine has had, divided by its share.
    accounts: [(Engine, f64); 3],
}

impl<'a> Worker<'a> {
    fn new(context: &'a Context<'a>, seed: u64, leads_proof: bool) -> Self {
        let mut random = Random::new(seed);
        let mut worker = Self {
            context,
            leads_proof,
            prover: Prover::new(context, Random::new(random.bits())),
            builder: LazyCell::new(Box::new(|| BeamEngine::new(context))),
            repacker: Repacker::new(&mut random),
            random,
            accounts: [Engine::Prover, Engine::BeamEngine, Engine::Repacker]
                .map(|engine| (engine, 0.0)),
        };
        // Each starts as if it had had a turn, so that the likeliest engine can end an easy problem alone.
        worker.accounts =
            worker.accounts.map(|(engine, _)| (engine, TURN as f64 / worker.share(engine)));
        worker
    }

    fn work(&mut self, meter: &mut Meter, until: u64) {
        while meter.spent() < until && meter.is_running() {
            self.accounts.sort_by(|a, b| a.1.total_cmp(&b.1));
            let (engine, before) = (self.accounts[0].0, meter.spent());
            let mut has_work = true;
            while has_work && meter.spent() < before + TURN && meter.spend(10) {
                has_work = self.advance(engine, meter);
            }
            let work = if has_work { meter.spent() - before } else { IDLE_TURN };
            self.accounts[0].1 += work as f64 / self.share(engine);
        }
    }

    /// Says whether the engine had anything to do.
    fn advance(&mut self, engine: Engine, meter: &mut Meter) -> bool {
        match engine {
            Engine::Prover => return self.prover.advance(meter),
            Engine::BeamEngine => match &mut *self.builder {
                Some(builder) => builder.advance(self.context, &mut self.random, meter),
                None => return false,
            },
            Engine::Repacker => self.repacker.advance(self.context, &mut self.random, meter),
        }
        true
    }

    fn share(&self, engine: Engine) -> f64 {
        match engine {
            Engine::BeamEngine => 2.0,
            Engine::Repacker => 1.0,
            Engine::Prover => match (self.prover.outlook(), self.leads_proof) {
                (Outlook::Packs, true) => 30.0,
                (Outlook::Packs, false) | (Outlook::Refutes, true) => 6.0,
                (Outlook::Poor, true) => 0.4,
                (Outlook::Refutes | Outlook::Poor, false) => 0.05,
            },
        }
    }
}
