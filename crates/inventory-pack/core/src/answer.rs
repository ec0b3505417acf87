//! The result of a search, whatever the problem asked for.

use crate::model::{Layout, Plan, Solution, Status};

/// The answer to any problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// To a problem with no objective.
    MostProfit(Solution),
    /// To a problem with an [`Objective`](crate::Objective).
    Least(Plan),
}

impl Answer {
    /// What is known.
    pub fn status(&self) -> Status {
        match self {
            Self::MostProfit(solution) => solution.status(),
            Self::Least(plan) => plan.status(),
        }
    }

    /// The layout; empty when the status has none.
    pub fn layout(&self) -> &Layout {
        match self {
            Self::MostProfit(solution) => solution.layout(),
            Self::Least(plan) => plan.layout(),
        }
    }

    /// The layout's profit, or its value under an objective. `None` when there is no layout.
    pub fn best(&self) -> Option<u64> {
        match self {
            Self::MostProfit(solution) => solution.status().has_layout().then(|| solution.profit()),
            Self::Least(plan) => plan.value(),
        }
    }

    /// A profit or a value that no legal layout betters, where one is known.
    pub fn bound(&self) -> Option<u64> {
        match self {
            Self::MostProfit(solution) => solution.upper_bound(),
            Self::Least(plan) => plan.lower_bound(),
        }
    }

    pub(crate) fn expect_solution(self) -> Solution {
        let Self::MostProfit(solution) = self else { unreachable!("the problem has an objective") };
        solution
    }

    pub(crate) fn expect_plan(self) -> Plan {
        let Self::Least(plan) = self else { unreachable!("the problem has no objective") };
        plan
    }
}
