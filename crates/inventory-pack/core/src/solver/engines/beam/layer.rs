//! The nodes of a beam. A child is scored before it is built, and a layer lives in flat lists, so the
//! inner loop does not allocate.

use std::ops::Range;

use crate::model::Rect;
use crate::model::skyline::Ledge;
use crate::solver::presolve::plain::Spot;
use crate::solver::tuning::beam::SPARE_CANDIDATES;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) ledges: Range<u32>,
    /// Where its bitset of unplaced entries starts.
    pub(super) unplaced: u32,
    /// A hash of that set.
    pub(super) key: u64,
    pub(super) bin: u32,
    /// Its last placement, in the trail.
    pub(super) step: u32,
    pub(super) score: f32,
    pub(super) worth: f64,
    /// No packing that grows from it is worth more.
    pub(super) bound: f64,
    pub(super) bin_weight_left: u64,
    pub(super) weight_left: u64,
}

#[derive(Default)]
pub(super) struct Layer {
    pub(super) nodes: Vec<Node>,
    pub(super) ledges: Vec<Ledge>,
    pub(super) bits: Vec<u64>,
}

impl Layer {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.ledges.clear();
        self.bits.clear();
    }

    pub(super) fn ledges_of(&self, node: &Node) -> &[Ledge] {
        &self.ledges[node.ledges.start as usize..node.ledges.end as usize]
    }

    pub(super) fn store(&mut self, ledges: &[Ledge]) -> Range<u32> {
        let start = self.ledges.len() as u32;
        self.ledges.extend_from_slice(ledges);
        start..self.ledges.len() as u32
    }
}

/// A child that is scored but not built.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) rank: f32,
    pub(super) score: f32,
    pub(super) parent: u32,
    pub(super) ledge: u32,
    pub(super) x: u32,
    pub(super) entry: u16,
    pub(super) turned: bool,
}

/// A placement, linked to the one before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) previous: u32,
    pub(super) spot: Spot,
}

/// The buffers that searches reuse. `trail` holds every placement that was ever in a layer.
#[derive(Default)]
pub(crate) struct Beam {
    pub(super) layer: Layer,
    pub(super) next: Layer,
    pub(super) candidates: Vec<Candidate>,
    pub(super) trail: Vec<Step>,
    pub(super) skyline: Vec<Ledge>,
    pub(super) overhead: Vec<Rect>,
    pub(super) twins: Vec<(u32, u8)>,
}

/// Drops all but the best candidates for a beam of this width. Some spare ones stay, to stand in for twins.
pub(super) fn thin(candidates: &mut Vec<Candidate>, width: usize, cutoff: &mut f32) {
    let keep = width + width / SPARE_CANDIDATES;
    if candidates.len() > keep {
        let (_, first_dropped, _) = candidates.select_nth_unstable_by(keep, Candidate::best_first);
        *cutoff = first_dropped.rank;
        candidates.truncate(keep);
    }
}

impl Candidate {
    /// A total order, so that the result does not depend on the sorting algorithm.
    pub(super) fn best_first(&self, other: &Self) -> std::cmp::Ordering {
        let identity =
            |candidate: &Self| (candidate.parent, candidate.entry, candidate.x, candidate.turned);
        other.rank.total_cmp(&self.rank).then_with(|| identity(self).cmp(&identity(other)))
    }
}
