//! Seeded random problems that mix every rule.

use itertools::Itertools;

use super::{proven, solved};
use crate::budget::{Alarm, Budget};
use crate::random::Random;
use crate::solver::context::Context;
use crate::solver::coroutine::{Coroutine, complete};
use crate::solver::engines::prover;
use crate::solver::presolve::presolve;
use crate::testing::{best_profit, legal_additions, random_problem};
use crate::{Fault, Layout, Options, Placement, Problem, Rect, Status, check, solve};

#[test]
fn proofs_agree_with_brute_force_and_a_short_search_claims_nothing_false() {
    for seed in 0..3000 {
        let problem = random_problem(seed, 1);
        let best = best_profit(&problem);
        assert_eq!(proven(&problem), best, "seed {seed}");
        assert_eq!(prover_alone(&problem), best, "seed {seed}");
        for steps in [0, 1, 30] {
            let solution = solved(&problem, steps);
            assert!(solution.upper_bound() >= best, "seed {seed}");
            assert!(
                !solution.status().has_layout() || Some(solution.profit()) <= best,
                "seed {seed}"
            );
            let needs_nothing =
                problem.items().iter().all(|item| item.min_copies() == 0 && item.pins().is_empty());
            assert!(solution.status().has_layout() || !needs_nothing, "seed {seed}");
        }
    }
}

/// With no other engine to find the optimum for it, a wrong refutation shows as a wrong answer.
fn prover_alone(problem: &Problem) -> Option<u64> {
    let (plain, postsolve) = complete(async |meter| presolve(problem, meter).await)?;
    let context = std::sync::Arc::new(complete(async |meter| Context::new(plain, meter).await)?);
    let mut prover = Coroutine::new(|meter| prover::run(context.clone(), Random::new(0), meter));
    prover.run_within(&mut Budget::new(Some(2_000_000), Alarm::default())).expect("it ends");
    let standing = context.incumbent.standing();
    let (profit, bound) = postsolve.with_pins(context.figures(&standing));
    assert_eq!(profit, bound);
    assert!(profit.is_none() || check(problem, &postsolve.layout(&standing.packing)).is_empty());
    profit
}

fn transposed(mut problem: Problem) -> Problem {
    for container in &mut problem.containers {
        (container.width, container.height) = (container.height, container.width);
        container.blocked.iter_mut().for_each(|area| *area = area.transposed());
    }
    for item in &mut problem.items {
        (item.width, item.height) = (item.height, item.width);
        item.pins.iter_mut().for_each(|pin| (pin.x, pin.y) = (pin.y, pin.x));
    }
    problem
}

fn reordered(mut problem: Problem) -> Problem {
    problem.items.reverse();
    problem.containers.reverse();
    let last = problem.containers.len() - 1;
    problem
        .items
        .iter_mut()
        .flat_map(|item| &mut item.pins)
        .for_each(|pin| pin.container = last - pin.container);
    problem
}

/// Containers also get some length that is of no use, unless a blocked area was clipped there.
fn scaled(mut problem: Problem, factor: u32) -> Problem {
    problem.spacing *= factor;
    for container in &mut problem.containers {
        let spare = if container.blocked.is_empty() { factor - 1 } else { 0 };
        (container.width, container.height) =
            (container.width * factor + spare, container.height * factor + spare);
        container.margin *= factor;
        for area in &mut container.blocked {
            *area = Rect::new(
                area.x * factor,
                area.y * factor,
                area.width * factor,
                area.height * factor,
            );
        }
    }
    for item in &mut problem.items {
        (item.width, item.height) = (item.width * factor, item.height * factor);
        item.pins.iter_mut().for_each(|pin| (pin.x, pin.y) = (pin.x * factor, pin.y * factor));
    }
    problem
}

/// Adds an item that is never packed, but keeps the solver from dividing the lengths down again.
fn with_odd_item(problem: Problem) -> Problem {
    problem.into_builder().item(crate::Item::rectangle(1, 2).with_copies(0)).build().unwrap()
}

