//! The pipeline from a problem to its solution: presolve, the first layout, the engines, and finishing.

use std::sync::Arc;
use std::time::Duration;

use super::construct::{Draft, into_earliest_bins};
use super::context::Context;
use super::coroutine::Coroutine;
use super::portfolio::Portfolio;
use super::presolve::plain::Spot;
use super::presolve::{Postsolve, presolve};
use super::tuning::construct::POSTSOLVE_TIME_PER_COPY;
use super::{consolidate, repeater};
use crate::budget::{Alarm, Budget};
use crate::model::{Layout, Problem, Solution, limits};
use crate::options::Options;
use crate::progress::{Listener, Progress};

/// A search for the most profitable layout, which owns all that it needs and can be run in parts.
pub enum ProfitSearch {
    UnderWay(Box<UnderWay>),
    /// It ended before it had a first layout to improve.
    Over(Solution),
}

pub struct UnderWay {
    portfolio: Portfolio,
    postsolve: Postsolve,
    /// What is left to do once the optimum is proven.
    consolidation: Option<Coroutine<'static, ()>>,
    /// The first layout, which needs no finishing if it is still the best.
    finished: Arc<Vec<Spot>>,
    /// The time to keep back from a deadline for finishing.
    time_to_finish: Duration,
}

impl ProfitSearch {
    /// Presolves and makes the first layout. `start` must be legal but for its minimums. Of the options,
    /// only the threads and the seed count.
    pub fn new(
        problem: &Problem,
        start: Option<&Layout>,
        options: &Options,
        alarm: &Alarm,
    ) -> Self {
        let prepare = Coroutine::new(|mut meter| async move {
            let (plain, postsolve) = presolve(problem, &mut meter).await?;
            Some((
                Portfolio::new(plain, options.seed, options.threads, repeater::engine, &mut meter)
                    .await?,
                postsolve,
            ))
        });
        // Stopping this at a deadline would leave nothing to show for the time, so only a cancel does.
        let (portfolio, postsolve) = match prepare.run_until(&alarm.without_deadline()) {
            Some(Some(prepared)) => prepared,
            Some(None) => return Self::Over(Solution::infeasible()),
            None => return Self::Over(unsearched(problem, start)),
        };
        let context = &*portfolio.context;
        let alarm = before_postsolve(alarm, context.plain.most_copies());
        let mut time_to_finish = Duration::ZERO;
        let start = start.map(|start| postsolve.spots(problem, &context.plain, start));
        for spots in [Some(Vec::new()), start].into_iter().flatten() {
            let (spots, time) = alarm.time(|| finish(context, &spots, &alarm));
            // It is not checked as an offer is: a start lies within the shrunk bins only once it has slid.
            // If the alarm stopped that, it stops the engines too.
            let score = context.plain.score(&spots);
            context.incumbent.offer_or_tie(score, spots, |_, before| before.is_empty());
            time_to_finish = time_to_finish.max(2 * time);
        }
        Self::UnderWay(Box::new(UnderWay {
            consolidation: Some(Coroutine::new(|meter| {
                consolidate::run(portfolio.context.clone(), options.seed, meter)
            })),
            finished: context.incumbent.packing(),
            time_to_finish,
            portfolio,
            postsolve,
        }))
    }

    /// Searches until the budget is over or there is nothing left to do.
    pub fn run(&mut self, budget: &mut Budget, listener: Listener<'_>) {
        let Self::UnderWay(search) = self else { return };
        let copies = search.portfolio.context.plain.most_copies();
        let alarm = before_postsolve(&budget.alarm, copies).earlier_by(search.time_to_finish);
        budget.lend(u64::MAX, alarm, |budget| search.run(budget, listener));
    }

    pub fn is_finished(&self) -> bool {
        match self {
            Self::UnderWay(search) => search.consolidation.is_none(),
            Self::Over(_) => true,
        }
    }

