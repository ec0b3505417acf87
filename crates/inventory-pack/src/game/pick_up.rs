//! Makes room for one more copy, and moves as little as it can.

use std::collections::HashSet;

use itertools::{EitherOrBoth, Itertools};

use super::listed::Listed;
use super::requiring_exactly;
use crate::budget::Budget;
use crate::model::{Fault, Layout, Pin, Placement, Problem};
use crate::options::Options;
use crate::solve::{Fit, SolveError, check_profit_start};
use crate::solver;

/// The sizes of the neighbourhoods that are tried for a rearrangement, and how many of each.
const NEIGHBOURHOODS: [usize; 4] = [1, 2, 4, 8];
const MAX_ANCHORS: usize = 32;
const STEPS_PER_TRY: u64 = 200;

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
}

impl Stowed {
    /// Where the new copy is.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// The carried copies that change place; none when the free space was enough.
    ///
    /// Lift them all before putting any down: one may go where another was.
    pub fn moves(&self) -> &[Move] {
        &self.moves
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

/// One carried copy's change of place.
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
/// If the free space takes it, nothing moves, whatever the budget. Otherwise it looks for any
/// rearrangement around the pins, and with the budget that is left for one that moves only a few neighbours.
///
/// # Errors
/// When `carried` is not legal, or already holds every copy of the item.
pub fn pick_up(
    problem: &Problem,
    carried: &Layout,
    item: usize,
    options: &Options,
) -> Result<PickUp, SolveError> {
    let mut budget = options.budget();
    check_profit_start(problem, Some(carried), Fault::is_shortfall)?;
    let mut counts = carried.counts(problem);
    match counts.get_mut(item) {
        Some(count) if *count < problem.items[item].copies => *count += 1,
        _ => return Err(SolveError::NothingToPickUp { item }),
    }
    let listed = Listed::new(problem, carried);
    let carried = &carried.placements.iter().map(|&placement| listed.list(placement)).collect();
    let attempt = Attempt { problem: requiring_exactly(&listed.problem, counts), carried, options };
    // The first layout, which takes no steps, finds any free place for a lone copy.
    let stowed = match attempt.moving_only(&[], 0, &mut budget) {
        Some(stowed) => stowed,
        None => {
            match solver::solve(&attempt.problem, Some(carried), options, &mut budget, &mut |_| {})
                .into()
            {
                Fit::Yes(layout) => {
                    attempt.with_fewer_moves(attempt.difference(layout), &mut budget)
                }
                Fit::No => return Ok(PickUp::NoRoom),
                Fit::Unsettled => return Ok(PickUp::Unsettled),
            }
        }
    };
    let unlist = |placement| listed.unlist(placement);
    Ok(PickUp::Stowed(Stowed {
        layout: stowed.layout.placements.into_iter().map(unlist).collect(),
        placement: unlist(stowed.placement),
        moves: stowed
            .moves
            .iter()
            .map(|step| Move { from: unlist(step.from), to: unlist(step.to) })
            .collect(),
    }))
}

struct Attempt<'a> {
    /// Requires what is carried and the new copy.
    problem: Problem,
    carried: &'a Layout,
    options: &'a Options,
}

/// Tells the copies of a legal layout apart.
fn corner(placement: &Placement) -> (usize, u32, u32) {
    (placement.container, placement.x, placement.y)
}

impl Attempt<'_> {
    fn with_fewer_moves(&self, stowed: Stowed, budget: &mut Budget) -> Stowed {
        let pins: HashSet<_> = self.problem.pinned().map(|pin| corner(&pin)).collect();
        let loose = self
            .carried
            .placements
            .iter()
            .copied()
            .filter(|placement| !pins.contains(&corner(placement)))
            .collect_vec();
        for size in NEIGHBOURHOODS.into_iter().filter(|&size| size < stowed.moves.len()) {
            for anchor in loose.iter().step_by(loose.len().div_ceil(MAX_ANCHORS)) {
                budget.spend(5000 + 500 * self.carried.placements.len() as u64);
                if budget.next_stretch().is_none() {
                    return stowed;
                }
                let distance = |other: &&Placement| {
                    (
                        other.container != anchor.container,
                        other.x.abs_diff(anchor.x) + other.y.abs_diff(anchor.y),
                        **other,
                    )
                };
                let nearest = loose.iter().k_smallest_by_key(size, distance).copied().collect_vec();
                if let Some(gentler) = self.moving_only(&nearest, STEPS_PER_TRY, budget) {
                    return gentler;
                }
            }
        }
        stowed
    }

    /// Solves with every carried copy pinned but these.
    fn moving_only(&self, loose: &[Placement], steps: u64, budget: &mut Budget) -> Option<Stowed> {
        let mut problem = self.problem.clone();
        problem.items.iter_mut().for_each(|item| item.pins.clear());
        for &Placement { item, container, x, y, rotated, .. } in
            self.carried.placements.iter().filter(|placement| !loose.contains(placement))
        {
            problem.items[item].pins.push(Pin { container, x, y, rotated });
        }
        let solution = budget.lend(steps, budget.alarm.clone(), |budget| {
            solver::solve(&problem, None, self.options, budget, &mut |_| {})
        });
        solution.status().has_layout().then(|| self.difference(solution.into_layout()))
    }

    /// Copies of one item are alike, so only places that it leaves or enters count as moves.
    fn difference(&self, layout: Layout) -> Stowed {
        let key = |placement: &Placement| {
            (placement.item, placement.container, self.problem.footprint(placement))
        };
        let only_in = |own: &Layout, other: &Layout| {
            let taken: HashSet<_> = other.placements.iter().map(key).collect();
            own.placements
                .iter()
                .copied()
                .filter(|placement| !taken.contains(&key(placement)))
                .sorted()
                .collect_vec()
        };
        let (mut moves, mut added) = (Vec::new(), None);
        for pair in only_in(self.carried, &layout)
            .into_iter()
            .merge_join_by(only_in(&layout, self.carried), |from, to| from.item.cmp(&to.item))
        {
            match pair {
                EitherOrBoth::Both(from, to) => moves.push(Move { from, to }),
                other => added = other.right(),
            }
        }
        Stowed {
            layout,
            placement: added.expect("the layout has one copy more than was carried"),
            moves,
        }
    }
}
