//! The budget of a textbook method.

use super::log::Log;
use crate::budget::Budget;

/// The work that a construction may do whatever its steps and time limit: about a tenth of a second,
/// which is enough to pack some thousands of different items.
const GRACE: u64 = 100_000_000;
/// The part of that which a cancelled construction gets.
const GRACE_WHEN_CANCELLED: u64 = GRACE / 10;

/// A budget that lets a construction of ordinary size finish, since half of one is not the method's result.
pub(super) struct Allowance<'a> {
    budget: &'a mut Budget,
    /// It travels with the budget, as that goes wherever work is done.
    pub(super) log: &'a mut Log,
    spent: u64,
    /// The budget needs no look until this much is spent.
    next_look: u64,
    has_grace: bool,
    exhausted: bool,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(budget: &'a mut Budget, log: &'a mut Log) -> Self {
        Self { budget, log, spent: 0, next_look: 0, has_grace: true, exhausted: false }
    }

    /// Counts work, and says whether the method may go on.
    pub(super) fn spend(&mut self, work: usize) -> bool {
        self.budget.spend(work as u64);
        self.spent += work as u64;
        if self.spent >= self.next_look {
            let stretch = self.budget.next_stretch();
            let grace = if self.budget.alarm.is_cancelled() { GRACE_WHEN_CANCELLED } else { GRACE };
            self.exhausted = stretch.is_none() && !(self.has_grace && self.spent < grace);
            self.next_look = self.spent + stretch.unwrap_or(0);
        }
        !self.exhausted
    }

    /// Whether the method has been told to stop.
    pub(super) fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Makes the caller's budget alone count from here on, as a search has no end of its own.
    pub(super) fn end_grace(&mut self) {
        self.has_grace = false;
    }
}
