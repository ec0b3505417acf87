//! A game's inventory, and its three buttons: sort, loot and pick up.
//!
//! [`Inventory`] is the type for a game to hold. It keeps [`Stack`]s under the game's own keys, and has
//! what a drag-and-drop screen needs. Each of its buttons gives a [`Task`], which can be run at once or
//! over several frames, and ends in [`Changes`] to show and apply. `docs/games.md` is the guide.
//!
//! [`sort()`], [`loot()`] and [`pick_up()`] are the same buttons for any [`Problem`](crate::Problem) that lists
//! the containers and every item in play, with the [`Layout`](crate::Layout) of what is carried. That layout
//! must be legal, except that it may fall short of the minimums. They take the options' budget, threads and
//! seed.

mod buttons;
mod calls;
mod effort;
mod grid;
mod inventory;
mod tuning;

pub use calls::{Move, PickUp, Stowed, loot, pick_up, sort};
pub use inventory::{
    Change, Changes, Inventory, LootOptions, Position, Refusal, SortOptions, Stack, Task,
};
