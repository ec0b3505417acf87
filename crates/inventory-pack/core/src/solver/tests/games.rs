//! Shapes, tags, stacks and resources, under profit and under each objective.

use itertools::{Itertools, iproduct};

use super::guillotine::alone;
use super::{proven, solved};
use crate::random::Random;
use crate::solver::engines::prover;
use crate::testing::{game_optimum, planted_shapes, random_game_problem, rectangles};
use crate::*;

fn planned(problem: &Problem, options: &Options) -> Plan {
    let plan = minimize(problem, options).unwrap();
    assert!(!plan.status().has_layout() || check(problem, plan.layout()).is_empty(), "{problem:?}");
    plan
}

fn shaped(rows: &[&str]) -> Item {
    Item::shaped(Cells::from_rows(rows).unwrap())
}

#[test]
fn proofs_agree_with_brute_force_and_a_short_search_claims_nothing_false() {
    for seed in 0..2000 {
        let problem = random_game_problem(seed, None, 1);
        let best = game_optimum(&problem);
        assert_eq!(proven(&problem), best, "seed {seed}");
        assert!(
            alone(&problem, 2_000_000, prover::run).is_none_or(|figures| figures == (best, best)),
            "seed {seed}"
        );
        assert!(
            [0, 10].into_iter().all(|steps| solved(&problem, steps).upper_bound() >= best),
            "seed {seed}"
        );
    }
}

#[test]
fn each_objective_agrees_with_brute_force() {
    for (seed, &objective) in iproduct!(0..300, Objective::all()) {
        let problem = random_game_problem(seed, Some(objective), 1);
        let (least, plan) =
            (game_optimum(&problem), planned(&problem, &Options::default().with_steps(2_000_000)));
        assert_eq!((plan.value(), plan.lower_bound()), (least, least), "{objective} {seed}");
        if least.is_some() {
            let from_the_best = Options::default().with_steps(0).with_start(plan.into_layout());
            assert_eq!(planned(&problem, &from_the_best).value(), least, "{objective} {seed}");
        }
    }
}

#[test]
fn stacks_and_tags_work_with_edge_to_edge_cuts() {
    let problems = (0..1500).filter_map(|seed| {
        random_game_problem(seed, None, 1).into_builder().stages(1 + seed as u32 % 2).build().ok()
    });
    for problem in problems {
        assert_eq!(proven(&problem), game_optimum(&problem), "{problem:?}");
    }
}

#[test]
fn mirroring_or_turning_a_whole_problem_keeps_its_optimum_and_a_start_is_never_made_worse() {
    for seed in 0..300 {
        let mut problem = random_game_problem(seed, None, 2);
        let solution = solved(&problem, 2_000_000);
        if solution.status().has_layout() {
            let resumed = solve(
                &problem,
                &Options::default().with_steps(0).with_start(solution.layout().clone()),
            )
            .unwrap();
            assert_eq!(
                (resumed.profit(), check(&problem, resumed.layout())),
                (solution.profit(), vec![]),
                "seed {seed}"
            );
        }
        problem.items.iter_mut().for_each(|item| item.pins.clear());
        if !problem.rotation() {
            // Mirroring left to right is another rule once the problem is turned.
            problem.items.iter_mut().for_each(|item| *item = item.clone().with_flip(false));
        }
        let best = proven(&problem);
        for change in [Cells::mirrored, |cells: &Cells| cells.turned(1)] {
            assert_eq!(proven(&redrawn(&problem, change)), best, "seed {seed}");
        }
    }
}

/// The problem with every item and container drawn anew. It must have no pins or blocked areas.
fn redrawn(problem: &Problem, change: fn(&Cells) -> Cells) -> Problem {
    let drawing = |cells: Option<&Cells>, width: u32, height: u32| {
        change(&cells.cloned().unwrap_or_else(|| {
            Cells::from_rows(vec!["#".repeat(width as usize); height as usize]).unwrap()
        }))
    };
    let mut problem = problem.clone();
    for item in &mut problem.items {
        let cells = drawing(item.cells(), item.width, item.height);
        *item =
            Item { width: cells.width(), height: cells.height(), ..item.clone() }.with_cells(cells);
    }
    for container in &mut problem.containers {
        let Container { copies, max_weight, accepts, .. } = container.clone();
        *container = Container {
            copies,
            max_weight,
            accepts,
            ..Container::shaped(drawing(
                container.cells.as_ref(),
                container.width,
                container.height,
            ))
        };
    }
    problem.into_builder().build().unwrap()
}

