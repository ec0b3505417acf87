//! The prover with measures from its first step, which otherwise only a long search would reach.

use std::sync::Arc;

use super::guillotine::alone;
use super::proven;
use crate::Problem;
use crate::random::Random;
use crate::solver::bounds::prices::Relaxation;
use crate::solver::context::Context;
use crate::solver::coroutine::{Meter, complete};
use crate::solver::engines::prover;
use crate::solver::presolve::presolve;
use crate::testing::{
    best_profit, planted_problem, random_game_problem, random_problem, rectangles,
};

async fn measuring_at_once(context: Arc<Context>, random: Random, meter: Meter) {
    prover::run_measuring_after(0, context, random, meter).await;
}

/// The bounds without measures and with them, where any help.
fn bounds(problem: &Problem) -> Option<(u64, u64)> {
    complete(async |meter| {
        let (plain, postsolve) = presolve(problem, meter).await?;
        let plain_bound = Relaxation::new(&plain, meter).await?.bound();
        let sharpened =
            Relaxation::sharpened(&plain, meter).await.expect("the problem has a layout")?;
        let (plain_bound, sharpened) =
            postsolve.with_pins((Some(plain_bound), Some(sharpened.bound())));
        plain_bound.zip(sharpened)
    })
}

#[test]
fn proofs_agree_with_brute_force_and_with_the_whole_solver() {
    for seed in 0..700 {
        let (small, larger, game) =
            (random_problem(seed, 1), random_problem(seed, 2), random_game_problem(seed, None, 2));
        for (best, problem) in
            [(best_profit(&small), small), (proven(&larger), larger), (proven(&game), game)]
        {
            assert!(
                alone(&problem, 2_000_000, measuring_at_once)
                    .is_none_or(|figures| figures == (best, best)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn no_measure_rules_out_a_planted_layout() {
    for seed in 0..200 {
        let (problem, planted) = planted_problem(seed);
        assert!(bounds(&problem).is_none_or(|(_, sharpened)| sharpened >= planted), "seed {seed}");
    }
}

#[test]
fn a_lattice_sees_that_a_column_of_four_holds_one_bar_of_three() {
    let problem =
        rectangles(&[(8, 4), (3, 7)], &[(1, 3, 40), (2, 3, 40), (1, 1, 1)]).build().unwrap();
    let (by_area, measured) = bounds(&problem).unwrap();
    assert_eq!((by_area, measured), (8 * 4 + 3 * 7, 3 * (8 + 3 * 2) + 1));
}
