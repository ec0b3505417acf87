//! The paper's claims, counted on the problems at hand.

use std::fmt;

use super::{Comparison, Trial};
use crate::Method::{self, Bl, FgBl, FgIbl, Ibl, IhBl, IhIbl};

/// How often a claim about the methods held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    claim: &'static str,
    held: usize,
    cases: usize,
}

impl Finding {
    /// The claim, in words.
    pub fn claim(&self) -> &str {
        self.claim
    }

    /// The number of cases in which it held.
    pub fn held(&self) -> usize {
        self.held
    }

    /// The number of cases in which it could be tested.
    pub fn cases(&self) -> usize {
        self.cases
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {} of {}", self.claim, self.held, self.cases)
    }
}

/// Whether a claim holds in each case that a problem offers; `None` for a case that lacks a result.
type Test = fn(&Trial) -> Vec<Option<bool>>;

const CLAIMS: [(&str, Test); 6] = [
    ("IH is at least as good as its start", |trial| {
        vec![at_least(trial, IhBl, Bl), at_least(trial, IhIbl, Ibl)]
    }),
    ("FG is at least as good as its start", |trial| {
        vec![at_least(trial, FgBl, Bl), at_least(trial, FgIbl, Ibl)]
    }),
    ("BL beats iBL", |trial| vec![at_least(trial, Ibl, Bl).map(|holds| !holds)]),
    ("iBL beats BL", |trial| vec![at_least(trial, Bl, Ibl).map(|holds| !holds)]),
    ("FG is the best of the paper's six methods", |trial| {
        let filled = best_of(trial, &[FgBl, FgIbl]);
        vec![best_of(trial, Method::paper()).map(|best| Some(best) == filled)]
    }),
    ("One of the six reaches the proven optimum", |trial| {
        let best = best_of(trial, Method::paper()).filter(|_| trial.is_proven());
        vec![best.map(|best| Some(best) == trial.figure(Method::Auto))]
    }),
];

impl Comparison {
    /// How the paper's claims fare here. One that needs a method with no results is left out,
    /// and so are strips, as the claims are about profit.
    pub fn findings(&self) -> Vec<Finding> {
        let of_profit = self.trials.iter().filter(|trial| !trial.is_strip());
        let count = |&(claim, test): &(&'static str, Test)| {
            let outcomes: Vec<bool> = of_profit.clone().flat_map(test).flatten().collect();
            let held = outcomes.iter().filter(|&&held| held).count();
            Finding { claim, held, cases: outcomes.len() }
        };
        CLAIMS.iter().map(count).filter(|finding| finding.cases > 0).collect()
    }
}

fn at_least(trial: &Trial, method: Method, other: Method) -> Option<bool> {
    Some(trial.figure(method)? >= trial.figure(other)?)
}

fn best_of(trial: &Trial, methods: &[Method]) -> Option<u64> {
    methods.iter().try_fold(0, |best, &method| Some(trial.figure(method)?.max(best)))
}
