//! Problems, layouts and solutions, and the checker that says whether a layout is legal.

mod account;
mod check;
mod container;
mod error;
mod fractional;
mod geometry;
mod holes;
mod item;
mod layout;
pub mod limits;
mod overlap;
mod problem;
pub(crate) mod skyline;
mod solution;
mod units;
mod validate;

pub use account::{LeftOut, Reason, Usage};
pub(crate) use check::weight_faults;
pub use check::{Fault, check};
pub use container::Container;
pub use error::{ProblemError, ProblemErrorKind, Subject};
pub(crate) use fractional::fill_fractionally;
pub use geometry::Rect;
pub(crate) use geometry::disjoint_union;
pub use item::{Item, Pin};
pub use layout::{Layout, Placement};
pub(crate) use overlap::for_each_overlap;
pub use problem::{Origin, Problem, ProblemBuilder};
pub use solution::{Solution, Status};
pub use units::{Decimal, Units};
