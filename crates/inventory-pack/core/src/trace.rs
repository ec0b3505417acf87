//! Where a textbook method tells its steps.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// What a textbook method did: a construction item by item, and a search gain by gain.
///
/// Give a clone to [`Options::with_trace`](crate::Options::with_trace), and display it after the
/// solve. Each solve adds to it, but the full solver adds nothing. The wording may change.
///
/// ```
/// # use inventory_pack_core as inventory_pack;
/// use inventory_pack::generate::Recipe;
/// use inventory_pack::{Method, Options, Trace, solve};
///
/// let trace = Trace::new();
/// let options = Options::default().with_method(Method::Bl).with_trace(trace.clone());
/// solve(&Recipe::default().generate(1)?, &options)?;
/// assert!(trace.to_string().contains("left to (0, 0)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Trace(Arc<Mutex<String>>);

impl Trace {
    /// An empty trace. Clones share its text.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn add(&self, text: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push_str(text);
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
