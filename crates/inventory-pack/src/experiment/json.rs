//! A comparison as JSON.

use std::io::{self, Write};

use common_parse::printable;
use serde::{Serialize, Serializer};

use super::{Comparison, Trial};
use crate::formats::Number;
use crate::formats::json::{Exact, VERSION, write_document};
use crate::method::Method;
use crate::model::Plan;

#[derive(Serialize)]
struct ComparisonJson {
    version: u64,
    instances: Vec<TrialJson>,
    mean_gap: ByMethod<f64>,
}

#[derive(Serialize)]
struct TrialJson {
    name: String,
    status: String,
    /// These three are only for a strip.
    #[serde(skip_serializing_if = "Option::is_none")]
    minimize: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Option<Exact>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Option<Exact>>,
    profit: Exact,
    upper_bound: Option<Exact>,
    methods: ByMethod<Exact>,
}

/// An object with a key for each method, in the comparison's order.
struct ByMethod<T>(Vec<(&'static str, Option<T>)>);

impl<T: Serialize> Serialize for ByMethod<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Comparison {
    /// Writes each method's profit or height on each problem, and its mean gap, as JSON.
    /// The sink needs no buffer.
    ///
    /// # Errors
    /// When the sink fails.
    pub fn write_json(&self, sink: impl Write) -> io::Result<()> {
        let json = ComparisonJson {
            version: VERSION,
            instances: self.trials.iter().map(|trial| self.trial_json(trial)).collect(),
            mean_gap: self.by_method(|method| self.mean_gap(method)),
        };
        write_document(sink, 2, &json)
    }

    fn trial_json(&self, trial: &Trial) -> TrialJson {
        let exact = |profit| Exact(Number::profit(profit, trial.problem.units));
        // No strip is higher than a side can be, so a larger bound is still true when cut down.
        let height = |height| {
            Exact(Number::length(u32::try_from(height).unwrap_or(u32::MAX), trial.problem.units))
        };
        let figure = |figure| if trial.is_strip() { height(figure) } else { exact(figure) };
        let plan = trial.plan(Method::Auto);
        TrialJson {
            name: printable(&trial.name).into_owned(),
            status: plan.map_or(trial.best().status(), Plan::status).to_string(),
            minimize: plan.map(|plan| plan.objective().name()),
            value: plan.map(|plan| plan.value().map(height)),
            lower_bound: plan.map(|plan| plan.lower_bound().map(height)),
            profit: exact(trial.best().profit()),
            upper_bound: trial.best().upper_bound().map(exact),
            methods: self.by_method(|method| trial.figure(method).map(figure)),
        }
    }

    fn by_method<T>(&self, value: impl Fn(Method) -> Option<T>) -> ByMethod<T> {
        ByMethod(self.methods.iter().map(|&method| (method.name(), value(method))).collect())
    }
}
