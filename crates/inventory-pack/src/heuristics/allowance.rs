//! The budget of a textbook method.

use crate::budget::Meter;

/// The work that a construction may do whatever the budget: about a tenth of a second, which is
/// enough to pack some thousands of different items.
const GRACE: u64 = 100_000_000;

/// A meter that lets a construction of ordinary size finish, since half of one is not the method's result.
pub(super) struct Allowance<'a> {
    meter: &'a mut Meter,
    grace: u64,
    exhausted: bool,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(meter: &'a mut Meter) -> Self {
        Self { meter, grace: GRACE, exhausted: false }
    }

    /// Counts work, and says whether the method may go on.
    pub(super) fn spend(&mut self, work: usize) -> bool {
        self.exhausted = !self.meter.spend(work) && self.meter.spent() >= self.grace;
        !self.exhausted
    }

    /// Whether the method has been told to stop.
    pub(super) fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Makes the caller's budget alone count from here on, as a search has no end of its own.
    pub(super) fn end_grace(&mut self) {
        self.grace = 0;
    }
}
