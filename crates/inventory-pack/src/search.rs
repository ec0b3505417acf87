//! The solves that pause: [`Search`] for profit, and [`PlanSearch`] for an objective.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::budget::{Alarm, Budget, CancelToken};
use crate::minimize::objective_of;
use crate::model::{Plan, Problem, Solution};
use crate::objectives::MinimumSearch;
use crate::options::Options;
use crate::solve::{SolveError, check_profit_start};
use crate::solver::ProfitSearch;

/// A solve that you run a little at a time, such as once in each frame of a game.
///
/// It keeps all that it has learnt between calls, so on one thread it takes just the path that one
/// unbroken [`solve`](crate::solve()) would, and reaches the same layouts and proofs. It borrows nothing,
/// and is `Send` and `Sync`.
///
/// ```
/// use inventory_pack::generate::Recipe;
/// use inventory_pack::{Options, Search, Status};
///
/// let problem = Recipe::default().generate(1)?;
/// let mut search = Search::new(&problem, &Options::default())?;
/// while !search.is_finished() {
///     search.advance(1000);
///     println!("{:?} so far, of at most {:?}", search.profit(), search.upper_bound());
/// }
/// assert_eq!(search.solution().status(), Status::Optimal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search(Paused<ProfitSearch>);

impl Search {
    /// Makes the first layout and the first bound.
    ///
    /// It uses the full solver, with the options' seed, threads, start and cancel token. Their method,
    /// steps and time limit take no part.
    ///
    /// # Errors
    /// When the problem has an objective, or the starting layout is illegal.
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, SolveError> {
        let start = options.start.as_ref();
        check_profit_start(problem, start, |_| false)?;
        Ok(Self(Paused::new(options, |alarm| ProfitSearch::new(problem, start, options, alarm))))
    }

    /// Searches for about this many steps on each thread, and returns whether it [is finished](Self::is_finished).
    pub fn advance(&mut self, steps: u64) -> bool {
        self.0.search().run(&mut self.0.budget(Some(steps), None), &mut |_| {});
        self.is_finished()
    }

    /// Searches for about this long, and returns whether it [is finished](Self::is_finished).
    pub fn advance_for(&mut self, time: Duration) -> bool {
        self.0.search().run(&mut self.0.budget(None, Some(time)), &mut |_| {});
        self.is_finished()
    }

    /// Whether advancing can change nothing more: the answer is proven, or the search was cancelled.
    pub fn is_finished(&self) -> bool {
        self.0.search().is_finished() || self.0.alarm().is_cancelled()
    }

    /// What the best layout so far earns; `None` until one meets the minimums.
    pub fn profit(&self) -> Option<u64> {
        self.0.search().figures().0
    }

    /// A profit that no legal layout exceeds; `None` once the problem is proven infeasible.
    pub fn upper_bound(&self) -> Option<u64> {
        self.0.search().figures().1
    }

    /// The best layout so far, with what is proven about it.
    ///
    /// The layout is tidied, which takes about as long as the first layout did, and may find room to earn
    /// a little more than [`profit`](Self::profit). The search is not changed by this.
    pub fn solution(&self) -> Solution {
        self.0.search().solution(&self.0.alarm())
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("profit", &self.profit())
            .field("upper_bound", &self.upper_bound())
            .finish_non_exhaustive()
    }
}

/// A [`minimize`](crate::minimize()) that you run a little at a time.
///
/// It behaves as a [`Search`] does, but for a problem with an [`Objective`](crate::Objective).
pub struct PlanSearch(Paused<MinimumSearch>);

impl PlanSearch {
    /// Makes the first layout and the first bound, with the options' seed, threads, start and cancel token.
    ///
    /// # Errors
    /// When the problem has no objective, or the starting layout is illegal.
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, SolveError> {
        let objective = objective_of(problem, options)?;
        Ok(Self(Paused::new(options, |alarm| {
            MinimumSearch::new(problem, objective, options, alarm)
        })))
    }

    /// Searches for about this many steps on each thread, and returns whether it [is finished](Self::is_finished).
    pub fn advance(&mut self, steps: u64) -> bool {
        self.0.search().run(&mut self.0.budget(Some(steps), None), &mut |_| {});
        self.is_finished()
    }

    /// Searches for about this long, and returns whether it [is finished](Self::is_finished).
    pub fn advance_for(&mut self, time: Duration) -> bool {
        self.0.search().run(&mut self.0.budget(None, Some(time)), &mut |_| {});
        self.is_finished()
    }

    /// Whether advancing can change nothing more: the answer is proven, or the search was cancelled.
    pub fn is_finished(&self) -> bool {
        self.0.search().is_finished() || self.0.alarm().is_cancelled()
    }

    /// The value of the best layout so far; `None` until one holds everything.
    pub fn value(&self) -> Option<u64> {
        self.0.search().figures().0
    }

    /// A value that no legal layout is under; `None` once the problem is proven infeasible.
    pub fn lower_bound(&self) -> Option<u64> {
        self.0.search().figures().1
    }

    /// The best layout so far, slid toward the origin, with what is proven about it.
    pub fn plan(&self) -> Plan {
        self.0.search().plan(&self.0.alarm())
    }
}

impl fmt::Debug for PlanSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlanSearch")
            .field("value", &self.value())
            .field("lower_bound", &self.lower_bound())
            .finish_non_exhaustive()
    }
}

/// A search between two calls, and the token that cancels it.
struct Paused<S> {
    /// The lock is never contended. It is what makes a paused search `Sync`.
    search: Mutex<S>,
    cancel: Option<CancelToken>,
}

impl<S> Paused<S> {
    fn new(options: &Options, start: impl FnOnce(&Alarm) -> S) -> Self {
        let cancel = options.cancel.clone();
        Self { search: Mutex::new(start(&Alarm::new(None, cancel.clone()))), cancel }
    }

    fn search(&self) -> MutexGuard<'_, S> {
        self.search.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An alarm that only cancelling rings.
    fn alarm(&self) -> Alarm {
        Alarm::new(None, self.cancel.clone())
    }

    fn budget(&self, steps: Option<u64>, time: Option<Duration>) -> Budget {
        Budget::new(steps, Alarm::new(time, self.cancel.clone()))
    }
}
