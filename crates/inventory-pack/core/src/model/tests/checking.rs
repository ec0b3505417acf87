use itertools::{Itertools, iproduct};

use super::{layout, scattered};
use crate::model::{
    Container, Fault, Item, Layout, Objective, Pin, Placement, Problem, Rect, check,
};
use crate::testing::{legal_additions, random_stock_problem};

#[test]
fn each_copy_of_a_container_has_the_rules_to_itself() {
    let container = Container::new(4, 2).with_blocked(Rect::new(3, 0, 1, 1)).with_max_weight(3);
    let problem = Problem::builder()
        .minimize(Objective::Containers)
        .container(container.with_copies(3))
        .item(Item::rectangle(2, 2).with_weight(2).with_copies(3).with_pin(Pin::new(0, 0, 0)))
        .build()
        .unwrap();
    let faults =
        |places: &[_]| check(&problem, &layout(places)).iter().map(Fault::to_string).collect_vec();
    assert_eq!(faults(&[(0, 2, 0, 0), (0, 0, 0, 0), (0, 1, 0, 0)]), [""; 0]);
    assert_eq!(
        faults(&[(0, 2, 1, 0), (0, 3, 0, 0), (0, 2, 2, 0)]),
        [
            "placement 1 names a copy of its container that does not exist",
            "placements 0 and 2 overlap",
            "placement 2 covers a blocked area",
            "copy 2 of container 0 holds a weight of 4, over its limit of 3",
            "item 0 has no copy at its pin 0",
        ]
    );
    assert_eq!(faults(&[(0, 0, 0, 0)]), ["item 0 has 1 packed, but the objective needs all 3"]);
}

#[test]
fn the_checker_takes_just_the_additions_that_brute_force_finds() {
    let is_sound = |problem: &Problem, layout: &Layout| {
        let is_count =
            |fault: &Fault| matches!(fault, Fault::TooFew { .. } | Fault::TooMany { .. });
        check(problem, layout).iter().all(is_count)
    };
    for seed in 0..300 {
        let problem = random_stock_problem(seed);
        let start = scattered(&problem, seed);
        let used = start.used_copies(&problem);
        let places = iproduct!(0..used.len(), 0..9, 0..6, 0..5, [false, true])
            .filter(|&(container, copy, ..)| u64::from(copy) <= used[container])
            .map(|(container, copy, x, y, rotated)| {
                Placement::new(0, container, x, y).with_container_copy(copy).with_rotated(rotated)
            });
        let taken = places.filter(|&place| {
            is_sound(&problem, &start.placements.iter().copied().chain([place]).collect())
        });
        assert_eq!(
            taken.collect_vec(),
            legal_additions(&problem, &start.placements, 0),
            "seed {seed}"
        );
    }
}

#[test]
fn many_copies_with_many_blocked_areas_are_checked_and_accounted_for() {
    let (copies, teeth) = (100_000, 20_000);
    let comb = (0..teeth).fold(Container::new(2 * teeth, 1), |container, tooth| {
        container.with_blocked(Rect::new(2 * tooth + 1, 0, 1, 1))
    });
    let problem = Problem::builder()
        .container(comb.with_copies(copies.into()))
        .items([Item::rectangle(1, 1).with_copies(copies.into()), Item::rectangle(2, 1)])
        .build()
        .unwrap();
    let mut spread =
        layout(&(0..copies).rev().map(|copy| (0, copy, copy % teeth * 2, 0)).collect_vec());
    assert_eq!(check(&problem, &spread), []);
    assert_eq!(spread.patterns(&problem).len(), teeth as usize);
    assert_eq!(spread.left_out(&problem).iter().map(|left| left.item()).collect_vec(), [1]);
    spread.placements[7].x += 1;
    assert_eq!(check(&problem, &spread), [Fault::CoversBlocked { placement: 7 }]);
}

#[test]
fn the_largest_numbers_are_faults_and_not_overflows() {
    for &objective in Objective::all() {
        let container = Container::new(9, 9).with_margin(1).with_blocked(Rect::new(0, 0, 2, 2));
        let builder = Problem::builder().container(container).item(Item::rectangle(2, 2));
        let problem = builder.minimize(objective).build().unwrap();
        let wild = layout(&[(0, u32::MAX, u32::MAX, u32::MAX), (usize::MAX, 0, 0, 0)]);
        let expected = [
            Fault::UnknownContainerCopy { placement: 0 },
            Fault::Outside { placement: 0 },
            Fault::UnknownItem { placement: 1 },
        ];
        assert_eq!(check(&problem, &wild), expected);
        assert!(wild.value(&problem) >= Some(81));
        assert_eq!(wild.patterns(&problem)[0].usage(), wild.usage(&problem)[0]);
    }
}
