//! Random small problems and a brute-force solver, which the tests hold everything else against.

mod brute_force;
mod game_brute_force;
mod game_problems;
mod least_value;
mod planted;
mod planted_objectives;
mod problems;
mod saw_problems;
mod stock_problems;

pub(crate) use brute_force::{best_profit, legal_additions};
pub(crate) use game_brute_force::game_optimum;
pub(crate) use game_problems::{planted_shapes, random_game_problem};
pub(crate) use least_value::least_value;
pub(crate) use planted::{cut_up, loot_problem, planted_problem};
pub(crate) use planted_objectives::planted_objective_problem;
pub(crate) use problems::{random_problem, rectangles};
pub(crate) use saw_problems::{planted_saw_problem, sawn};
pub(crate) use stock_problems::{random_objective_problem, random_stock_problem};
