//! From a workshop's cut list to a plan for the saw.
//!
//! A [`Job`] is a cut list and the sheets to cut it from. Parts of different material or thickness
//! never share a sheet, so it falls into [`Batch`]es, each of which is a problem of its own.
//!
//! [`Job::plan`] solves them all. Its [`CutPlan`] has a summary in words, and writes itself as JSON, as CSV,
//! and as pages to print.

mod account;
mod csv;
mod cut_table;
mod job;
mod job_rows;
mod json;
mod plan;
mod print;
mod read;
mod read_batch;
mod search;
mod shortage;
mod steps;
mod tables;
#[cfg(test)]
mod testing;
mod words;

pub use job::{Batch, Job};
pub use job_rows::{Grain, Part, Sheet, Uncut, UncutReason};
pub use plan::CutPlan;
pub use print::Paper;
pub use search::JobProgress;
