//! One view of the bin, and the depth-first search on it.

use itertools::Itertools;

use super::bits::{WORD, gap, ones};
use super::choices::{Choice, Choices};
use super::dead_ends::DeadEnds;
use super::outline::Outline;
use super::parity::Parity;
use super::scales::{Scales, Values, add_scaled};
use crate::model::Rect;
use crate::random::Random;
use crate::solver::fit::{Effort, Exhausted, Lot, Verdict};
use crate::solver::instance::{Bin, Spot};
use crate::solver::skyline::{Ledge, Valley};
use crate::solver::symmetry::Symmetry;

// What makes a move appealing. The sizes count for each tenth of a doubling.
const HEIGHT: u32 = 26;
const WIDTH: u32 = 3;
const SHORTER_SIDE: u32 = 8;
const NOISE: usize = 320;
const FILLS_VALLEY: u32 = 140;
const LEVEL_WITH_NEAR_SIDE: u32 = 290;
const LEVEL_WITH_FAR_SIDE: u32 = 200;

pub(super) struct Board {
    outline: Outline,
    choices: Choices,
    appeals: [u32; WORD],
    /// For the columns and for the rows.
    exact_tests: Option<Box<[(Parity, Scales); 2]>>,
    dead_ends: DeadEnds,
    node_work: usize,
    nodes_left: u64,
    /// Filled on the way back from a full packing.
    placed: Vec<Spot>,
}

impl Board {
    pub(super) fn new(bin: &Bin, lots: &[Lot], view: Symmetry) -> Self {
        let bin = view.bin(bin);
        Self {
            outline: Outline::new(bin.width, bin.height),
            choices: Choices::new(lots, view),
            appeals: [0; WORD],
            exact_tests: None,
            dead_ends: DeadEnds::default(),
            node_work: 25,
            nodes_left: 0,
            placed: Vec::new(),
        }
    }

    pub(super) fn add_tests(&mut self, slack: u32, effort: &mut Effort<'_>) {
        self.dead_ends = DeadEnds::new(effort.left());
        if slack == 0 && self.choices.turning == 0 {
            let Outline { width, height, .. } = self.outline;
            let along_rows = ones(self.choices.all)
                .map(|index| self.choices.list[index])
                .map(|choice| (choice.width, choice.height))
                .collect_vec();
            let along_columns =
                along_rows.iter().map(|&(width, height)| (height, width)).collect_vec();
            let tests = |sizes: &[(u32, u32)], length, count| {
                (Parity::new(sizes, count), Scales::new(sizes, length, count))
            };
            self.exact_tests = Some(Box::new([
                tests(&along_columns, height, width),
                tests(&along_rows, width, height),
            ]));
            self.node_work = 50;
            effort.spend(100 * along_rows.len() * (width + height) as usize);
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
        let tenths = |length: u32| u64::from(length).pow(10).ilog2();
        for index in ones(self.choices.all) {
            let Choice { width, height, .. } = self.choices.list[index];
            let size = HEIGHT * tenths(height)
                + WIDTH * tenths(width)
                + SHORTER_SIDE * tenths(width.min(height));
            self.appeals[index] = size + random.below(NOISE) as u32;
        }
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
        if self.nodes_left == 0 || !effort.spend(self.node_work) {
            return Err(Exhausted);
        }
        self.nodes_left -= 1;
        let sums = self.choices.sums(left);
        let Some(valley) =
            self.outline.narrowest_valley(sums, slack).filter(|_| self.passes_exact_tests(left))
        else {
            return Ok(false);
        };
        let state = self.dead_ends.state(&self.outline, left);
        if state.is_some_and(|state| self.dead_ends.contains(state)) {
            return Ok(false);
        }
        let mut moves = [0; WORD];
        let mut count = self.list_moves(&valley, left, sums, slack, &mut moves);
        while let Some(best) = (0..count).max_by_key(|&at| moves[at % WORD]) {
            let Choice { width, height, lot, same_copy } =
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
        state.into_iter().for_each(|state| self.dead_ends.insert(state));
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

    /// Writes what may go beside the valley's higher side, as appeal × 64 + choice, and returns how many.
    #[inline]
    fn list_moves(
        &self,
        valley: &Valley,
        left: u64,
        (widths, heights): (u64, u64),
        slack: u32,
        moves: &mut [u32; WORD],
    ) -> usize {
        let (room, near, far) = (
            self.outline.height - valley.y,
            valley.left.max(valley.right),
            valley.left.min(valley.right),
        );
        let mut count = 0;
        for index in ones(self.choices.ready(left, valley.width, room)) {
            let Choice { width, height, .. } = self.choices.list[index];
            let (top, fills) = (valley.y + height, width == valley.width);
            let waste_beside = gap(widths, valley.width - width) * (far.min(top) - valley.y);
            let appeal = self.appeals[index]
                + FILLS_VALLEY * u32::from(fills)
                + LEVEL_WITH_NEAR_SIDE * u32::from(top == near)
                + LEVEL_WITH_FAR_SIDE * u32::from(fills & (top == far));
            moves[count % WORD] = appeal * WORD as u32 + index as u32;
            count += usize::from(waste_beside.max(gap(heights, room - height) * width) <= slack);
        }
        count
    }

    #[inline]
    fn passes_exact_tests(&mut self, left: u64) -> bool {
        let Some([(column_parity, columns), (row_parity, rows)]) = self.exact_tests.as_deref_mut()
        else {
            return true;
        };
        let Outline { width, height, .. } = self.outline;
        let mut spare: [Values; 2] = [columns.owed(left), rows.owed(left)];
        let (mut column_changes, mut row_changes) = (0, u64::from(width % 2) << height);
        for Ledge { x, width, y } in self.outline.ledges() {
            add_scaled(&mut spare[0], columns.line(height - y), width);
            column_changes ^= u64::from((height - y) % 2) * (1 << x | 1 << (x + width));
            row_changes ^= u64::from(width % 2) << y;
        }
        self.outline
            .for_each_stretch(|length, count| add_scaled(&mut spare[1], rows.line(length), count));
        let signs = spare.as_flattened().iter().fold(0, |signs, value| signs | value);
        signs >= 0
            && column_parity.allows(column_changes, left)
            && row_parity.allows(row_changes, left)
    }
}
