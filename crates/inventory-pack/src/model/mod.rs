//! Problems, layouts and solutions, and the checker that says whether a layout is legal.

mod account;
mod blocked;
mod check;
mod container;
mod contents;
mod error;
mod fractional;
mod free_space;
mod geometry;
mod holes;
mod item;
mod layout;
pub mod limits;
mod objective;
mod overlap;
mod pattern;
mod plan;
mod problem;
pub(crate) mod skyline;
mod solution;
#[cfg(test)]
mod tests;
mod totals;
mod units;
mod usage;
mod validate;

pub use account::{LeftOut, Reason};
pub(crate) use check::weight_faults;
pub use check::{Fault, check};
pub use container::Container;
pub use error::{ProblemError, ProblemErrorKind, Subject};
pub(crate) use fractional::fill_fractionally;
pub(crate) use free_space::FreeSpace;
pub use geometry::Rect;
pub(crate) use geometry::disjoint_union;
pub use item::{Item, Pin};
pub use layout::{Layout, Placement};
pub use objective::Objective;
pub(crate) use overlap::for_each_overlap;
pub use pattern::Pattern;
pub use plan::Plan;
pub use problem::{Origin, Problem, ProblemBuilder};
pub use solution::{Solution, Status};
pub use units::{Decimal, Unit, Units};
pub use usage::Usage;
