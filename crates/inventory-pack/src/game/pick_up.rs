//! Makes room for one more copy, and moves as little as it can.

use std::collections::HashSet;

use itertools::Itertools;

use super::difference::difference;
use super::listed::Listed;
use super::requiring_exactly;
use crate::budget::Budget;
use crate::model::{Fault, Layout, Pin, Placement, Problem, check};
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
    pub(super) layout: Layout,
    pub(super) placement: Placement,
    pub(super) moves: Vec<Move>,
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
    pub(super) from: Placement,
    pub(super) to: Placement,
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
/// If a carried stack or the free space takes it, nothing moves, whatever the budget. Otherwise it looks for any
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
    let stowed = match attempt.topping_up(item).or_else(|| attempt.moving_only(&[], 0, &mut budget))
    {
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

impl Attempt<'_> {
    fn with_fewer_moves(&self, stowed: Stowed, budget: &mut Budget) -> Stowed {
        let key = |spot: &Placement| (spot.item, spot.container, self.problem.place(spot));
        let pins: HashSet<_> = self.problem.pinned().map(|pin| key(&pin)).collect();
        let loose = self
            .carried
            .placements
            .iter()
            .copied()
            .filter(|placement| !pins.contains(&key(placement)))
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
        for placement in
            self.carried.placements.iter().filter(|placement| !loose.contains(placement))
        {
            problem.items[placement.item].pins.push(Pin::at(placement));
        }
        let solution = budget.lend(steps, budget.alarm.clone(), |budget| {
            solver::solve(&problem, None, self.options, budget, &mut |_| {})
        });
        solution.status().has_layout().then(|| self.difference(solution.into_layout()))
    }

    fn difference(&self, layout: Layout) -> Stowed {
        difference(&self.problem, self.carried, layout)
    }

    /// Puts the new copy on the first carried stack that takes it.
    fn topping_up(&self, item: usize) -> Option<Stowed> {
        let stack = self.problem.items[item].stack();
        let stacks = self.carried.placements.iter().enumerate();
        let partial = stacks.filter(|(_, spot)| spot.item == item && spot.count < stack);
        partial.unique_by(|(_, spot)| spot.container).find_map(|(nth, _)| {
            let mut layout = self.carried.clone();
            layout.placements[nth].count += 1;
            check(&self.problem, &layout).is_empty().then(|| self.difference(layout))
        })
    }
}
