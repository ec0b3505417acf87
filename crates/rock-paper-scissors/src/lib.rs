#![doc = include_str!("../README.md")]

mod canonical;
mod game;
mod guide;
mod reader;

pub use common_parse::{Error, ErrorKind};
pub use game::{Letter, Meaning, Outcome, Rules, Shape};
pub use guide::{Guide, Score};
pub use reader::{parse, read};

/// The total when X, Y and Z are our rock, paper and scissors.
pub fn part1(guide: &Guide) -> i128 {
    guide.score(&Rules::PART1).points
}

/// The total when X, Y and Z mean lose, draw and win.
pub fn part2(guide: &Guide) -> i128 {
    guide.score(&Rules::PART2).points
}
