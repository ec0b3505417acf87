//! The entry points, which hand a problem to the chosen method.

use crate::method::Method;
use crate::model::{Fault, Layout, Objective, Problem, Solution, Status, check};
use crate::options::Options;
use crate::progress::Progress;
use crate::{solver, textbook};

/// Why a solve could not start. A problem that has no layout is no error: see [`Status`](crate::Status).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The method cannot honour a rule of the problem. [`Method::Auto`] honours them all.
    #[error("the method `{}` does not support {rule}", method.name())]
    #[non_exhaustive]
    Unsupported {
        /// The method that was asked for.
        method: Method,
        /// The rule, in words.
        rule: &'static str,
    },
    /// The layout to start from breaks this rule.
    #[error("the layout to start from is not legal: {0}")]
    IllegalStart(Fault),
    /// The problem has an objective, so profit takes no part in it: use [`minimize`](crate::minimize()).
    #[error("the problem minimises {0}, and has no profit to maximise")]
    HasObjective(Objective),
    /// The problem has no objective: use [`solve`].
    #[error("the problem has no objective to minimise")]
    NothingToMinimize,
}

/// Finds the most profitable layout that the budget allows.
///
/// # Errors
/// When the problem has an objective, a textbook method meets a rule that it does not support, or the
/// starting layout is illegal.
pub fn solve(problem: &Problem, options: &Options) -> Result<Solution, SolveError> {
    solve_with_progress(problem, options, |_| {})
}

/// As [`solve`], and calls `on_progress` each time the layout or the bound improves.
///
/// Calls come one at a time, from any of the search's threads, and hold up the search
/// until they return. A textbook method reports only its result.
///
/// # Errors
/// As [`solve`].
pub fn solve_with_progress(
    problem: &Problem,
    options: &Options,
    mut on_progress: impl FnMut(&Progress<'_>) + Send,
) -> Result<Solution, SolveError> {
    let mut budget = options.budget();
    check_profit_start(problem, options.start.as_ref(), |_| false)?;
    let method = options.method;
    if method == Method::Auto {
        return Ok(solver::solve(
            problem,
            options.start.as_ref(),
            options,
            &mut budget,
            &mut on_progress,
        ));
    }
    let built = textbook::layout(problem, options, &mut budget)
        .map_err(|rule| SolveError::Unsupported { method, rule })?;
    let better_start =
        options.start.as_ref().filter(|start| start.profit(problem) > built.profit(problem));
    let layout = better_start.cloned().unwrap_or(built);
    debug_assert_eq!(check(problem, &layout), []);
    let profit = layout.profit(problem);
    let solution = Solution::found(layout, profit, None);
    on_progress(&Progress {
        profit: Some(solution.profit()),
        upper_bound: None,
        layout: &|| solution.layout().clone(),
    });
    Ok(solution)
}

/// Whether everything fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit {
    /// It does, like this.
    Yes(Layout),
    /// It does not: this is proven.
    No,
    /// The budget ran out first. A larger one may give either answer.
    Unsettled,
}

/// Asks whether every copy of every item fits. It uses the full solver, whatever the options' method.
///
/// # Errors
/// When the problem has an objective, or the starting layout breaks a rule other than a minimum.
pub fn fit_all(problem: &Problem, options: &Options) -> Result<Fit, SolveError> {
    let mut budget = options.budget();
    check_profit_start(problem, options.start.as_ref(), Fault::is_shortfall)?;
    // Minimums take no part in a problem's limits, so it needs no new validation. An unlimited item never fits whole.
    let problem = problem.clone().into_builder().require_all().0;
    Ok(solver::solve(&problem, options.start.as_ref(), options, &mut budget, &mut |_| {}).into())
}

impl From<Solution> for Fit {
    /// Whether the copies that the solved problem requires fit.
    fn from(solution: Solution) -> Self {
        match solution.status() {
            Status::Optimal | Status::Feasible => Self::Yes(solution.into_layout()),
            Status::Infeasible => Self::No,
            Status::Unknown => Self::Unsettled,
        }
    }
}

/// Checks that the problem is one of profit, and then its start.
pub(crate) fn check_profit_start(
    problem: &Problem,
    start: Option<&Layout>,
    is_excused: impl Fn(&Fault) -> bool,
) -> Result<(), SolveError> {
    match problem.objective() {
        Some(objective) => Err(SolveError::HasObjective(objective)),
        None => check_start(problem, start, is_excused),
    }
}

pub(crate) fn check_start(
    problem: &Problem,
    start: Option<&Layout>,
    is_excused: impl Fn(&Fault) -> bool,
) -> Result<(), SolveError> {
    let fault =
        start.and_then(|start| check(problem, start).into_iter().find(|fault| !is_excused(fault)));
    fault.map_or(Ok(()), |fault| Err(SolveError::IllegalStart(fault)))
}
