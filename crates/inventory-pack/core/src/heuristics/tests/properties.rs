//! What holds for any problem.

use proptest::prelude::*;

use super::*;
use crate::Status;

pub(super) fn small_problem() -> impl Strategy<Value = Problem> {
    let item =
        (1..=6u32, 1..=6u32, 0..=40u64, 0..=3u64).prop_map(|(width, height, profit, copies)| {
            Item::rectangle(width, height).with_profit(profit).with_copies(copies)
        });
    (1..=16u32, 1..=16u32, prop::collection::vec(item, 0..24))
        .prop_map(|(width, height, items)| problem(width, height, items))
}

fn brief() -> Options {
    Options::default().with_steps(200)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn every_layout_is_legal_and_claims_no_proof(problem in small_problem()) {
        for method in textbook() {
            prop_assert_eq!(solved(&problem, method, brief()).status(), Status::Feasible);
        }
    }

    #[test]
    fn the_bottom_left_family_matches_its_cell_by_cell_twin(problem in small_problem()) {
        for method in textbook() {
            if let Some(expected) = by_cells::spots(&problem, method) {
                prop_assert_eq!(spots(&problem, method), expected, "{}", method);
            }
        }
    }

    #[test]
    fn filling_and_searching_never_lose_to_their_start(problem in small_problem()) {
        use Method::*;
        let profit = |method| solved(&problem, method, brief()).profit();
        for (method, start) in [
            (FgBl, Bl),
            (FgIbl, Ibl),
            (FgIhBl, IhBl),
            (FgIhIbl, IhIbl),
            (SequenceSearch, BottomLeftFill),
            (LayoutSearch, BottomLeftFill),
            (SimulatedAnnealing, BottomLeftFill),
            (TabuSearch, BottomLeftFill),
            (GeneticAlgorithm, BottomLeftFill),
            (DoublingSearch, ScoredSkyline),
            (Grasp, BottomLeftFill),
        ] {
            prop_assert!(profit(method) >= profit(start), "{}", method);
        }
    }

    #[test]
    fn scaling_every_side_scales_a_constructed_layout(small in small_problem()) {
        const SCALE: u32 = 60_000_000;
        let items = small.items.iter().map(|item| Item {
            width: item.width * SCALE,
            height: item.height * SCALE,
            ..item.clone()
        });
        let container = &small.containers[0];
        let large = problem(container.width * SCALE, container.height * SCALE, items);
        for method in constructive() {
            let scaled = spots(&small, method).into_iter().map(|(i, x, y)| (i, x * SCALE, y * SCALE));
            prop_assert_eq!(spots(&large, method), scaled.collect_vec(), "{}", method);
        }
    }
}
