//! Lets any search pause in the middle and go on later.
//!
//! A search is an `async fn` that calls [`Meter::spend`] as it works. When the work that it was given
//! is used up, that call suspends it, with all its local variables, until [`Coroutine::resume`] gives it
//! more. There is no runtime and no waiting: `async` is only Rust's way to write a coroutine.
//!
//! A search cannot tell that it was paused, so pausing never changes a result. Nor is it ever told that
//! the caller's budget is over: it is just not resumed, so it cannot mistake that for an answer. Giving
//! up is something else, which a search does by its own choice when an [`Effort`] is exhausted.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use super::tuning::construct::GRACE;
use crate::budget::{Alarm, Budget, WORK_BETWEEN_LOOKS};

/// A pass over a long list pauses after each run of this many entries. Pausing at each entry would slow it.
pub(crate) const RUN: usize = 1 << 14;

/// The two totals that a coroutine and its owner pass to each other at a pause.
#[derive(Debug, Default)]
struct Ledger {
    granted: AtomicU64,
    spent: AtomicU64,
}

/// Counts a search's work, and pauses it.
#[derive(Debug)]
pub struct Meter {
    spent: u64,
    /// The ledger's figure when last read, which keeps the atomics out of the inner loops.
    granted: u64,
    ledger: Arc<Ledger>,
}

impl Meter {
    /// Counts work, and pauses here if that was the last of what was granted.
    #[inline]
    pub fn spend(&mut self, work: usize) -> impl Future<Output = ()> {
        self.count(work);
        poll_fn(|_| self.poll())
    }

    /// Counts work at a place that cannot pause.
    #[inline]
    pub(crate) fn count(&mut self, work: usize) {
        self.spent += work as u64;
    }

    /// Hands back the rest of what was granted, as there is nothing to do for now.
    pub(crate) fn rest(&mut self) -> impl Future<Output = ()> {
        self.ledger.spent.store(self.spent, Relaxed);
        self.granted = 0;
        let mut has_rested = false;
        poll_fn(move |_| {
            if std::mem::replace(&mut has_rested, true) { Poll::Ready(()) } else { Poll::Pending }
        })
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The work to the next pause, for a search that passes it on to coroutines of its own.
    pub(crate) fn until_pause(&self) -> u64 {
        self.ledger.granted.load(Relaxed).saturating_sub(self.spent).max(1)
    }

    #[inline]
    fn poll(&mut self) -> Poll<()> {
        if self.spent < self.granted { Poll::Ready(()) } else { self.settle_with_ledger() }
    }

    #[cold]
    fn settle_with_ledger(&mut self) -> Poll<()> {
        self.granted = self.ledger.granted.load(Relaxed);
        self.ledger.spent.store(self.spent, Relaxed);
        if self.spent < self.granted { Poll::Ready(()) } else { Poll::Pending }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.ledger.spent.store(self.spent, Relaxed);
    }
}

/// The work that a search allows itself for one question, before it gives up on it.
pub(crate) struct Effort<'a> {
    pub meter: &'a mut Meter,
    until: u64,
}

/// A search gave up, and has shown nothing.
#[derive(Debug)]
pub struct Exhausted;

impl<'a> Effort<'a> {
    pub(crate) fn new(meter: &'a mut Meter, work: u64) -> Self {
        Self { until: meter.spent.saturating_add(work), meter }
    }

    pub(crate) fn left(&self) -> u64 {
        self.until.saturating_sub(self.meter.spent)
    }

    /// As [`Meter::spend`], and then fails if the effort is used up.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> impl Future<Output = Result<(), Exhausted>> {
        self.meter.count(work);
        poll_fn(|_| {
            self.meter
                .poll()
                .map(|()| if self.meter.spent < self.until { Ok(()) } else { Err(Exhausted) })
        })
    }
}

/// A search with its own meter, which runs only when it is resumed. Dropping it abandons the search.
pub struct Coroutine<'a, T> {
    future: Pin<Box<dyn Future<Output = T> + Send + 'a>>,
    ledger: Arc<Ledger>,
}

impl<'a, T> Coroutine<'a, T> {
    pub fn new<F: Future<Output = T> + Send + 'a>(body: impl FnOnce(Meter) -> F) -> Self {
        let ledger = Arc::<Ledger>::default();
        let meter = Meter { spent: 0, granted: 0, ledger: ledger.clone() };
        Self { future: Box::pin(body(meter)), ledger }
    }

    /// Runs it until it has done at least `work`, rests or ends. Gives the work done, and its result if it ended.
    pub fn resume(&mut self, work: u64) -> (u64, Poll<T>) {
        let before = self.ledger.spent.load(Relaxed);
        self.ledger.granted.store(before.saturating_add(work), Relaxed);
        let outcome = self.future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        (self.ledger.spent.load(Relaxed) - before, outcome)
    }

    /// Its result, unless the budget ends first.
    pub(crate) fn run_within(&mut self, budget: &mut Budget) -> Option<T> {
        loop {
            let (work, outcome) = self.resume(budget.next_stretch()?);
            budget.spend(work);
            if let Poll::Ready(result) = outcome {
                return Some(result);
            }
        }
    }

    /// For the work that every solve needs, which takes no steps. Only the alarm stops it, and only
    /// after a grace that is enough for any problem of ordinary size.
    pub(crate) fn run_until(mut self, alarm: &Alarm) -> Option<T> {
        let mut stretch = GRACE;
        loop {
            match self.resume(stretch).1 {
                Poll::Ready(result) => return Some(result),
                Poll::Pending if alarm.has_rung() => return None,
                Poll::Pending => stretch = WORK_BETWEEN_LOOKS,
            }
        }
    }
}

/// Runs `task`, but abandons it if it has become needless during a pause.
pub(crate) async fn unless<T>(
    is_needless: impl Fn() -> bool,
    task: impl Future<Output = T>,
) -> Option<T> {
    let mut task = pin!(task);
    poll_fn(
        |context| {
            if is_needless() { Poll::Ready(None) } else { task.as_mut().poll(context).map(Some) }
        },
    )
    .await
}

/// A sort that can pause, as sorting millions of things takes longer than a cancel may. Keys must differ.
pub(crate) async fn sort_by_key<T, K: Ord>(
    list: &mut [T],
    key: impl Fn(&T) -> K,
    meter: &mut Meter,
) {
    if list.is_sorted_by_key(&key) {
        return meter.spend(list.len()).await;
    }
    let mut parts = vec![list];
    while let Some(part) = parts.pop() {
        let length = part.len();
        if length > RUN {
            let (before, _, after) = part.select_nth_unstable_by_key(length / 2, &key);
            parts.extend([after, before]);
            meter.spend(2 * length).await;
        } else {
            part.sort_unstable_by_key(&key);
            meter.spend(8 * length).await;
        }
    }
}

/// Runs a search to its end.
#[cfg(test)]
pub(crate) fn complete<T>(body: impl AsyncFnOnce(&mut Meter) -> T) -> T {
    let ledger = Arc::new(Ledger { granted: u64::MAX.into(), spent: 0.into() });
    let mut meter = Meter { spent: 0, granted: 0, ledger };
    let mut future = pin!(body(&mut meter));
    loop {
        if let Poll::Ready(result) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
