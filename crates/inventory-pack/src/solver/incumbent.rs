//! The best packing and the best bound, shared by every engine on every thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::budget::CancelToken;
use crate::solver::bounds::prices::Relaxation;
use crate::solver::presolve::plain::{PlainProblem, Score, Spot};

/// What is known so far. Profits leave out the pins.
#[derive(Clone, Debug)]
pub(super) struct Standing {
    /// The best packing, which may lack required copies.
    pub spots: Vec<Spot>,
    pub score: Score,
    /// Its profit, once it holds every required copy.
    pub profit: Option<u64>,
    /// `None` once it is proven that no packing holds every required copy.
    pub bound: Option<u64>,
}

type Observer<'a> = &'a (dyn Fn(&Standing) + Sync);

pub(super) struct Incumbent<'a> {
    plain: &'a PlainProblem,
    required_area: u64,
    state: Mutex<Standing>,
    observer: Observer<'a>,
    /// Cancelled once there is nothing left to find or prove.
    settled: CancelToken,
}

impl<'a> Incumbent<'a> {
    pub(super) fn new(
        plain: &'a PlainProblem,
        relaxation: &Relaxation,
        first: Vec<Spot>,
        observer: Observer<'a>,
    ) -> Self {
        let standing = Standing {
            score: plain.score(&first),
            spots: first,
            profit: None,
            bound: Some(relaxation.bound()),
        };
        let state = Mutex::new(standing);
        let incumbent = Self {
            plain,
            required_area: relaxation.required_area,
            state,
            observer,
            settled: CancelToken::new(),
        };
        incumbent.announce(incumbent.lock());
        incumbent
    }

    pub(super) fn settled(&self) -> CancelToken {
        self.settled.clone()
    }

    pub(super) fn score(&self) -> Score {
        self.lock().score
    }

    pub(super) fn profit(&self) -> Option<u64> {
        self.lock().profit
    }

    pub(super) fn bound(&self) -> Option<u64> {
        self.lock().bound
    }

    /// The copies in the best packing.
    pub(super) fn count(&self) -> usize {
        self.lock().spots.len()
    }

    pub(super) fn spots(&self) -> Vec<Spot> {
        self.lock().spots.clone()
    }

    /// Keeps the packing if it is the best yet, and says whether it was.
    pub(super) fn offer(&self, spots: &[Spot]) -> bool {
        debug_assert_eq!(self.plain.broken_rule(spots), None);
        let score = self.plain.score(spots);
        let mut state = self.lock();
        let is_better = score > state.score;
        if is_better {
            (state.score, state.spots) = (score, spots.to_vec());
            self.announce(state);
        }
        is_better
    }

    /// Records a proof that no packing beats both the best one and `bound`.
    pub(super) fn tighten(&self, bound: u64) {
        let mut state = self.lock();
        let bound = Some(bound.max(state.profit.unwrap_or(0)));
        if bound < state.bound {
            state.bound = bound;
            self.announce(state);
        }
    }

    /// Records a proof that the required copies do not fit.
    pub(super) fn refute(&self) {
        self.lock().bound = None;
        self.settled.cancel();
    }

    fn announce(&self, mut standing: MutexGuard<'_, Standing>) {
        standing.profit =
            (standing.score.required_area == self.required_area).then_some(standing.score.profit);
        debug_assert!(standing.profit <= standing.bound, "the bound is below a packing");
        if standing.profit == standing.bound {
            self.settled.cancel();
        }
        (self.observer)(&standing);
    }

    // A panic in the caller's callback leaves the standing whole.
    fn lock(&self) -> MutexGuard<'_, Standing> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
