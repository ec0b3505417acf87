//! A comparison as JSON.

use std::io::{self, Write};

use common_parse::printable;
use serde::{Serialize, Serializer};

use super::{Comparison, Trial};
use crate::Method;
use crate::formats::write_json;
use inventory_pack_core::model::fields::Version;
use inventory_pack_core::model::{Decimal, Objective, Plan, Status};

#[derive(Serialize)]
struct ComparisonJson {
    version: Version,
    instances: Vec<TrialJson>,
    mean_gap: ByMethod<f64>,
}

#[derive(Serialize)]
struct TrialJson {
    name: String,
    status: Status,
    #[serde(flatten)]
    strip: Option<StripJson>,
    profit: Decimal,
    upper_bound: Option<Decimal>,
    methods: ByMethod<Decimal>,
}

#[derive(Serialize)]
struct StripJson {
    minimize: Objective,
    value: Option<Decimal>,
    lower_bound: Option<Decimal>,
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
            version: Version::CURRENT,
            instances: self.trials.iter().map(|trial| self.trial_json(trial)).collect(),
            mean_gap: self.by_method(|method| self.mean_gap(method)),
        };
        write_json(sink, &json)
    }

    fn trial_json(&self, trial: &Trial) -> TrialJson {
        let exact = |profit| trial.problem.units.profit(profit);
        let height = |height| trial.problem.units.value(Objective::Height, height);
        let figure = |figure| if trial.is_strip() { height(figure) } else { exact(figure) };
        let plan = trial.plan(Method::Auto);
        TrialJson {
            name: printable(&trial.name).into_owned(),
            status: plan.map_or(trial.best().status(), Plan::status),
            strip: plan.map(|plan| StripJson {
                minimize: plan.objective(),
                value: plan.value().map(height),
                lower_bound: plan.lower_bound().map(height),
            }),
            profit: exact(trial.best().profit()),
            upper_bound: trial.best().upper_bound().map(exact),
            methods: self.by_method(|method| trial.figure(method).map(figure)),
        }
    }

    fn by_method<T>(&self, value: impl Fn(Method) -> Option<T>) -> ByMethod<T> {
        ByMethod(self.methods.iter().map(|&method| (method.name(), value(method))).collect())
    }
}
