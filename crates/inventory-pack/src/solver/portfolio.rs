//! The search for profit on a plain problem: a bound, a first packing, and then three engines in turns.
//!
//! Other searches use it as a tool, above all to ask whether a set of copies fits.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::construct::Draft;
use super::context::Context;
use super::coroutine::Meter;
use super::engines::prover::Outlook;
use super::engines::{assembler, beam, prover, recreator, repacker};
use super::fit::Verdict;
use super::presolve::plain::{PlainProblem, Spot};
use super::schedule::{Engine, Schedule};
use super::tuning::shares;
use crate::random::Random;

pub(crate) struct Portfolio {
    pub context: Arc<Context>,
    pub schedule: Schedule,
}

impl Portfolio {
    /// Its incumbent is still empty. Each thread may get an `extra` engine.
    /// `None` proves that the required copies do not fit.
    pub(crate) async fn new(
        plain: PlainProblem,
        seed: u64,
        threads: NonZeroUsize,
        extra: fn(&Arc<Context>, Random) -> Option<Engine>,
        meter: &mut Meter,
    ) -> Option<Self> {
        let context = Arc::new(Context::new(plain, meter).await?);
        let shared = context.clone();
        let schedule = Schedule::new(seed, threads, move |thread, random| {
            let mut engines = engines(&shared, thread == 0, random);
            engines.extend(extra(&shared, Random::new(random.bits())));
            engines
        });
        Some(Self { context, schedule })
    }

    /// A search inside another, whose first packing grows from `start`.
    pub(crate) async fn nested(
        plain: PlainProblem,
        start: &[Spot],
        seed: u64,
        meter: &mut Meter,
    ) -> Option<Self> {
        let portfolio = Self::new(plain, seed, NonZeroUsize::MIN, |_, _| None, meter).await?;
        let context = &portfolio.context;
        let mut draft = Draft::new(&context.plain, &context.catalogue, start);
        draft.finish(meter).await;
        context.offer(&draft.into_spots());
        Some(portfolio)
    }

    /// Goes on for about this much work, or until the optimum is proven.
    pub(crate) async fn search(&mut self, work: u64, meter: &mut Meter) {
        let incumbent = &self.context.incumbent;
        self.schedule.run_for(work, || !incumbent.is_settled(), meter).await;
    }

    /// What is known so far about whether the required copies fit.
    pub(crate) fn verdict(&self) -> Verdict<Vec<Spot>> {
        let standing = self.context.incumbent.standing();
        match self.context.figures(&standing) {
            (Some(_), _) => Verdict::Fits(standing.packing.to_vec()),
            (None, None) => Verdict::Impossible,
            (None, Some(_)) => Verdict::Unsettled,
        }
    }
}

/// Whether every copy fits: a packing, a proof that there is none, or neither after about this much work.
pub(crate) async fn fit_all(
    mut plain: PlainProblem,
    start: &[Spot],
    work: u64,
    seed: u64,
    meter: &mut Meter,
) -> Verdict<Vec<Spot>> {
    plain.pieces.iter_mut().for_each(|piece| piece.required = true);
    let Some(mut portfolio) = Portfolio::nested(plain, start, seed, meter).await else {
        return Verdict::Impossible;
    };
    portfolio.search(work, meter).await;
    portfolio.verdict()
}

/// Refutations come out the same on every thread, so only the one that `leads` gives them much time.
fn engines(context: &Arc<Context>, leads: bool, random: &mut Random) -> Vec<Engine> {
    let judged = context.clone();
    let provers_share = move || match (prover::outlook(&judged), leads) {
        (Outlook::Packs, true) => shares::PROVER_THAT_PACKS,
        (Outlook::Packs, false) => shares::SECOND_PROVER_THAT_PACKS,
        (Outlook::Refutes, true) => shares::PROVER_THAT_REFUTES,
        (Outlook::Poor, true) => shares::PROVER_WITH_POOR_OUTLOOK,
        (Outlook::Refutes | Outlook::Poor, false) => shares::SECOND_PROVER,
    };
    let mut fork = || Random::new(random.bits());
    let mut engines =
        vec![Engine::new(provers_share, |meter| prover::run(context.clone(), fork(), meter))];
    if context.plain.is_guillotine() || !context.plain.rules.are_plain() {
        engines.push(Engine::new(
            || shares::RECREATOR,
            |meter| recreator::run(context.clone(), fork(), meter),
        ));
        if leads && assembler::suits(&context.plain) {
            let judged = context.clone();
            let share = move || {
                if judged.profit().is_some() {
                    shares::ASSEMBLER
                } else {
                    shares::ASSEMBLER_THAT_FIT
                }
            };
            engines
                .push(Engine::new(share, |meter| assembler::run(context.clone(), fork(), meter)));
        }
    } else {
        engines.extend([
            Engine::new(|| shares::BEAM, |meter| beam::rounds::run(context.clone(), fork(), meter)),
            Engine::new(|| shares::REPACKER, |meter| repacker::run(context.clone(), fork(), meter)),
        ]);
    }
    engines
}
