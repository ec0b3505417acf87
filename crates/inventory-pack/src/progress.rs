//! What a running solve tells its caller.

use std::fmt;

use crate::model::Layout;

/// The state of a solve just after its layout or its bound improved.
pub struct Progress<'a> {
    pub(crate) profit: Option<u64>,
    pub(crate) upper_bound: Option<u64>,
    pub(crate) layout: &'a dyn Fn() -> Layout,
}

impl Progress<'_> {
    /// What the best layout earns; `None` until one meets the minimums.
    pub fn profit(&self) -> Option<u64> {
        self.profit
    }

    /// A profit that no legal layout exceeds, when the method has one.
    pub fn upper_bound(&self) -> Option<u64> {
        self.upper_bound
    }

    /// The best legal layout, built on request. Unlike the final one, it is not yet tidied.
    pub fn layout(&self) -> Option<Layout> {
        self.profit.map(|_| (self.layout)())
    }
}

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress")
            .field("profit", &self.profit)
            .field("upper_bound", &self.upper_bound)
            .finish_non_exhaustive()
    }
}

/// The caller's callback.
pub(crate) type Listener<'a> = &'a mut (dyn FnMut(&Progress<'_>) + Send);
