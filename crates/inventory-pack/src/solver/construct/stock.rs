//! The copies still to place, indexed to answer "what best fits this gap?" in logarithmic time.
//!
//! Pieces fall into tiers: the required ones, a core that nearly fills the bins, then ever larger
//! tiers of the less efficient. The answer is the tallest, then widest, of the best tier that has a fit.

use std::cmp::Reverse;

use crate::solver::coroutine::{Meter, RUN, sort_by_key};
use crate::solver::presolve::plain::{PlainProblem, sort_key};
use crate::solver::tuning::construct::{BEST_FIT_WASTE, MANY_COPIES};

pub(super) const REQUIRED_TIER: u8 = 0;
pub(super) const CORE_TIER: u8 = 1;
pub(super) const LAST_TIER: u8 = u8::MAX;

/// Entries under one leaf of the tree.
const LEAF: usize = 8;

/// A size and weight: what an entry needs, what a gap offers, or the least of each under a tree node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bulk {
    pub width: u32,
    pub height: u32,
    pub weight: u64,
}

impl Bulk {
    const GONE: Self = Self { width: u32::MAX, height: u32::MAX, weight: u64::MAX };

    fn least(self, other: Self) -> Self {
        Self {
            width: self.width.min(other.width),
            height: self.height.min(other.height),
            weight: self.weight.min(other.weight),
        }
    }

    fn fits(self, gap: Self) -> bool {
        self.width <= gap.width && self.height <= gap.height && self.weight <= gap.weight
    }
}

/// The pieces in the order that best fit prefers them. It is sorted once for each problem.
pub(crate) struct Catalogue {
    /// One for each orientation of each piece, best first.
    entries: Vec<(Bulk, u32)>,
    /// Each piece's positions in `entries`.
    positions: Vec<[u32; 2]>,
    tiers: Vec<u8>,
    /// Whether a packing may hold so many copies that sliding them takes long.
    pub(super) is_large: bool,
}

impl Catalogue {
    /// The ranking has the required pieces first, and then the best.
    pub(crate) async fn new(plain: &PlainProblem, ranking: &[u32], meter: &mut Meter) -> Self {
        let tiers = tiers(plain, ranking);
        let mut keys = Vec::with_capacity(ranking.len());
        for (&piece, rank) in ranking.iter().zip(0u32..) {
            let sizes = plain.pieces[piece as usize].kind.shape.sizes();
            keys.extend(
                sizes
                    .map(|(width, height)| (tiers[piece as usize], Reverse((height, width)), rank)),
            );
        }
        let packed = |&(tier, Reverse((height, width)), rank): &(u8, Reverse<(u32, u32)>, u32)| {
            sort_key(tier, Reverse(u64::from(height) << 32 | u64::from(width)), rank)
        };
        sort_by_key(&mut keys, packed, meter).await;
        let mut positions = vec![[u32::MAX; 2]; plain.pieces.len()];
        let mut entries = Vec::with_capacity(keys.len());
        for run in keys.chunks(RUN) {
            meter.spend(5 * run.len()).await;
            for &(_, Reverse((height, width)), rank) in run {
                let position = entries.len() as u32;
                let piece = ranking[rank as usize];
                positions[piece as usize] = [positions[piece as usize][0].min(position), position];
                entries.push((
                    Bulk { width, height, weight: plain.pieces[piece as usize].kind.weight },
                    piece,
                ));
            }
        }
        Self { entries, positions, tiers, is_large: plain.most_copies() > MANY_COPIES }
    }
}

pub(crate) struct Stock<'a> {
    catalogue: &'a Catalogue,
    copies: Vec<u32>,
    /// A complete binary tree in an array, with the root at 1.
    tree: Vec<Bulk>,
    /// The copies that are out of the stock for now.
    hidden: Vec<(u32, u32)>,
    /// The nodes that questions have visited since the meter was last told.
    pub(super) visits: usize,
}

impl<'a> Stock<'a> {
    /// Holds these copies of each piece, in the tiers up to the last.
    pub(super) fn new(catalogue: &'a Catalogue, mut copies: Vec<u32>, last_tier: u8) -> Self {
        for (copies, _) in
            copies.iter_mut().zip(&catalogue.tiers).filter(|(_, tier)| **tier > last_tier)
        {
            *copies = 0;
        }
        let tree = vec![Bulk::GONE; 2 * catalogue.entries.len().div_ceil(LEAF).next_power_of_two()];
        let mut stock =
            Self { catalogue, copies, tree, hidden: Vec::new(), visits: catalogue.entries.len() };
        for node in (1..stock.tree.len()).rev() {
            stock.tree[node] = stock.least_under(node);
        }
        stock
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tree[1] == Bulk::GONE
    }

