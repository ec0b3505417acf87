//! One view of the bin, and the dives on it.

use super::dead_ends::DeadEnds;
use super::move_order::MoveOrder;
use super::orientations::{Orientation, Orientations};
use crate::model::Rect;
use crate::random::Random;
use crate::solver::fit::{Effort, Exhausted, Lot, Verdict};
use crate::solver::presolve::plain::{Bin, Spot};
use crate::solver::space::bit_skyline::BitSkyline;
use crate::solver::space::bits::{WORD, gap, ones};
use crate::solver::space::skyline::Valley;
use crate::solver::space::symmetry::Symmetry;

const NODE_WORK: usize = 25;
const NOISE: usize = 320;

pub(super) struct Board {
    outline: BitSkyline,
    choices: Orientations,
    order: MoveOrder,
    dead_ends: DeadEnds,
    nodes_left: u64,
    /// Filled on the way back from a full packing.
    placed: Vec<Spot>,
}

impl Board {
    pub(super) fn new(bin: &Bin, lots: &[Lot], view: Symmetry, dead_ends: DeadEnds) -> Self {
        let (bin, choices) = (view.bin(bin), Orientations::new(lots, view));
        Self {
            outline: BitSkyline::new(bin.width, bin.height),
            order: MoveOrder::new(&choices),
            choices,
            dead_ends,
            nodes_left: 0,
            placed: Vec::new(),
        }
    }

    /// One dive of at most this many nodes. `Impossible` means that it ran out of moves.
    pub(super) fn dive(
        &mut self,
        slack: u32,
        nodes: u64,
        random: &mut Random,
        effort: &mut Effort<'_>,
    ) -> Verdict {
        self.order.shuffle(&self.choices, NOISE, random);
        self.nodes_left = nodes;
        match self.descend(self.choices.all, slack, effort) {
            Ok(true) => Verdict::Fits(std::mem::take(&mut self.placed)),
            Ok(false) => Verdict::Impossible,
            Err(Exhausted) => Verdict::Unsettled,
        }
    }

    fn descend(
        &mut self,
        left: u64,
        slack: u32,
        effort: &mut Effort<'_>,
    ) -> Result<bool, Exhausted> {
        if left == 0 {
            return Ok(true);
        }
        if self.nodes_left == 0 || !effort.spend(NODE_WORK) {
            return Err(Exhausted);
        }
        let nodes_before = self.nodes_left;
        self.nodes_left -= 1;
        let sums = self.choices.sums(left);
        let Some(valley) = self.outline.narrowest_valley(sums, slack) else {
            return Ok(false);
        };
        let state = self.dead_ends.state(0, &self.outline, left);
        if state.is_some_and(|state| self.dead_ends.contains(state)) {
            return Ok(false);
        }
        let mut moves = [0; WORD];
        let mut count = self.list_moves(&valley, left, sums, slack, &mut moves);
        while let Some(best) = (0..count).max_by_key(|&at| moves[at % WORD]) {
            let Orientation { width, height, lot, same_copy } =
                self.choices.list[moves[best % WORD] as usize % WORD];
            count -= 1;
            moves[best % WORD] = moves[count % WORD];
            let rect = valley.corner(width, height, valley.right > valley.left);
            if self.descend_over(&valley, rect, left & !same_copy, slack, effort)? {
                self.placed.push(Spot { piece: lot, bin: 0, rect });
                return Ok(true);
            }
        }
        if let Some(slack) = slack.checked_sub(valley.width * valley.depth())
            && self.descend_over(
                &valley,
                valley.corner(valley.width, valley.depth(), false),
                left,
                slack,
                effort,
            )?
        {
            return Ok(true);
        }
        state
            .into_iter()
            .for_each(|state| self.dead_ends.insert(state, nodes_before - self.nodes_left));
        Ok(false)
    }

    #[inline]
    fn descend_over(
        &mut self,
        valley: &Valley,
        rect: Rect,
        left: u64,
        slack: u32,
        effort: &mut Effort<'_>,
    ) -> Result<bool, Exhausted> {
        let undo = self.outline.cover(valley, rect);
        let outcome = self.descend(left, slack, effort);
        self.outline.restore(undo);
        outcome
    }

    /// Writes what may go beside the valley's higher side, as ranks, and returns how many.
    #[inline]
    fn list_moves(
        &self,
        valley: &Valley,
        left: u64,
        (widths, heights): (u64, u64),
        slack: u32,
        moves: &mut [u32; WORD],
    ) -> usize {
        let (room, far) = (self.outline.height - valley.y, valley.left.min(valley.right));
        let mut count = 0;
        for index in ones(self.choices.ready(left, valley.width, room)) {
            let Orientation { width, height, .. } = self.choices.list[index];
            let waste_beside = gap(widths, valley.width - width) * height.min(far - valley.y);
            moves[count % WORD] =
                self.order.rank(&self.choices, index, valley, valley.right > valley.left);
            count += usize::from(waste_beside.max(gap(heights, room - height) * width) <= slack);
        }
        count
    }
}
