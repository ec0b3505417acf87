//! The *incumbent*: the best packing so far, with the best bound. Every engine on every thread shares it.
//!
//! It knows no objective. A score is any ordered type of which more is better, and a search is over when
//! the score meets the bound.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::presolve::plain::Spot;

/// What is known at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Standing<Score> {
    pub spots: Arc<Vec<Spot>>,
    pub score: Score,
    /// No packing scores more. `None` once it is proven that no packing meets the requirements.
    pub bound: Option<Score>,
}

#[derive(Debug)]
pub(crate) struct Incumbent<Score> {
    standing: Mutex<Standing<Score>>,
    changes: AtomicU64,
    is_settled: AtomicBool,
}

impl<Score: Copy + Ord> Incumbent<Score> {
    /// Starts from the empty packing, which has this score.
    pub(crate) fn new(score: Score, bound: Score) -> Self {
        let standing = Standing { spots: Arc::default(), score, bound: Some(bound) };
        Self {
            standing: Mutex::new(standing),
            changes: 1.into(),
            is_settled: (score >= bound).into(),
        }
    }

    pub(crate) fn standing(&self) -> Standing<Score> {
        self.lock().clone()
    }

    pub(crate) fn score(&self) -> Score {
        self.lock().score
    }

    pub(crate) fn bound(&self) -> Option<Score> {
        self.lock().bound
    }

    pub(crate) fn spots(&self) -> Arc<Vec<Spot>> {
        self.lock().spots.clone()
    }

    /// Whether there is nothing left to find or prove.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_settled.load(Relaxed)
    }

    /// A number that grows whenever the score or the bound improves.
    pub(crate) fn changes(&self) -> u64 {
        self.changes.load(Relaxed)
    }

    /// Keeps a legal packing if it is the best yet, and says whether it was.
    pub(crate) fn offer<'a>(&self, score: Score, spots: impl Into<Cow<'a, [Spot]>>) -> bool {
        let mut standing = self.lock();
        let is_better = score > standing.score;
        if is_better {
            (standing.score, standing.spots) = (score, Arc::new(spots.into().into_owned()));
            self.note_change(&standing);
        }
        is_better
    }

    /// As [`offer`](Self::offer), but it also wins a tie: it is preferred for something that the score leaves out.
    pub(crate) fn prefer(&self, score: Score, spots: Vec<Spot>) {
        let mut standing = self.lock();
        if score >= standing.score {
            standing.spots = Arc::new(spots);
            if std::mem::replace(&mut standing.score, score) < score {
                self.note_change(&standing);
            }
        }
    }

    /// Records a proof that no packing beats both the best one and `bound`.
    pub(crate) fn tighten(&self, bound: Score) {
        let mut standing = self.lock();
        let bound = Some(bound.max(standing.score));
        if bound < standing.bound {
            standing.bound = bound;
            self.note_change(&standing);
        }
    }

    /// Records a proof that no packing meets the requirements.
    pub(crate) fn refute(&self) {
        self.lock().bound = None;
        self.is_settled.store(true, Relaxed);
    }

    fn note_change(&self, standing: &Standing<Score>) {
        debug_assert!(Some(standing.score) <= standing.bound, "a packing beats a proven bound");
        self.changes.fetch_add(1, Relaxed);
        self.is_settled.store(Some(standing.score) >= standing.bound, Relaxed);
    }

    fn lock(&self) -> MutexGuard<'_, Standing<Score>> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
