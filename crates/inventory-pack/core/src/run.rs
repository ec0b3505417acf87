//! One run of any method on any problem. Every way to ask is a thin layer over this.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::answer::Answer;
use crate::budget::{Budget, Slice};
use crate::method::Method;
use crate::model::{Fault, Problem, check};
use crate::objectives::MinimumSearch;
use crate::options::Options;
use crate::progress::{Listener, Progress};
use crate::solve::SolveError;
use crate::solver::ProfitSearch;
use crate::textbook;

/// A search with what is left of its budget. On one thread, how it is sliced never changes its result.
pub struct Run {
    /// The lock is never contended. It is what makes a paused search `Sync`.
    search: Mutex<AnySearch>,
    budget: Budget,
    is_over: bool,
}

enum AnySearch {
    Profit(ProfitSearch),
    Minimum(MinimumSearch),
}

impl Run {
    /// Makes the first layout and the first bound. A textbook method cannot pause, so it does all its work here.
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, SolveError> {
        Self::excusing(problem, options, |_| false)
    }

    /// As [`new`](Self::new), from a start that may have these faults.
    pub(crate) fn excusing(
        problem: &Problem,
        options: &Options,
        is_excused: impl Fn(&Fault) -> bool,
    ) -> Result<Self, SolveError> {
        let (mut budget, start, method) =
            (options.budget(), options.start.as_ref(), options.method);
        let mut faults = start.into_iter().flat_map(|start| check(problem, start));
        if let Some(fault) = faults.find(|fault| !is_excused(fault)) {
            return Err(SolveError::IllegalStart(fault));
        }
        let unsupported = |rule| SolveError::Unsupported { method, rule };
        let search = match (method, problem.objective) {
            (Method::Auto, None) => {
                AnySearch::Profit(ProfitSearch::new(problem, start, options, &budget.alarm))
            }
            (Method::Auto, Some(objective)) => {
                AnySearch::Minimum(MinimumSearch::new(problem, objective, options, &budget.alarm))
            }
            (_, None) => AnySearch::Profit(ProfitSearch::Over(
                textbook::solution(problem, options, &mut budget).map_err(unsupported)?,
            )),
            (_, Some(_)) => AnySearch::Minimum(MinimumSearch::Over(
                textbook::plan(problem, options, &mut budget).map_err(unsupported)?,
            )),
        };
        Ok(Self { search: Mutex::new(search), budget, is_over: false })
    }

    /// Searches for one slice of the budget, and returns whether it [is finished](Self::is_finished).
    pub fn advance(&mut self, slice: Slice, listener: Listener<'_>) -> bool {
        self.budget.slice = slice;
        match self.search.get_mut().unwrap_or_else(PoisonError::into_inner) {
            AnySearch::Profit(search) => search.run(&mut self.budget, listener),
            AnySearch::Minimum(search) => search.run(&mut self.budget, listener),
        }
        // A search stops short of its deadline, by the time that its answer will take.
        self.is_over = !self.budget.slice.is_over();
        self.is_finished()
    }

    /// Whether advancing can change nothing more: the answer is proven, the budget is spent, or it was cancelled.
    pub fn is_finished(&self) -> bool {
        let has_nothing_to_do = match &*self.search() {
            AnySearch::Profit(search) => search.is_finished(),
            AnySearch::Minimum(search) => search.is_finished(),
        };
        has_nothing_to_do || self.is_over || self.budget.is_spent()
    }

    /// The best profit or value so far, and its bound.
    pub fn figures(&self) -> (Option<u64>, Option<u64>) {
        match &*self.search() {
            AnySearch::Profit(search) => search.figures(),
            AnySearch::Minimum(search) => search.figures(),
        }
    }

    /// The best layout so far, tidied. The search is left as it is.
    pub fn answer(&self) -> Answer {
        match &*self.search() {
            AnySearch::Profit(search) => Answer::MostProfit(search.solution(&self.budget.alarm)),
            AnySearch::Minimum(search) => Answer::Least(search.plan(&self.budget.alarm)),
        }
    }

    /// Uses the rest of the budget. The last thing that the listener hears is the answer's own figure.
    pub fn finish(&mut self, problem: &Problem, listener: Listener<'_>) -> Answer {
        let mut heard = None;
        self.advance(Slice::ENDLESS, &mut |progress| {
            heard = progress.best;
            listener(progress);
        });
        let answer = self.answer();
        let (best, bound, layout) = (answer.best(), answer.bound(), answer.layout());
        if best.is_some() {
            debug_assert_eq!(check(problem, layout), []);
            debug_assert_eq!(best, layout.value(problem).or_else(|| Some(layout.profit(problem))));
            if best != heard {
                listener(&Progress { best, bound, layout: &|| layout.clone() });
            }
        }
        answer
    }

    fn search(&self) -> MutexGuard<'_, AnySearch> {
        self.search.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (best, bound) = self.figures();
        write!(f, "Run {{ best: {best:?}, bound: {bound:?}, .. }}")
    }
}
