//! The paper's experiment: heuristics against each other, and against the optimum.
//!
//! ```
//! use inventory_pack::experiment::Comparison;
//! use inventory_pack::generate::Recipe;
//! use inventory_pack::{Method, Options};
//!
//! let mut comparison = Comparison::new(Method::paper());
//! for seed in 1..=3 {
//!     let problem = Recipe::default().generate(seed)?;
//!     comparison.add(format!("seed {seed}"), problem, &Options::default());
//! }
//! assert!(comparison.mean_gap(Method::FgBl) < comparison.mean_gap(Method::Bl));
//! println!("{comparison}");
//! # Ok::<(), inventory_pack::generate::GenerateError>(())
//! ```

mod findings;
mod json;
mod table;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use self::findings::Finding;
use crate::method::Method;
use crate::model::{Item, Problem, Solution, Status};
use crate::options::Options;
use crate::solve::solve;

/// The steps of each local search when the caller gives none, so that a time limit meant for the
/// proof is not also spent on them.
const SEARCH_STEPS: u64 = 100_000;

/// Several methods, tried on several problems.
///
/// It displays as plain-text tables, 80 columns wide at most, followed by its findings.
#[derive(Clone, Debug)]
pub struct Comparison {
    methods: Vec<Method>,
    trials: Vec<Trial>,
}

impl Comparison {
    /// A comparison of these methods, with no problems yet.
    ///
    /// [`Method::Auto`] always runs, as the yardstick, and is not counted among the methods.
    pub fn new(methods: &[Method]) -> Self {
        let methods = methods.iter().copied().filter(|&method| method != Method::Auto).unique();
        Self { methods: methods.collect(), trials: Vec::new() }
    }

    /// Runs every method on one more problem, and then the full solver from the best of their layouts.
    ///
    /// Each run has the budget of `options`, whose method and starting layout are not used. Unless
    /// it sets a number of steps, the two local searches also stop after 100,000.
    ///
    /// The methods all seek profit, so a problem's [`Objective`](crate::Objective) is set aside, and
    /// a side that it left open is as long as a side can be.
    pub fn add(&mut self, name: impl Into<String>, mut problem: Problem, options: &Options) {
        problem.objective = None;
        for container in &mut problem.containers {
            (container.is_width_open, container.is_height_open) = (false, false);
        }
        let options = Options { start: None, ..options.clone() };
        let run = |method| {
            let searches = matches!(method, Method::SequenceSearch | Method::LayoutSearch);
            let steps = options.steps.or(searches.then_some(SEARCH_STEPS));
            Some((method, solve(&problem, &Options { method, steps, ..options.clone() }).ok()?))
        };
        let results = self.methods.iter().copied().filter_map(run).collect_vec();
        let leader = results.iter().map(|(_, solution)| solution).max_by_key(|own| own.profit());
        let start = leader.map(|solution| solution.layout().clone());
        let best = solve(&problem, &Options { method: Method::Auto, start, ..options })
            .expect("the full solver takes every problem and every legal start");
        self.trials.push(Trial { name: name.into(), problem, results, best });
    }

    /// The methods compared, in the order of the table's columns.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }

    /// The problems and their results, in the order that they were added.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The mean of a method's [gaps](Trial::gap), or `None` when it took none of the problems.
    pub fn mean_gap(&self, method: Method) -> Option<f64> {
        let gaps = self.trials.iter().filter_map(|trial| trial.gap(method)).collect_vec();
        (!gaps.is_empty()).then(|| gaps.iter().sum::<f64>() / gaps.len() as f64)
    }
}

/// What each method made of one problem.
#[derive(Clone, Debug)]
pub struct Trial {
    name: String,
    problem: Problem,
    results: Vec<(Method, Solution)>,
    best: Solution,
}

impl Trial {
    /// The name that the problem was added under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// A method's solution, or `None` when it was not compared or does not support the problem's rules.
    pub fn solution(&self, method: Method) -> Option<&Solution> {
        let own = self.results.iter().find(|(own, _)| *own == method).map(|(_, solution)| solution);
        own.or((method == Method::Auto).then_some(&self.best))
    }

    /// The full solver's solution, which no method beats. Its status says whether it is proven.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// The share of the [`best`](Self::best) profit that a method misses, from 0 to 1.
    pub fn gap(&self, method: Method) -> Option<f64> {
        let best = self.best.profit();
        Some(best.saturating_sub(self.profit(method)?) as f64 / best.max(1) as f64)
    }

    /// Whether the gaps include what turning items earns: the full solver may turn one, and the
    /// methods that it is compared with never do.
    pub fn gaps_include_turns(&self) -> bool {
        let can_turn = |item: &Item| item.width != item.height && self.problem.may_rotate(item);
        !self.results.is_empty() && self.problem.items.iter().any(can_turn)
    }

    fn profit(&self, method: Method) -> Option<u64> {
        self.solution(method).map(Solution::profit)
    }

    fn is_proven(&self) -> bool {
        self.best.status() == Status::Optimal
    }
}