    pub(super) fn least_height(&self) -> u32 {
        self.tree[1].height
    }

    /// Takes up to `wanted` copies of a piece, and says how many there were.
    pub(crate) fn take(&mut self, piece: u32, wanted: u32) -> u32 {
        let copies = &mut self.copies[piece as usize];
        let taken = wanted.min(*copies);
        *copies -= taken;
        if *copies == 0 {
            self.reindex(piece);
        }
        taken
    }

    /// Takes a piece out of the stock until [`reveal`](Self::reveal).
    pub(super) fn hide(&mut self, piece: u32) {
        let copies = self.take(piece, u32::MAX);
        self.hidden.push((piece, copies));
        self.visits += 40;
    }

    pub(super) fn reveal(&mut self) {
        while let Some((piece, copies)) = self.hidden.pop() {
            self.copies[piece as usize] += copies;
            self.reindex(piece);
        }
    }

    fn reindex(&mut self, piece: u32) {
        for position in self.catalogue.positions[piece as usize] {
            let mut node = self.tree.len() / 2 + position as usize / LEAF;
            while node > 0 {
                self.tree[node] = self.least_under(node);
                node /= 2;
            }
        }
    }

    /// The best piece for the gap, as it would lie there.
    pub(super) fn best_fit(&mut self, gap: Bulk) -> Option<(Bulk, u32)> {
        self.first_fit(1, gap)
    }

    fn first_fit(&mut self, node: usize, gap: Bulk) -> Option<(Bulk, u32)> {
        self.visits += 1;
        if !self.tree[node].fits(gap) {
            None
        } else if node >= self.tree.len() / 2 {
            self.leaf(node).find(|(bulk, _)| bulk.fits(gap))
        } else {
            self.first_fit(2 * node, gap).or_else(|| self.first_fit(2 * node + 1, gap))
        }
    }

    fn leaf(&self, node: usize) -> impl Iterator<Item = (Bulk, u32)> {
        let entries =
            self.catalogue.entries.get((node - self.tree.len() / 2) * LEAF..).unwrap_or_default();
        entries.iter().take(LEAF).copied().filter(|&(_, piece)| self.copies[piece as usize] > 0)
    }

    fn least_under(&self, node: usize) -> Bulk {
        if node >= self.tree.len() / 2 {
            self.leaf(node).fold(Bulk::GONE, |least, (bulk, _)| least.least(bulk))
        } else {
            self.tree[2 * node].least(self.tree[2 * node + 1])
        }
    }
}

/// The tier of each piece.
fn tiers(plain: &PlainProblem, ranking: &[u32]) -> Vec<u8> {
    let (room, capacity) = (plain.open_area() as f64, plain.weight_capacity() as f64);
    let ranked = ranking.iter().map(|&piece| &plain.pieces[piece as usize]);
    let fitting = |room: f64| {
        let start = (0.0, 0.0, vec![0.0; plain.rules.limits.len()]);
        let totals = ranked.clone().scan(start, move |(area, weight, taken), piece| {
            let is_affordable = |(limit, amount): (usize, u64)| {
                taken[limit] + amount as f64 <= plain.rules.limits[limit].max as f64
            };
            let has_room = *area < room
                && *weight + piece.kind.weight as f64 <= capacity
                && plain.uses(piece.kind).all(is_affordable);
            let (spots, copies) =
                (plain.spots_for(piece.kind, piece.copies), f64::from(piece.copies));
            *area += piece.area() as f64 * f64::from(spots);
            *weight += piece.kind.weight as f64 * copies;
            plain
                .uses(piece.kind)
                .for_each(|(limit, amount)| taken[limit] += amount as f64 * copies);
            has_room.then_some(u64::from(spots).min(room as u64 / piece.area()))
        });
        totals.fold((0, 0), |(pieces, copies), more| (pieces + 1, copies + more))
    };
    // Within a tier size decides, not profit, so a core that overflows loses its small and precious pieces.
    // The core therefore leaves room for the waste of best fit.
    let (pieces, copies) = fitting(room);
    let waste = BEST_FIT_WASTE / (copies as f64 + 4.0).sqrt();
    let core = if pieces == ranking.len() { pieces } else { fitting(room * (1.0 - waste)).0 };
    let mut tiers = vec![REQUIRED_TIER; ranking.len()];
    for (rank, (&index, piece)) in
        ranking.iter().zip(ranked.clone()).enumerate().filter(|(_, (_, piece))| !piece.required)
    {
        let doublings = usize::BITS - (rank + 1).saturating_sub(core).leading_zeros();
        tiers[index as usize] = if piece.profit == 0 && !plain.has_minimum_for(piece.kind) {
            LAST_TIER
        } else {
            CORE_TIER + doublings as u8
        };
    }
    tiers
}