#[test]
fn an_item_has_at_most_one_partial_stack_where_no_weight_limit_forces_more() {
    for seed in 0..400 {
        let mut problem = random_game_problem(seed, None, 3);
        problem.containers.iter_mut().for_each(|container| container.max_weight = None);
        problem.items.iter_mut().for_each(|item| item.pins.clear());
        let solution = solved(&problem, 300);
        let partial = solution
            .placements()
            .iter()
            .filter(|placement| placement.count() < problem.items[placement.item()].stack());
        assert!(partial.map(Placement::item).all_unique(), "seed {seed}");
    }
}

#[test]
fn planted_shapes_are_put_back_together() {
    let mut recovered = 0;
    for seed in 0..60 {
        let (builder, area) = planted_shapes(seed);
        let solution = solved(&builder.clone().build().unwrap(), 100_000);
        assert_eq!(solution.upper_bound(), Some(area), "seed {seed}");
        recovered += u32::from(solution.profit() == area);
        let plan = planned(
            &builder.minimize(Objective::Area).build().unwrap(),
            &Options::default().with_steps(3000),
        );
        assert!(plan.lower_bound().is_some_and(|bound| bound <= area), "seed {seed}");
    }
    assert!(recovered > 40, "{recovered}");
}

#[test]
fn classic_tilings_are_settled() {
    let t_in_a_square = |side: u32| {
        let copies = u64::from(side * side / 4);
        rectangles(&[(side, side)], &[])
            .rotation(true)
            .item(shaped(&["###", ".#."]).with_copies(copies))
            .require_all()
            .build()
            .unwrap()
    };
    // Walkup (1965): T tetrominoes tile a rectangle only if 4 divides both its sides.
    assert_eq!([6, 8, 10].map(|side| proven(&t_in_a_square(side))), [None, Some(64), None]);
}

#[test]
fn large_shapes_and_huge_stacks_are_packed() {
    let ring = (0..64).map(|y| {
        (0..64)
            .map(|x| if (8..56).contains(&x) && (8..56).contains(&y) { '.' } else { '#' })
            .collect::<String>()
    });
    let rings = Item::shaped(Cells::from_rows(ring).unwrap()).with_copies(16);
    let problem = rectangles(&[(256, 256)], &[(48, 48, 16)]).item(rings).build().unwrap();
    assert_eq!(proven(&problem), Some(256 * 256));
    let coins = Item::rectangle(1, 1)
        .with_stack(limits::MAX_STACK)
        .with_unlimited_copies()
        .with_weight(3)
        .with_profit(2);
    let problem =
        rectangles(&[(4, 4)], &[]).item(coins).max_weight(31_000_000_000).build().unwrap();
    assert_eq!(proven(&problem), Some(31_000_000_000 / 3 * 2));
}

#[test]
fn the_bound_prices_the_resources() {
    let mut random = Random::new(1);
    let names = ["a", "b", "c", "d", "e"];
    let items = (0..100).map(|_| {
        let amounts = names.map(|_| 1 + random.below(1000) as u64);
        let item = Item::rectangle(1, 1)
            .with_profit(amounts.iter().sum::<u64>() / 5 + random.below(500) as u64);
        names.iter().zip(amounts).fold(item, |item, (name, amount)| item.with_use(*name, amount))
    });
    let builder = rectangles(&[(10, 10)], &[]).items(items);
    let problem = names
        .iter()
        .fold(builder, |builder, name| builder.limit(*name, 0, Some(12_500)))
        .build()
        .unwrap();
    let solution = solved(&problem, 300_000);
    assert!(
        solution.upper_bound() < Some(solution.profit() + solution.profit() / 100),
        "{:?} {}",
        solution.upper_bound(),
        solution.profit()
    );
}
