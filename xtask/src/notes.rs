//! What a puzzle's two numbers leave unsaid: why a part has no answer, or that it has several.

use common_parse::printable;
use itertools::Itertools;
use rpg_sim::Fighter;
use sue_filter::{Aunts, Filter};

/// More matches than this are only counted, as the table is no place for a long list.
const MOST_LISTED: usize = 10;

pub(crate) fn on_boss(boss: &Fighter) -> Vec<String> {
    let notes = [
        rpg_sim::part1(boss).is_none().then_some("part 1: no loadout wins"),
        rpg_sim::part2(boss).is_none().then_some("part 2: no loadout loses"),
    ];
    notes.into_iter().flatten().map(str::to_owned).collect()
}

pub(crate) fn on_sues(aunts: &Aunts) -> Vec<String> {
    let note = |(part, filter): (u8, Filter)| {
        let matches = filter.matches(aunts).map(|sue| sue.number()).collect_vec();
        let listed = matches.iter().take(MOST_LISTED).join(", ");
        let remark = match matches.len() {
            0 => format!("no Sue matches; {}", nearest_miss(&filter, aunts)?),
            1 => return None,
            count @ ..=MOST_LISTED => format!("{count} Sues match: {listed}"),
            count => format!("{count} Sues match: {listed} and more, which --explain lists"),
        };
        Some(format!("part {part}: {remark}"))
    };
    (1..).zip([Filter::puzzle(), Filter::puzzle().with_puzzle_ranges()]).filter_map(note).collect()
}

fn nearest_miss(filter: &Filter, aunts: &Aunts) -> Option<String> {
    let sue = filter.nearest(aunts, 1).pop()?;
    let mut misses = filter.explain(sue).filter(|check| check.rules_out).filter_map(|check| {
        let (name, how, reading) = (printable(check.attribute), check.comparison?, check.reading?);
        Some(format!("{name} is {}, but must be {how} {reading}", check.value))
    });
    Some(format!("the nearest is Sue {}: {}", sue.number(), misses.join("; ")))
}
