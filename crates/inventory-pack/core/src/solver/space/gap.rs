//! Where more copies could go in a packing that is cut from edge to edge.

use itertools::{Itertools, chain};

use super::extent::{Extent, Y};
use crate::model::{Axis, CutTree, Rect};

/// An empty piece. It may be cut into slices that follow each other along `axis`, and those again, for
/// `stages` in all, and the whole packing then still obeys the rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub extent: Extent,
    pub axis: usize,
    pub stages: u32,
}

/// The gaps that these rectangles leave in `whole`. There are none unless they come apart in so many stages.
pub(crate) fn gaps_around(
    rects: &[Rect],
    whole: Extent,
    all_stages: u32,
    first_cut: Option<Axis>,
) -> Vec<Gap> {
    if rects.is_empty() {
        let axis = first_cut.map_or(Y, |first| first as usize);
        return vec![Gap { extent: whole, axis, stages: all_stages }];
    }
    let Some(tree) = CutTree::within(rects, all_stages, first_cut) else { return Vec::new() };
    let mut pieces =
        vec![(tree.root(), Gap { extent: whole, axis: tree.first as usize, stages: all_stages })];
    let mut gaps = Vec::new();
    while let Some((group, piece)) = pieces.pop() {
        let (Gap { extent, axis, stages }, bands) = (piece, tree.bands(group));
        let part = |low, high| extent.between(axis, low, high);
        let spans = bands.iter().map(|band| Extent::from(band.bounds));
        let spans = spans.map(|bounds| [bounds.low[axis], bounds.high[axis]]);
        let edges = chain!([extent.low[axis]], spans.clone().flatten(), [extent.high[axis]]);
        let between = edges.tuples().filter(|(low, high)| low < high);
        gaps.extend(between.map(|(low, high)| Gap { extent: part(low, high), ..piece }));
        // A lone rectangle needs no more stages, but in the whole bin it has not had one yet.
        if stages > 1 && (group.stages > 0 || stages == all_stages) {
            let slice = |[low, high]: [u32; 2]| Gap {
                extent: part(low, high),
                axis: 1 - axis,
                stages: stages - 1,
            };
            pieces.extend(bands.iter().zip(spans.map(slice)).rev());
        }
    }
    gaps
}
