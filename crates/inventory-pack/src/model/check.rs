//! The checker: every rule that a layout breaks.

use std::collections::HashSet;
use std::fmt;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::blocked::meeting_blocked;
use super::contents::Contents;
use super::cuts::ContainerCopy;
use super::overlap::for_each_overlap;
use super::{CutErrorKind, Decimal, Layout, Placement, Problem, Rect, Units, stages_needed};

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
    /// The items in this copy of the container have this weight, above its limit.
    #[non_exhaustive]
    ContainerOverweight { container: usize, container_copy: u32, weight: u64, limit: u64 },
    /// All items together have this weight, above the problem's limit.
    #[non_exhaustive]
    Overweight { weight: u64, limit: u64 },
    /// The item is packed more often than it has copies.
    #[non_exhaustive]
    TooMany { item: usize, packed: u64, copies: u64 },
    /// The item is packed less often than its minimum, which under an objective is all its copies.
    #[non_exhaustive]
    TooFew { item: usize, packed: u64, min_copies: u64, is_under_objective: bool },
    /// No copy of the item is at this pin.
    #[non_exhaustive]
    PinMissed { item: usize, pin: usize },
    /// The placement names a copy of its container that is not in stock.
    #[non_exhaustive]
    UnknownContainerCopy { placement: usize },
    /// This copy of the container does not come apart by edge-to-edge cuts.
    #[non_exhaustive]
    Uncuttable { container: usize, container_copy: u32 },
    /// This copy of the container needs so many stages of cuts, above the problem's limit.
    #[non_exhaustive]
    TooManyStages { container: usize, container_copy: u32, needed: u32, limit: u32 },
    /// The cut at this position in a saved solution's list does not cross one piece from edge to edge.
    #[non_exhaustive]
    CutAstray { cut: usize },
    /// A saved solution's cuts do not leave this placement as a piece of its own size.
    #[non_exhaustive]
    NotFreed { placement: usize },
}

impl Fault {
    /// Whether adding copies could mend it.
    pub(crate) fn is_shortfall(&self) -> bool {
        matches!(self, Self::TooFew { .. })
    }

