//! The answer to a problem that has an objective to minimize.

use super::{Layout, Objective, Placement, Status};

/// A layout of every copy, with what is proven about its value.
///
/// [`minimize`](crate::minimize()) returns one for a problem with an [`Objective`]. A problem of profit
/// gets a [`Solution`](super::Solution) instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    status: Status,
    objective: Objective,
    value: Option<u64>,
    lower_bound: Option<u64>,
    layout: Layout,
}

impl Plan {
    /// A legal layout, which is optimal when it meets the bound.
    pub(crate) fn found(
        objective: Objective,
        layout: Layout,
        value: u64,
        lower_bound: u64,
    ) -> Self {
        debug_assert!(lower_bound <= value);
        let status = if lower_bound == value { Status::Optimal } else { Status::Feasible };
        Self { status, objective, value: Some(value), lower_bound: Some(lower_bound), layout }
    }

    pub(crate) fn unknown(objective: Objective, lower_bound: u64) -> Self {
        Self {
            status: Status::Unknown,
            lower_bound: Some(lower_bound),
            ..Self::infeasible(objective)
        }
    }

    pub(crate) fn infeasible(objective: Objective) -> Self {
        let layout = Layout::default();
        Self { status: Status::Infeasible, objective, value: None, lower_bound: None, layout }
    }

    /// What is known.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What was minimized.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The layout's cost, height or area, or `None` when there is no layout.
    pub fn value(&self) -> Option<u64> {
        self.value
    }

    /// A value that no legal layout goes under, or `None` when the problem is infeasible.
    pub fn lower_bound(&self) -> Option<u64> {
        self.lower_bound
    }

    /// The layout; empty when the status has none.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The layout's placements.
    pub fn placements(&self) -> &[Placement] {
        self.layout.placements()
    }

    /// Takes the layout.
    pub fn into_layout(self) -> Layout {
        self.layout
    }
}
