//! The entry points for a problem with an [`Objective`].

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

/// Checks that the problem has an objective, and that any starting layout is legal.
pub(crate) fn objective_of(problem: &Problem, options: &Options) -> Result<Objective, SolveError> {
    let objective = problem.objective().ok_or(SolveError::NothingToMinimize)?;
    check_start(problem, options.start.as_ref(), |_| false)?;
    Ok(objective)
}
