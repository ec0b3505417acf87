//! Accounts for every item and container of a layout.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;

use super::holes::{Holes, Sizes, absorb};
use super::{Container, Item, Layout, Placement, Problem, Rect};

/// The work that the search for holes may do: enough for any small layout, and for a packed one of
/// any size.
const BASE_VISITS: usize = 1_000_000;
const VISITS_PER_PLACEMENT: usize = 16;

/// Why copies of an item are not in a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It is larger than the inside of every container, in each orientation that it may take.
    TooLarge,
    /// One more copy would break a weight limit, wherever it went.
    TooHeavy,
    /// Neither size nor weight alone keeps it out: this layout has no room for it.
    NoRoom,
    /// One more copy would fit as the layout stands. A textbook method can pass a hole by, and so can
    /// a search that is cut short.
    Skipped,
    /// Neither size nor weight alone keeps it out, and the layout's free space is too scattered to
    /// tell quickly whether it has room.
    Unknown,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TooLarge => "too large for any container",
            Self::TooHeavy => "too heavy",
            Self::NoRoom => "no room in this layout",
            Self::Skipped => "skipped, though it fits",
            Self::Unknown => "not packed",
        })
    }
}

/// The copies of one item that a layout does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeftOut {
    item: usize,
    copies: u64,
    reason: Reason,
}

impl LeftOut {
    /// The item's position in the problem's list.
    pub fn item(&self) -> usize {
        self.item
    }

    /// How many of its copies are left out.
    pub fn copies(&self) -> u64 {
        self.copies
    }

    /// Why they are.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

/// What one container holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    copies: u64,
    used_area: u64,
    open_area: u64,
    weight: u64,
}

impl Usage {
    /// The number of copies in it.
    pub fn copies(&self) -> u64 {
        self.copies
    }

    /// The area that they cover.
    pub fn used_area(&self) -> u64 {
        self.used_area
    }

    /// Its area inside the margin, less what is blocked.
    pub fn open_area(&self) -> u64 {
        self.open_area
    }

    /// The share of the open area that is covered, from 0 to 1.
    pub fn fill(&self) -> f64 {
        self.used_area as f64 / self.open_area.max(1) as f64
    }

    /// The weight of its copies.
    pub fn weight(&self) -> u64 {
        self.weight
    }
}

impl Layout {
    /// The fill and weight of each container, in the problem's order.
    pub fn usage(&self, problem: &Problem) -> Vec<Usage> {
        let empty = problem
            .containers
            .iter()
            .map(|container| Usage { open_area: container.open_area(), ..Usage::default() });
        let mut usage = empty.collect_vec();
        for placement in &self.placements {
            if let (Some(item), Some(usage)) =
                (problem.items.get(placement.item), usage.get_mut(placement.container))
            {
                usage.copies += 1;
                usage.used_area = usage.used_area.saturating_add(item.area());
                usage.weight = usage.weight.saturating_add(item.weight);
            }
        }
        usage
    }

    /// Every item that has copies outside this layout, with the reason, in the problem's order.
    ///
    /// It takes about n log n time in the placements and items.
    pub fn left_out(&self, problem: &Problem) -> Vec<LeftOut> {
        let mut left_out = (problem.items.iter().zip(self.counts(problem)).enumerate())
            .filter(|(_, (item, packed))| *packed < item.copies)
            .map(|(index, (item, packed))| LeftOut {
                item: index,
                copies: item.copies - packed,
                reason: Reason::Unknown,
            })
            .collect_vec();
        if !left_out.is_empty() {
            self.find_reasons(problem, &mut left_out);
        }
        left_out
    }

