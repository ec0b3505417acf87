//! Small cases, worked on paper, that tell the methods apart.

use super::*;
use crate::generate::Recipe;

/// A problem whose items rank in the order given.
fn ranked(width: u32, height: u32, sizes: &[(u32, u32)]) -> Problem {
    let items =
        sizes.iter().zip((1..=sizes.len() as u64).rev()).map(|(&(width, height), factor)| {
            Item::rectangle(width, height).with_profit(u64::from(width * height) * factor)
        });
    problem(width, height, items)
}

#[test]
fn ibl_falls_into_a_shaft_that_bl_slides_over() {
    // The first three items leave a shaft above the second.
    let problem = ranked(5, 6, &[(2, 2), (1, 1), (2, 2), (1, 1)]);
    assert_eq!(spots(&problem, Method::Bl), [(0, 0, 0), (1, 2, 0), (2, 3, 0), (3, 0, 2)]);
    assert_eq!(spots(&problem, Method::Ibl), [(0, 0, 0), (1, 2, 0), (2, 3, 0), (3, 2, 1)]);
}

#[test]
fn an_item_whose_entry_is_taken_is_skipped_until_gaps_are_filled() {
    let problem = ranked(3, 2, &[(1, 1), (2, 2), (1, 1)]);
    assert_eq!(spots(&problem, Method::Bl), [(0, 0, 0), (1, 1, 0)]);
    assert_eq!(spots(&problem, Method::FgBl), [(0, 0, 0), (1, 1, 0), (2, 0, 1)]);
    assert_eq!(spots(&problem, Method::IhBl), [(1, 0, 0), (0, 2, 0), (2, 2, 1)]);
}

#[test]
fn the_dropped_item_returns_only_if_room_is_left() {
    let crowded = ranked(3, 2, &[(2, 2), (3, 1), (3, 1)]);
    assert_eq!(spots(&crowded, Method::DropBl), [(1, 0, 0), (2, 0, 1)]);
    let roomy = ranked(3, 2, &[(2, 2), (1, 1)]);
    assert_eq!(spots(&roomy, Method::DropIbl), [(1, 2, 0), (0, 0, 0)]);
}

#[test]
fn best_fit_takes_the_widest_item_and_places_it_by_its_policy() {
    let problem = ranked(9, 9, &[(1, 1), (5, 2), (2, 3)]);
    assert_eq!(spots(&problem, Method::BestFitLeftmost), [(1, 0, 0), (2, 5, 0), (0, 7, 0)]);
    assert_eq!(spots(&problem, Method::BestFitTallest), [(1, 0, 0), (2, 7, 0), (0, 6, 0)]);
    assert_eq!(spots(&problem, Method::BestFitShortest), [(1, 0, 0), (2, 5, 0), (0, 7, 0)]);
    let problem = ranked(9, 9, &[(5, 1), (4, 3), (1, 1)]);
    assert_eq!(spots(&problem, Method::BestFitShortest)[2], (2, 4, 1));
    assert_eq!(spots(&problem, Method::BestFitLeftmost)[2], (2, 0, 1));
}

#[test]
fn the_scored_skyline_prefers_an_item_that_ends_level() {
    let problem = ranked(5, 9, &[(3, 2), (1, 1), (2, 3), (2, 2)]);
    assert_eq!(spots(&problem, Method::ScoredSkyline)[..2], [(0, 0, 0), (3, 3, 0)]);
}

#[test]
fn next_fit_never_returns_to_a_shelf() {
    let problem = ranked(5, 5, &[(1, 1), (3, 2), (4, 3), (3, 2)]);
    let shelved = spots(&problem, Method::NextFitDecreasingHeight);
    assert_eq!(shelved, [(2, 0, 0), (1, 0, 3), (0, 3, 3)]);
}

#[test]
fn the_searches_improve_on_their_start_and_follow_their_seed() {
    let problem = Recipe::default().generate(1).unwrap();
    let start = solved(&problem, Method::BottomLeftFill, Options::default());
    for method in searches() {
        let seeded =
            |seed| solved(&problem, method, Options::default().with_steps(20_000).with_seed(seed));
        assert!(seeded(0).profit() > start.profit(), "{method}");
        assert_eq!(seeded(0), seeded(0), "{method}");
        assert_ne!(seeded(0), seeded(1), "{method}");
    }
}
