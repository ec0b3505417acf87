//! The *incumbent*: the best packing so far, with the best bound. Every engine on every thread shares it.
//!
//! It knows no objective. A score is any ordered type of which more is better, and a search is over when
//! the score meets the bound.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What is known at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Standing<Score, Packing> {
    pub packing: Arc<Packing>,
    pub score: Score,
    /// No packing scores more. `None` once it is proven that no packing meets the requirements.
    pub bound: Option<Score>,
    /// How often the score or the bound has improved.
    pub changes: u64,
}

#[derive(Debug)]
pub(crate) struct Incumbent<Score, Packing> {
    standing: Mutex<Standing<Score, Packing>>,
    is_settled: AtomicBool,
}

impl<Score: Copy + Ord, Packing: Clone + Default> Incumbent<Score, Packing> {
    /// Starts from the empty packing, which has this score.
    pub(crate) fn new(score: Score, bound: Score) -> Self {
        let standing = Standing { packing: Arc::default(), score, bound: Some(bound), changes: 0 };
        Self { standing: Mutex::new(standing), is_settled: (score >= bound).into() }
    }

    pub(crate) fn standing(&self) -> Standing<Score, Packing> {
        self.lock().clone()
    }

    pub(crate) fn score(&self) -> Score {
        self.lock().score
    }

    pub(crate) fn bound(&self) -> Option<Score> {
        self.lock().bound
    }

    pub(crate) fn packing(&self) -> Arc<Packing> {
        self.lock().packing.clone()
    }

    /// Whether there is nothing left to find or prove.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_settled.load(Relaxed)
    }

    pub(crate) fn changes(&self) -> u64 {
        self.lock().changes
    }

    /// Keeps a legal packing if it scores best yet, or as well and `wins_tie` with the one before. Says whether it did.
    pub(crate) fn offer_or_tie(
        &self,
        score: Score,
        packing: Packing,
        wins_tie: impl FnOnce(&Packing, &Packing) -> bool,
    ) -> bool {
        let mut standing = self.lock();
        let is_kept = score > standing.score
            || (score == standing.score && wins_tie(&packing, &standing.packing));
        if is_kept {
            standing.packing = Arc::new(packing);
            if std::mem::replace(&mut standing.score, score) < score {
                self.note_change(&mut standing);
            }
        }
        is_kept
    }

    /// Records a proof that no packing beats both the best one and `bound`.
    pub(crate) fn tighten(&self, bound: Score) {
        let mut standing = self.lock();
        let bound = Some(bound.max(standing.score));
        if bound < standing.bound {
            standing.bound = bound;
            self.note_change(&mut standing);
        }
    }

    /// Records a proof that no packing meets the requirements.
    pub(crate) fn refute(&self) {
        self.lock().bound = None;
        self.is_settled.store(true, Relaxed);
    }

    fn note_change(&self, standing: &mut Standing<Score, Packing>) {
        debug_assert!(Some(standing.score) <= standing.bound, "a packing beats a proven bound");
        standing.changes += 1;
        self.is_settled.store(Some(standing.score) >= standing.bound, Relaxed);
    }

    fn lock(&self) -> MutexGuard<'_, Standing<Score, Packing>> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
