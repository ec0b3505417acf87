//! What a layout means under the rules that only some problems have.

use itertools::Itertools;

use crate::model::{Layout, Problem};
use crate::words::{counted, resource_name};

/// The most resources that are listed.
const MAX_RESOURCES: usize = 8;

/// A sentence for the cuts and one for the resources, where the problem has those rules.
pub(super) fn rules(problem: &Problem, layout: &Layout) -> impl Iterator<Item = String> {
    [cuts(problem, layout), resources(problem, layout)].into_iter().flatten()
}

fn cuts(problem: &Problem, layout: &Layout) -> Option<String> {
    if !problem.guillotine || layout.placements.is_empty() {
        return None;
    }
    let (mut cuts, mut stages) = (0, 0);
    for pattern in layout.patterns(problem) {
        let list = pattern.cuts(problem).ok()?;
        cuts += (list.cuts().len() * pattern.container_copies().len()) as u64;
        stages = list.stages().max(stages);
    }
    let stages = match stages {
        0 => String::new(),
        _ => format!(", in {}", counted(stages.into(), "stage")),
    };
    Some(format!("It takes {}{stages}.", counted(cuts, "edge-to-edge cut")))
}

fn resources(problem: &Problem, layout: &Layout) -> Option<String> {
    let amount = |value| problem.units.amount(value);
    let taken = problem.limits.iter().zip(layout.resources(problem)).map(|(limit, taken)| {
        let range = match (limit.min, limit.max) {
            (0, None) => String::new(),
            (0, Some(max)) => format!(" of {}", amount(max)),
            (min, None) => format!(" (at least {})", amount(min)),
            (min, Some(max)) if min == max => " (just as required)".to_owned(),
            (min, Some(max)) => format!(" ({} to {})", amount(min), amount(max)),
        };
        format!("{} {}{range}", resource_name(limit), amount(taken))
    });
    let more = problem.limits.len().saturating_sub(MAX_RESOURCES);
    let listed =
        taken.take(MAX_RESOURCES).chain((more > 0).then(|| format!("and {more} more"))).join(", ");
    (!listed.is_empty()).then(|| format!("Resources used: {listed}."))
}
