//! One problem, solved by each method and then by the full solver.

use itertools::Itertools;

use crate::Method;
use crate::Options;
use crate::{minimize, solve};
use inventory_pack_core::model::{Item, Objective, Plan, Problem, Solution, Status};

/// The steps of each search when the caller gives none, so that a time limit meant for the proof
/// is not also spent on them.
const SEARCH_STEPS: u64 = 100_000;

/// What each method made of one problem.
#[derive(Clone, Debug)]
pub struct Trial {
    pub(super) name: String,
    pub(super) problem: Problem,
    /// Of the methods that support the problem.
    pub(super) results: Vec<(Method, Outcome)>,
    pub(super) best: Outcome,
}

#[derive(Clone, Debug)]
pub(super) struct Outcome {
    pub(super) solution: Solution,
    /// Only for a strip.
    pub(super) plan: Option<Plan>,
}

impl Outcome {
    fn of(problem: &Problem, options: &Options) -> Option<Self> {
        if problem.objective.is_none() {
            return Some(Self { solution: solve(problem, options).ok()?, plan: None });
        }
        let plan = minimize(problem, options).ok()?;
        let solution = match plan.status() {
            Status::Infeasible => Solution::infeasible(),
            Status::Unknown => Solution::unknown(None),
            _ => Solution::found(plan.layout().clone(), plan.layout().profit(problem), None),
        };
        Some(Self { solution, plan: Some(plan) })
    }

    /// The profit, or a strip's height. `None` with no layout.
    fn figure(&self) -> Option<u64> {
        let profit = self.solution.status().has_layout().then(|| self.solution.profit());
        self.plan.as_ref().map_or(profit, Plan::value)
    }
}

impl Trial {
    pub(super) fn run(
        name: String,
        problem: Problem,
        methods: &[Method],
        options: &Options,
    ) -> Self {
        let options = Options { start: None, ..options.clone() };
        let run = |&method: &Method| {
            let steps = options.steps.or(method.is_search().then_some(SEARCH_STEPS));
            Some((method, Outcome::of(&problem, &Options { method, steps, ..options.clone() })?))
        };
        let results = methods.iter().filter_map(run).collect_vec();
        let rated = results.iter().filter_map(|(_, own)| Some((own.figure()?, &own.solution)));
        let leader = match problem.objective {
            None => rated.max_by_key(|&(profit, _)| profit),
            Some(_) => rated.min_by_key(|&(height, _)| height),
        };
        let start = leader.map(|(_, solution)| solution.layout().clone());
        let best = Outcome::of(&problem, &Options { method: Method::Auto, start, ..options })
            .unwrap_or(Outcome { solution: Solution::unknown(None), plan: None });
        Self { name, problem, results, best }
    }

    /// The name that the problem was added under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// A method's solution, or `None` when it was not compared or does not support the problem's rules.
    ///
    /// For a strip it holds only the layout; the height is in the [`plan`](Self::plan).
    pub fn solution(&self, method: Method) -> Option<&Solution> {
        self.outcome(method).map(|outcome| &outcome.solution)
    }

    /// As [`solution`](Self::solution), for a strip. It is `None` for a problem of profit.
    pub fn plan(&self, method: Method) -> Option<&Plan> {
        self.outcome(method)?.plan.as_ref()
    }

    /// The full solver's solution, which no method beats. Its status says whether it is proven; for
    /// a strip, that of the [`plan`](Self::plan) of [`Method::Auto`] does.
    pub fn best(&self) -> &Solution {
        &self.best.solution
    }

    /// The share of the [`best`](Self::best) profit that a method misses, from 0 to 1. For a strip,
    /// the share of the best height that it needs on top.
    pub fn gap(&self, method: Method) -> Option<f64> {
        let figure =
            |own: &Outcome| own.plan.as_ref().map_or(Some(own.solution.profit()), Plan::value);
        let best = figure(&self.best)?;
        Some(best.abs_diff(figure(self.outcome(method)?)?) as f64 / best.max(1) as f64)
    }

    /// Whether the gaps include what turning items earns: the full solver may turn one, and the
    /// methods that it is compared with never do.
    pub fn gaps_include_turns(&self) -> bool {
        let can_turn = |item: &Item| item.width != item.height && self.problem.may_rotate(item);
        !self.results.is_empty() && self.problem.items.iter().any(can_turn)
    }

    pub(super) fn is_strip(&self) -> bool {
        self.problem.objective.is_some()
    }

    /// What its figures are figures of.
    pub(super) fn measure(&self) -> &'static str {
        if self.is_strip() { "height" } else { "profit" }
    }

    pub(super) fn figure(&self, method: Method) -> Option<u64> {
        self.outcome(method)?.figure()
    }

    /// In the user's units.
    pub(super) fn shown_figure(&self, method: Method) -> Option<String> {
        let (figure, units) = (self.figure(method)?, self.problem.units);
        let shown = if self.is_strip() {
            units.value(Objective::Height, figure)
        } else {
            units.profit(figure)
        };
        Some(shown.to_string())
    }

    pub(super) fn status(&self, method: Method) -> Option<Status> {
        let Outcome { solution, plan } = self.outcome(method)?;
        Some(plan.as_ref().map_or(solution.status(), Plan::status))
    }

    pub(super) fn is_proven(&self) -> bool {
        self.status(Method::Auto) == Some(Status::Optimal)
    }

    fn outcome(&self, method: Method) -> Option<&Outcome> {
        let own = self.results.iter().find(|(own, _)| *own == method).map(|(_, outcome)| outcome);
        own.or((method == Method::Auto).then_some(&self.best))
    }
}
