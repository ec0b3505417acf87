//! Beam search over skylines: each layer places one more copy, and keeps its most promising nodes.
//!
//! A child is scored before it is built, and a layer lives in flat arenas, so the inner loop does
//! not allocate. Bins are filled one after another.

mod expand;
mod guide;
mod pool;
pub(crate) mod rounds;
mod scored_pool;
mod scorer;

use std::ops::Range;

use itertools::Itertools;

pub(crate) use self::guide::Guide;
pub(crate) use self::pool::{MAX_UNITS, Pool, Valuation};
use self::scored_pool::ScoredPool;
use crate::budget::Meter;
use crate::model::Rect;
use crate::random::Random;
use crate::solver::presolve::plain::{Bin, Spot};
use crate::solver::space::skyline::{self, Ledge};

/// About the most nodes in one search, and the most ledges in one layer. They bound its memory at some 150 MB.
pub(crate) const MAX_NODES: usize = 1_500_000;
const MAX_LEDGES: usize = 2_000_000;
const NO_STEP: u32 = u32::MAX;

/// What to search.
pub(crate) struct Task<'a> {
    pub pool: &'a Pool,
    pub bins: &'a [Bin],
    pub max_weight: u64,
    /// Only packings worth more than this are of interest.
    pub floor: f64,
}

#[derive(Clone, Debug)]
struct Node {
    ledges: Range<u32>,
    /// Where its bitset of unplaced entries starts.
    unplaced: u32,
    /// A hash of that set.
    key: u64,
    bin: u32,
    /// Its last placement, in the trail.
    step: u32,
    score: f32,
    worth: f64,
    /// No packing that grows from it is worth more.
    ceiling: f64,
    bin_weight_left: u64,
    weight_left: u64,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    ledges: Vec<Ledge>,
    bits: Vec<u64>,
}

impl Layer {
    fn clear(&mut self) {
        self.nodes.clear();
        self.ledges.clear();
        self.bits.clear();
    }

    fn ledges_of(&self, node: &Node) -> &[Ledge] {
        &self.ledges[node.ledges.start as usize..node.ledges.end as usize]
    }

    fn store(&mut self, ledges: &[Ledge]) -> Range<u32> {
        let start = self.ledges.len() as u32;
        self.ledges.extend_from_slice(ledges);
        start..self.ledges.len() as u32
    }
}

/// A child that is scored but not built.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    rank: f32,
    score: f32,
    parent: u32,
    ledge: u32,
    x: u32,
    entry: u16,
    turned: bool,
}

/// A placement, linked to the one before it.
#[derive(Clone, Copy, Debug)]
struct Step {
    previous: u32,
    spot: Spot,
}

/// The buffers that searches reuse.
#[derive(Default)]
pub(crate) struct Beam {
    layer: Layer,
    next: Layer,
    candidates: Vec<Candidate>,
    trail: Vec<Step>,
    outline: Vec<Ledge>,
    overhead: Vec<Rect>,
    twins: Vec<(u32, u8)>,
}

struct Search<'a> {
    beam: &'a mut Beam,
    scored: ScoredPool,
    guide: &'a Guide,
    bins: Vec<Bin>,
    width: usize,
    /// The rank that a candidate must beat.
    cutoff: f32,
    best_worth: f64,
    best_step: Option<Step>,
}

impl Beam {
    /// The best packing found above the task's floor, and its worth. Its spots name the task's bins.
    pub(crate) fn search(
        &mut self,
        task: &Task<'_>,
        guide: &Guide,
        width: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Option<(Vec<Spot>, f64)> {
        let mut order = (0..task.bins.len())
            .sorted_by_cached_key(|&bin| task.bins[bin].open_area())
            .collect_vec();
        if guide.largest_bin_first {
            order.reverse();
        }
        let bins = order.iter().map(|&bin| guide.symmetry.bin(&task.bins[bin])).collect_vec();
        let scored = ScoredPool::new(task.pool, guide, &bins, random);
        meter.spend(300 + 40 * scored.entries.len() + 20 * bins.len());
        let mut search = Search {
            beam: self,
            scored,
            guide,
            bins,
            width,
            cutoff: 0.0,
            best_worth: task.floor,
            best_step: None,
        };
        search.run(task, meter);

        let worth = search.best_worth;
        let steps = std::iter::successors(Some(search.best_step?), |step| {
            self.trail.get(step.previous as usize).copied()
        });
        let spots = steps.map(|Step { spot, .. }| {
            let bin = order[spot.bin as usize];
            Spot { bin: bin as u32, rect: guide.symmetry.undo(spot.rect, &task.bins[bin]), ..spot }
        });
        Some((spots.collect(), worth))
    }
}

impl Search<'_> {
    fn run(&mut self, task: &Task<'_>, meter: &mut Meter) {
        self.plant_root(task);
        while !self.beam.layer.nodes.is_empty() {
            self.beam.candidates.clear();
            if self.beam.trail.len() > MAX_NODES {
                self.width = self.width.div_ceil(2);
            }
            self.cutoff = f32::NEG_INFINITY;
            for node in 0..self.beam.layer.nodes.len() {
                if !self.expand(node, meter) {
                    return;
                }
            }
            if !self.build_next_layer(meter) {
                return;
            }
        }
    }

