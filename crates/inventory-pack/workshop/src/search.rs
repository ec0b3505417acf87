//! Solves all the batches of a job within one budget.
//!
//! The batches take turns, which start short and grow. So a batch that is soon proven leaves its time
//! to the others, and a search that is stopped early has done about as much for each.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use web_time::Instant;

use super::Job;
use super::plan::{BatchPlan, CutPlan};
use super::shortage::with_endless_stock;
use crate::budget::{Alarm, Budget, CancelToken};
use crate::model::{CutError, Objective, Plan, Problem};
use crate::objectives::MinimumSearch;
use crate::options::Options;

const FIRST_TURN: Duration = Duration::from_millis(10);

/// The state of [`Job::plan_with_progress`] just after a turn or an improvement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobProgress {
    batch: usize,
    value: Option<u64>,
    lower_bound: Option<u64>,
}

impl JobProgress {
    /// Which of the job's batches it is about.
    pub fn batch(&self) -> usize {
        self.batch
    }

    /// The cost of that batch's best layout; `None` until one holds everything.
    pub fn value(&self) -> Option<u64> {
        self.value
    }

    /// A cost that no layout of that batch is under; `None` once its stock is proven too little.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }
}

impl Job {
    /// Finds the cheapest sheets and the cuts that the budget allows.
    ///
    /// A time limit is for the whole job, and steps are for each batch. The options' method and start
    /// are not used. If some parts cannot be cut, or the stock runs out, the plan has the others.
    ///
    /// # Errors
    /// If one of the solver's layouts cannot be cut, which would be a defect of the solver.
    pub fn plan(&self, options: &Options) -> Result<CutPlan<'_>, CutError> {
        self.plan_with_progress(options, |_| {})
    }

    /// As [`plan`](Self::plan), and tells `on_progress` how each batch stands.
    ///
    /// # Errors
    /// As [`plan`](Self::plan).
    pub fn plan_with_progress(
        &self,
        options: &Options,
        mut on_progress: impl FnMut(&JobProgress) + Send,
    ) -> Result<CutPlan<'_>, CutError> {
        let mut planning = Planning::new(Cow::Borrowed(self), options);
        planning.progress().for_each(|progress| on_progress(&progress));
        planning.take_turns(Duration::MAX, &mut on_progress);
        planning.plan_of(self)
    }
}

/// The search for a job's plan, for running a little at a time. [`Job::plan`] says how it uses its options.
pub struct Planning<'a> {
    job: Cow<'a, Job>,
    searches: Vec<BatchSearch>,
    cancel: Option<CancelToken>,
    /// When it started, and its time limit.
    clock: Option<(Instant, Duration)>,
    longest_turn: Duration,
}

impl<'a> Planning<'a> {
    /// Makes the first layouts and bounds.
    pub fn new(job: Cow<'a, Job>, options: &Options) -> Self {
        let (budget, options) = (options.budget(), Options { start: None, ..options.clone() });
        let clock = options.time_limit.map(|limit| (Instant::now(), limit));
        let searches = (job.batches().iter().enumerate())
            .map(|(index, batch)| {
                BatchSearch::new(index, batch.search_problem(), &options, &budget)
            })
            .collect();
        Self { job, searches, cancel: options.cancel, clock, longest_turn: FIRST_TURN }
    }

    /// The job.
    pub fn job(&self) -> &Job {
        &self.job
    }

    /// Searches for about this long. Returns whether it is finished: the plan is proven, the budget is
    /// spent, or it was cancelled.
    pub fn advance_for(&mut self, time: Duration) -> bool {
        self.take_turns(time, &mut |_| {});
        !self.searches.iter().any(BatchSearch::can_go_on)
    }

    /// How each batch stands.
    pub fn progress(&self) -> impl Iterator<Item = JobProgress> {
        self.searches.iter().map(BatchSearch::progress)
    }

