//! The reason that each item is left out.

use inventory_pack::{
    Container, Item, Layout, Method, Options, Placement, Problem, Reason, Rect, check, solve,
};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn reasons(problem: &Problem, layout: &Layout) -> Vec<Reason> {
    layout.left_out(problem).iter().map(|left| left.reason()).collect()
}

#[test]
fn a_hole_that_a_method_passed_by_is_not_called_no_room() {
    // The post takes the corner by which Bottom-Left lets items in.
    let items = [(4, 1, 90), (1, 5, 50), (3, 3, 9), (5, 2, 1)]
        .map(|(width, height, profit)| Item::rectangle(width, height).with_profit(profit));
    let problem = Problem::builder().container(Container::new(5, 5)).items(items).build().unwrap();
    let solution = solve(&problem, &Options::default().with_method(Method::Bl)).unwrap();
    assert_eq!(reasons(&problem, solution.layout()), [Reason::Skipped, Reason::NoRoom]);
}

#[test]
fn a_large_layout_is_settled_and_a_scattered_one_claims_nothing_false() {
    let bricks = Problem::builder()
        .container(Container::new(1201, 900))
        .items([Item::rectangle(3, 2).with_copies(200_000), Item::rectangle(1, 900)])
        .build()
        .unwrap();
    let wall = iproduct!(0..400, 0..450).map(|(x, y)| Placement::new(0, 0, 3 * x, 2 * y));
    assert_eq!(reasons(&bricks, &wall.collect()), [Reason::NoRoom, Reason::Skipped]);

    // The only hole for the long strip is at the top, above more steps than are searched.
    let stairs = (0..5000).map(|step| Rect::new(2 * step, 2 * step, 1, 1));
    let scattered = Problem::builder()
        .container(stairs.fold(Container::new(10_000, 10_010), Container::with_blocked))
        .items([Item::rectangle(2, 2), Item::rectangle(10_000, 5)])
        .build()
        .unwrap();
    assert_eq!(reasons(&scattered, &Layout::default()), [Reason::Skipped, Reason::Unknown]);
}

fn small_problem() -> impl Strategy<Value = Problem> {
    let container = (3..8u32, 3..8u32, 0..2u32, 0..9u64, 0..3u32, 0..3u32).prop_map(
        |(width, height, margin, max_weight, x, y)| {
            let container = Container::new(width, height).with_blocked(Rect::new(x, y, 1, 1));
            container.with_margin(margin).with_max_weight(max_weight)
        },
    );
    let item =
        (1..5u32, 1..5u32, 0..4u64, any::<bool>()).prop_map(|(width, height, weight, turns)| {
            Item::rectangle(width, height).with_weight(weight).with_rotation(turns).with_copies(99)
        });
    (prop::collection::vec(container, 1..3), prop::collection::vec(item, 3), 0..2u32).prop_map(
        |(containers, items, spacing)| {
            let builder = Problem::builder().containers(containers).items(items);
            builder.spacing(spacing).max_weight(10).build().unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_item_is_skipped_exactly_when_the_checker_would_take_one_more(
        problem in small_problem(),
        tries in prop::collection::vec((0..3usize, 0..2usize, 0..7u32, 0..7u32), 0..40),
    ) {
        let with = |layout: &Layout, extra| -> Option<Layout> {
            let larger = layout.placements().iter().copied().chain([extra]).collect();
            check(&problem, &larger).is_empty().then_some(larger)
        };
        let layout = tries.into_iter().fold(Layout::default(), |layout, (item, container, x, y)| {
            with(&layout, Placement::new(item, container, x, y)).unwrap_or(layout)
        });
        let could_be_added = (0..3).map(|item| {
            iproduct!(0..2, 0..7, 0..7, [false, true]).any(|(container, x, y, rotated)| {
                with(&layout, Placement::new(item, container, x, y).with_rotated(rotated)).is_some()
            })
        });
        let reasons = reasons(&problem, &layout);
        prop_assert!(!reasons.contains(&Reason::Unknown));
        let skipped = reasons.iter().map(|&reason| reason == Reason::Skipped);
        prop_assert_eq!(skipped.collect_vec(), could_be_added.collect_vec());
    }
}
