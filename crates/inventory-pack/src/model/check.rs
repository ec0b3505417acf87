//! The checker: every rule that a layout breaks.

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::overlap::for_each_overlap;
use super::{Decimal, Layout, Placement, Problem, Rect, Units, disjoint_union};

/// A heap of n rectangles overlaps in n² ways, so the list of each kind of clash in a container ends here.
const MAX_CLASHES: usize = 1000;

/// One broken rule. Placements, items, containers and pins are named by their positions in their lists, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Fault {
    /// The placement names an item that does not exist.
    #[non_exhaustive]
    UnknownItem { placement: usize },
    /// The placement names a container that does not exist.
    #[non_exhaustive]
    UnknownContainer { placement: usize },
    /// The placement turns an item that may not be turned.
    #[non_exhaustive]
    Rotated { placement: usize },
    /// The placement crosses a wall.
    #[non_exhaustive]
    Outside { placement: usize },
    /// The placement is inside the walls, but nearer to one than the margin.
    #[non_exhaustive]
    InMargin { placement: usize },
    /// The placement covers part of a blocked area.
    #[non_exhaustive]
    CoversBlocked { placement: usize },
    /// The placement is nearer to a blocked area than the spacing.
    #[non_exhaustive]
    NearBlocked { placement: usize },
    /// Two placements overlap.
    #[non_exhaustive]
    Overlap { first: usize, second: usize },
    /// Two placements are nearer than the spacing.
    #[non_exhaustive]
    TooClose { first: usize, second: usize },
    /// The container's items have this weight, above its limit.
    #[non_exhaustive]
    ContainerOverweight { container: usize, weight: u64, limit: u64 },
    /// All items together have this weight, above the problem's limit.
    #[non_exhaustive]
    Overweight { weight: u64, limit: u64 },
    /// The item is packed more often than it has copies.
    #[non_exhaustive]
    TooMany { item: usize, packed: u64, copies: u64 },
    /// The item is packed less often than its minimum.
    #[non_exhaustive]
    TooFew { item: usize, packed: u64, min_copies: u64 },
    /// No copy of the item is at this pin.
    #[non_exhaustive]
    PinMissed { item: usize, pin: usize },
}

impl Fault {
    /// Whether adding copies could mend it.
    pub(crate) fn is_shortfall(&self) -> bool {
        matches!(self, Self::TooFew { .. })
    }

    /// The fault in words, with weights in the user's units.
    pub fn describe(&self, units: Units) -> String {
        let weights =
            |weight, limit| -> (Decimal, Decimal) { (units.weight(weight), units.weight(limit)) };
        match *self {
            Self::UnknownItem { placement } => {
                format!("placement {placement} names an item that does not exist")
            }
            Self::UnknownContainer { placement } => {
                format!("placement {placement} names a container that does not exist")
            }
            Self::Rotated { placement } => {
                format!("placement {placement} is rotated, but its item may not be")
            }
            Self::Outside { placement } => {
                format!("placement {placement} sticks out of its container")
            }
            Self::InMargin { placement } => {
                format!("placement {placement} is nearer to a wall than the margin")
            }
            Self::CoversBlocked { placement } => {
                format!("placement {placement} covers a blocked area")
            }
            Self::NearBlocked { placement } => {
                format!("placement {placement} is nearer to a blocked area than the spacing")
            }
            Self::Overlap { first, second } => format!("placements {first} and {second} overlap"),
            Self::TooClose { first, second } => {
                format!("placements {first} and {second} are nearer than the spacing")
            }
            Self::ContainerOverweight { container, weight, limit } => {
                let (weight, limit) = weights(weight, limit);
                format!(
                    "container {container} holds a weight of {weight}, over its limit of {limit}"
                )
            }
            Self::Overweight { weight, limit } => {
                let (weight, limit) = weights(weight, limit);
                format!("the total weight of {weight} is over the limit of {limit}")
            }
            Self::TooMany { item, packed, copies } => {
                format!("item {item} has {packed} packed, above its `copies` of {copies}")
            }
            Self::TooFew { item, packed, min_copies } => {
                format!("item {item} has {packed} packed, below its `min_copies` of {min_copies}")
            }
            Self::PinMissed { item, pin } => format!("item {item} has no copy at its pin {pin}"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Units::default()))
    }
}

