//! The full solver. `docs/solver.md` has a map from each idea to its file, and a glossary.
//!
//! Imports point one way: `presolve`, `space`, `bounds`, `construct`, `fit`, `engines`, and then
//! `portfolio` and `search`, which tie them together. `coroutine`, `incumbent`, `schedule`, `sums` and
//! `tuning` are tools that know nothing of the engines.

pub(crate) mod bounds;
mod consolidate;
pub(crate) mod construct;
pub(crate) mod context;
pub mod coroutine;
mod engines;
pub(crate) mod fit;
pub(crate) mod incumbent;
pub(crate) mod portfolio;
mod premixed;
pub(crate) mod presolve;
mod repeater;
pub(crate) mod schedule;
mod search;
pub(crate) mod space;
pub(crate) mod sums;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;

pub use self::search::ProfitSearch;
pub(crate) use self::search::before_postsolve;
pub use self::space::bits::{Bits, WORD, ones_in};
