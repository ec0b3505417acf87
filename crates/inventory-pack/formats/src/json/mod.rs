//! The crate's own JSON formats: a serde type for each document, and the way from a file to it and back.

mod answer;
mod meta;
mod place;
mod problem;
mod read;
mod write;

pub use answer::{
    AnswerDocument, CutEntry, LeftOutEntry, ObjectiveEntry, PlacementEntry, UsageEntry,
    write_answers, write_layout, write_plan, write_solution,
};
pub(super) use meta::FreeForm;
pub(super) use place::{entries, member, members};
pub use problem::{ProblemDocument, write_instance, write_problem};
pub(super) use problem::{quarter_turns, read_problem};
pub use read::from_json;
pub(super) use read::{parse, with_plain_indents};
pub use write::write_json;
pub(super) use write::write_to_depth;
