//! What a method did, step by step, for a reader who asks.

use crate::model::Rect;

/// More steps of a construction than anyone will read.
const MOST_STEPS: usize = 50_000;

/// One thing that a method did. An `item` is a position in the problem's list.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Begin(Pass),
    /// The next item fell, or slid left, to here.
    Fell(Rect),
    Slid(Rect),
    /// The lowest gap, as a rectangle of no height.
    Gap(Rect),
    NewShelf,
    Placed {
        item: usize,
        rect: Rect,
    },
    Removed {
        item: usize,
        rect: Rect,
    },
    Skipped {
        item: usize,
        copies: u64,
        cause: Skip,
    },
    /// The gap took nothing, and was raised to this height.
    Wasted(u32),
    /// A search's try found a layout of this profit, or of this height.
    Gained {
        at_try: u64,
        figure: u64,
    },
    Stopped {
        tries: u64,
        cause: Stop,
    },
    /// The budget ended a construction.
    CutShort,
    /// The log is full.
    Omitted,
}

/// One pass over the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    First,
    TallestFirst,
    FillGaps,
    DropLargest,
    Search,
}

/// Why an item was left out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Skip {
    TooLarge,
    EntryTaken,
    NoRoom,
    NoShelf,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    NothingBetter,
    NoGain,
    Budget,
    NothingToTry,
}

#[derive(Debug)]
pub(crate) struct Log {
    pub(crate) steps: Vec<Step>,
    is_kept: bool,
    shows_items: bool,
}

impl Log {
    pub(crate) fn new(is_kept: bool) -> Self {
        Self { steps: Vec::new(), is_kept, shows_items: is_kept }
    }

    /// Notes a step of a construction.
    #[inline]
    pub(super) fn note(&mut self, step: Step) {
        if self.shows_items {
            self.shows_items = self.steps.len() < MOST_STEPS;
            self.steps.push(if self.shows_items { step } else { Step::Omitted });
        }
    }

    /// Notes a step of a search. Its many constructions are not noted from here on.
    pub(super) fn note_search(&mut self, step: Step) {
        self.shows_items = false;
        self.steps.extend(self.is_kept.then_some(step));
    }
}
