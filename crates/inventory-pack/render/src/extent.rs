//! The part of a container that a layout is charged for.

use crate::model::{Container, Layout, Objective, Problem};

/// Its width and height: a strip ends above its highest item, and a box around all of them.
pub(super) fn used_sides(problem: &Problem, layout: &Layout, container: &Container) -> [u32; 2] {
    let reach = || {
        let [right, top] = layout.reach(problem).unwrap_or_default();
        [(right, container.width), (top, container.height)].map(|(edge, side)| match edge {
            0 => 0,
            _ => edge.saturating_add(container.margin).min(side),
        })
    };
    match problem.objective {
        None | Some(Objective::Containers) => [container.width, container.height],
        Some(Objective::Height) => [container.width, reach()[1]],
        Some(Objective::Area | _) => reach(),
    }
}
