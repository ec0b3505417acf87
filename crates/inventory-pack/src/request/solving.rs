//! A request, and the search for its answer.

use std::borrow::Cow;
use std::time::Duration;

use inventory_pack_core::budget::Slice;
use inventory_pack_core::run::Run;
use serde::{Deserialize, Serialize};

use super::{Error, Progress};
use crate::formats::{ProblemDocument, from_json};
use crate::{Answer, CancelToken, Options, Problem};

/// Any problem, and how to search for its answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The problem.
    pub problem: ProblemDocument,
    /// They may be left out.
    #[serde(default)]
    pub options: super::Options,
}

impl Request {
    /// Reads a request from JSON.
    ///
    /// # Errors
    /// When the text is malformed. The error has its line.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Ok(from_json(text)?)
    }

    /// Starts the search, which the token cancels.
    ///
    /// # Errors
    /// When the problem is not valid, or the method does not support one of its rules.
    pub fn start(self, cancel: CancelToken) -> Result<Solving<'static>, Error> {
        let options = Options::from(&self.options).with_cancel(cancel);
        Solving::of(Cow::Owned(self.problem.into_problem()?), &options)
    }
}

/// The search for the answer to any problem, by any method.
///
/// [`finish`](Self::finish) it at once, or [`advance`](Self::advance) it in slices first: with steps and one thread,
/// the answer is the same. The options' budget is for all the slices together, and their time limit counts from
/// the start, pauses included. Their [token](CancelToken) cancels it, and so does dropping it.
#[derive(Debug)]
pub struct Solving<'a> {
    problem: Cow<'a, Problem>,
    run: Run,
}

impl<'a> Solving<'a> {
    /// Makes the first layout and the first bound. A textbook method cannot pause, so it does all its work here.
    ///
    /// # Errors
    /// When a textbook method meets a rule that it does not support, or the starting layout is illegal.
    pub fn new(problem: &'a Problem, options: &Options) -> Result<Self, Error> {
        Self::of(Cow::Borrowed(problem), options)
    }

    fn of(problem: Cow<'a, Problem>, options: &Options) -> Result<Self, Error> {
        Ok(Self { run: Run::new(&problem, options)?, problem })
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Searches for about this many steps on each thread. Returns whether it is finished: the answer is proven,
    /// the budget is spent, or it was cancelled.
    pub fn advance(&mut self, steps: u64) -> bool {
        self.run.advance(Slice::of_steps(steps), &mut |_| {})
    }

    /// As [`advance`](Self::advance), for about this long.
    pub fn advance_for(&mut self, time: Duration) -> bool {
        self.run.advance(Slice::of_time(time), &mut |_| {})
    }

    /// Searches until either limit, or with neither to the end.
    #[cfg(all(feature = "json-calls", feature = "pictures"))]
    pub(super) fn advance_within(&mut self, steps: Option<u64>, time: Option<Duration>) -> bool {
        self.run.advance(Slice::within(steps, time), &mut |_| {})
    }

    /// How it stands. Tidying may leave the [`answer`](Self::answer) a little better.
    pub fn progress(&self) -> Progress {
        let (best, bound) = self.run.figures();
        Progress::new(&self.problem, best, bound)
    }

    /// The best layout so far, tidied, with what is proven about it. The search can go on afterwards.
    pub fn answer(&self) -> Answer {
        self.run.answer()
    }

    /// Uses the rest of the budget, and calls `on_progress` each time the layout or the bound improves.
    ///
    /// Calls come one at a time, from any of the search's threads, and hold up the search until they return.
    pub fn finish(&mut self, mut on_progress: impl FnMut(Progress) + Send) -> Answer {
        let problem = &*self.problem;
        self.run
            .finish(problem, &mut |now| on_progress(Progress::new(problem, now.best, now.bound)))
    }
}
