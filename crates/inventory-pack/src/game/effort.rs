//! Deals a button's steps out to its stages.
//!
//! A button is a coroutine, so a game can pause it anywhere. It gives up by its own count of the work,
//! and so reaches the same result however often it is paused.

use std::task::Poll;
use std::time::Duration;

use super::tuning::{
    NOMINAL_STEPS, SET_UP_STEPS, SET_UP_STEPS_PER_ITEM, SET_UP_STEPS_PER_PLACEMENT, SOLVER_SLICE,
};
use crate::budget::{Alarm, Budget, WORK_BETWEEN_LOOKS, WORK_PER_STEP};
use crate::model::{Layout, Problem, Solution};
use crate::options::Options;
use crate::solver::ProfitSearch;
use crate::solver::coroutine::{Coroutine, Exhausted, Meter};

/// A button's budget, and how much of it the stage under way may use.
pub(super) struct Effort {
    meter: Meter,
    /// The work of the whole button.
    whole: u64,
    /// The meter's reading at which this stage gives up.
    until: u64,
    /// Its reading at the next look at the alarm.
    next_look: u64,
    alarm: Alarm,
    /// The solver's seed and threads.
    options: Options,
    /// The steps that the solver runs without a pause.
    slice: u64,
}

impl Effort {
    /// For a button that may be spread over frames.
    pub(super) fn pausing(meter: Meter, steps: u64) -> Self {
        Self { slice: SOLVER_SLICE, ..Self::new(meter, &Options::default().with_steps(steps)) }
    }

    fn new(meter: Meter, options: &Options) -> Self {
        let budget = options.budget();
        Self {
            meter,
            whole: budget.work_left(),
            until: 0,
            next_look: 0,
            alarm: budget.alarm,
            options: Options { start: None, ..options.clone() },
            slice: u64::MAX,
        }
    }

    /// Runs a button to its end.
    pub(super) fn run<T, F: Future<Output = T> + Send>(
        options: &Options,
        button: impl FnOnce(Self) -> F,
    ) -> T {
        let mut coroutine = Coroutine::new(|meter| button(Self::new(meter, options)));
        loop {
            if let Poll::Ready(result) = coroutine.resume(u64::MAX).1 {
                return result;
            }
        }
    }

    /// So many hundredths of the button's steps.
    pub(super) fn share(&self, percent: u64) -> u64 {
        let steps = if self.whole == u64::MAX { NOMINAL_STEPS } else { self.whole / WORK_PER_STEP };
        steps * percent / 100
    }

    /// The button's steps that are not spent yet.
    pub(super) fn rest(&self) -> u64 {
        self.whole.saturating_sub(self.meter.spent()) / WORK_PER_STEP
    }

    /// The steps that are not spent yet, less a share that is kept back for later stages.
    pub(super) fn rest_but(&self, percent: u64) -> u64 {
        self.rest().saturating_sub(self.share(percent))
    }

    /// The steps that the button has taken.
    pub(super) fn spent(&self) -> u64 {
        self.meter.spent() / WORK_PER_STEP
    }

    /// Whether the button has taken fewer steps than this, and the alarm has not rung.
    pub(super) fn has_time_before(&self, steps: u64) -> bool {
        self.spent() < steps && !self.alarm.has_rung()
    }

    /// Starts a stage of this many steps.
    pub(super) fn allow(&mut self, steps: u64) {
        self.until = self.meter.spent().saturating_add(steps.saturating_mul(WORK_PER_STEP));
        self.next_look = 0;
    }

    /// Counts work that is done whatever the budget. It may pause.
    pub(super) async fn charge(&mut self, work: usize) {
        self.meter.spend(work).await;
    }

    /// Counts work, and fails once the stage is over.
    pub(super) async fn spend(&mut self, work: usize) -> Result<(), Exhausted> {
        self.meter.spend(work).await;
        let spent = self.meter.spent();
        if spent >= self.next_look {
            self.next_look = spent + WORK_BETWEEN_LOOKS;
            if self.alarm.has_rung() {
                self.until = 0;
            }
        }
        if spent < self.until { Ok(()) } else { Err(Exhausted) }
    }

    /// Runs the solver for this many steps, those of its set-up included. `start` must be legal but for
    /// its minimums.
    pub(super) async fn solve(
        &mut self,
        problem: &Problem,
        start: Option<&Layout>,
        steps: u64,
    ) -> Solution {
        // Some time is kept back for the stages that follow.
        let alarm = self.alarm.earlier_by_at_most_a_tenth(Duration::from_millis(50));
        let set_up = solver_set_up(problem, start);
        let mut search = ProfitSearch::new(problem, start, &self.options, &alarm);
        self.charge((set_up * WORK_PER_STEP) as usize).await;
        // A large problem keeps most of its steps, as the set-up of a plain solve is free.
        let mut left = steps - set_up.min(steps).min(NOMINAL_STEPS / 20);
        while left > 0 && !search.is_finished() && !alarm.has_rung() {
            let slice = left.min(self.slice);
            let mut budget = Budget::new(Some(slice), alarm.clone());
            let before = budget.work_left();
            search.run(&mut budget, &mut |_| {});
            self.charge((before - budget.work_left()) as usize).await;
            left -= slice;
        }
        search.solution(&self.alarm)
    }
}

/// The steps that starting and finishing a solve are counted as.
pub(super) fn solver_set_up(problem: &Problem, start: Option<&Layout>) -> u64 {
    let required = || problem.items.iter().map(|item| item.min_copies.min(1 << 20)).sum();
    let places = start.map_or_else(required, |start| start.placements.len() as u64);
    SET_UP_STEPS
        + SET_UP_STEPS_PER_ITEM * problem.items.len() as u64
        + SET_UP_STEPS_PER_PLACEMENT * places
}
