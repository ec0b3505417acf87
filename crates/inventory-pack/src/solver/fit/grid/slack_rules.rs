//! The search for copies that may turn and may leave area to spare, which is called the *slack*.

use super::dead_ends::DeadEnds;
use super::diver::{Board, Branch, Diver, Rules};
use super::orientations::Orientation;
use crate::model::Rect;
use crate::random::Random;
use crate::solver::coroutine::Effort;
use crate::solver::fit::verdict::{Arrangement, Verdict};
use crate::solver::presolve::plain::Bin;
use crate::solver::space::bits::ones;
use crate::solver::space::lots::{Lot, total_area, total_count};
use crate::solver::space::symmetry::Symmetry;
use crate::solver::tuning::grid::{HASTY_NODES, NOISE, THOROUGH_NODES, THOROUGH_WORK};

/// Dives along the rows and along the columns in turn. Every orientation of every lot must fit the bin.
pub(crate) async fn search(
    bin: &Bin,
    lots: &[Lot],
    random: &mut Random,
    mut effort: Effort<'_>,
) -> Arrangement {
    let slack = (bin.open_area() - total_area(lots)) as u32;
    let views = [false, true].map(Symmetry::transposing);
    let mut divers = [0, 1].map(|side| {
        Diver::new(side as u32, Board::new(bin, lots, views[side]), SlackRules { slack })
    });
    let (mut dead_ends, nodes_per_copy) = if effort.left() >= THOROUGH_WORK {
        (DeadEnds::new(2 * effort.left()), THOROUGH_NODES)
    } else {
        (DeadEnds::default(), HASTY_NODES)
    };
    let shortest = u64::from(total_count(lots)) * nodes_per_copy;
    for side in (0..2).cycle() {
        if effort.spend(100).await.is_err() {
            break;
        }
        match divers[side].dive(shortest, &mut dead_ends, random, &mut effort).await {
            Ok(Some(rects)) => return Verdict::Fits(rects).undone(views[side], bin),
            Ok(None) if slack == 0 => return Verdict::Impossible,
            // Not every place for the spare area was tried, but another dive would try no more.
            Ok(None) if side == 1 => break,
            _ => {}
        }
    }
    Verdict::Unsettled
}

struct SlackRules {
    slack: u32,
}

impl Rules for SlackRules {
    /// The slack that is left.
    type Tally = u32;
    const NODE_WORK: usize = 25;
    const NOISE: usize = NOISE;

    fn root(&self) -> u32 {
        self.slack
    }

    /// Copies go beside the valley's higher side, unless they would leave a gap that wastes too much.
    #[inline(always)]
    fn branch(
        &mut self,
        Board { skyline, orientations }: &Board,
        left: u64,
        &slack: &u32,
    ) -> Option<Branch> {
        let sums @ [widths, heights] = orientations.sums(left);
        let valley = skyline.narrowest_valley(sums, slack)?;
        let room = skyline.height - valley.y;
        let moves = ones(orientations.ready(left, valley.width, room)).fold(0, |moves, index| {
            let Orientation { width, height, .. } = orientations.list[index];
            let waste_beside = widths.gap(valley.width - width) * height.min(valley.depth());
            let waste_above = heights.gap(room - height) * width;
            moves | u64::from(waste_beside.max(waste_above) <= slack) << index
        });
        Some(Branch { valley, at_right: valley.right > valley.left, moves })
    }

    #[inline(always)]
    fn place(&self, _: &Board, &slack: &u32, _: usize, _: Rect) -> Option<u32> {
        Some(slack)
    }

    #[inline(always)]
    fn give_up(&self, slack: &u32, waste: Rect) -> Option<u32> {
        slack.checked_sub(waste.width * waste.height)
    }
}
