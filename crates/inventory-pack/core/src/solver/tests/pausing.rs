//! A search that is advanced in slices.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::properties::assert_tidy;
use super::solved;
use crate::generate::Recipe;
use crate::testing::{best_profit, loot_problem, planted_problem, random_problem};
use crate::{CancelToken, Options, Problem, Search, check};

/// Advances until it is finished or has had `steps` in all.
fn sliced(problem: &Problem, slice: u64, steps: u64) -> Search {
    let mut search = Search::new(problem, &Options::default()).unwrap();
    for _ in (0..steps).step_by(slice as usize) {
        search.advance(slice);
    }
    search
}

#[test]
fn slices_of_any_size_reach_the_layout_and_the_proof_of_an_unbroken_search() {
    let problems = (0..25).flat_map(|seed| {
        [Recipe::default().generate(seed).unwrap(), loot_problem(seed), planted_problem(seed).0]
    });
    let mut proofs = 0;
    for problem in problems {
        let unbroken = sliced(&problem, 40_000, 40_000);
        if unbroken.is_finished() {
            proofs += 1;
            assert_eq!(unbroken.solution(), solved(&problem, 40_000));
            for slice in [1, 37, 1000] {
                assert_eq!(sliced(&problem, slice, 40_000).solution(), unbroken.solution());
            }
        }
    }
    assert!(proofs > 30, "{proofs}");
}

#[test]
fn what_a_paused_search_shows_is_true_at_every_step() {
    for seed in 0..500 {
        let problem = random_problem(seed, 1);
        let (best, mut search) = (best_profit(&problem), sliced(&problem, 1, 0));
        while !search.is_finished() {
            assert!(search.profit() <= best && best <= search.upper_bound(), "seed {seed}");
            let solution = search.solution();
            if solution.status().has_layout() {
                assert_eq!(check(&problem, solution.layout()), []);
                assert_tidy(&problem, solution.layout());
            }
            search.advance(3);
        }
        assert_eq!((search.profit(), search.upper_bound()), (best, best), "seed {seed}");
    }
}

#[test]
fn a_search_outlives_its_problem_moves_between_threads_and_can_be_cancelled() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let token = CancelToken::new();
    let options =
        Options::default().with_cancel(token.clone()).with_threads(NonZeroUsize::new(2).unwrap());
    let hard =
        Recipe::default().with_container(301, 299).with_widths(20..=70).with_heights(20..=70);
    let mut search = shareable(Search::new(&hard.generate(1).unwrap(), &options).unwrap());
    let first = search.profit();
    search.advance_for(Duration::from_millis(1));
    search = std::thread::spawn(|| {
        assert!((0..10).all(|_| !search.advance(2000)));
        search
    })
    .join()
    .unwrap();
    assert!(search.profit() > first && !search.is_finished());
    token.cancel();
    search.advance(u64::MAX);
    assert!(search.is_finished());
}
