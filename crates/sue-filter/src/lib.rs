#![doc = include_str!("../README.md")]

mod aunts;
mod canonical;
mod comparison;
mod filter;
mod labels;
mod names;
mod reader;

use std::sync::LazyLock;

pub use aunts::{Aunts, Sue};
pub use common_parse::{Error, ErrorKind};
pub use comparison::Comparison;
pub use filter::{Check, Filter};
pub use reader::{parse, parse_readings};

/// The number of the first Sue who equals the puzzle's readings.
pub fn part1(aunts: &Aunts) -> Option<u64> {
    static FILTER: LazyLock<Filter> = LazyLock::new(Filter::puzzle);
    FILTER.matches(aunts).next().map(|sue| sue.number())
}

/// The number of the first Sue who agrees with the puzzle's readings, some of them taken as
/// [ranges](Filter::with_puzzle_ranges).
pub fn part2(aunts: &Aunts) -> Option<u64> {
    static FILTER: LazyLock<Filter> = LazyLock::new(|| Filter::puzzle().with_puzzle_ranges());
    FILTER.matches(aunts).next().map(|sue| sue.number())
}
