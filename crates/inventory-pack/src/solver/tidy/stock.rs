//! The copies still to place, indexed to answer "what best fits this gap?" in logarithmic time.
//!
//! Pieces fall into bands: the required ones, those that the bound takes, then ever larger bands of
//! the less efficient. The answer is the widest, then tallest, of the best band that has a fit.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::solver::instance::Instance;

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

pub(in crate::solver) struct Stock {
    /// One for each orientation of each piece, best first.
    entries: Vec<(Bulk, u32)>,
    /// Each piece's positions in `entries`.
    positions: Vec<[u32; 2]>,
    copies: Vec<u32>,
    /// A complete binary tree in an array, with the root at 1.
    tree: Vec<Bulk>,
}

impl Stock {
    /// An empty stock that knows these pieces. The ranking has the required ones first, and then the best.
    pub(in crate::solver) fn new(instance: &Instance, ranking: &[u32]) -> Self {
        let (mut area_left, mut weight_left) = (instance.open_area(), instance.weight_capacity());
        let mut passed_over = 0u32;
        let mut keyed = Vec::with_capacity(instance.pieces.len());
        for (rank, &index) in ranking.iter().enumerate() {
            let piece = &instance.pieces[index as usize];
            let is_taken = area_left > 0 && weight_left >= piece.weight && passed_over == 0;
            area_left = area_left.saturating_sub(piece.area() * u64::from(piece.copies));
            weight_left = weight_left.saturating_sub(piece.weight * u64::from(piece.copies));
            passed_over += u32::from(!piece.required && !is_taken);
            let band =
                if piece.required { 0 } else { 1 + (u32::BITS - passed_over.leading_zeros()) };
            let band = if piece.profit == 0 && !piece.required { u32::MAX } else { band };
            keyed.extend(piece.shape.sizes().map(|size| (band, Reverse(size), rank as u32, index)));
        }
        keyed.sort_unstable();
        let mut positions = vec![[u32::MAX; 2]; instance.pieces.len()];
        let entry =
            |(position, (_, Reverse((width, height)), _, index)): (u32, (u32, _, u32, u32))| {
                let own = &mut positions[index as usize];
                *own = [own[0].min(position), position];
                (Bulk { width, height, weight: instance.pieces[index as usize].weight }, index)
            };
        let entries = (0..).zip(keyed).map(entry).collect_vec();
        let tree = vec![Bulk::GONE; 2 * entries.len().div_ceil(LEAF).next_power_of_two()];
        Self { entries, positions, copies: vec![0; instance.pieces.len()], tree }
    }

    pub(super) fn restock(&mut self, copies: Vec<u32>) {
        self.copies = copies;
        for node in (1..self.tree.len()).rev() {
            self.tree[node] = self.least_under(node);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tree[1] == Bulk::GONE
    }

    /// Takes up to `wanted` copies of a piece, and says how many there were.
    pub(super) fn take(&mut self, piece: u32, wanted: u32) -> u32 {
        let copies = &mut self.copies[piece as usize];
        let taken = wanted.min(*copies);
        *copies -= taken;
        if *copies == 0 {
            for position in self.positions[piece as usize] {
                let mut node = self.tree.len() / 2 + position as usize / LEAF;
                while node > 0 {
                    self.tree[node] = self.least_under(node);
                    node /= 2;
                }
            }
        }
        taken
    }

    /// The best piece for the gap, as it would lie there.
    pub(super) fn best_fit(&self, gap: Bulk) -> Option<(Bulk, u32)> {
        self.first_fit(1, gap)
    }

    fn first_fit(&self, node: usize, gap: Bulk) -> Option<(Bulk, u32)> {
        if !self.tree[node].fits(gap) {
            None
        } else if node >= self.tree.len() / 2 {
            self.leaf(node).find(|(bulk, _)| bulk.fits(gap))
        } else {
            self.first_fit(2 * node, gap).or_else(|| self.first_fit(2 * node + 1, gap))
        }
    }

    fn leaf(&self, node: usize) -> impl Iterator<Item = (Bulk, u32)> {
        let entries = self.entries.get((node - self.tree.len() / 2) * LEAF..).unwrap_or_default();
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
