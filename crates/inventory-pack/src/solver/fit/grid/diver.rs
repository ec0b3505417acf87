//! The depth-first search that both searches on small grids use: fill a corner of a valley, in every way.
//!
//! It restarts often, with fresh noise in its order of moves. That finds a packing sooner than one long
//! search would (Luby, Sinclair and Zuckerman 1993), and slows a refutation little, since each dive skips
//! the dead ends of those before it.

use super::dead_ends::{DeadEnds, State};
use super::move_order::MoveOrder;
use super::orientations::Orientations;
use crate::model::Rect;
use crate::model::skyline::Valley;
use crate::random::Random;
use crate::solver::coroutine::{Effort, Exhausted};
use crate::solver::presolve::plain::Bin;
use crate::solver::space::bit_skyline::{BitSkyline, Undo};
use crate::solver::space::bits::{WORD, ones};
use crate::solver::space::lots::Lot;
use crate::solver::space::symmetry::Symmetry;

/// One view of the bin and the copies.
pub(super) struct Board {
    pub skyline: BitSkyline,
    pub orientations: Orientations,
}

impl Board {
    pub(super) fn new(bin: &Bin, lots: &[Lot], view: Symmetry) -> Self {
        let Bin { width, height, .. } = view.bin(bin);
        Self {
            skyline: BitSkyline::new(width, height),
            orientations: Orientations::new(lots, view),
        }
    }
}

/// The corner to fill next, and the orientations that may go there.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub valley: Valley,
    pub at_right: bool,
    pub moves: u64,
}

/// What a search prunes by.
pub(super) trait Rules {
    /// What it tracks along a path, beside the skyline and the copies that are left.
    type Tally: Copy;
    const NODE_WORK: usize;
    const NOISE: usize;

    fn root(&self) -> Self::Tally;

    /// `None` when the copies that are `left` cannot be placed.
    fn branch(&mut self, board: &Board, left: u64, tally: &Self::Tally) -> Option<Branch>;

    /// The tally after this orientation is placed here, or `None` if that leads nowhere.
    fn place(
        &self,
        board: &Board,
        tally: &Self::Tally,
        index: usize,
        rect: Rect,
    ) -> Option<Self::Tally>;

    /// The tally after this area is given up, or `None` if it cannot be spared.
    fn give_up(&self, tally: &Self::Tally, waste: Rect) -> Option<Self::Tally>;
}

/// A node on the path from the root.
struct Level<Tally> {
    left: u64,
    tally: Tally,
    /// Its moves are those not yet tried.
    branch: Branch,
    has_given_up: bool,
    state: Option<State>,
    nodes_before: u64,
    /// The move that the path goes on by.
    covered: Option<(Rect, Undo)>,
}

pub(super) struct Diver<R: Rules> {
    /// Names it in the table of dead ends.
    id: u32,
    board: Board,
    rules: R,
    order: MoveOrder,
    path: Vec<Level<R::Tally>>,
    nodes: u64,
    dives: u64,
}

impl<R: Rules> Diver<R> {
    /// It is boxed, as its tables would crowd a small stack.
    pub(super) fn new(id: u32, board: Board, rules: R) -> Box<Self> {
        Box::new(Self {
            id,
            order: MoveOrder::new(&board.orientations),
            board,
            rules,
            path: Vec::new(),
            nodes: 0,
            dives: 0,
        })
    }

