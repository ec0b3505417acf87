//! Lists each copy of a container as a container of its own, since a pin can name no copy but the first.

use itertools::Itertools;

use crate::model::{Container, Layout, Placement, Problem};

pub(super) struct Listed {
    pub problem: Problem,
    /// The container and the copy that each listed container stands for, in order.
    homes: Vec<(usize, u32)>,
}

impl Listed {
    /// Lists the copies that `carried` uses, and enough others for any rearrangement with one more item.
    pub(super) fn new(problem: &Problem, carried: &Layout) -> Self {
        let most = carried.placements.len() as u64 + 1;
        let first_copies = problem.containers.iter().enumerate().flat_map(|(index, container)| {
            (0..container.copies().map_or(most, |copies| copies.min(most)) as u32)
                .map(move |copy| (index, copy))
        });
        let in_use = carried
            .placements
            .iter()
            .map(|placement| (placement.container, placement.container_copy));
        let homes = first_copies.chain(in_use).sorted_unstable().dedup().collect_vec();
        let mut listed = Self { problem: problem.clone(), homes };
        listed.problem.containers = listed
            .homes
            .iter()
            .map(|&(index, _)| Container { copies: Some(1), ..problem.containers[index].clone() })
            .collect();
        for pin in listed.problem.items.iter_mut().flat_map(|item| &mut item.pins) {
            pin.container = listed.homes.partition_point(|&home| home < (pin.container, 0));
        }
        listed
    }

    pub(super) fn list(&self, placement: Placement) -> Placement {
        let container = self
            .homes
            .partition_point(|&home| home < (placement.container, placement.container_copy));
        Placement { container, container_copy: 0, ..placement }
    }

    pub(super) fn unlist(&self, placement: Placement) -> Placement {
        let (container, container_copy) = self.homes[placement.container];
        Placement { container, container_copy, ..placement }
    }
}
