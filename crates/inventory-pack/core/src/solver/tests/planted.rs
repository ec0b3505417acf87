//! Problems of 10 to 60 items, which reach the engines and memories that brute force is too slow for.
//!
//! The solver's own assertions do much of the work here: they check every packing that is offered.

use super::{proven, solved};
use crate::testing::{loot_problem, planted_problem, rectangles};
use crate::{Item, Status};

#[test]
fn no_bound_or_refutation_contradicts_a_planted_layout() {
    let mut recovered = 0;
    for seed in 0..300 {
        let (problem, planted) = planted_problem(seed);
        let solution = solved(&problem, 40_000);
        assert!(solution.upper_bound() >= Some(planted), "seed {seed}");
        recovered += u32::from(solution.profit() >= planted);
    }
    assert!(recovered > 100, "{recovered}");
}

#[test]
fn two_seeds_never_contradict_each_other_on_loot_for_several_bags() {
    let mut proofs = 0;
    for seed in 0..200 {
        let problem = loot_problem(seed);
        let first = solved(&problem, 60_000);
        let options = crate::Options::default().with_steps(10_000).with_seed(1);
        let second = crate::solve(&problem, &options).unwrap();
        assert!(Some(first.profit()) <= second.upper_bound(), "seed {seed}");
        assert!(Some(second.profit()) <= first.upper_bound(), "seed {seed}");
        proofs += u32::from(first.status() == Status::Optimal);
    }
    assert!(proofs > 100, "{proofs}");
}

/// With many small copies, a random path that estimates the tiler's tree can complete a tiling.
#[test]
fn loot_that_tiles_its_bags_in_many_ways_is_proven() {
    let loot =
        [(3, 2, 19, 11), (2, 1, 19, 6), (1, 4, 17, 2), (4, 4, 17, 1), (3, 5, 16, 4), (5, 2, 15, 1)];
    let items = loot.map(|(width, height, rate, copies)| {
        Item::rectangle(width, height)
            .with_profit(rate * u64::from(width * height))
            .with_copies(copies)
    });
    for bags in [&[(10, 13)][..], &[(8, 7), (7, 7)]] {
        let problem = rectangles(bags, &[]).items(items.clone()).build().unwrap();
        assert!(proven(&problem) >= Some(solved(&problem, 0).profit()));
    }
}
