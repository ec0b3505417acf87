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

mod csv;
mod figure;
mod findings;
mod json;
mod table;
#[cfg(test)]
mod tests;
mod trial;

use itertools::Itertools;

pub use self::findings::Finding;
pub use self::trial::Trial;
use crate::{Method, Objective, Options, Problem};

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
    /// it sets a number of steps, the [searches](Method::is_search) also stop after 100,000.
    ///
    /// A strip is compared on its height. The methods know no other [`Objective`], so any other is set
    /// aside for profit, and a side that it left open is as long as a side can be.
    pub fn add(&mut self, name: impl Into<String>, mut problem: Problem, options: &Options) {
        if problem.objective != Some(Objective::Height) {
            problem.objective = None;
            for container in &mut problem.containers {
                (container.is_width_open, container.is_height_open) = (false, false);
            }
        }
        self.trials.push(Trial::run(name.into(), problem, &self.methods, options));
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

    /// Whether some method does not support a rule of some problem.
    fn any_refused(&self) -> bool {
        self.trials.iter().any(|trial| trial.answers.len() <= self.methods.len())
    }
}
