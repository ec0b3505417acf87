//! Lists each copy of a container as a container of its own, since a pin can name no copy but the first.

use itertools::Itertools;

use crate::game::tuning::{MAX_GRID_CELLS, MAX_GRID_WORK};
use crate::model::{Container, Layout, Placement, Problem};

/// The problem and what is carried, in containers that each have one copy.
pub(super) struct Listed {
    pub problem: Problem,
    pub carried: Layout,
    /// The container and the copy that each listed container stands for, in order.
    homes: Vec<(usize, u32)>,
}

impl Listed {
    /// Lists the copies that `carried` uses, and enough others for a layout of so many placements.
    pub(super) fn new(problem: &Problem, carried: &Layout, placements: u64) -> Self {
        let first_copies = problem.containers.iter().enumerate().flat_map(|(index, container)| {
            (0..needed(container, placements) as u32).map(move |copy| (index, copy))
        });
        let in_use = carried.placements.iter().map(|own| (own.container, own.container_copy));
        let homes = first_copies.chain(in_use).sorted_unstable().dedup().collect_vec();
        let position = |home| homes.partition_point(|&other| other < home);
        let mut listed = problem.clone();
        listed.containers = (homes.iter())
            .map(|&(index, _)| Container { copies: Some(1), ..problem.containers[index].clone() })
            .collect();
        for pin in listed.items.iter_mut().flat_map(|item| &mut item.pins) {
            pin.container = position((pin.container, 0));
        }
        let list = |own: &Placement| {
            let container = position((own.container, own.container_copy));
            Placement { container, container_copy: 0, ..*own }
        };
        Self { problem: listed, carried: carried.placements.iter().map(list).collect(), homes }
    }

    /// The listing for up to so many copies of each item, if it can be searched cell by cell: it is small
    /// enough, has no cuts, and no container's weight limit could call for splitting a stack.
    pub(super) fn on_grid(problem: &Problem, carried: &Layout, copies: &[u64]) -> Option<Self> {
        let items = || problem.items.iter().zip(copies).filter(|(_, copies)| **copies > 0);
        let places = items().map(|(item, copies)| copies.div_ceil(item.stack().into()));
        // What is carried may lie in more stacks than it needs.
        let places = places.fold(carried.placements.len() as u64, u64::saturating_add).max(1);
        let grown = |side: u32| u64::from(side) + u64::from(problem.spacing);
        let width = problem.containers.iter().map(|own| grown(own.width)).max()?;
        let rows = (problem.containers.iter())
            .map(|own| grown(own.height).saturating_mul(needed(own, places)))
            .fold(0, u64::saturating_add);
        let cells = width.saturating_mul(rows);
        let largest = items().map(|(item, _)| grown(item.width) * grown(item.height)).max();
        let may_split = problem.containers.iter().any(|own| own.max_weight.is_some())
            && items().any(|(item, _)| item.is_stackable() && item.weight > 0);
        let is_small = (1..=MAX_GRID_CELLS).contains(&cells)
            && cells * largest.unwrap_or(1).min(cells) <= MAX_GRID_WORK;
        (is_small && !problem.guillotine && !may_split).then(|| Self::new(problem, carried, places))
    }

    /// The placement in the containers of the caller's problem.
    pub(super) fn unlist(&self, placement: Placement) -> Placement {
        let (container, container_copy) = self.homes[placement.container];
        Placement { container, container_copy, ..placement }
    }

    pub(super) fn unlist_all(&self, layout: &Layout) -> Layout {
        layout.placements.iter().map(|&placement| self.unlist(placement)).collect()
    }
}

fn needed(container: &Container, placements: u64) -> u64 {
    container.copies.map_or(placements, |copies| copies.min(placements))
}
