//! The three calls under the rules for games, against brute force.

use super::*;
use crate::game::buttons::requiring_exactly;
use crate::model::{Status, check};
use crate::testing::{game_optimum, random_game_problem};

#[test]
fn picking_up_sorting_and_looting_keep_every_rule_and_tell_the_truth() {
    let (options, mut looted) = (Options::default(), 0);
    for seed in 0..400 {
        let problem = random_game_problem(seed, None, 1);
        let is_legal = |layout: &Layout| check(&problem, layout).iter().all(Fault::is_shortfall);
        let mut carried: Layout = problem.pinned().collect();
        if !is_legal(&carried) {
            continue;
        }
        for item in (0..6).map(|nth| (seed as usize + nth * nth) % problem.items.len()) {
            let mut counts = carried.counts(&problem);
            counts[item] += 1;
            match pick_up(&problem, &carried, item, &options) {
                Ok(PickUp::Stowed(stowed)) => {
                    carried = stowed.into_layout();
                    assert!(is_legal(&carried) && carried.counts(&problem) == counts, "{seed}");
                }
                Ok(_) => {
                    assert_eq!(game_optimum(&requiring_exactly(&problem, counts)), None, "{seed}")
                }
                Err(error) => assert_eq!(error, SolveError::NothingToPickUp { item }),
            }
        }
        let sorted = sort(&problem, &carried, &options).unwrap();
        assert!(is_legal(&sorted) && sorted.counts(&problem) == carried.counts(&problem), "{seed}");
        assert_eq!(sort(&problem, &sorted, &options).as_ref(), Ok(&sorted), "{seed}");
        let optimum = game_optimum(&problem);
        for steps in [0, 300, 100_000] {
            let solution = loot(&problem, &carried, &Options::default().with_steps(steps)).unwrap();
            assert!(solution.upper_bound() >= optimum, "{seed}");
            assert!(
                !solution.status().has_layout() || check(&problem, solution.layout()).is_empty(),
                "{seed}"
            );
            looted += u32::from(solution.status() == Status::Optimal && steps == 100_000);
        }
    }
    assert!(looted > 200, "{looted}");
}
