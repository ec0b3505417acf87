//! Budgets, huge inputs and refused rules.

use std::time::Duration;

use super::*;
use crate::generate::Recipe;
use crate::{CancelToken, Pin, ProblemBuilder, Rect, SolveError};

#[test]
fn a_construction_of_ordinary_size_finishes_on_any_budget() {
    let roomy = Recipe::default().with_container(140, 140).with_items(1000);
    for problem in [Recipe::default(), roomy].map(|recipe| recipe.generate(2).unwrap()) {
        for method in constructive() {
            let exact = solved(&problem, method, Options::default().with_steps(u64::MAX));
            let tight = [
                Options::default().with_steps(1),
                Options::default().with_time_limit(Duration::ZERO),
            ];
            for options in tight {
                assert_eq!(solved(&problem, method, options), exact, "{method}");
            }
        }
    }
}

#[test]
fn a_huge_construction_stops_with_the_layout_so_far() {
    let recipe = Recipe::default().with_container(1_000_000, 1_000_000).with_items(30_000);
    let problem = recipe.with_widths(1..=1000).with_heights(1..=1000).generate(3).unwrap();
    for method in [Method::IhBl, Method::DropIbl, Method::ScoredSkyline, Method::LayoutSearch] {
        let packed = solved(&problem, method, Options::default()).placements().len();
        assert!((100..30_000).contains(&packed), "{method} packed {packed}");
    }
}

#[test]
fn a_billion_copies_cost_no_more_than_those_that_fit() {
    let problem = problem(30, 30, [Item::rectangle(1, 2).with_copies(1_000_000_000)]);
    for method in textbook() {
        assert_eq!(solved(&problem, method, Options::default()).profit(), 900, "{method}");
    }
}

#[test]
fn a_search_without_a_limit_ends_when_all_is_packed_or_it_is_cancelled() {
    let endless = || Options::default().with_steps(u64::MAX);
    // Bottom-Left-Fill leaves no room for the large square.
    let tight =
        problem(3, 2, [Item::rectangle(1, 1).with_profit(9).with_copies(2), Item::rectangle(2, 2)]);
    let token = CancelToken::new();
    token.cancel();
    for method in searches().filter(|&method| method != Method::DoublingSearch) {
        assert_eq!(solved(&tight, method, endless().with_cancel(token.clone())).profit(), 18);
        assert_eq!(solved(&tight, method, endless()).profit(), 22);
    }
}

#[test]
fn every_other_rule_is_refused_by_name() {
    let square = || Item::rectangle(1, 1);
    let case = || Container::new(4, 4);
    let of = |container| Problem::builder().container(container).item(square());
    let cases: [(ProblemBuilder, &str); 8] = [
        (of(case()).container(case()), "several containers"),
        (of(case()).max_weight(5), "weight limits"),
        (of(case().with_max_weight(5)), "weight limits"),
        (of(case().with_blocked(Rect::new(0, 0, 1, 1))), "blocked areas"),
        (of(case()).item(square().with_pin(Pin::new(0, 1, 1))), "pinned items"),
        (of(case()).require_all(), "required items"),
        (of(case()).spacing(1), "spacing"),
        (of(case().with_margin(1)), "margins"),
    ];
    for (builder, rule) in cases {
        let problem = builder.build().unwrap();
        for method in textbook() {
            let refusal = solve(&problem, &Options::default().with_method(method));
            assert_eq!(refusal, Err(SolveError::Unsupported { method, rule }));
        }
    }
}

#[test]
fn permission_to_rotate_goes_unused() {
    let problem = problem(2, 1, [Item::rectangle(1, 2).with_rotation(true)]);
    for method in textbook() {
        assert_eq!(spots(&problem, method), [], "{method}");
    }
}
