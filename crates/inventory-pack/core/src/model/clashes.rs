//! Finds the placements that overlap, or are too near to each other or to a blocked area.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::blocked::meeting_blocked;
use super::contents::{Content, Contents};
use super::overlap::for_each_overlap;
use super::{Fault, Problem, Rect};

/// A heap of n rectangles overlaps in n² ways, so the list of each kind of clash in a container ends here.
const MAX_CLASHES: usize = 1000;

/// A placement, and the later one that it clashes with, or `None` for a blocked area.
type Clash = (usize, Option<usize>);

/// The rectangles that the placements cover, grown by `gap`, and the position of each one's placement.
fn covered<'a>(
    problem: &Problem,
    contents: impl IntoIterator<Item = Content<'a>>,
    gap: u32,
) -> (Vec<Rect>, Vec<usize>) {
    let (mut rects, mut owners) = (Vec::new(), Vec::new());
    for content in contents {
        rects.reserve(content.positions.len());
        for (spot, &position) in content.placements().zip(content.positions) {
            rects.extend(problem.covered(spot).map(|rect| rect.grown(gap)));
            owners.resize(rects.len(), position);
        }
    }
    (rects, owners)
}

/// The placements in any copy of a container that are nearer than `gap` to one of these areas.
fn meeting(
    problem: &Problem,
    contents: &Contents<'_>,
    container: usize,
    areas: &[Rect],
    gap: u32,
) -> Vec<usize> {
    if areas.is_empty() {
        return Vec::new();
    }
    // The copies share their areas, so one sweep serves them all.
    let (rects, owners) = covered(problem, contents.of(container), gap);
    let areas = areas.iter().map(|area| area.grown(gap)).collect_vec();
    meeting_blocked(&rects, &areas)
        .into_iter()
        .map(|nth| owners[nth])
        .dedup()
        .take(MAX_CLASHES)
        .collect()
}

/// The clashes in all copies of a container, when things must be `gap` apart.
fn clashes_within(
    problem: &Problem,
    contents: &Contents<'_>,
    container: usize,
    gap: u32,
) -> BTreeSet<Clash> {
    let (mut found, mut overlaps) = (BTreeSet::new(), 0);
    for content in contents.of(container).filter(|content| content.positions.len() > 1) {
        let (rects, owners) = covered(problem, [content], gap);
        for_each_overlap(&rects, |first, second| {
            found.insert((owners[first], Some(owners[second])));
            overlaps += 1;
            if overlaps < MAX_CLASHES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if overlaps == MAX_CLASHES {
            break;
        }
    }
    let blocked =
        meeting(problem, contents, container, problem.containers[container].blocked(), gap);
    found.extend(blocked.into_iter().map(|placement| (placement, None)));
    found
}

pub(super) fn clashes(problem: &Problem, contents: &Contents<'_>, container: usize) -> Vec<Fault> {
    let spacing = problem.spacing;
    let pairs_within = |gap| clashes_within(problem, contents, container, gap);
    let near = pairs_within(spacing);
    let touching = if spacing == 0 || near.is_empty() { near.clone() } else { pairs_within(0) };
    let covering = touching.iter().map(|&pair| match pair {
        (first, Some(second)) => Fault::Overlap { first, second },
        (placement, None) => Fault::CoversBlocked { placement },
    });
    let crowding = near.difference(&touching).map(|&pair| match pair {
        (first, Some(second)) => Fault::TooClose { first, second },
        (placement, None) => Fault::NearBlocked { placement },
    });
    let outside = meeting(problem, contents, container, problem.containers[container].gaps(), 0);
    let outside = outside.into_iter().map(|placement| Fault::OnMissingCell { placement });
    covering.chain(crowding).chain(outside).collect()
}