    /// One dive, of some multiple of `shortest` nodes. `None` means that it tried every move that the rules allow.
    pub(super) async fn dive(
        &mut self,
        shortest: u64,
        dead_ends: &mut DeadEnds,
        random: &mut Random,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<Rect>>, Exhausted> {
        self.dives += 1;
        // Now and then a dive is longer, without limit, so that any tree is searched whole in the end.
        let length = shortest << (2 * self.dives.trailing_zeros() / 3);
        self.order.shuffle(&self.board.orientations, R::NOISE, random);
        let (mut left, mut tally) = self.restart();
        for _ in 0..length {
            effort.spend(R::NODE_WORK).await?;
            self.open(left, tally, dead_ends);
            let Some(child) = self.next_child(dead_ends) else { return Ok(None) };
            (left, tally) = child;
            if left == 0 {
                let placing = self.path.iter().filter(|level| !level.has_given_up);
                return Ok(Some(placing.filter_map(|level| Some(level.covered?.0)).collect()));
            }
        }
        Err(Exhausted)
    }

    /// An estimate of the size of the tree, from one random path down it (Knuth 1975).
    pub(super) fn estimate(&mut self, random: &mut Random, effort: &mut Effort<'_>) -> f64 {
        let ((mut left, mut tally), mut breadth, mut total) = (self.restart(), 1.0, 0.0);
        while left != 0
            && let Some(branch) = self.rules.branch(&self.board, left, &tally)
        {
            effort.meter.count(R::NODE_WORK);
            breadth *= f64::from(branch.moves.count_ones());
            total += breadth;
            let index = ones(branch.moves).nth(random.below(branch.moves.count_ones() as usize));
            let Some((rect, child)) = index
                .and_then(|index| place(&self.board, &self.rules, (left, &tally), &branch, index))
            else {
                break;
            };
            self.board.skyline.cover(&branch.valley, rect);
            (left, tally) = child;
        }
        total
    }

    fn restart(&mut self) -> (u64, R::Tally) {
        self.path.clear();
        self.board.skyline = BitSkyline::new(self.board.skyline.width, self.board.skyline.height);
        (self.board.orientations.all, self.rules.root())
    }

    /// Adds a node to the path, unless it is known to be lost.
    #[inline(always)]
    fn open(&mut self, left: u64, tally: R::Tally, dead_ends: &DeadEnds) {
        self.nodes += 1;
        let Some(branch) = self.rules.branch(&self.board, left, &tally) else { return };
        let state = dead_ends.state(self.id, &self.board.skyline, left);
        if !state.is_some_and(|state| dead_ends.contains(state)) {
            self.path.push(Level {
                left,
                tally,
                branch,
                has_given_up: false,
                state,
                nodes_before: self.nodes - 1,
                covered: None,
            });
        }
    }

    /// Backs up as far as it must, and makes the best untried move.
    #[inline(always)]
    fn next_child(&mut self, dead_ends: &mut DeadEnds) -> Option<(u64, R::Tally)> {
        loop {
            let Self { board, rules, order, .. } = self;
            let level = self.path.last_mut()?;
            if let Some((_, undo)) = level.covered.take() {
                board.skyline.restore(undo);
            }
            let Branch { valley, at_right, moves } = level.branch;
            let ranks =
                ones(moves).map(|index| order.rank(&board.orientations, index, &valley, at_right));
            let made = if let Some(index) = ranks.max().map(|rank| rank as usize % WORD) {
                level.branch.moves ^= 1 << index;
                place(board, rules, (level.left, &level.tally), &level.branch, index)
            } else if !std::mem::replace(&mut level.has_given_up, true) {
                rules
                    .give_up(&level.tally, valley.whole())
                    .map(|tally| (valley.whole(), (level.left, tally)))
            } else {
                if let Some(state) = level.state {
                    dead_ends.insert(state, self.nodes - level.nodes_before);
                }
                self.path.pop();
                continue;
            };
            if let Some((rect, child)) = made {
                level.covered = Some((rect, board.skyline.cover(&valley, rect)));
                return Some(child);
            }
        }
    }
}

/// What an orientation covers in the branch's corner, and the node that this leads to.
#[inline(always)]
fn place<R: Rules>(
    board: &Board,
    rules: &R,
    (left, tally): (u64, &R::Tally),
    branch: &Branch,
    index: usize,
) -> Option<(Rect, (u64, R::Tally))> {
    let orientation = board.orientations.list[index];
    let rect = branch.valley.corner(orientation.width, orientation.height, branch.at_right);
    Some((rect, (left & !orientation.same_copy, rules.place(board, tally, index, rect)?)))
}
