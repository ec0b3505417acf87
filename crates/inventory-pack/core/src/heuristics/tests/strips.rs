//! The methods on a strip, through `minimize`.

use proptest::prelude::*;

use super::*;
use crate::generate::Recipe;
use crate::{CancelToken, Objective, Plan, ProblemBuilder, SolveError, Status, minimize};

fn for_strips() -> impl Iterator<Item = Method> {
    textbook().filter(|method| !matches!(method, Method::LayoutSearch | Method::Grasp))
}

fn strip(container: Container, sizes: &[(u32, u32, u64)]) -> ProblemBuilder {
    // Profits that would reverse the order, if they took any part.
    let items = sizes.iter().map(|&(width, height, copies)| {
        Item::rectangle(width, height).with_copies(copies).with_profit(1)
    });
    Problem::builder().minimize(Objective::Height).container(container).items(items)
}

/// Minimizes, and checks that any layout is legal, and so holds every copy.
fn planned(problem: &Problem, method: Method, options: Options) -> Plan {
    let plan = minimize(problem, &options.with_method(method)).unwrap();
    assert!(plan.value().is_none() || check(problem, plan.layout()).is_empty(), "{method}");
    plan
}

fn sizes(most: usize) -> impl Strategy<Value = Vec<(u32, u32, u64)>> {
    prop::collection::vec((1..=6u32, 1..=6u32, 0..=2u64), 0..most)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_construction_packs_a_strip_as_it_would_a_tall_container(sizes in sizes(12), width in 6..12u32) {
        let open = strip(Container::strip(width), &sizes).build().unwrap();
        let items = sizes.iter().map(|&(w, h, copies)| Item::rectangle(w, h).with_copies(copies));
        let tall = problem(width, 150, items);
        for method in constructive() {
            let plan = planned(&open, method, Options::default());
            let found = plan.placements().iter().map(|spot| (spot.item, spot.x, spot.y)).collect_vec();
            let expected = by_cells::spots(&tall, method).unwrap_or_else(|| spots(&tall, method));
            prop_assert_eq!(found, expected, "{}", method);
        }
    }

    #[test]
    fn the_proven_height_lies_between_each_bound_and_value(sizes in sizes(5), turns: bool) {
        let problem = strip(Container::strip(7), &sizes).rotation(turns).build().unwrap();
        let least = planned(&problem, Method::Auto, Options::default().with_steps(10_000_000));
        prop_assert_eq!(least.status(), Status::Optimal);
        for method in for_strips() {
            let plan = planned(&problem, method, Options::default().with_steps(100));
            prop_assert!(plan.lower_bound() <= least.value() && least.value() <= plan.value(), "{}", method);
        }
    }
}

#[test]
fn the_searches_lower_their_start() {
    let recipe = Recipe::default().with_strip(true).with_container(100, 1).with_items(20);
    let problem = recipe.with_widths(10..=50).with_heights(10..=50).generate(1).unwrap();
    let height = |method| planned(&problem, method, Options::default().with_steps(10_000)).value();
    for method in for_strips().filter(|method| method.is_search()) {
        let doubles = method == Method::DoublingSearch;
        let start = if doubles { Method::ScoredSkyline } else { Method::BottomLeftFill };
        assert!(height(method) < height(start), "{method}");
    }
}

#[test]
fn a_search_finds_a_perfect_layout_under_a_ceiling_that_its_start_misses() {
    // A pinwheel of four around a square. The doubling search's skyline does not find it.
    let sizes = [(3, 2, 2), (2, 3, 2), (1, 1, 1)];
    let problem = strip(Container::new(5, 5), &sizes).build().unwrap();
    let start = planned(&problem, Method::BottomLeftFill, Options::default());
    assert_eq!((start.status(), start.lower_bound()), (Status::Unknown, Some(5)));
    for method in for_strips().filter(|&it| it.is_search() && it != Method::DoublingSearch) {
        let plan = planned(&problem, method, Options::default().with_steps(10_000));
        assert_eq!((plan.status(), plan.value()), (Status::Optimal, Some(5)), "{method}");
    }
}

#[test]
fn a_strip_that_is_cut_short_is_finished_with_shelves() {
    let recipe = Recipe::default().with_strip(true).with_container(100_000, 1).with_items(5000);
    let problem = recipe.with_widths(1..=1000).with_heights(1..=1000).generate(3).unwrap();
    let token = CancelToken::new();
    token.cancel();
    for method in [Method::IhBl, Method::DoublingSearch] {
        let plan = planned(&problem, method, Options::default().with_cancel(token.clone()));
        assert_eq!(plan.placements().len(), 5000, "{method}");
    }
}

#[test]
fn a_lower_start_is_kept() {
    let problem = strip(Container::strip(4), &[(2, 4, 1), (2, 3, 1), (2, 1, 1)]).build().unwrap();
    let start = planned(&problem, Method::Bl, Options::default()).into_layout();
    let shelves = |options| planned(&problem, Method::NextFitDecreasingHeight, options).value();
    assert_eq!(
        [Options::default(), Options::default().with_start(start)].map(shelves),
        [Some(5), Some(4)]
    );
}

#[test]
fn what_a_method_cannot_do_is_refused_by_name() {
    let of = |size| strip(Container::strip(4), &[size]);
    for (builder, method, words) in [
        (of((5, 1, 1)).rotation(true), Method::Bl, "only when turned"),
        (of((1, 1, 1)).spacing(1), Method::Bl, "spacing"),
        (of((1, 1, 1)).minimize(Objective::Area), Method::Bl, "anything but height"),
        (of((1, 1, 1)), Method::Grasp, "leave out"),
    ] {
        let refusal = minimize(&builder.build().unwrap(), &Options::default().with_method(method));
        assert!(
            matches!(refusal, Err(SolveError::Unsupported { rule, .. }) if rule.contains(words))
        );
    }
}
