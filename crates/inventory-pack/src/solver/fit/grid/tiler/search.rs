//! The complete search for a tiling, in one view of the bin.

use itertools::Itertools;

use super::super::dead_ends::DeadEnds;
use super::super::move_order::{MoveOrder, stretch};
use super::super::orientations::{Orientation, Orientations};
use super::sums::Sums;
use crate::model::Rect;
use crate::random::Random;
use crate::solver::bounds::colouring::Colouring;
use crate::solver::bounds::dual_feasible::{DualFunctions, Values, add_scaled, is_overdrawn};
use crate::solver::fit::{Effort, Exhausted, Lot, Verdict};
use crate::solver::presolve::plain::{Bin, Spot};
use crate::solver::space::bit_skyline::BitSkyline;
use crate::solver::space::bits::{WORD, ones, slot};
use crate::solver::space::skyline::Valley;
use crate::solver::space::symmetry::Symmetry;

const NODE_WORK: usize = 40;
const NOISE: usize = 500;
/// The nodes of the shortest dive.
const DIVE_NODES: u64 = 500;
const CACHED_SUMS: usize = 4096;

pub(super) struct Search {
    /// Names it in the table of dead ends.
    id: u32,
    outline: BitSkyline,
    choices: Orientations,
    order: MoveOrder,
    columns: DualFunctions,
    rows: DualFunctions,
    /// The choices that may not stand at each level.
    too_low: [u64; WORD],
    /// Recent sums, each with the copies that they are of.
    sums: Vec<(u64, Sums)>,
    root: Node,
    nodes_left: u64,
}

/// What changes with each copy placed, beside the outline.
#[derive(Clone, Copy)]
struct Node {
    left: u64,
    colouring: Colouring,
    /// What the free columns offer beyond the value of the copies that are left.
    spare_in_columns: Values,
    /// Less the value of the copies that are left. The free rows are added afresh at each node.
    owed_to_rows: Values,
}

impl Search {
    pub(super) fn new(
        id: u32,
        bin: &Bin,
        lots: &[Lot],
        view: Symmetry,
        effort: &mut Effort<'_>,
    ) -> Self {
        let (Bin { width, height, .. }, choices) = (view.bin(bin), Orientations::new(lots, view));
        let sizes = choices.sizes(choices.all).collect_vec();
        let rows = DualFunctions::new(&sizes, width, height);
        let columns =
            DualFunctions::new(&sizes.iter().map(|&(w, h)| (h, w)).collect_vec(), height, width);
        effort.spend(100 * sizes.len() * (width + height) as usize);

        // Of a tiling and the same upside down, one has a given copy in its upper half. Choosing the
        // smallest prunes most, as it would fit in the most places below.
        let marked = ones(choices.all)
            .map(|index| choices.list[index])
            .filter(|copy| lots[copy.lot as usize].count == 1)
            .min_by_key(|copy| copy.width * copy.height);
        let too_low = std::array::from_fn(|y| {
            marked
                .filter(|copy| 2 * y as u32 + copy.height < height)
                .map_or(0, |copy| copy.same_copy)
        });

        let mut root = Node {
            left: choices.all,
            colouring: Colouring::new(width, height, sizes.into_iter()),
            spare_in_columns: columns.owed(choices.all),
            owed_to_rows: rows.owed(choices.all),
        };
        add_scaled(&mut root.spare_in_columns, columns.line(height), width);
        let (outline, sums) =
            (BitSkyline::new(width, height), vec![Default::default(); CACHED_SUMS]);
        let order = MoveOrder::new(&choices);
        Self { id, outline, choices, order, columns, rows, too_low, sums, root, nodes_left: 0 }
    }

    /// Dives until the question is settled or the effort is spent. Restarting soon finds a tiling
    /// faster, and slows a refutation little, since each dive skips the dead ends of all before it.
    pub(super) fn run(
        &mut self,
        dead_ends: &mut DeadEnds,
        random: &mut Random,
        effort: &mut Effort<'_>,
    ) -> Verdict {
        for dive in 1.. {
            self.order.shuffle(&self.choices, NOISE, random);
            self.nodes_left = DIVE_NODES * stretch(dive);
            match self.descend(&self.root.clone(), dead_ends, effort) {
                Ok(spots) => return spots.map_or(Verdict::Impossible, Verdict::Fits),
                Err(Exhausted) if effort.spend(100) => {}
                Err(Exhausted) => break,
            }
        }
        Verdict::Unsettled
    }

