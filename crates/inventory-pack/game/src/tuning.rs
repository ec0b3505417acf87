//! Every number of the buttons that was chosen rather than derived. None can make an answer wrong.
//!
//! A share is a percentage of a button's steps. Work is in the units of [`crate::budget`].

/// With more steps than can be counted, a button's shares are of this many.
pub(super) const NOMINAL_STEPS: u64 = 100_000;
/// A button that is spread over frames can pause the solver after each so many steps.
pub(super) const SOLVER_SLICE: u64 = 100;
/// The steps that starting and finishing a solve are counted as: once, and then for each item and placement.
pub(super) const SET_UP_STEPS: u64 = 60;
pub(super) const SET_UP_STEPS_PER_ITEM: u64 = 4;
pub(super) const SET_UP_STEPS_PER_PLACEMENT: u64 = 2;
/// No more than this is taken from the solve's own steps, so that a large problem keeps most of them.
pub(super) const MAX_SET_UP_STEPS: u64 = 5000;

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
    /// Under weight limits it is more often that there is no way, which shifting cannot prove.
    pub(crate) const STEPS_BEFORE_SOLVER_IF_WEIGHED: u64 = 700;
    /// Under weight limits, for finding out that there would be room without them.
    pub(crate) const ROOM_SHARE: u64 = 2;
    /// For finding that out container by container, where there are slots or bags.
    pub(crate) const ALLOT_SHARE: u64 = 5;
    /// For the solver, when it does not know every rule.
    pub(crate) const SOLVER_SHARE: u64 = 15;
}

pub(super) mod allot {
    /// For each way to put the bags on scales, until all have had a try.
    pub(crate) const FIRST_TRY_SHARE: u64 = 3;
    pub(crate) const UNPOURED_SHARE: u64 = 6;
    /// For each try at fitting one more thing into a container by moving the others.
    pub(crate) const FIT_SHARE: u64 = 3;
    /// For leaving the things of one container where they lay.
    pub(crate) const TIDY_STEPS: u64 = 40;
}

pub(super) mod balance {
    /// The most shares that are tried for one arrangement.
    pub(crate) const MAX_TRIES: usize = 2000;
    /// The search recurses once for each.
    pub(crate) const MAX_GROUPS: usize = 100;
}

pub(super) mod arrange {
    /// An arrangement of many things takes all its steps.
    pub(crate) const STEPS: u64 = 2000;
    /// With no more loose stacks than this, trying every layout may get to its end.
    pub(crate) const FEW: usize = 8;
    pub(crate) const ANNEAL_SHARE_IF_FEW: u64 = 40;
    /// The loss that is accepted half the time, at the start and at the end, in hundredths of a typical bonus.
    pub(crate) const HOT: u64 = 30;
    pub(crate) const COLD: u64 = 10;
    /// A few things have layouts that are far apart, so they get this many times the heat.
    pub(crate) const HEAT_IF_FEW: u64 = 3;
    /// A move that displaces more seldom finds room for them all.
    pub(crate) const MAX_DISPLACED: usize = 3;
    /// The most free places that are compared for a displaced thing.
    pub(crate) const MAX_PLACES: usize = 24;
}

pub(super) mod loot {
    /// Looting a full inventory usually takes all its steps.
    pub(crate) const STEPS: u64 = 2200;
    /// Under containers' weight limits, a step of the solver takes longer.
    pub(crate) const STEPS_IF_WEIGHED: u64 = 1200;
    /// For trading carried things for found ones where they lie, before the solver and after it.
    pub(crate) const TRADE_SHARE: u64 = 25;
    /// More would only delay the solver, which chooses better.
    pub(crate) const STEPS_BEFORE_SOLVER: u64 = 2000;
    /// For keeping carried things in place of found ones of the same worth.
    pub(crate) const TIE_SHARE: u64 = 5;
    /// For fitting the solver's choice in with few moves, when the budget is that of a frame.
    pub(crate) const MOVES_SHARE_OF_FRAME: u64 = 25;
    /// The same, when the budget is large.
    pub(crate) const MOVES_SHARE_OF_LARGE_BUDGET: u64 = 5;
    /// The solver's own layout ignores where things lay. It is taken only if it moves at most this many stacks,
    /// as a hasty search is no reason to turn a whole stash over.
    pub(crate) const MAX_REPACK_MOVES: u64 = 40;
    /// A large budget raises that limit to one move for each step of this share.
    pub(crate) const REPACK_MOVES_SHARE: u64 = 1;
    /// With more found stacks than this, trading would not get to the end of its first try.
    pub(crate) const MAX_FOUND: u64 = 10_000;
}

pub(super) mod sort {
    /// A sort that first fit manages takes none of them.
    pub(crate) const STEPS: u64 = 4000;
    /// For each try at fitting in what first fit left over.
    pub(crate) const REPAIR_SHARE: u64 = 8;
    /// For the solver, without turns and then with them.
    pub(crate) const UPRIGHT_SOLVER_SHARE: u64 = 20;
    pub(crate) const TURNING_SOLVER_SHARE: u64 = 30;
    /// Under weight limits the solver seldom succeeds, so it gets its share divided by this.
    pub(crate) const WEIGHED_SOLVER_DIVISOR: u64 = 4;
    /// For each try at setting a turned piece upright, and the most tries that may fail.
    pub(crate) const STRAIGHTEN_SHARE: u64 = 4;
    pub(crate) const STRAIGHTEN_FAILURES: usize = 4;
}
