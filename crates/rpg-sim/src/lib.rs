//! The `rpg-sim` crate.
