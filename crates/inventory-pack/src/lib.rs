#![doc = include_str!("../README.md")]

mod budget;
pub mod experiment;
pub mod formats;
pub mod game;
pub mod generate;
mod heuristics;
mod method;
mod model;
mod options;
mod progress;
mod random;
pub mod render;
mod search;
mod solve;
mod solver;
#[cfg(test)]
mod testing;

pub use budget::CancelToken;
pub use method::Method;
pub use model::{
    Container, Decimal, Fault, Item, Layout, LeftOut, Objective, Origin, Pattern, Pin, Placement,
    Plan, Problem, ProblemBuilder, ProblemError, ProblemErrorKind, Reason, Rect, Solution, Status,
    Subject, Units, Usage, check, limits,
};
pub use options::Options;
pub use progress::Progress;
pub use search::Search;
pub use solve::{Fit, SolveError, fit_all, solve, solve_with_progress};

/// Runs the examples of the game guide as doctests.
#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
struct GameGuide;
