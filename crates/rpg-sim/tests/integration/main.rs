//! The library and the command.

#[cfg(feature = "cli")]
mod command;
mod files;
mod planner;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