    /// Knuth's estimate of the size of the tree, from one random path down it.
    pub(super) fn estimate(&mut self, random: &mut Random, effort: &mut Effort<'_>) -> f64 {
        let (mut node, mut level, mut total) = (self.root, 1.0, 0.0);
        while node.left != 0
            && effort.spend(NODE_WORK)
            && let Some((valley, moves)) = self.branch(&node)
        {
            level *= f64::from(moves.count_ones());
            total += level;
            let index = ones(moves).nth(random.below(moves.count_ones() as usize));
            let Some((rect, child)) = index.and_then(|index| self.child(&node, &valley, index))
            else {
                break;
            };
            self.outline.cover(&valley, rect);
            node = child;
        }
        self.outline = BitSkyline::new(self.outline.width, self.outline.height);
        total
    }

    fn descend(
        &mut self,
        node: &Node,
        dead_ends: &mut DeadEnds,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<Spot>>, Exhausted> {
        if node.left == 0 {
            return Ok(Some(Vec::new()));
        }
        if self.nodes_left == 0 || !effort.spend(NODE_WORK) {
            return Err(Exhausted);
        }
        let nodes_before = self.nodes_left;
        self.nodes_left -= 1;
        let Some((valley, mut moves)) = self.branch(node) else { return Ok(None) };
        let state = dead_ends.state(self.id, &self.outline, node.left);
        if state.is_some_and(|state| dead_ends.contains(state)) {
            return Ok(None);
        }
        let at_right = self.fills_from_right(&valley);
        while let Some(rank) =
            ones(moves).map(|index| self.order.rank(&self.choices, index, &valley, at_right)).max()
        {
            let index = rank as usize % WORD;
            moves ^= 1 << index;
            let Some((rect, child)) = self.child(node, &valley, index) else { continue };
            let undo = self.outline.cover(&valley, rect);
            let outcome = self.descend(&child, dead_ends, effort);
            self.outline.restore(undo);
            if let Some(mut spots) = outcome? {
                spots.push(Spot { piece: self.choices.list[index].lot, bin: 0, rect });
                return Ok(Some(spots));
            }
        }
        state.into_iter().for_each(|state| dead_ends.insert(state, nodes_before - self.nodes_left));
        Ok(None)
    }

    /// The valley to fill next and the choices for its corner, unless the node is lost.
    #[inline(always)]
    fn branch(&mut self, node: &Node) -> Option<(Valley, u64)> {
        let cached = &mut self.sums[slot([node.left], CACHED_SUMS)];
        if cached.0 != node.left {
            *cached = (node.left, Sums::of(self.choices.sizes(node.left)));
        }
        let Sums { widths, heights, excesses } = cached.1;
        if !node.colouring.can_balance(excesses) {
            return None;
        }
        let valley = self.outline.valley_to_fill(widths, heights)?;
        let room = self.outline.height - valley.y;
        let ready = self.choices.ready(node.left, valley.width, room);
        let moves =
            ones(ready & !self.too_low[valley.y as usize % WORD]).fold(0, |moves, index| {
                let Orientation { width, height, .. } = self.choices.list[index];
                moves | (widths >> (valley.width - width) & heights >> (room - height) & 1) << index
            });
        if moves == 0 {
            return None;
        }
        let mut spare_in_rows = node.owed_to_rows;
        self.outline.for_each_stretch(|length, count| {
            add_scaled(&mut spare_in_rows, self.rows.line(length), count);
        });
        (!is_overdrawn(&spare_in_rows)).then_some((valley, moves))
    }

    /// The corner nearer a wall gives the smaller tree.
    #[inline]
    fn fills_from_right(&self, valley: &Valley) -> bool {
        2 * valley.x + valley.width > self.outline.width
    }

    /// Places a choice in the valley, unless the columns cannot afford it.
    #[inline(always)]
    fn child(&self, node: &Node, valley: &Valley, index: usize) -> Option<(Rect, Node)> {
        let Orientation { width, height, same_copy, .. } = self.choices.list[index];
        let mut child = *node;
        let room = self.outline.height - valley.y;
        self.columns.shorten(&mut child.spare_in_columns, room, room - height, width);
        self.columns.settle(&mut child.spare_in_columns, index);
        if is_overdrawn(&child.spare_in_columns) {
            return None;
        }
        let rect = valley.corner(width, height, self.fills_from_right(valley));
        self.rows.settle(&mut child.owed_to_rows, index);
        (child.left, child.colouring) = (node.left & !same_copy, node.colouring.after(rect));
        Some((rect, child))
    }
}