/// Every rule that the layout breaks; empty when it is legal.
///
/// Of the clashes between rectangles, the first thousand of each kind in each container are listed.
pub fn check(problem: &Problem, layout: &Layout) -> Vec<Fault> {
    let mut faults = geometry_faults(problem, &layout.placements);
    faults.extend(weight_faults(problem, layout));
    for (index, (item, packed)) in problem.items.iter().zip(layout.counts(problem)).enumerate() {
        if packed > item.copies {
            faults.push(Fault::TooMany { item: index, packed, copies: item.copies });
        } else if packed < item.min_copies {
            faults.push(Fault::TooFew { item: index, packed, min_copies: item.min_copies });
        }
    }
    faults.extend(pin_faults(problem, layout));
    faults
}

/// The faults of position and orientation alone.
pub(super) fn geometry_faults(problem: &Problem, placements: &[Placement]) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut contents = vec![Vec::new(); problem.containers.len()];
    for (placement, spot) in placements.iter().enumerate() {
        let Some(rect) = problem.footprint(spot) else {
            faults.push(Fault::UnknownItem { placement });
            continue;
        };
        let Some(container) = problem.containers.get(spot.container) else {
            faults.push(Fault::UnknownContainer { placement });
            continue;
        };
        if spot.rotated && !problem.may_rotate(&problem.items[spot.item]) {
            faults.push(Fault::Rotated { placement });
        }
        if !Rect::new(0, 0, container.width, container.height).contains(&rect) {
            faults.push(Fault::Outside { placement });
        } else if !container.interior().contains(&rect) {
            faults.push(Fault::InMargin { placement });
        }
        contents[spot.container].push((placement, rect));
    }
    for (container, content) in
        problem.containers.iter().zip(contents).filter(|(_, content)| !content.is_empty())
    {
        faults.extend(clashes(&content, &container.blocked, problem.spacing));
    }
    faults
}

fn clashes(content: &[(usize, Rect)], blocked: &[Rect], spacing: u32) -> Vec<Fault> {
    let pairs_within = |gap: u32| {
        let blocked = disjoint_union(&blocked.iter().map(|area| area.grown(gap)).collect_vec());
        let rects = content.iter().map(|(_, rect)| rect.grown(gap)).chain(blocked).collect_vec();
        let mut pairs = Vec::new();
        for_each_overlap(&rects, |first, second| {
            pairs.push((content[first].0, content.get(second).map(|&(placement, _)| placement)));
            if pairs.len() < MAX_CLASHES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        pairs.into_iter().sorted().dedup().collect_vec()
    };
    let near = pairs_within(spacing);
    let touching = if spacing == 0 || near.is_empty() { near.clone() } else { pairs_within(0) };
    let covering = touching.iter().map(|&pair| match pair {
        (first, Some(second)) => Fault::Overlap { first, second },
        (placement, None) => Fault::CoversBlocked { placement },
    });
    let crowding =
        near.iter().filter(|pair| touching.binary_search(pair).is_err()).map(|&pair| match pair {
            (first, Some(second)) => Fault::TooClose { first, second },
            (placement, None) => Fault::NearBlocked { placement },
        });
    covering.chain(crowding).collect()
}

pub(crate) fn weight_faults(problem: &Problem, layout: &Layout) -> Vec<Fault> {
    let weights = layout.usage(problem).iter().map(|usage| usage.weight()).collect_vec();
    let own = problem.containers.iter().zip(&weights).enumerate().filter_map(
        |(index, (container, &weight))| {
            let limit = container.max_weight.filter(|&limit| weight > limit)?;
            Some(Fault::ContainerOverweight { container: index, weight, limit })
        },
    );
    let weight = weights.iter().fold(0u64, |sum, &weight| sum.saturating_add(weight));
    own.chain(
        problem
            .max_weight
            .filter(|&limit| weight > limit)
            .map(|limit| Fault::Overweight { weight, limit }),
    )
    .collect()
}

fn pin_faults(problem: &Problem, layout: &Layout) -> Vec<Fault> {
    // By footprint, as a turned square is where the unturned one is.
    let key = |spot: &Placement| (spot.item, spot.container, problem.footprint(spot));
    let is_pinned_item =
        |spot: &&Placement| problem.items.get(spot.item).is_some_and(|item| !item.pins.is_empty());
    let present: HashSet<_> = layout.placements.iter().filter(is_pinned_item).map(key).collect();
    let pin_numbers = problem.items.iter().flat_map(|item| 0..item.pins.len());
    let missed =
        problem.pinned().zip(pin_numbers).filter(|(spot, _)| !present.contains(&key(spot)));
    missed.map(|(spot, pin)| Fault::PinMissed { item: spot.item, pin }).collect()
}
