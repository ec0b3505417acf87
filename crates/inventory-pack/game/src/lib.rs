//! A game's inventory, and its three buttons: sort, loot and pick up.
//!
//! [`Inventory`] is the type for a game to hold. It keeps [`Stack`]s under the game's own keys, and has
//! what a drag-and-drop screen needs. Each of its buttons gives a [`Task`], which can be run at once or
//! over several frames, and ends in [`Changes`] to show and apply. `docs/games.md` is the guide.

mod buttons;
mod effort;
mod grid;
mod inventory;
mod tuning;

use inventory_pack_core::{budget, model, options, solver};

pub use inventory::{
    Change, Changes, Inventory, LoadError, LootOptions, Position, Refusal, SavedInventory,
    SortOptions, Stack, Task,
};
