//! A button that has been pressed, and can be run a little at a time.

use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::task::Poll;

use super::snapshot::Snapshot;
use super::{Changes, Refusal};
use crate::budget::WORK_PER_STEP;
use crate::buttons::{self, Order, Outcome, Terms};
use crate::effort::Effort;
use crate::model::{Layout, Problem};
use crate::solver::coroutine::Coroutine;
use crate::tuning;

/// A sort, loot or pick-up of an [`Inventory`](super::Inventory) that is still to be worked out.
///
/// [`finish`](Self::finish) it at once, or [`advance`](Self::advance) it in each frame: the result is the same,
/// and the same on every machine for one version of the crate. It borrows nothing, and is `Send` and `Sync`
/// if the keys are. Dropping it cancels it.
#[must_use = "a task does nothing until it is finished or advanced"]
pub struct Task<K> {
    steps: u64,
    state: State<K>,
}

enum State<K> {
    /// The lock is never contended. It is what makes a paused task `Sync`.
    UnderWay(Box<Snapshot<K>>, Mutex<Stage>),
    Over(Result<Changes<K>, Refusal<K>>),
}

/// How far the work has got. It holds none of the game's keys, so they need be neither `Send` nor `'static`.
enum Stage {
    Pressed(Button),
    Running(Coroutine<'static, Outcome>),
    /// Stands in for a moment, while `Pressed` is turned into `Running`.
    Starting,
}

pub(super) enum Button {
    Sort(Order),
    Loot(Terms),
    /// An item of the problem, and its count.
    PickUp(usize, u32),
}

impl<K: Ord + Clone> Task<K> {
    pub(super) fn new(pressed: Result<(Snapshot<K>, Button), Refusal<K>>) -> Self {
        match pressed {
            Ok((snapshot, button)) => Self {
                steps: match button {
                    Button::Sort(_) => tuning::sort::STEPS,
                    Button::Loot(_) => tuning::loot::STEPS,
                    Button::PickUp(..) => tuning::pick_up::STEPS,
                },
                state: State::UnderWay(Box::new(snapshot), Mutex::new(Stage::Pressed(button))),
            },
            Err(refusal) => Self { steps: 0, state: State::Over(Err(refusal)) },
        }
    }

    /// Sets about how many steps it may take in all. The default suits one frame, and a step takes about half a
    /// microsecond. It has no effect once the task has been advanced.
    pub fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Whether no work is left, so that [`finish`](Self::finish) returns at once.
    pub fn is_finished(&self) -> bool {
        matches!(self.state, State::Over(_))
    }

    /// Works for about this many steps, and returns whether it [is finished](Self::is_finished).
    pub fn advance(&mut self, steps: u64) -> bool {
        let State::UnderWay(snapshot, stage) = &mut self.state else { return true };
        let stage = stage.get_mut().unwrap_or_else(PoisonError::into_inner);
        stage.start(&snapshot.problem, &snapshot.carried, self.steps);
        let Poll::Ready(outcome) = stage.resume(steps) else { return false };
        self.state = State::Over(match outcome {
            Outcome::Done { layout, is_proven } => Ok(snapshot.changes(&layout, is_proven)),
            Outcome::NoRoom => Err(Refusal::NoRoom),
            Outcome::TooHeavy => Err(Refusal::TooHeavy),
            Outcome::Unsettled => Err(Refusal::Unsettled),
        });
        true
    }

    /// Does whatever work is left, and gives the changes.
    ///
    /// # Errors
    /// As the button says. A sort is never refused.
    pub fn finish(mut self) -> Result<Changes<K>, Refusal<K>> {
        loop {
            self.advance(u64::MAX);
            if let State::Over(result) = self.state {
                return result;
            }
        }
    }
}

// This is not generic over the keys, or the buttons' searches would be compiled in each game's own crate, and
// without optimisation in its debug builds.
impl Stage {
    /// Starts the button with this many steps in all, unless it is running already.
    fn start(&mut self, problem: &Problem, carried: &Layout, steps: u64) {
        *self = match std::mem::replace(self, Self::Starting) {
            Self::Pressed(button) => Self::Running(Coroutine::new(|meter| {
                button.run(problem.clone(), carried.clone(), Effort::new(meter, steps))
            })),
            running => running,
        };
    }

    fn resume(&mut self, steps: u64) -> Poll<Outcome> {
        let Self::Running(coroutine) = self else { return Poll::Pending };
        coroutine.resume(steps.saturating_mul(WORK_PER_STEP)).1
    }
}

impl Button {
    async fn run(self, problem: Problem, carried: Layout, mut effort: Effort) -> Outcome {
        match self {
            Self::Sort(order) => buttons::sort(&problem, &carried, &order, &mut effort).await,
            Self::PickUp(item, count) => {
                buttons::pick_up(&problem, &carried, (item, count), &mut effort).await
            }
            Self::Loot(terms) => buttons::loot(&problem, &carried, &terms, &mut effort).await,
        }
    }
}

impl<K> fmt::Debug for Task<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_finished = matches!(self.state, State::Over(_));
        f.debug_struct("Task")
            .field("steps", &self.steps)
            .field("is_finished", &is_finished)
            .finish_non_exhaustive()
    }
}
