#![doc = include_str!("../README.md")]
//!
//! ## The main types
//!
//! - A [`Problem`] lists the [`Container`]s and the [`Item`]s. [`Problem::builder`] makes one and checks it, and
//!   [`formats`] reads one from JSON, a spreadsheet or a research file.
//! - [`solve()`] finds the most profitable [`Layout`], a list of [`Placement`]s. It comes in a [`Solution`], whose
//!   [`Status`] and upper bound say what is proven. [`fit_all`] only asks whether everything fits.
//! - [`minimize()`] packs everything into the cheapest containers, the shortest strip or the smallest box, as the
//!   problem's [`Objective`] says. Its answer is a [`Plan`].
//! - [`Options`] set the budget, the threads and the [`Method`]. A [`CancelToken`] stops a solve from outside.
//! - [`Search`] and [`PlanSearch`] are the same solves, for running a little at a time.
//! - [`request`] is one way to ask for all of these, in serde types, for a program or a binding.
//! - [`check()`] lists the [`Fault`]s of a layout from anywhere, and [`render`] draws one.
//! - [`Layout::cuts`] lists the edge-to-edge [`Cut`]s that take a layout apart on a saw.
//! - [`game::Inventory`] is what a game holds, with sort, loot and pick-up buttons. [`workshop`] turns a cut list into
//!   a plan for the saw. [`generate`] and [`experiment`] repeat the paper's experiment.

mod answer;
mod budget;
pub mod experiment;
pub mod formats;
pub mod game;
pub mod generate;
mod heuristics;
mod method;
mod model;
mod objectives;
mod options;
mod progress;
mod random;
pub mod render;
pub mod request;
mod run;
mod search;
mod solve;
mod solver;
#[cfg(test)]
mod testing;
mod textbook;
mod trace;
pub mod workshop;

pub use answer::Answer;
pub use budget::CancelToken;
pub use method::Method;
pub use model::{
    Axis, Cells, CellsError, Container, Cut, CutError, CutErrorKind, CutSequence, Decimal, Fault,
    Item, Layout, LeftOut, LengthUnit, NumberError, Objective, Origin, Pattern, Pin, Placement,
    Plan, Problem, ProblemBuilder, ProblemError, ProblemErrorKind, Reason, Rect, ResourceLimit,
    SignedDecimal, Solution, Status, Subject, Units, Usage, check, limits,
};
pub use options::Options;
pub use progress::{PlanProgress, Progress};
pub use search::{PlanSearch, Search};
pub use solve::{
    Fit, SolveError, fit_all, minimize, minimize_with_progress, solve, solve_with_progress,
};
pub use trace::Trace;

/// Runs the examples of the game guide as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
struct GameGuide;

/// And that of the guide to requests.
#[cfg(doctest)]
#[doc = include_str!("../docs/requests.md")]
struct RequestGuide;