#[test]
fn the_optimum_survives_transposing_reordering_and_scaling_and_rotation_never_lowers_it() {
    for seed in 0..400 {
        let problem = random_problem(seed, 2);
        let best = proven(&problem);
        assert_eq!(prover_alone(&problem), best, "seed {seed}");
        assert_eq!(proven(&transposed(problem.clone())), best, "seed {seed}");
        assert_eq!(proven(&reordered(problem.clone())), best, "seed {seed}");
        assert_eq!(proven(&scaled(problem.clone(), 7)), best, "seed {seed}");
        let mut turning = problem;
        turning.items.iter_mut().for_each(|item| item.rotate = Some(true));
        assert!(proven(&turning) >= best, "seed {seed}");
    }
}

#[test]
fn long_sides_give_the_same_optimum_as_short_ones() {
    for seed in 0..600 {
        let problem = random_problem(seed, 1);
        for factor in [31, 10_000_019] {
            assert_eq!(
                proven(&with_odd_item(scaled(problem.clone(), factor))),
                proven(&problem),
                "seed {seed}"
            );
        }
    }
}

pub(super) fn assert_tidy(problem: &Problem, layout: &Layout) {
    for left_out in layout.left_out(problem) {
        assert_eq!(
            legal_additions(problem, layout.placements(), left_out.item()),
            [],
            "{problem:?}"
        );
    }
    for (index, placement) in layout.placements().iter().enumerate() {
        let Placement { x, y, .. } = *placement;
        for (x, y) in
            [x.checked_sub(1).zip(Some(y)), Some(x).zip(y.checked_sub(1))].into_iter().flatten()
        {
            let mut slid = layout.clone();
            slid.placements[index] = Placement { x, y, ..*placement };
            assert_ne!(check(problem, &slid), [], "{placement:?} can slide in {problem:?}");
        }
    }
}

#[test]
fn nothing_can_slide_and_nothing_left_over_would_fit() {
    for (seed, size, steps) in itertools::iproduct!(0..120, [1, 3, 6], [0, 2000]) {
        let problem = random_problem(seed, size);
        let solution = solved(&problem, steps);
        if solution.status().has_layout() {
            assert_tidy(&problem, solution.layout());
            let accounted = solution.placements().len() as u64
                + solution.layout().left_out(&problem).iter().map(|out| out.copies()).sum::<u64>();
            assert_eq!(accounted, problem.items().iter().map(|item| item.copies()).sum::<u64>());
        }
    }
}

#[test]
fn a_start_is_never_made_worse() {
    for seed in 0..200 {
        let problem = random_problem(seed, 4);
        let good = solved(&problem, 3000);
        if good.status().has_layout() {
            let resumed = solve(
                &problem,
                &Options::default().with_steps(0).with_start(good.layout().clone()),
            )
            .unwrap();
            assert!(
                resumed.profit() >= good.profit() && resumed.status() != Status::Unknown,
                "seed {seed}"
            );
            assert_tidy(&problem, resumed.layout());
        }
    }
}

#[test]
fn the_checker_agrees_with_the_rules_on_every_added_copy() {
    for seed in 0..300 {
        let problem = random_problem(seed, 1);
        let pinned = problem.pinned().collect_vec();
        let legal = legal_additions(&problem, &pinned, 0);
        for (container, x, y, rotated) in itertools::iproduct!(0..4, 0..7, 0..7, [false, true]) {
            let placement = Placement::new(0, container, x, y).with_rotated(rotated);
            let faults = check(&problem, &pinned.iter().copied().chain([placement]).collect());
            let is_legal = faults
                .iter()
                .all(|fault| matches!(fault, Fault::TooFew { .. } | Fault::TooMany { .. }));
            assert_eq!(
                is_legal,
                legal.contains(&placement),
                "seed {seed}: {placement:?} {faults:?}"
            );
        }
    }
}
