//! The result of one search, whether it was for profit or for an objective.

use std::io::{self, Write};

use inventory_pack::{Layout, Plan, Problem, Solution, Status, formats};
use itertools::{Either, Itertools};

pub(crate) enum Answer {
    MostProfit(Solution),
    Least(Plan),
}

pub(crate) type Solved<'a> = (&'a Problem, &'a Answer);

/// The best profit or value, and the bound on it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Figures {
    pub(crate) best: Option<u64>,
    pub(crate) bound: Option<u64>,
}

impl Answer {
    pub(crate) fn status(&self) -> Status {
        match self {
            Self::MostProfit(solution) => solution.status(),
            Self::Least(plan) => plan.status(),
        }
    }

    pub(crate) fn layout(&self) -> &Layout {
        match self {
            Self::MostProfit(solution) => solution.layout(),
            Self::Least(plan) => plan.layout(),
        }
    }

    pub(crate) fn figures(&self) -> Figures {
        match self {
            Self::MostProfit(solution) => Figures {
                best: solution.status().has_layout().then(|| solution.profit()),
                bound: solution.upper_bound(),
            },
            Self::Least(plan) => Figures { best: plan.value(), bound: plan.lower_bound() },
        }
    }
}

/// A profit, a value or a bound on either, in the user's units.
pub(crate) fn shown(problem: &Problem, figure: u64) -> String {
    match problem.objective() {
        None => problem.units().profit(figure).to_string(),
        Some(objective) => problem.units().value(objective, figure).to_string(),
    }
}

/// The instances of one file all have an objective, or none has.
pub(crate) fn write_json(sink: &mut dyn Write, results: &[Solved<'_>]) -> io::Result<()> {
    let (solutions, plans): (Vec<_>, Vec<_>) =
        results.iter().partition_map(|&(problem, answer)| match answer {
            Answer::MostProfit(solution) => Either::Left((problem, solution)),
            Answer::Least(plan) => Either::Right((problem, plan)),
        });
    match (&solutions[..], &plans[..]) {
        (&[(problem, solution)], _) => formats::write_solution(sink, problem, solution),
        (_, &[(problem, plan)]) => formats::write_plan(sink, problem, plan),
        (_, []) => formats::write_solutions(sink, solutions),
        _ => formats::write_plans(sink, plans),
    }
}
