//! Every number of the buttons that was chosen rather than derived. None can make an answer wrong.
//!
//! A share is a percentage of a button's steps. Work is in the units of [`crate::budget`].

/// What shares are taken of when only a clock limits a button.
pub(super) const NOMINAL_STEPS: u64 = 100_000;
/// A button that is spread over frames can pause the solver after each so many steps.
pub(super) const SOLVER_SLICE: u64 = 100;
/// The steps that starting and finishing a solve are counted as: in all, for each item, and for each place.
pub(super) const SOLVER_SET_UP: [u64; 3] = [60, 4, 2];

/// The three calls on a `Problem` work cell by cell up to this many cells, and while the cells times the
/// area of the largest item stay below the second number.
pub(super) const MAX_GRID: (u64, u64) = (1 << 17, 1 << 19);

pub(super) mod refit {
    /// How far each round may stray from the most promising choices. The last round leaves nothing out.
    pub(crate) const DETOURS: [usize; 6] = [0, 1, 3, 8, 32, usize::MAX];
    /// A round gives up on a line that has lifted this many pieces for each new one and each detour.
    pub(crate) const LIFTS_PER_PIECE: usize = 16;
    /// The moves that a piece is guessed to cost when nothing is known of its shape.
    pub(crate) const UNKNOWN_MOVES: u128 = 8;
}

pub(super) mod pick_up {
    /// Most of these go only to the rare item that needs the whole inventory repacked.
    pub(crate) const STEPS: u64 = 10_000;
    /// For lifting only what is under the new piece.
    pub(crate) const SHALLOW_SHARE: u64 = 10;
    /// For finding the fewest moves, that included. After the solver has had to find the room, half as much.
    pub(crate) const MOVES_SHARE: u64 = 20;
    /// If shifting neighbours has found no room after this many steps, the solver is more likely to.
    pub(crate) const STEPS_BEFORE_SOLVER: u64 = 1400;
}

pub(super) mod loot {
    /// Looting a full inventory usually takes all its steps.
    pub(crate) const STEPS: u64 = 2200;
    /// For trading carried things for found ones where they lie, before the solver and after it.
    pub(crate) const TRADE_SHARE: u64 = 25;
    /// More would only delay the solver, which chooses better.
    pub(crate) const STEPS_BEFORE_SOLVER: u64 = 2000;
    /// For keeping carried things in place of found ones of the same worth.
    pub(crate) const TIE_SHARE: u64 = 5;
    /// For fitting the solver's choice in with few moves: of a frame's budget, and of a large one.
    pub(crate) const MOVES_SHARES: (u64, u64) = (25, 5);
    /// The solver's own layout ignores where things lay. It may move this many stacks, or as many as this share
    /// of the steps: a hasty search is no reason to turn a whole stash over.
    pub(crate) const MAX_UPHEAVAL: (u64, u64) = (40, 1);
    /// With more found stacks than this, trading would not get to the end of its first try.
    pub(crate) const MAX_FOUND: u64 = 10_000;
}

pub(super) mod sort {
    /// A sort that first fit manages takes none of them.
    pub(crate) const STEPS: u64 = 4000;
    /// For each try at fitting in what first fit left over.
    pub(crate) const REPAIR_SHARE: u64 = 8;
    /// For the solver, without turns and then with them.
    pub(crate) const SOLVER_SHARES: [u64; 2] = [20, 30];
    /// For each try at setting a turned piece upright, and the most tries that may fail.
    pub(crate) const STRAIGHTEN_SHARE: u64 = 4;
    pub(crate) const STRAIGHTEN_FAILURES: usize = 4;
}

/// Problems in lengths rather than cells.
pub(super) mod lengths {
    /// The most carried items whose corners are tried as the new item's place.
    pub(crate) const MAX_ANCHORS: usize = 256;
    /// For each solve with a few items lifted.
    pub(crate) const STEPS_PER_TRY: u64 = 500;
    /// For all of those together.
    pub(crate) const MOVES_SHARE: u64 = 30;
    /// For a sort's try with no turns, and for each later try with one item upright.
    pub(crate) const UPRIGHT_SHARES: [u64; 2] = [30, 2];
}
