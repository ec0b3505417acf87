//! One way to ask, for a program or a binding.

mod error;
mod options;
mod progress;
mod solving;
pub mod values;

pub use error::{Code, Error};
pub use options::{MAX_THREADS, Options};
pub use progress::Progress;
pub use solving::Solving;
