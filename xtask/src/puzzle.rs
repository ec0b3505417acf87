//! The four crates behind one call: a file in, timed answers out.

use std::fmt::{self, Display};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use common_parse::cli;
use inventory_pack::{Plan, Problem, Solution, Status, minimize, solve};

use crate::{notes, packing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum Puzzle {
    RpgSim,
    RockPaperScissors,
    SueFilter,
    InventoryPack,
}

#[derive(Debug)]
pub(crate) enum Answer {
    /// A number in its shortest spelling, or [`Answer::NONE`] or [`Answer::INFEASIBLE`].
    Exact(String),
    /// A maximum that is not proven: the best layout's profit and the upper bound, where known.
    Maximum { profit: Option<String>, upper_bound: Option<String> },
    /// A minimum that is not proven: the lower bound and the best layout's value, where known.
    Minimum { lower_bound: Option<String>, value: Option<String> },
}

#[derive(Debug)]
pub(crate) struct Solved {
    /// One for each of the puzzle's [`parts`](Puzzle::parts).
    pub(crate) answers: Vec<Answer>,
    /// Why a part has no answer, or that it has several.
    pub(crate) notes: Vec<String>,
    pub(crate) parse_time: Duration,
    pub(crate) solve_time: Duration,
}

impl Puzzle {
    /// The puzzle of `sue-filter/mine.txt`, or of `sue-filter.txt`.
    pub(crate) fn of_path(path: &str) -> Option<Self> {
        Self::from_str(path.split(['/', '.']).next()?, true).ok()
    }

    /// The puzzle whose own parser accepts a text.
    fn accepting(text: &str) -> Option<Self> {
        (rpg_sim::parse(text).map(|_| Self::RpgSim))
            .or_else(|_| rock_paper_scissors::parse(text).map(|_| Self::RockPaperScissors))
            .or_else(|_| sue_filter::parse(text).map(|_| Self::SueFilter))
            .ok()
    }

    /// The name of its crate, and of its folder of inputs.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::RpgSim => "rpg-sim",
            Self::RockPaperScissors => "rock-paper-scissors",
            Self::SueFilter => "sue-filter",
            Self::InventoryPack => "inventory-pack",
        }
    }

    /// The names of its answers.
    pub(crate) fn parts(self) -> &'static [&'static str] {
        if self == Self::InventoryPack { &["optimum"] } else { &["part1", "part2"] }
    }

    /// Solves a file, or standard input for `-`. Only inventory-pack needs the time limit.
    pub(crate) fn solve(self, path: &Path, time_limit: Duration) -> Result<Solved> {
        match self {
            Self::RpgSim => two_parts(path, rpg_sim::parse, notes::on_boss, |boss| {
                [rpg_sim::part1(boss), rpg_sim::part2(boss)]
            }),
            Self::RockPaperScissors => two_parts(
                path,
                rock_paper_scissors::parse,
                |_| Vec::new(),
                |guide| {
                    [rock_paper_scissors::part1(guide), rock_paper_scissors::part2(guide)].map(Some)
                },
            ),
            Self::SueFilter => two_parts(path, sue_filter::parse, notes::on_sues, |sues| {
                [sue_filter::part1(sues), sue_filter::part2(sues)]
            }),
            Self::InventoryPack => {
                let (problem, parse_time) = timed(|| packing::read(path));
                let (problem, options) = (problem?, packing::options(time_limit));
                let (answer, solve_time) = timed(|| match problem.objective() {
                    None => {
                        solve(&problem, &options).map(|found| Answer::optimum(&problem, &found))
                    }
                    Some(_) => {
                        minimize(&problem, &options).map(|plan| Answer::minimum(&problem, &plan))
                    }
                });
                let answers = vec![answer?];
                Ok(Solved { answers, notes: Vec::new(), parse_time, solve_time })
            }
        }
    }
}

fn two_parts<Input, Number: Display>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<Input, common_parse::Error>,
    notes: impl FnOnce(&Input) -> Vec<String>,
    solve: impl FnOnce(&Input) -> [Option<Number>; 2],
) -> Result<Solved> {
    let text = cli::read(path)?;
    let (input, parse_time) = timed(|| parse(&text));
    let input = input.map_err(|error| match Puzzle::accepting(&text) {
        Some(other) => anyhow!("{}: this is an input for {}", cli::input_name(path), other.name()),
        None => error.in_file(cli::input_name(path)).into(),
    })?;
    let (parts, solve_time) = timed(|| solve(&input));
    Ok(Solved {
        answers: parts.map(Answer::part).into(),
        notes: notes(&input),
        parse_time,
        solve_time,
    })
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

impl Answer {
    /// A part that has no answer.
    pub(crate) const NONE: &str = "none";
    /// A packing problem whose required copies cannot all be packed.
    pub(crate) const INFEASIBLE: &str = "infeasible";

    fn part(number: Option<impl Display>) -> Self {
        Self::Exact(number.map_or_else(|| Self::NONE.to_owned(), |number| number.to_string()))
    }

    fn optimum(problem: &Problem, solution: &Solution) -> Self {
        let shown = |profit| problem.units().profit(profit).to_string();
        match solution.status() {
            Status::Optimal => Self::Exact(shown(solution.profit())),
            Status::Infeasible => Self::Exact(Self::INFEASIBLE.to_owned()),
            status => Self::Maximum {
                profit: status.has_layout().then(|| shown(solution.profit())),
                upper_bound: solution.upper_bound().map(shown),
            },
        }
    }

    fn minimum(problem: &Problem, plan: &Plan) -> Self {
        let shown = |value| problem.units().value(plan.objective(), value).to_string();
        match (plan.status(), plan.value().map(shown)) {
            (Status::Optimal, Some(value)) => Self::Exact(value),
            (Status::Infeasible, _) => Self::Exact(Self::INFEASIBLE.to_owned()),
            (_, value) => Self::Minimum { lower_bound: plan.lower_bound().map(shown), value },
        }
    }

    pub(crate) fn exact(&self) -> Option<&str> {
        match self {
            Self::Exact(text) => Some(text),
            Self::Maximum { .. } | Self::Minimum { .. } => None,
        }
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(text) => f.write_str(text),
            Self::Maximum { profit: Some(least), upper_bound: Some(most) }
            | Self::Minimum { lower_bound: Some(least), value: Some(most) } => {
                write!(f, "{least} to {most}")
            }
            Self::Maximum { profit: Some(least), upper_bound: None } => {
                write!(f, "at least {least}")
            }
            Self::Maximum { profit: None, .. } | Self::Minimum { .. } => f.write_str("unknown"),
        }
    }
}
