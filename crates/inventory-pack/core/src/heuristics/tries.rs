//! What every search shares: the best layout so far, and when to stop.
//!
//! A *try* is one layout, built and judged. A search goes on until its budget is spent, no layout
//! can be better, or it has had as many tries in a row without a gain as its patience allows.

use super::allowance::Allowance;
use super::log::{Pass, Step, Stop};
use super::problem::{Merit, Packed, TextbookProblem};
use crate::random::Random;

pub(super) struct Tries<'a, 'b> {
    pub(super) textbook: &'a TextbookProblem,
    pub(super) work: &'a mut Allowance<'b>,
    pub(super) random: Random,
    pub(super) best: Vec<Packed>,
    pub(super) best_merit: Merit,
    is_unbeatable: bool,
    patience: u64,
    count: u64,
    latest_gain: u64,
}

impl<'a, 'b> Tries<'a, 'b> {
    pub(super) fn new(
        textbook: &'a TextbookProblem,
        start: Vec<Packed>,
        seed: u64,
        patience: Option<u64>,
        work: &'a mut Allowance<'b>,
    ) -> Self {
        work.end_grace();
        work.log.note_search(Step::Begin(Pass::Search));
        Self {
            textbook,
            work,
            random: Random::new(seed),
            best_merit: textbook.merit(&start),
            is_unbeatable: textbook.is_unbeatable(&start),
            best: start,
            patience: patience.unwrap_or(u64::MAX),
            count: 0,
            latest_gain: 0,
        }
    }

    /// Whether there may be another try, whose preparation takes this much work.
    pub(super) fn allow(&mut self, work: usize) -> bool {
        self.cause_to_stop().is_none() && self.work.spend(work)
    }

    /// Counts a try, and keeps its layout unless the best so far is better.
    pub(super) fn judge(&mut self, packed: &[Packed]) -> Merit {
        let merit = self.textbook.merit(packed);
        self.count += 1;
        if merit > self.best_merit {
            self.latest_gain = self.count;
            self.is_unbeatable = self.textbook.is_unbeatable(packed);
            if let Some(figure) = self.textbook.figure(packed)
                && Some(figure) != self.textbook.figure(&self.best)
            {
                self.work.log.note_search(Step::Gained { at_try: self.count, figure });
            }
        }
        if merit >= self.best_merit {
            self.best_merit = merit;
            packed.clone_into(&mut self.best);
        }
        merit
    }

    pub(super) fn finish(self) -> Vec<Packed> {
        let cause = self.cause_to_stop().unwrap_or(Stop::NothingToTry);
        self.work.log.note_search(Step::Stopped { tries: self.count, cause });
        self.best
    }

    fn cause_to_stop(&self) -> Option<Stop> {
        if self.is_unbeatable {
            Some(Stop::NothingBetter)
        } else if self.count - self.latest_gain >= self.patience {
            Some(Stop::NoGain)
        } else {
            self.work.is_exhausted().then_some(Stop::Budget)
        }
    }
}
