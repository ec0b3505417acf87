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

/// The state of a minimisation just after its value or its bound improved.
pub struct PlanProgress<'a> {
    pub(crate) value: Option<u64>,
    pub(crate) lower_bound: Option<u64>,
    pub(crate) layout: &'a dyn Fn() -> Layout,
}

impl PlanProgress<'_> {
    /// The value of the best layout; `None` until one holds everything.
    pub fn value(&self) -> Option<u64> {
        self.value
    }

    /// A value that no legal layout is under; `None` once the problem is proven infeasible.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }

    /// The best legal layout, built on request. Unlike the final one, it has not yet slid toward the origin.
    pub fn layout(&self) -> Option<Layout> {
        self.value.map(|_| (self.layout)())
    }
}

impl fmt::Debug for PlanProgress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PlanProgress")
            .field("value", &self.value)
            .field("lower_bound", &self.lower_bound)
            .finish_non_exhaustive()
    }
}

/// The caller's callback.
pub(crate) type Listener<'a> = &'a mut (dyn FnMut(&Progress<'_>) + Send);
