//! Counts a search's work and tells it when to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// A unit of work is about one pass of an inner loop, a few nanoseconds. A step, about one search node, is this many.
pub(crate) const WORK_PER_STEP: u64 = 100;

/// The work between two looks at the clock and the flags: some tens of microseconds.
const POLL_INTERVAL: u64 = 10_000;

/// Stops a solve from another thread or from a callback. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every solve that holds this token return its best layout so far.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// One thread's budget. It reads the clock only when it has a deadline.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    spent: u64,
    limit: u64,
    next_poll: u64,
    stopped: bool,
    deadline: Option<Instant>,
    tokens: Vec<CancelToken>,
}

impl Meter {
    pub(crate) fn new(steps: Option<u64>, deadline: Option<Instant>) -> Self {
        let limit = steps.map_or(u64::MAX, |steps| steps.saturating_mul(WORK_PER_STEP));
        Self { spent: 0, limit, next_poll: 0, stopped: false, deadline, tokens: Vec::new() }
    }

    /// Also stops when this token is cancelled.
    pub(crate) fn watch(&mut self, token: CancelToken) {
        self.tokens.push(token);
    }

    /// Runs `task` for at most this many of the steps that are left.
    pub(crate) fn lend<T>(&mut self, steps: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit.min(self.spent.saturating_add(steps.saturating_mul(WORK_PER_STEP)));
        let mut part = Self { limit, next_poll: 0, ..self.clone() };
        let result = task(&mut part);
        self.spent = part.spent;
        result
    }

    /// Runs `task`, and brings the deadline forward so that there is time to do as much twice after it.
    pub(crate) fn keeping_time_to_repeat<T>(&mut self, task: impl FnOnce() -> T) -> T {
        let Some(deadline) = self.deadline else { return task() };
        let start = Instant::now();
        let result = task();
        self.deadline = Some(deadline.checked_sub(2 * start.elapsed()).unwrap_or(start));
        result
    }

    /// Counts work, and says whether the search may go on.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> bool {
        self.spent += work as u64;
        self.spent < self.next_poll || self.is_running()
    }

    /// Whether the search may go on, by a fresh look at every limit.
    #[cold]
    pub(crate) fn is_running(&mut self) -> bool {
        self.stopped = self.stopped
            || self.spent >= self.limit
            || self.tokens.iter().any(CancelToken::is_cancelled)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.next_poll = if self.stopped { 0 } else { self.limit.min(self.spent + POLL_INTERVAL) };
        !self.stopped
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }
}
