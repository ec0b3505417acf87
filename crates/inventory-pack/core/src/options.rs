//! How to solve: the method, the budget and the start.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::budget::{Alarm, Budget, CancelToken};
use crate::method::Method;
use crate::model::Layout;
use crate::trace::Trace;

const DEFAULT_STEPS: u64 = 100_000;

/// The settings of one solve.
///
/// The default is the full solver with 100,000 steps, seed 0 and no thread but the caller's. It
/// reads no clock, and gives the same layout on every run and machine within one version.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    #[doc(hidden)]
    pub method: Method,
    #[doc(hidden)]
    pub time_limit: Option<Duration>,
    #[doc(hidden)]
    pub steps: Option<u64>,
    #[doc(hidden)]
    pub threads: NonZeroUsize,
    #[doc(hidden)]
    pub seed: u64,
    #[doc(hidden)]
    pub cancel: Option<CancelToken>,
    #[doc(hidden)]
    pub start: Option<Layout>,
    #[doc(hidden)]
    pub patience: Option<u64>,
    #[doc(hidden)]
    pub trace: Option<Trace>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            time_limit: None,
            steps: None,
            threads: NonZeroUsize::MIN,
            seed: 0,
            cancel: None,
            start: None,
            patience: None,
            trace: None,
        }
    }
}

impl Options {
    /// Chooses the method.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Stops after this time, in place of the default steps. Zero gives the first layout.
    ///
    /// With tens of thousands of copies, the limit can end the first layout or the tidying early. The layout
    /// is legal all the same.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops each thread after this many steps, or at the time limit if one is set and comes first.
    ///
    /// A step is about one search node, and takes about a microsecond.
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Searches on this many threads, the caller's included. With more than one, results vary between runs.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Seeds the search's random choices.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops early, with the best layout so far, once the token is cancelled.
    pub fn with_cancel(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Starts from a legal layout. The result never earns less than it does.
    pub fn with_start(self, layout: Layout) -> Self {
        Self { start: Some(layout), ..self }
    }

    /// Also stops a [textbook search](Method::is_search) after this many tries in a row with no gain.
    /// A try is one layout. The steps and the time limit still hold.
    pub fn with_patience(self, tries: u64) -> Self {
        Self { patience: Some(tries), ..self }
    }

    /// Has a textbook method tell its steps to this trace.
    pub fn with_trace(self, trace: Trace) -> Self {
        Self { trace: Some(trace), ..self }
    }

    /// The budget of one solve, whose time counts from now.
    #[doc(hidden)]
    pub fn budget(&self) -> Budget {
        let steps = self.steps.or(self.time_limit.is_none().then_some(DEFAULT_STEPS));
        Budget::new(steps, Alarm::new(self.time_limit, self.cancel.clone()))
    }
}
