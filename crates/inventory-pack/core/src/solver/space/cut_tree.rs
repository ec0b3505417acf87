//! Takes a packing apart by edge-to-edge cuts, to learn how it is built and where more could go.
//!
//! Each stage makes every cut that it can. That is never a mistake, since a piece with fewer rectangles
//! needs no more stages.

use std::ops::Range;

use itertools::Itertools;

use super::extent::Extent;
use crate::model::Axis;

/// One term of a packing, written with each operator after its two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    /// The rectangle at this position in the list.
    Leaf(u32),
    /// The two parts before it lie one after the other along this axis.
    Join(usize),
}

/// An empty piece. It may be cut into slices that follow each other along `axis`, and those again, for
/// `stages` in all, and the whole packing then still obeys the rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub extent: Extent,
    pub axis: usize,
    pub stages: u32,
}

#[derive(Default)]
pub(crate) struct CutTree {
    pub terms: Vec<Term>,
    pub gaps: Vec<Gap>,
}

enum Task {
    /// Cut the piece that holds these rectangles. Every piece but the first is a slice.
    Cut {
        piece: Gap,
        members: Range<usize>,
        is_slice: bool,
    },
    Write(Term),
}

impl CutTree {
    /// `None` when the rectangles, which lie within `whole`, do not come apart in so many stages.
    pub(crate) fn new(
        whole: Extent,
        rects: &[Extent],
        stages: u32,
        first_cut: Option<Axis>,
    ) -> Option<Self> {
        Axis::firsts(first_cut)
            .map(|axis| axis as usize)
            .find_map(|axis| Self::starting_with(Gap { extent: whole, axis, stages }, rects))
    }

    fn starting_with(whole: Gap, rects: &[Extent]) -> Option<Self> {
        let mut tree = Self::default();
        let mut order = rects.iter().copied().zip(0u32..).collect_vec();
        let mut tasks = vec![Task::Cut { piece: whole, members: 0..order.len(), is_slice: false }];
        while let Some(task) = tasks.pop() {
            let (piece, members, is_slice) = match task {
                Task::Cut { piece, members, is_slice } => (piece, members, is_slice),
                Task::Write(term) => {
                    tree.terms.push(term);
                    continue;
                }
            };
            if piece.stages == 0 && members.len() > 1 {
                return None;
            }
            let slices = slices(piece, &mut order, members.clone());
            tree.note_gaps(piece, &slices);
            if members.len() == 1 && is_slice {
                tree.terms.push(Term::Leaf(order[members.start].1));
                continue;
            } else if slices.len() == 1 && is_slice {
                return None;
            }
            for (nth, (extent, members)) in slices.iter().cloned().enumerate().rev() {
                tasks.extend((nth > 0).then_some(Task::Write(Term::Join(piece.axis))));
                let piece = Gap { extent, axis: 1 - piece.axis, stages: piece.stages - 1 };
                // A slice has no cut along the axis that made it, so it is stuck if it has none across either.
                tasks.push(Task::Cut { piece, members, is_slice: true });
            }
        }
        Some(tree)
    }

    fn note_gaps(&mut self, piece: Gap, slices: &[(Extent, Range<usize>)]) {
        let Gap { extent, axis, stages } = piece;
        let edges = slices.iter().flat_map(|(slice, _)| [slice.low[axis], slice.high[axis]]);
        let spans = [extent.low[axis]].into_iter().chain(edges).chain([extent.high[axis]]).tuples();
        let gaps = spans.filter(|(low, high)| low < high && stages > 0);
        self.gaps.extend(
            gaps.map(|(low, high)| Gap { extent: extent.between(axis, low, high), ..piece }),
        );
    }
}

/// Sorts the members of a piece along its axis, and gives the thinnest slices that they fall into.
fn slices(
    piece: Gap,
    order: &mut [(Extent, u32)],
    members: Range<usize>,
) -> Vec<(Extent, Range<usize>)> {
    let axis = piece.axis;
    order[members.clone()].sort_unstable_by_key(|(rect, _)| (rect.low[axis], rect.low[1 - axis]));
    let mut slices: Vec<(Extent, Range<usize>)> = Vec::new();
    for position in members {
        let Extent { low, high } = order[position].0;
        match slices.last_mut() {
            Some((slice, own)) if low[axis] < slice.high[axis] => {
                (slice.high[axis], own.end) = (slice.high[axis].max(high[axis]), position + 1);
            }
            _ => slices
                .push((piece.extent.between(axis, low[axis], high[axis]), position..position + 1)),
        }
    }
    slices
}
