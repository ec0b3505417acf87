//! The textbook methods, through `solve`.

mod by_cells;
mod examples;
mod limits;
mod properties;
mod searches;
mod strips;
mod traces;

use itertools::Itertools;
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

use crate::{Container, Item, Method, Options, Problem, Solution, check, solve};

fn textbook() -> impl Iterator<Item = Method> {
    Method::all().iter().copied().filter(|&method| method != Method::Auto)
}

fn problem(width: u32, height: u32, items: impl IntoIterator<Item = Item>) -> Problem {
    Problem::builder().container(Container::new(width, height)).items(items).build().unwrap()
}

/// Solves, and checks that the layout is legal.
fn solved(problem: &Problem, method: Method, options: Options) -> Solution {
    let solution = solve(problem, &options.with_method(method)).unwrap();
    assert_eq!(check(problem, solution.layout()), [], "{method}");
    solution
}

/// Each copy's item, x and y, in the order of placement.
fn spots(problem: &Problem, method: Method) -> Vec<(usize, u32, u32)> {
    let solution = solved(problem, method, Options::default());
    solution.placements().iter().map(|spot| (spot.item, spot.x, spot.y)).collect_vec()
}

fn constructive() -> impl Iterator<Item = Method> {
    textbook().filter(|method| !method.is_search())
}

fn searches() -> impl Iterator<Item = Method> {
    textbook().filter(|method| method.is_search())
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
