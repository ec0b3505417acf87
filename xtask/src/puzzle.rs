//! The four crates behind one call: a file in, timed answers out.

use std::fmt::{self, Display};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use common_parse::cli;
use inventory_pack::request::Progress;
use inventory_pack::{Problem, Status};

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
    /// An optimum that is not proven: the best layout's figure and the bound on it, where known.
    Unproven { best: Option<String>, bound: Option<String>, is_maximum: bool },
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
                let problem = problem?;
                let (answer, solve_time) = timed(|| packing::solve(&problem, time_limit));
                let answers = vec![Answer::optimum(&problem, &answer?)];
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

    fn optimum(problem: &Problem, answer: &inventory_pack::Answer) -> Self {
        let Progress { best, bound, .. } = Progress::new(problem, answer.best(), answer.bound());
        let [best, bound] = [best, bound].map(|figure| Some(figure?.to_string()));
        match (answer.status(), best) {
            (Status::Optimal, Some(best)) => Self::Exact(best),
            (Status::Infeasible, _) => Self::Exact(Self::INFEASIBLE.to_owned()),
            (_, best) => Self::Unproven { best, bound, is_maximum: problem.objective().is_none() },
        }
    }

    pub(crate) fn exact(&self) -> Option<&str> {
        match self {
            Self::Exact(text) => Some(text),
            Self::Unproven { .. } => None,
        }
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(text) => f.write_str(text),
            Self::Unproven { best: Some(least), bound: Some(most), is_maximum: true }
            | Self::Unproven { best: Some(most), bound: Some(least), is_maximum: false } => {
                write!(f, "{least} to {most}")
            }
            Self::Unproven { .. } => f.write_str("unknown"),
        }
    }
}
