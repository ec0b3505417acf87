//! The distinct arrangements of a layout, each with the containers that repeat it.

use super::contents::{Contents, distinct};
use super::{Layout, Placement, Problem, Usage};

/// One arrangement of items, and the copies of a container that hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    container: usize,
    copies: Vec<u32>,
    placements: Vec<Placement>,
    usage: Usage,
}

impl Pattern {
    /// The container's position in the problem's list.
    pub fn container(&self) -> usize {
        self.container
    }

    /// Which copies of the container hold just this arrangement, in rising order. There is at least one.
    pub fn container_copies(&self) -> &[u32] {
        &self.copies
    }

    /// The placements in the first of those copies, in the layout's order.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The fill and weight of one of those copies.
    pub fn usage(&self) -> Usage {
        self.usage
    }
}

impl Layout {
    /// Its distinct arrangements, by container and then by first copy. Empty containers have none.
    ///
    /// Two copies of a container share a pattern when the same items cover the same places in both,
    /// in stacks of the same sizes.
    /// A placement that names no item or no container of the problem is in no pattern. It takes
    /// about n log n time in the placements.
    pub fn patterns(&self, problem: &Problem) -> Vec<Pattern> {
        let contents = Contents::new(problem, &self.placements);
        let mut patterns = Vec::new();
        for (index, container) in problem.containers.iter().enumerate() {
            let open_area = self.open_area(problem, container);
            for (first, copies) in distinct(problem, contents.of(index).collect()) {
                patterns.push(Pattern {
                    container: index,
                    copies,
                    placements: first.placements().copied().collect(),
                    usage: Usage::new(problem, first.placements(), open_area),
                });
            }
        }
        patterns
    }
}
