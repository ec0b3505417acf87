//! The public handle on a search that pauses.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::budget::{Alarm, Budget, CancelToken};
use crate::model::{Problem, Solution};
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
pub struct Search {
    /// The lock is never contended. It is what makes a paused search `Sync`.
    inner: Mutex<ProfitSearch>,
    cancel: Option<CancelToken>,
}

impl Search {
    /// Makes the first layout and the first bound.
    ///
    /// It uses the full solver, with the options' seed, threads, start and cancel token. Their method,
    /// steps and time limit take no part.
    ///
    /// # Errors
    /// When the problem has an objective, or the starting layout is illegal.
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, SolveError> {
        check_profit_start(problem, options.start.as_ref(), |_| false)?;
        let alarm = Alarm::new(None, options.cancel.clone());
        let inner = ProfitSearch::new(problem, options.start.as_ref(), options, &alarm);
        Ok(Self { inner: Mutex::new(inner), cancel: options.cancel.clone() })
    }

    /// Searches for about this many steps on each thread, or until it is finished.
    pub fn advance(&mut self, steps: u64) {
        self.run(Some(steps), None);
    }

    /// Searches for about this long, or until it is finished.
    pub fn advance_for(&mut self, time: Duration) {
        self.run(None, Some(time));
    }

    /// Whether advancing can change nothing more: the answer is proven, or the search was cancelled.
    pub fn is_finished(&self) -> bool {
        self.inner().is_finished() || self.alarm(None).is_cancelled()
    }

    /// What the best layout so far earns; `None` until one meets the minimums.
    pub fn profit(&self) -> Option<u64> {
        self.inner().figures().0
    }

    /// A profit that no legal layout exceeds; `None` once the problem is proven infeasible.
    pub fn upper_bound(&self) -> Option<u64> {
        self.inner().figures().1
    }

    /// The best layout so far, with what is proven about it.
    ///
    /// The layout is tidied, which takes about as long as the first layout did, and may find room to earn
    /// a little more than [`profit`](Self::profit). The search is not changed by this.
    pub fn solution(&self) -> Solution {
        self.inner().solution(&self.alarm(None))
    }

    fn run(&mut self, steps: Option<u64>, time: Option<Duration>) {
        self.inner().run(&mut Budget::new(steps, self.alarm(time)), &mut |_| {});
    }

    fn alarm(&self, time: Option<Duration>) -> Alarm {
        Alarm::new(time, self.cancel.clone())
    }

    fn inner(&self) -> MutexGuard<'_, ProfitSearch> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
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
