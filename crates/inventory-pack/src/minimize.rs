//! The entry points for a problem with an [`Objective`].

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::budget::{Alarm, Budget, CancelToken};
use crate::method::Method;
use crate::model::{Objective, Plan, Problem, check};
use crate::objectives::MinimumSearch;
use crate::options::Options;
use crate::progress::PlanProgress;
use crate::solve::{SolveError, check_start};

/// Packs every copy so that the problem's objective is the least that the budget allows.
///
/// With unlimited room and items that fit, the plan has a layout whatever the steps and the time limit.
///
/// ```
/// use inventory_pack::{Container, Item, Objective, Options, Problem, Status, minimize};
///
/// let problem = Problem::builder()
///     .minimize(Objective::Containers)
///     .rotation(true)
///     .container(Container::new(1200, 1000).with_unlimited_copies().with_cost(1))
///     .item(Item::rectangle(400, 300).with_copies(35))
///     .build()?;
/// let plan = minimize(&problem, &Options::default())?;
/// assert_eq!((plan.status(), plan.value()), (Status::Optimal, Some(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the problem has no objective, a textbook method meets an objective or a rule that it does not
/// support, or the starting layout is illegal.
pub fn minimize(problem: &Problem, options: &Options) -> Result<Plan, SolveError> {
    minimize_with_progress(problem, options, |_| {})
}

/// As [`minimize`], and calls `on_progress` each time the value or the bound improves.
///
/// Calls come one at a time, from any of the search's threads, and hold up the search until they return.
///
/// # Errors
/// As [`minimize`].
pub fn minimize_with_progress(
    problem: &Problem,
    options: &Options,
    mut on_progress: impl FnMut(&PlanProgress<'_>) + Send,
) -> Result<Plan, SolveError> {
    let mut budget = options.budget();
    let objective = objective_of(problem, options)?;
    if options.method != Method::Auto {
        return crate::textbook::plan(problem, options, &mut budget, &mut on_progress)
            .map_err(|rule| SolveError::Unsupported { method: options.method, rule });
    }
    let mut search = MinimumSearch::new(problem, objective, options, &budget.alarm);
    search.run(&mut budget, &mut on_progress);
    let plan = search.plan(&budget.alarm);
    if plan.value().is_some() {
        debug_assert_eq!(
            (check(problem, plan.layout()), plan.layout().value(problem)),
            (vec![], plan.value())
        );
        if plan.value() < search.figures().0 {
            // Sliding made it smaller.
            on_progress(&PlanProgress {
                value: plan.value(),
                lower_bound: plan.lower_bound(),
                layout: &|| plan.layout().clone(),
            });
        }
    }
    Ok(plan)
}

fn objective_of(problem: &Problem, options: &Options) -> Result<Objective, SolveError> {
    let objective = problem.objective().ok_or(SolveError::NothingToMinimize)?;
    check_start(problem, options.start.as_ref(), |_| false)?;
    Ok(objective)
}

/// A [`minimize`] that you run a little at a time. It is to that what [`Search`](crate::Search) is to
/// [`solve`](crate::solve()), and behaves in the same way.
pub struct PlanSearch {
    /// The lock is never contended. It is what makes a paused search `Sync`.
    inner: Mutex<MinimumSearch>,
    cancel: Option<CancelToken>,
}

impl PlanSearch {
    /// Makes the first layout and the first bound, with the options' seed, threads, start and cancel token.
    ///
    /// # Errors
    /// When the problem has no objective, or the starting layout is illegal.
    pub fn new(problem: &Problem, options: &Options) -> Result<Self, SolveError> {
        let alarm = Alarm::new(None, options.cancel.clone());
        let inner = MinimumSearch::new(problem, objective_of(problem, options)?, options, &alarm);
        Ok(Self { inner: Mutex::new(inner), cancel: options.cancel.clone() })
    }

    /// Searches for about this many steps on each thread, or until it is finished.
    pub fn advance(&mut self, steps: u64) {
        self.inner().run(&mut Budget::new(Some(steps), self.alarm(None)), &mut |_| {});
    }

    /// Searches for about this long, or until it is finished.
    pub fn advance_for(&mut self, time: Duration) {
        self.inner().run(&mut Budget::new(None, self.alarm(Some(time))), &mut |_| {});
    }

    /// Whether advancing can change nothing more: the answer is proven, or the search was cancelled.
    pub fn is_finished(&self) -> bool {
        self.inner().is_finished() || self.alarm(None).is_cancelled()
    }

    /// The value of the best layout so far; `None` until one holds everything.
    pub fn value(&self) -> Option<u64> {
        self.inner().figures().0
    }

    /// A value that no legal layout is under; `None` once the problem is proven infeasible.
    pub fn lower_bound(&self) -> Option<u64> {
        self.inner().figures().1
    }

    /// The best layout so far, slid toward the origin, with what is proven about it.
    pub fn plan(&self) -> Plan {
        self.inner().plan(&self.alarm(None))
    }

    fn alarm(&self, time: Option<Duration>) -> Alarm {
        Alarm::new(time, self.cancel.clone())
    }

    fn inner(&self) -> MutexGuard<'_, MinimumSearch> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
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
