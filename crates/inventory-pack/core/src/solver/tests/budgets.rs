//! Steps, threads, cancelling and progress.

use std::num::NonZeroUsize;
use std::time::Duration;

use itertools::Itertools;

use super::{proven, solved};
use crate::generate::Recipe;
use crate::testing::random_problem;
use crate::{
    CancelToken, Layout, Options, Placement, Problem, SolveError, Status, check, solve,
    solve_with_progress,
};

/// Too hard to prove within any test's budget.
fn hard_problem() -> Problem {
    Recipe::default()
        .with_container(301, 299)
        .with_items(80)
        .with_widths(20..=70)
        .with_heights(20..=70)
        .generate(1)
        .unwrap()
}

#[test]
fn steps_and_a_seed_fix_the_layout() {
    let problem = hard_problem();
    let run =
        |seed| solve(&problem, &Options::default().with_steps(20_000).with_seed(seed)).unwrap();
    assert_eq!(run(5), run(5));
    assert_ne!(run(5), run(6));
}

#[test]
fn a_time_limit_of_zero_gives_the_first_layout() {
    let problem = hard_problem();
    let first = solve(&problem, &Options::default().with_time_limit(Duration::ZERO)).unwrap();
    assert_eq!((first.status(), &first), (Status::Feasible, &solved(&problem, 0)));
}

#[test]
fn progress_only_improves_and_a_cancel_ends_an_endless_budget() {
    let (problem, token, mut reports) = (hard_problem(), CancelToken::new(), Vec::new());
    let options = Options::default()
        .with_steps(u64::MAX)
        .with_cancel(token.clone())
        .with_threads(NonZeroUsize::new(3).unwrap());
    let solution = solve_with_progress(&problem, &options, |progress| {
        let layout = progress.layout().unwrap();
        assert_eq!(
            (check(&problem, &layout), Some(layout.profit(&problem))),
            (vec![], progress.profit())
        );
        reports.push((progress.profit(), progress.upper_bound()));
        if reports.len() == 4 {
            token.cancel();
        }
    })
    .unwrap();
    assert!(reports.iter().tuple_windows().all(|(a, b)| a != b && a.0 <= b.0 && a.1 >= b.1));
    assert_eq!(reports.last(), Some(&(Some(solution.profit()), solution.upper_bound())));
}

#[test]
fn threads_prove_the_same_optimum() {
    let options =
        Options::default().with_steps(10_000_000).with_threads(NonZeroUsize::new(3).unwrap());
    let problems = (0..60)
        .map(|seed| random_problem(seed, 2))
        .chain((0..5).map(|seed| Recipe::default().generate(seed).unwrap()));
    for problem in problems {
        assert_eq!(solve(&problem, &options).unwrap().upper_bound(), proven(&problem));
    }
}

#[test]
fn an_illegal_start_is_refused() {
    let start = Layout::from_iter([Placement::new(0, 0, 300, 0)]);
    assert!(matches!(
        solve(&hard_problem(), &Options::default().with_start(start)),
        Err(SolveError::IllegalStart(_))
    ));
}
