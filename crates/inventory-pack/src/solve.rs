//! The entry points, which hand a problem to the chosen method.

use crate::method::Method;
use crate::model::{Fault, Problem, ProblemError, Solution, check};
use crate::options::Options;
use crate::progress::Progress;
use crate::{heuristics, solver};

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
    /// The items given to a game call do not make a valid problem.
    #[error(transparent)]
    Problem(#[from] ProblemError),
}

/// Finds the most profitable layout that the budget allows.
///
/// # Errors
/// When a textbook method meets a rule that it does not support, or the starting layout is illegal.
pub fn solve(problem: &Problem, options: &Options) -> Result<Solution, SolveError> {
    solve_with_progress(problem, options, |_| {})
}

/// As [`solve`], and calls `on_progress` each time the layout or the bound improves.
///
/// Calls come one at a time from whichever thread made the improvement, and hold up the search
/// until they return. A textbook method reports only its result.
///
/// # Errors
/// As [`solve`].
pub fn solve_with_progress(
    problem: &Problem,
    options: &Options,
    mut on_progress: impl FnMut(&Progress<'_>) + Send,
) -> Result<Solution, SolveError> {
    let mut meter = options.meter();
    if let Some(&fault) =
        options.start.as_ref().map(|start| check(problem, start)).unwrap_or_default().first()
    {
        return Err(SolveError::IllegalStart(fault));
    }
    let method = options.method;
    if method == Method::Auto {
        return Ok(solver::solve(problem, options, meter, &mut on_progress));
    }
    let built = heuristics::run(method, problem, options.seed, &mut meter)
        .map_err(|rule| SolveError::Unsupported { method, rule })?;
    let better_start =
        options.start.as_ref().filter(|start| start.profit(problem) > built.profit(problem));
    let solution = Solution::found(problem, better_start.cloned().unwrap_or(built), None);
    on_progress(&Progress {
        profit: Some(solution.profit()),
        upper_bound: None,
        layout: &|| solution.layout().clone(),
    });
    Ok(solution)
}
