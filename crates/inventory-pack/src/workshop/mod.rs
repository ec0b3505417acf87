//! From a workshop's cut list to a plan for the saw.
//!
//! A [`Job`] is a cut list and the sheets to cut it from. Parts of different material or thickness
//! never share a sheet, so it falls into [`Batch`]es, each of which is a problem of its own.

mod job;
mod job_rows;

pub use job::{Batch, Job};
pub use job_rows::{Grain, Part, Sheet, Uncut, UncutReason};
