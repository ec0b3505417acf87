//! The only check that steps and a seed give the same layout on every machine.
//!
//! A change that is meant to alter the search alters these figures: record the new ones. A move or a
//! rename must not.

use super::solved;
use crate::generate::Recipe;
use crate::testing::{loot_problem, planted_problem};
use crate::{Layout, Placement};

/// FNV-1a, as the standard library's hashers may change.
fn fingerprint(layout: &Layout) -> u32 {
    let fields = layout.placements().iter().flat_map(
        |&Placement { item, container, x, y, rotated, .. }| {
            [item as u32, container as u32, x, y, rotated.into()]
        },
    );
    fields.fold(0x811C_9DC5, |hash, field| (hash ^ field).wrapping_mul(0x0100_0193))
}

#[test]
fn a_step_budget_gives_the_recorded_layouts() {
    let large = Recipe::default()
        .with_container(301, 299)
        .with_items(400)
        .with_widths(5..=60)
        .with_heights(5..=60);
    let problems = [
        Recipe::default().generate(1).unwrap(),
        Recipe::default().generate(2).unwrap(),
        large.generate(1).unwrap(),
        loot_problem(3),
        loot_problem(4),
        planted_problem(5).0,
        planted_problem(8).0,
    ];
    let results = problems.map(|problem| {
        let solution = solved(&problem, 50_000);
        (solution.profit(), fingerprint(solution.layout()))
    });
    assert_eq!(
        results,
        [
            (1930, 360521855),
            (1995, 1496371511),
            (326502, 2739651323),
            (636, 2377801428),
            (3223, 3688057961),
            (4032, 380113027),
            (392, 3992893324)
        ]
    );
}
