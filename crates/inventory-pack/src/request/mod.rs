//! One way to ask for the answer to any problem, in serde types, for a program or a binding.
//!
//! A [`Request`] is a problem and its [`Options`]. It starts a [`Solving`], which reports its [`Progress`] and ends in
//! an [`Answer`](crate::Answer). Every [`Error`] has a [`Code`]. `docs/requests.md` is the guide.

mod error;
#[cfg(feature = "workshop")]
mod export;
#[cfg(feature = "workshop")]
mod job;
#[cfg(feature = "json-calls")]
pub mod json;
mod options;
mod progress;
mod solving;
pub mod values;

pub use error::{Code, Error};
#[cfg(feature = "workshop")]
pub use export::{Export, ExportKind, Exported};
#[cfg(feature = "workshop")]
pub use job::{File, JobRequest, Planning};
pub use options::{MAX_THREADS, Options};
pub use progress::Progress;
pub use solving::{Request, Solving};
