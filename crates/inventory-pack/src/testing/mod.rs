//! Random small problems and a brute-force solver, which the tests hold everything else against.

mod brute_force;
mod planted;
mod problems;

pub(crate) use brute_force::{best_profit, legal_additions};
pub(crate) use planted::{cut_up, loot_problem, planted_problem};
pub(crate) use problems::{random_problem, rectangles};
