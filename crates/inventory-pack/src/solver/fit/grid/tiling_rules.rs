//! What prunes the search for a tiling: subset sums, a colouring, and dual feasible functions.

use itertools::Itertools;

use super::diver::{Board, Branch, Rules};
use super::orientations::Orientation;
use crate::model::Rect;
use crate::solver::bounds::colouring::{Colouring, excess_sums};
use crate::solver::bounds::dual_feasible::{DualFunctions, Values, add_scaled, is_overdrawn};
use crate::solver::space::bit_skyline::BitSkyline;
use crate::solver::space::bits::{WORD, ones, slot};
use crate::solver::space::lots::Lot;
use crate::solver::sums::WordSums;
use crate::solver::tuning::grid::{CACHED_SUMS, TILER_NOISE};

pub(super) struct TilingRules {
    columns: Box<DualFunctions>,
    rows: Box<DualFunctions>,
    /// The orientations that may not stand at each level.
    too_low: [u64; WORD],
    cache: Vec<CachedSums>,
    root: Tally,
}

/// The subset sums of the copies that are `left`.
#[derive(Clone, Copy)]
struct CachedSums {
    left: u64,
    sides: [WordSums; 2],
    excesses: [WordSums; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Tally {
    colouring: Colouring,
    /// What the free columns offer, less what the copies that are left need of them.
    column_balance: Values,
    /// The same for the rows, but without their offers, which are added afresh at each node.
    row_balance: Values,
}

impl TilingRules {
    pub(super) fn new(Board { skyline, orientations }: &Board, lots: &[Lot]) -> Self {
        let (&BitSkyline { width, height, .. }, all) = (skyline, orientations.all);
        let sizes = orientations.sizes(all).collect_vec();
        let rows = Box::new(DualFunctions::new(&sizes, width, height));
        let columns = Box::new(DualFunctions::new(
            &sizes.iter().map(|&(w, h)| (h, w)).collect_vec(),
            height,
            width,
        ));

        // Of a tiling and the same upside down, one has a given copy in its upper half. Choosing the
        // smallest prunes most, as it would fit in the most places below.
        let marked = ones(all)
            .map(|index| orientations.list[index])
            .filter(|copy| lots[copy.lot as usize].count == 1)
            .min_by_key(|copy| copy.width * copy.height);
        let too_low = std::array::from_fn(|y| {
            marked
                .filter(|copy| 2 * y as u32 + copy.height < height)
                .map_or(0, |copy| copy.same_copy)
        });

        let mut root = Tally {
            colouring: Colouring::new(width, height, sizes.into_iter()),
            column_balance: columns.balance_without_lines(all),
            row_balance: rows.balance_without_lines(all),
        };
        add_scaled(&mut root.column_balance, columns.line(height), width);
        let of_nothing =
            CachedSums { left: 0, sides: [WordSums::EMPTY; 2], excesses: [WordSums::EMPTY; 2] };
        Self { columns, rows, too_low, cache: vec![of_nothing; CACHED_SUMS], root }
    }
}

impl Rules for TilingRules {
    type Tally = Tally;
    const NODE_WORK: usize = 40;
    const NOISE: usize = TILER_NOISE;

    fn root(&self) -> Tally {
        self.root
    }

    #[inline(always)]
    fn branch(
        &mut self,
        Board { skyline, orientations }: &Board,
        left: u64,
        tally: &Tally,
    ) -> Option<Branch> {
        let cached = &mut self.cache[slot([left], CACHED_SUMS)];
        if cached.left != left {
            *cached = CachedSums {
                left,
                sides: orientations.sums(left),
                excesses: excess_sums(orientations.sizes(left)),
            };
        }
        let CachedSums { sides: sides @ [widths, heights], excesses, .. } = *cached;
        if !tally.colouring.can_balance(excesses) {
            return None;
        }
        let valley = skyline.valley_to_fill(sides)?;
        let room = skyline.height - valley.y;
        let ready =
            orientations.ready(left, valley.width, room) & !self.too_low[valley.y as usize % WORD];
        let moves = ones(ready).fold(0, |moves, index| {
            let Orientation { width, height, .. } = orientations.list[index];
            let leaves_no_gap =
                widths.contains(valley.width - width) & heights.contains(room - height);
            moves | u64::from(leaves_no_gap) << index
        });
        if moves == 0 {
            return None;
        }
        let mut row_balance = tally.row_balance;
        skyline.for_each_stretch(|length, count| {
            add_scaled(&mut row_balance, self.rows.line(length), count)
        });
        // The corner nearer a wall gives the smaller tree.
        let at_right = 2 * valley.x + valley.width > skyline.width;
        (!is_overdrawn(&row_balance)).then_some(Branch { valley, at_right, moves })
    }

    #[inline(always)]
    fn place(&self, board: &Board, tally: &Tally, index: usize, rect: Rect) -> Option<Tally> {
        let (mut tally, room) = (*tally, board.skyline.height - rect.y);
        self.columns.shorten(&mut tally.column_balance, room, room - rect.height, rect.width);
        self.columns.release(&mut tally.column_balance, index);
        if is_overdrawn(&tally.column_balance) {
            return None;
        }
        self.rows.release(&mut tally.row_balance, index);
        tally.colouring = tally.colouring.after(rect);
        Some(tally)
    }

    #[inline(always)]
    fn give_up(&self, _: &Tally, _: Rect) -> Option<Tally> {
        None
    }
}