    fn is_clash(&self) -> bool {
        matches!(self, Self::Overlap { .. } | Self::TooClose { .. })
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
            Self::UnknownContainerCopy { placement } => {
                format!("placement {placement} names a copy of its container that does not exist")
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
            Self::ContainerOverweight { container, container_copy, weight, limit } => {
                let (weight, limit) = weights(weight, limit);
                let copy = ContainerCopy(container, container_copy);
                format!("{copy} holds a weight of {weight}, over its limit of {limit}")
            }
            Self::Overweight { weight, limit } => {
                let (weight, limit) = weights(weight, limit);
                format!("the total weight of {weight} is over the limit of {limit}")
            }
            Self::TooMany { item, packed, copies } => {
                format!("item {item} has {packed} packed, above its `copies` of {copies}")
            }
            Self::TooFew { item, packed, min_copies, is_under_objective: true } => {
                format!("item {item} has {packed} packed, but the objective needs all {min_copies}")
            }
            Self::TooFew { item, packed, min_copies, .. } => {
                format!("item {item} has {packed} packed, below its `min_copies` of {min_copies}")
            }
            Self::PinMissed { item, pin } => format!("item {item} has no copy at its pin {pin}"),
            Self::CutAstray { cut } => {
                format!("cut {cut} does not cross one piece from edge to edge")
            }
            Self::NotFreed { placement } => {
                format!("the cuts do not free placement {placement} at its size")
            }
            Self::Uncuttable { container, container_copy } => {
                format!(
                    "{} {}",
                    ContainerCopy(container, container_copy),
                    CutErrorKind::Interlocked
                )
            }
            Self::TooManyStages { container, container_copy, needed, limit } => {
                let kind = CutErrorKind::TooManyStages { needed, limit };
                format!("{} {kind}", ContainerCopy(container, container_copy))
            }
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
/// Of the clashes between rectangles, the first thousand of each kind in each container are listed,
/// over all its copies together.
pub fn check(problem: &Problem, layout: &Layout) -> Vec<Fault> {
    let mut faults = geometry_faults(problem, &layout.placements);
    // Items that clash cannot be cut apart either, which would be no news.
    if problem.guillotine && !faults.iter().any(Fault::is_clash) {
        faults.extend(cut_faults(problem, &layout.placements));
    }
    faults.extend(weight_faults(problem, layout));
    for (index, (item, packed)) in problem.items.iter().zip(layout.counts(problem)).enumerate() {
        let min_copies = problem.least_copies(item);
        if packed > item.copies {
            faults.push(Fault::TooMany { item: index, packed, copies: item.copies });
        } else if packed < min_copies {
            let is_under_objective = problem.objective.is_some();
            faults.push(Fault::TooFew { item: index, packed, min_copies, is_under_objective });
        }
    }
    faults.extend(pin_faults(problem, layout));
    faults
}

/// The faults of position and orientation alone.
pub(super) fn geometry_faults(problem: &Problem, placements: &[Placement]) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (placement, spot) in placements.iter().enumerate() {
        let Some(rect) = problem.footprint(spot) else {
            faults.push(Fault::UnknownItem { placement });
            continue;
        };
        let Some(container) = problem.containers.get(spot.container) else {
            faults.push(Fault::UnknownContainer { placement });
            continue;
        };
        if !container.has_copy(spot.container_copy.into()) {
            faults.push(Fault::UnknownContainerCopy { placement });
        }
        if spot.rotated && !problem.may_rotate(&problem.items[spot.item]) {
            faults.push(Fault::Rotated { placement });
        }
        if !Rect::new(0, 0, container.width, container.height).contains(&rect) {
            faults.push(Fault::Outside { placement });
        } else if !container.interior().contains(&rect) {
            faults.push(Fault::InMargin { placement });
        }
    }
    let contents = Contents::new(problem, placements);
    for container in 0..problem.containers.len() {
        faults.extend(clashes(problem, &contents, container));
    }
    faults
}

/// A placement, and the later one that it clashes with, or `None` for a blocked area.
type Clash = (usize, Option<usize>);

/// The clashes in all copies of a container, in order, when things must be `gap` apart.
fn clashes_within(
    problem: &Problem,
    contents: &Contents<'_>,
    container: usize,
    gap: u32,
) -> Vec<Clash> {
    let grown = |spot| problem.footprint(spot).map(|rect| rect.grown(gap));
    let mut found = Vec::new();
    for content in contents.of(container).filter(|content| content.positions.len() > 1) {
        let rects = content.placements().filter_map(grown).collect_vec();
        for_each_overlap(&rects, |first, second| {
            found.push((content.positions[first], Some(content.positions[second])));
            if found.len() < MAX_CLASHES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        if found.len() == MAX_CLASHES {
            break;
        }
    }
    let blocked =
        problem.containers[container].blocked.iter().map(|area| area.grown(gap)).collect_vec();
    if !blocked.is_empty() {
        // The copies share their blocked areas, so one sweep serves them all.
        let positions = contents.of(container).flat_map(|content| content.positions).collect_vec();
        let spots = contents.of(container).flat_map(|content| content.placements());
        let meeting = meeting_blocked(&spots.filter_map(grown).collect_vec(), &blocked);
        found.extend(meeting.into_iter().take(MAX_CLASHES).map(|nth| (*positions[nth], None)));
    }
    found.sort_unstable();
    found
}

fn clashes(problem: &Problem, contents: &Contents<'_>, container: usize) -> Vec<Fault> {
    let spacing = problem.spacing;
    let pairs_within = |gap| clashes_within(problem, contents, container, gap);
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

fn cut_faults(problem: &Problem, placements: &[Placement]) -> Vec<Fault> {
    let contents = Contents::new(problem, placements);
    let limit = problem.stages.unwrap_or(u32::MAX);
    let mut faults = Vec::new();
    for container in 0..problem.containers.len() {
        for content in contents.of(container) {
            let rects =
                content.placements().filter_map(|spot| problem.footprint(spot)).collect_vec();
            let container_copy = content.copy;
            match stages_needed(&rects, problem.spacing) {
                None => faults.push(Fault::Uncuttable { container, container_copy }),
                Some(needed) if needed > limit => {
                    faults.push(Fault::TooManyStages { container, container_copy, needed, limit });
                }
                Some(_) => {}
            }
        }
    }
    faults
}

pub(crate) fn weight_faults(problem: &Problem, layout: &Layout) -> Vec<Fault> {
    let mut faults = Vec::new();
    if problem.containers.iter().any(|container| container.max_weight.is_some()) {
        let contents = Contents::new(problem, &layout.placements);
        for (container, own) in problem.containers.iter().enumerate() {
            let Some(limit) = own.max_weight else { continue };
            for content in contents.of(container) {
                let (container_copy, weight) = (content.copy, content.weight(problem));
                if weight > limit {
                    faults.push(Fault::ContainerOverweight {
                        container,
                        container_copy,
                        weight,
                        limit,
                    });
                }
            }
        }
    }
    if let Some(limit) = problem.max_weight
        && let weight = layout.weight(problem)
        && weight > limit
    {
        faults.push(Fault::Overweight { weight, limit });
    }
    faults
}

fn pin_faults(problem: &Problem, layout: &Layout) -> Vec<Fault> {
    // By footprint, as a turned square is where the unturned one is.
    let key = |spot: &Placement| {
        (spot.item, spot.container, spot.container_copy, problem.footprint(spot))
    };
    let is_pinned_item =
        |spot: &&Placement| problem.items.get(spot.item).is_some_and(|item| !item.pins.is_empty());
    let present: HashSet<_> = layout.placements.iter().filter(is_pinned_item).map(key).collect();
    let pin_numbers = problem.items.iter().flat_map(|item| 0..item.pins.len());
    let missed =
        problem.pinned().zip(pin_numbers).filter(|(spot, _)| !present.contains(&key(spot)));
    missed.map(|(spot, pin)| Fault::PinMissed { item: spot.item, pin }).collect()
}
