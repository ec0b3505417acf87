//! Finds neighbouring bands whose waste is better taken off in one piece.
//!
//! Bands that stop short of their piece's edge each leave a scrap. If they stay together until one
//! cut has taken off what all of them lack, that is one offcut. Seen from the edge, the scraps are the
//! bars of a histogram, and the best such offcut is the largest rectangle in it.

use std::ops::Range;

use super::Axis;
use super::tree::Group;
use crate::model::Rect;
use crate::model::skyline::{Ledge, for_each_hole};

/// Bands that stay together for now, and the part of the piece that goes with them.
pub(super) struct Run {
    pub(super) bands: Range<usize>,
    pub(super) part: Rect,
}

/// The run with the largest offcut, among the bands that need at most `spare_stages` themselves.
pub(super) fn best_run(
    piece: &Rect,
    bands: &[Group],
    axis: Axis,
    kerf: u32,
    spare_stages: u32,
) -> Option<Run> {
    let gap_start = |band: usize| match band {
        0 => axis.start(piece),
        _ => axis.end(&bands[band - 1].bounds) + kerf,
    };
    let gap_end = |band: usize| match bands.get(band) {
        Some(band) => axis.start(&band.bounds).saturating_sub(kerf),
        None => axis.end(piece),
    };
    let gap = |band| axis.part(piece, gap_start(band), gap_end(band)).area();
    let largest_gap = (0..=bands.len()).map(gap).max()?;
    let across = axis.other();
    let (mut best, mut best_area) = (None, 0);
    for is_high_side in [true, false] {
        let depth = |band: &Group| match is_high_side {
            _ if band.stages > spare_stages => 0,
            true => (across.end(piece) - across.end(&band.bounds)).saturating_sub(kerf),
            false => (across.start(&band.bounds) - across.start(piece)).saturating_sub(kerf),
        };
        // Each band is a ledge of width 1, as far under the top as its scrap is deep.
        let ledges =
            (0..).zip(bands).map(|(x, band)| Ledge { x, width: 1, y: u32::MAX - depth(band) });
        for_each_hole(ledges, u32::MAX, |hole| {
            let (run, depth) = (hole.x as usize..hole.right() as usize, hole.height);
            let area = |(start, end): (u32, u32)| u64::from(end - start) * u64::from(depth);
            let tight =
                (axis.start(&bands[run.start].bounds), axis.end(&bands[run.end - 1].bounds));
            let wide = (gap_start(run.start), gap_end(run.end));
            // The gaps beside a run are offcuts already, and are broken up only for a larger one.
            let span = if area(wide) > largest_gap { wide } else { tight };
            if area(span) > best_area && (run.len() > 1 || span != tight) {
                best_area = area(span);
                best = Some(Run { bands: run, part: axis.part(piece, span.0, span.1) });
            }
        });
    }
    best
}