    /// The best profit so far and its bound.
    pub(crate) fn figures(&self) -> (Option<u64>, Option<u64>) {
        match self {
            Self::UnderWay(search) => {
                let context = &search.portfolio.context;
                search.postsolve.with_pins(context.figures(&context.incumbent.standing()))
            }
            Self::Over(solution) => {
                (solution.status().has_layout().then(|| solution.profit()), solution.upper_bound())
            }
        }
    }

    /// The best layout so far, finished. The search itself is left as it is.
    pub fn solution(&self, alarm: &Alarm) -> Solution {
        match self {
            Self::UnderWay(search) => search.solution(alarm),
            Self::Over(solution) => solution.clone(),
        }
    }
}

impl UnderWay {
    fn run(&mut self, budget: &mut Budget, listener: Listener<'_>) {
        let (Portfolio { context, schedule }, postsolve) = (&mut self.portfolio, &self.postsolve);
        schedule.improve(&context.incumbent, budget, |standing| {
            let (best, bound) = postsolve.with_pins(context.figures(standing));
            listener(&Progress { best, bound, layout: &|| postsolve.layout(&standing.packing) });
        });
        if context.incumbent.is_settled() {
            let is_needless = context.plain.bins.len() == 1 || context.profit().is_none();
            self.consolidation.take_if(|rest| is_needless || rest.run_within(budget).is_some());
        }
    }

    fn solution(&self, alarm: &Alarm) -> Solution {
        let context = &*self.portfolio.context;
        let Context { plain, catalogue, incumbent, .. } = context;
        let standing = incumbent.standing();
        let alarm = before_postsolve(alarm, standing.packing.len());
        let mut spots = standing.packing.clone();
        if standing.bound.is_some() && !Arc::ptr_eq(&spots, &self.finished) {
            spots = finish(context, &spots, &alarm).into();
        }
        let figures = (context.profit_of(plain.score(&spots)), context.figures(&standing).1);
        let (profit, bound) = match self.postsolve.with_pins(figures) {
            (_, None) => return Solution::infeasible(),
            (None, bound) => return Solution::unknown(bound),
            (Some(profit), bound) => (profit, bound),
        };
        if plain.bins.len() > 1 && plain.is_of_free_rectangles() && plain.holds_everything(&spots) {
            let scattered = &spots;
            let moving = Coroutine::new(|mut meter| async move {
                into_earliest_bins(plain, catalogue, scattered, &mut meter).await
            });
            spots = moving.run_until(&alarm).map_or(spots.clone(), Into::into);
        }
        Solution::found(self.postsolve.layout(&spots), profit, bound)
    }
}

/// Slides and fills as far as the alarm allows.
fn finish(context: &Context, spots: &[Spot], alarm: &Alarm) -> Vec<Spot> {
    let mut draft = Draft::new(&context.plain, &context.catalogue, spots);
    let borrowed = &mut draft;
    Coroutine::new(|mut meter| async move { borrowed.finish(&mut meter).await }).run_until(alarm);
    draft.into_spots()
}

/// The alarm that leaves time to turn a packing of so many copies into a layout.
pub(crate) fn before_postsolve(alarm: &Alarm, copies: usize) -> Alarm {
    alarm.earlier_by(POSTSOLVE_TIME_PER_COPY.saturating_mul(copies.try_into().unwrap_or(u32::MAX)))
}

/// The answer of a solve that was cancelled before it had put the items in order: the start or the pins.
fn unsearched(problem: &Problem, start: Option<&Layout>) -> Solution {
    let everything = problem.items.iter().map(|item| item.profit.saturating_mul(item.copies));
    let bound = Some(everything.fold(0, u64::saturating_add).min(limits::MAX_TOTAL_PROFIT));
    let layout = start.cloned().unwrap_or_else(|| problem.pinned().collect());
    let meets_minimums = problem
        .items
        .iter()
        .zip(layout.counts(problem))
        .all(|(item, count)| count >= item.min_copies);
    if meets_minimums && crate::model::weight_faults(problem, &layout).is_empty() {
        let profit = layout.profit(problem);
        Solution::found(layout, profit, bound)
    } else {
        Solution::unknown(bound)
    }
}
