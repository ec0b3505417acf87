//! The crate's own JSON formats, for problems, solutions and saved inventories.

mod cuts;
mod document;
mod fields;
mod game_fields;
pub(crate) mod inventory;
mod objects;
mod read_problem;
mod read_solution;
mod syntax;
mod write_problem;
mod write_solution;
pub(crate) mod writer;

pub(super) use read_problem::read_problem;
pub(super) use read_solution::read_solution;
pub(super) use syntax::with_plain_spaces;
pub use write_problem::{write_instance, write_problem};
pub use write_solution::{
    write_layout, write_plan, write_plans, write_solution, write_solutions, write_verdict,
};
pub(crate) use writer::{Exact, write_document};

use crate::model::Origin;

/// The version of both formats.
pub(crate) const VERSION: u64 = 1;

fn origin_name(origin: Origin) -> &'static str {
    match origin {
        Origin::BottomLeft => "bottom-left",
        Origin::TopLeft => "top-left",
    }
}
