#![doc = include_str!("../README.md")]

mod bonus;
mod boss_file;
mod fight;
mod grids;
mod planner;
mod prices;
mod shop;
mod shop_file;

use std::sync::LazyLock;

pub use boss_file::parse;
pub use common_parse::{Error, ErrorKind};
pub use fight::{Blow, Fight, Fighter};
pub use planner::{Loadout, Planner};
pub use shop::{Item, Shop, Slot};
pub use shop_file::parse_shop;

static PUZZLE: LazyLock<Planner> =
    LazyLock::new(|| Planner::new(Shop::puzzle()).expect("the puzzle's shop is within the limits"));

/// The least gold that beats the boss, in the puzzle's shop.
pub fn part1(boss: &Fighter) -> Option<u64> {
    PUZZLE.cheapest_win(boss).map(|loadout| loadout.cost())
}

/// The most gold that still loses to the boss, in the puzzle's shop.
pub fn part2(boss: &Fighter) -> Option<u64> {
    PUZZLE.dearest_loss(boss).map(|loadout| loadout.cost())
}