    /// Takes the items heaviest first, so that the containers which can bear one only grow in number.
    fn find_reasons(&self, problem: &Problem, left_out: &mut [LeftOut]) {
        let add_inside = |sizes: &mut Sizes, container: &Container| {
            let room = room(problem, container);
            sizes.add(room.width, room.height);
        };
        let (mut all_insides, mut bearing_insides) = (Sizes::default(), Sizes::default());
        problem.containers.iter().for_each(|container| add_inside(&mut all_insides, container));
        let mut holes = Holes::new(BASE_VISITS + VISITS_PER_PLACEMENT * self.placements.len());
        let mut containers = (self.spare_weights(problem).into_iter())
            .zip(problem.containers.iter().zip(self.obstacles(problem)))
            .sorted_by_key(|&(spare, _)| Reverse(spare))
            .peekable();
        let weight = |left: &LeftOut| problem.items[left.item].weight;
        for left in left_out.iter_mut().sorted_by_cached_key(|left| Reverse(weight(left))) {
            let item = &problem.items[left.item];
            // Most problems have one container, which settles this without a look-up.
            if !problem.fits_within(item, &problem.containers[0])
                && !fits(problem, item, &all_insides)
            {
                left.reason = Reason::TooLarge;
                continue;
            }
            while let Some((_, (container, obstacles))) =
                containers.next_if(|&(spare, _)| spare >= item.weight)
            {
                add_inside(&mut bearing_insides, container);
                holes.add_room(room(problem, container), obstacles);
            }
            left.reason = if !fits(problem, item, &bearing_insides) {
                Reason::TooHeavy
            } else if fits(problem, item, &holes.sizes) {
                Reason::Skipped
            } else if holes.is_complete {
                Reason::NoRoom
            } else {
                Reason::Unknown
            };
        }
    }

    /// The weight that each container could still take, under its own limit and the problem's.
    fn spare_weights(&self, problem: &Problem) -> Vec<u64> {
        let spare = |limit: Option<u64>, load: u64| {
            limit.map_or(u64::MAX, |limit| limit.saturating_sub(load))
        };
        if problem.max_weight.is_none()
            && problem.containers.iter().all(|own| own.max_weight.is_none())
        {
            return vec![u64::MAX; problem.containers.len()];
        }
        let usage = self.usage(problem);
        let load = usage.iter().map(Usage::weight).fold(0, u64::saturating_add);
        let overall = spare(problem.max_weight, load);
        (problem.containers.iter().zip(usage))
            .map(|(container, usage)| spare(container.max_weight, usage.weight).min(overall))
            .collect()
    }

    /// For each container, its blocked areas and copies: grown by the spacing, and clipped to its [`room`].
    fn obstacles(&self, problem: &Problem) -> Vec<Vec<Rect>> {
        let rooms =
            problem.containers.iter().map(|container| room(problem, container)).collect_vec();
        let mut obstacles = vec![Vec::new(); rooms.len()];
        let mut add = |container: usize, rect: Rect| {
            if let Some(room) = rooms.get(container)
                && let Some(rect) = rect.grown(problem.spacing).intersection(room)
                && !obstacles[container].last_mut().is_some_and(|run| absorb(run, &rect))
            {
                obstacles[container].push(rect);
            }
        };
        for (index, container) in problem.containers.iter().enumerate() {
            container.blocked.iter().for_each(|&area| add(index, area));
        }
        // Placements name items in any order, and this list stays in the cache where the items do not.
        let sizes = problem.items.iter().map(|item| (item.width, item.height)).collect_vec();
        for &Placement { item, container, x, y, rotated } in &self.placements {
            if let Some(&(width, height)) = sizes.get(item) {
                let (width, height) = if rotated { (height, width) } else { (width, height) };
                add(container, Rect::new(x, y, width, height));
            }
        }
        obstacles
    }
}

/// A container's inside. It is grown by the spacing, as everything in it is, so that they may touch.
fn room(problem: &Problem, container: &Container) -> Rect {
    container.interior().grown(problem.spacing)
}

/// Whether the item, grown by the spacing, is within these sizes in an orientation that it may take.
fn fits(problem: &Problem, item: &Item, sizes: &Sizes) -> bool {
    let (width, height) = (item.width + problem.spacing, item.height + problem.spacing);
    sizes.holds(width, height) || (problem.may_rotate(item) && sizes.holds(height, width))
}
