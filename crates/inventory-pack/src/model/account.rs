//! Accounts for every item and container of a layout.

use std::fmt;

use itertools::Itertools;

use super::{Item, Layout, Problem};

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
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TooLarge => "too large for any container",
            Self::TooHeavy => "too heavy",
            Self::NoRoom => "no room in this layout",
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
    pub fn left_out(&self, problem: &Problem) -> Vec<LeftOut> {
        let usage = self.usage(problem);
        let spare = |limit: Option<u64>, load: u64| {
            limit.map_or(u64::MAX, |limit| limit.saturating_sub(load))
        };
        let overall = spare(
            problem.max_weight,
            usage.iter().fold(0, |sum, usage| sum.saturating_add(usage.weight)),
        );
        // Of containers with the same inside, only the one with the most weight to spare matters.
        let rooms = (problem.containers.iter().zip(&usage))
            .map(|(container, usage)| {
                (spare(container.max_weight, usage.weight).min(overall), container)
            })
            .sorted_by_key(|&(spare, _)| std::cmp::Reverse(spare))
            .unique_by(|(_, container)| container.interior())
            .collect_vec();
        let reason = |item: &Item| match rooms
            .iter()
            .find(|(_, container)| problem.fits_within(item, container))
        {
            None => Reason::TooLarge,
            Some(&(spare, _)) if item.weight > spare => Reason::TooHeavy,
            Some(_) => Reason::NoRoom,
        };
        (problem.items.iter().zip(self.counts(problem)).enumerate())
            .filter(|(_, (item, packed))| *packed < item.copies)
            .map(|(index, (item, packed))| LeftOut {
                item: index,
                copies: item.copies - packed,
                reason: reason(item),
            })
            .collect()
    }
}
