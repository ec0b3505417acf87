//! Which rectangular items go where in a grid inventory, for the most profit.

mod budget;
pub mod experiment;
pub mod formats;
pub mod generate;
mod heuristics;
mod method;
mod model;
mod options;
mod plain_text;
mod progress;
mod random;
pub mod render;
mod solve;
mod solver;

pub use budget::CancelToken;
pub use method::Method;
pub use model::{
    Container, Decimal, Fault, Item, Layout, LeftOut, Origin, Pin, Placement, Problem,
    ProblemBuilder, ProblemError, ProblemErrorKind, Reason, Rect, Solution, Status, Subject, Units,
    Usage, check, limits,
};
pub use options::Options;
pub use progress::Progress;
pub use solve::{SolveError, solve, solve_with_progress};
