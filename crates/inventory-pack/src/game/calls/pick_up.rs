//! Makes room for one more copy, and says what moved.

use super::difference::difference;
use super::listed::Listed;
use super::off_grid;
use crate::game::buttons::{self, Outcome, is_within_totals};
use crate::game::effort::Effort;
use crate::model::{Fault, Layout, Placement, Problem};
use crate::options::Options;
use crate::solve::{SolveError, check_profit_start};

/// What came of trying to pick something up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PickUp {
    /// It is in, with everything that was carried.
    Stowed(Stowed),
    /// No arrangement around the pins takes it: this is proven.
    NoRoom,
    /// The free space does not take it, and the budget ran out before a rearrangement was found or ruled out.
    Unsettled,
}

/// The inventory after a pick-up, and how it differs from before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stowed {
    layout: Layout,
    placement: Placement,
    moves: Vec<Move>,
    has_fewest_moves: bool,
}

impl Stowed {
    /// Where the new copy is. Its count is 1, even if it joined a stack.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// The carried copies that change place; none when the free space was enough.
    ///
    /// Lift them all before putting any down: one may go where another was.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it is proven that no arrangement moves fewer. A stack counts once, also when it is poured
    /// into two others.
    pub fn has_fewest_moves(&self) -> bool {
        self.has_fewest_moves
    }

    /// Everything that is now carried.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Takes the layout.
    pub fn into_layout(self) -> Layout {
        self.layout
    }
}

/// One carried copy's change of place, or that of as many copies from a stack as both placements count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    from: Placement,
    to: Placement,
}

impl Move {
    /// Where it was.
    pub fn from(&self) -> Placement {
        self.from
    }

    /// Where it goes.
    pub fn to(&self) -> Placement {
        self.to
    }
}

/// Adds one copy of the item at position `item` of the problem to what is carried, and drops nothing.
///
/// If a carried stack or the free space takes it, nothing moves, whatever the budget. Otherwise it looks for
/// the rearrangement around the pins that moves the fewest items.
///
/// # Errors
/// When `carried` is not legal, or already holds every copy of the item.
pub fn pick_up(
    problem: &Problem,
    carried: &Layout,
    item: usize,
    options: &Options,
) -> Result<PickUp, SolveError> {
    check_profit_start(problem, Some(carried), Fault::is_shortfall)?;
    let mut counts = carried.counts(problem);
    match counts.get_mut(item) {
        Some(count) if *count < problem.items[item].copies => *count += 1,
        _ => return Err(SolveError::NothingToPickUp { item }),
    }
    if !is_within_totals(problem, &counts) || problem.containers.iter().all(|own| !own.has_copy(0))
    {
        return Ok(PickUp::NoRoom);
    }
    let (picked, listed) = Effort::run(options, async |mut effort| {
        if let Some(listed) = Listed::on_grid(problem, carried, &counts) {
            return (
                buttons::pick_up(&listed.problem, &listed.carried, (item, 1), &mut effort).await,
                listed,
            );
        }
        let listed = Listed::new(problem, carried, carried.placements.len() as u64 + 1);
        (off_grid::pick_up(&listed, counts, item, &mut effort).await, listed)
    });
    Ok(match picked {
        Outcome::Done { layout, is_proven: has_fewest_moves } => {
            let (placement, moves) = difference(&listed.problem, &listed.carried, &layout);
            let unlist = |(from, to)| Move { from: listed.unlist(from), to: listed.unlist(to) };
            PickUp::Stowed(Stowed {
                layout: listed.unlist_all(&layout),
                placement: listed.unlist(placement),
                moves: moves.into_iter().map(unlist).collect(),
                has_fewest_moves,
            })
        }
        Outcome::NoRoom | Outcome::TooHeavy => PickUp::NoRoom,
        Outcome::Unsettled => PickUp::Unsettled,
    })
}