    fn plant_root(&mut self, task: &Task<'_>) {
        let Beam { layer, outline, trail, .. } = self.beam;
        layer.clear();
        trail.clear();
        skyline::start(&self.bins[0], outline);
        let count = self.scored.entries.len();
        layer.bits.extend(
            (0..count).step_by(64).map(|first| u64::MAX >> (first + 64).saturating_sub(count)),
        );
        let root = Node {
            ledges: layer.store(outline),
            unplaced: 0,
            key: 0,
            bin: 0,
            step: NO_STEP,
            score: 0.0,
            worth: 0.0,
            ceiling: task.pool.ceiling,
            bin_weight_left: self.bins[0].max_weight,
            weight_left: task.max_weight,
        };
        layer.nodes.push(root);
    }

    fn build_next_layer(&mut self, meter: &mut Meter) -> bool {
        thin(&mut self.beam.candidates, self.width, &mut self.cutoff);
        let Beam { layer, next, candidates, trail, outline, twins, .. } = self.beam;
        candidates.sort_unstable_by(Candidate::best_first);
        next.clear();
        twins.clear();
        twins.resize((4 * candidates.len()).next_power_of_two(), (0, 0));
        let words = self.scored.followers.len();
        for candidate in candidates.iter() {
            let (parent, entry) = (
                &layer.nodes[candidate.parent as usize],
                &self.scored.entries[candidate.entry as usize],
            );
            // Orderings of one set of copies would crowd out all others.
            let key = parent.key ^ entry.key;
            let slot = (key as usize) & (twins.len() - 1);
            let (tag, seen) = &mut twins[slot];
            (*tag, *seen) = (
                (key >> 32) as u32,
                if *tag == (key >> 32) as u32 { seen.saturating_add(1) } else { 0 },
            );
            if *seen >= self.guide.twins && candidates.len() > self.width {
                continue;
            }
            outline.clear();
            outline.extend_from_slice(layer.ledges_of(parent));
            let (width, height) = (entry.shape.width, entry.shape.height);
            let (width, height) = if candidate.turned { (height, width) } else { (width, height) };
            let rect = Rect::new(candidate.x, outline[candidate.ledge as usize].y, width, height);
            skyline::cover(
                outline,
                candidate.ledge as usize,
                rect,
                &self.bins[parent.bin as usize],
            );
            let unplaced = next.bits.len();
            next.bits.extend_from_slice(&layer.bits[parent.unplaced as usize..][..words]);
            next.bits[unplaced + candidate.entry as usize / 64] ^= 1 << (candidate.entry % 64);
            let child = Node {
                ledges: next.store(outline),
                unplaced: unplaced as u32,
                key,
                bin: parent.bin,
                step: trail.len() as u32,
                score: candidate.score,
                worth: parent.worth + entry.worth,
                ceiling: parent.ceiling - entry.loss,
                bin_weight_left: parent.bin_weight_left - entry.weight,
                weight_left: parent.weight_left - entry.weight,
            };
            next.nodes.push(child);
            trail.push(Step {
                previous: parent.step,
                spot: Spot { piece: entry.piece, bin: parent.bin, rect },
            });
            if !meter.spend(50 + outline.len()) {
                return false;
            }
            if next.nodes.len() == self.width {
                break;
            }
        }
        std::mem::swap(layer, next);
        true
    }
}

/// Drops all but the best candidates for a beam of this width. Some spare ones stay, to stand in for twins.
fn thin(candidates: &mut Vec<Candidate>, width: usize, cutoff: &mut f32) {
    let keep = width + width / 2;
    if candidates.len() > keep {
        *cutoff = candidates.select_nth_unstable_by(keep, Candidate::best_first).1.rank;
        candidates.truncate(keep);
    }
}

impl Candidate {
    /// A total order, so that the result does not depend on the sorting algorithm.
    fn best_first(&self, other: &Self) -> std::cmp::Ordering {
        let identity =
            |candidate: &Self| (candidate.parent, candidate.entry, candidate.x, candidate.turned);
        other.rank.total_cmp(&self.rank).then_with(|| identity(self).cmp(&identity(other)))
    }
}
