//! What a running solve tells its caller.

use std::fmt;

use crate::model::Layout;

/// The state of a solve just after its layout or its bound improved.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    /// The best layout's profit, or its value under an objective.
    #[doc(hidden)]
    pub best: Option<u64>,
    #[doc(hidden)]
    pub bound: Option<u64>,
    pub(crate) layout: &'a dyn Fn() -> Layout,
}

impl Progress<'_> {
    /// What the best layout earns; `None` until one meets the minimums.
    pub fn profit(&self) -> Option<u64> {
        self.best
    }

    /// A profit that no legal layout exceeds, when the method has one.
    pub fn upper_bound(&self) -> Option<u64> {
        self.bound
    }

    /// The best legal layout, built on request. Unlike the final one, it is not yet tidied.
    pub fn layout(&self) -> Option<Layout> {
        self.best.map(|_| (self.layout)())
    }
}

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Progress {{ best: {:?}, bound: {:?}, .. }}", self.best, self.bound)
    }
}

/// The [`Progress`] of a minimisation.
#[derive(Debug)]
pub struct PlanProgress<'a>(pub(crate) Progress<'a>);

impl PlanProgress<'_> {
    /// The value of the best layout; `None` until one holds everything.
    pub fn value(&self) -> Option<u64> {
        self.0.best
    }

    /// A value that no legal layout is under; `None` once the problem is proven infeasible.
    pub fn lower_bound(&self) -> Option<u64> {
        self.0.bound
    }

    /// The best legal layout, built on request. Unlike the final one, it has not yet slid toward the origin.
    pub fn layout(&self) -> Option<Layout> {
        self.0.layout()
    }
}

/// The caller's callback.
pub(crate) type Listener<'a> = &'a mut (dyn FnMut(&Progress<'_>) + Send);