    /// The best plan so far. The search can go on afterwards.
    ///
    /// # Errors
    /// As [`Job::plan`].
    pub fn plan(&self) -> Result<CutPlan<'_>, CutError> {
        self.plan_of(&self.job)
    }

    fn take_turns(&mut self, time: Duration, on_progress: &mut (impl FnMut(&JobProgress) + Send)) {
        // With only steps to count, no clock is read.
        let slice = (time != Duration::MAX).then(|| (Instant::now(), time));
        let clocks = [self.clock, slice].into_iter().flatten();
        let time_left =
            || clocks.clone().map(|(start, limit)| limit.saturating_sub(start.elapsed())).min();
        loop {
            let waiting = self.searches.iter_mut().filter(|own| own.can_go_on()).collect_vec();
            if waiting.is_empty() {
                return;
            }
            for (still_to_go, search) in (1..=waiting.len() as u32).rev().zip(waiting) {
                let turn = time_left().map(|left| self.longest_turn.min(left / still_to_go));
                search.take_turn(turn, self.cancel.as_ref(), on_progress);
            }
            self.longest_turn = self.longest_turn.saturating_mul(2);
            if slice.is_some_and(|(start, time)| start.elapsed() >= time) {
                return;
            }
        }
    }

    /// `job` is its own, borrowed for as long as the plan must live.
    fn plan_of<'j>(&self, job: &'j Job) -> Result<CutPlan<'j>, CutError> {
        let plans = job.batches().iter().zip(&self.searches).map(|(batch, search)| {
            let with_more = search.with_more.as_ref().map(Attempt::plan);
            BatchPlan::new(batch, search.in_stock.plan(), with_more)
        });
        Ok(CutPlan::new(job, plans.try_collect()?))
    }
}

impl fmt::Debug for Planning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.progress()).finish()
    }
}

struct BatchSearch {
    index: usize,
    in_stock: Attempt,
    /// Until the stock is known to be enough, a search for how many sheets more it would take.
    with_more: Option<Attempt>,
}

impl BatchSearch {
    fn new(index: usize, problem: &Problem, options: &Options, budget: &Budget) -> Self {
        let in_stock = Attempt::new(problem, options, budget);
        let endless = (!in_stock.has_layout()).then(|| with_endless_stock(problem)).flatten();
        let with_more = endless.map(|problem| Attempt::new(&problem, options, budget));
        Self { index, in_stock, with_more }
    }

    fn progress(&self) -> JobProgress {
        let (value, lower_bound) = self.in_stock.search.figures();
        JobProgress { batch: self.index, value, lower_bound }
    }

    fn can_go_on(&self) -> bool {
        self.in_stock.can_go_on() || self.with_more.as_ref().is_some_and(Attempt::can_go_on)
    }

    fn take_turn(
        &mut self,
        time: Option<Duration>,
        cancel: Option<&CancelToken>,
        on_progress: &mut (impl FnMut(&JobProgress) + Send),
    ) {
        let attempts = if self.with_more.is_some() { 2 } else { 1 };
        let alarm = || Alarm::new(time.map(|time| time / attempts), cancel.cloned());
        let batch = self.index;
        self.in_stock.run(alarm(), |value, lower_bound| {
            on_progress(&JobProgress { batch, value, lower_bound });
        });
        if self.in_stock.has_layout() {
            self.with_more = None;
        }
        if let Some(with_more) = &mut self.with_more {
            with_more.run(alarm(), |_, _| {});
        }
        on_progress(&self.progress());
    }
}

/// A search, and what is left of its budget.
struct Attempt {
    search: MinimumSearch,
    budget: Budget,
}

impl Attempt {
    fn new(problem: &Problem, options: &Options, budget: &Budget) -> Self {
        let search = MinimumSearch::new(problem, Objective::Containers, options, &budget.alarm);
        Self { search, budget: budget.clone() }
    }

    fn has_layout(&self) -> bool {
        self.search.figures().0.is_some()
    }

    fn can_go_on(&self) -> bool {
        !self.search.is_finished() && self.budget.next_stretch().is_some()
    }

    fn run(&mut self, until: Alarm, mut tell: impl FnMut(Option<u64>, Option<u64>) + Send) {
        if self.can_go_on() {
            self.budget.lend(u64::MAX, until, |turn| {
                self.search.run(turn, &mut |progress| tell(progress.best, progress.bound));
            });
        }
    }

    /// The turns run up to the deadline, so sliding the parts into a corner comes after it.
    fn plan(&self) -> Plan {
        self.search.plan(&Alarm::new(None, None))
    }
}
