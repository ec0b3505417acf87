//! The three buttons, on random inventories, against brute force.

use itertools::Itertools;

use super::*;
use crate::model::{Placement, check};
use crate::random::Random;
use crate::testing::{best_profit, legal_additions, random_problem, rectangles};

/// Problems, each with some of its copies scattered in it.
fn inventories(count: u64, size: u32) -> impl Iterator<Item = (Problem, Layout)> {
    (0..count).filter_map(move |seed| {
        let (problem, mut random) = (random_problem(seed, size), Random::new(seed));
        let mut placed = problem.pinned().collect_vec();
        for (index, item) in problem.items().iter().enumerate() {
            for _ in item.pins().len()
                ..random.below(item.copies() as usize + 2).min(item.copies() as usize)
            {
                let places = legal_additions(&problem, &placed, index);
                placed.extend(places.get(random.below(places.len())));
            }
        }
        let carried = Layout::from_iter(placed);
        is_legal(&problem, &carried).then_some((problem, carried))
    })
}

fn is_legal(problem: &Problem, layout: &Layout) -> bool {
    check(problem, layout).iter().all(Fault::is_shortfall)
}

fn budgets() -> [Options; 2] {
    [Options::default().with_steps(0), Options::default()]
}

#[test]
fn sort_keeps_every_copy_and_a_second_sort_changes_nothing() {
    for (problem, carried) in inventories(400, 2) {
        for options in budgets() {
            let sorted = sort(&problem, &carried, &options).unwrap();
            assert!(is_legal(&problem, &sorted));
            assert_eq!(sorted.counts(&problem), carried.counts(&problem));
        }
        let once = sort(&problem, &carried, &Options::default()).unwrap();
        assert_eq!(sort(&problem, &once, &Options::default()).unwrap(), once);
    }
}

#[test]
fn loot_finds_the_optimum_and_never_loses_profit() {
    for (problem, carried) in inventories(400, 1) {
        let [hasty, patient] = budgets().map(|options| loot(&problem, &carried, &options).unwrap());
        assert_eq!(
            patient.status().has_layout().then_some(patient.profit()),
            best_profit(&problem)
        );
        if check(&problem, &carried).is_empty() {
            assert!(hasty.status().has_layout() && hasty.profit() >= carried.profit(&problem));
        }
    }
}

#[test]
fn pick_up_moves_only_when_it_must_and_its_no_is_true() {
    let (mut rearranged, mut refused) = (0, 0);
    for ((problem, carried), item) in inventories(2500, 1).cartesian_product(0..2) {
        let mut counts = carried.counts(&problem);
        counts[item] += 1;
        if counts[item] > problem.items()[item].copies() {
            assert_eq!(
                pick_up(&problem, &carried, item, &Options::default()),
                Err(SolveError::NothingToPickUp { item })
            );
            continue;
        }
        let has_free_place = !legal_additions(&problem, carried.placements(), item).is_empty();
        let is_possible = best_profit(&requiring_exactly(&problem, counts.clone())).is_some();
        for options in budgets() {
            match pick_up(&problem, &carried, item, &options).unwrap() {
                PickUp::Stowed(stowed) => {
                    let destination = |placement: &Placement| {
                        stowed
                            .moves()
                            .iter()
                            .find(|step| step.from() == *placement)
                            .map_or(*placement, Move::to)
                    };
                    let replayed: Layout = carried
                        .placements()
                        .iter()
                        .map(destination)
                        .chain([stowed.placement()])
                        .collect();
                    assert!(is_legal(&problem, &replayed) && is_legal(&problem, stowed.layout()));
                    assert_eq!(
                        (&replayed.counts(&problem), &stowed.layout().counts(&problem)),
                        (&counts, &counts)
                    );
                    assert_eq!(stowed.moves().is_empty(), has_free_place);
                    rearranged += u32::from(!has_free_place);
                }
                PickUp::NoRoom => {
                    assert!(!is_possible);
                    refused += 1;
                }
                PickUp::Unsettled => assert!(!has_free_place && options.steps == Some(0)),
            }
        }
    }
    assert!(rearranged > 50 && refused > 50, "{rearranged} {refused}");
}

#[test]
fn pick_up_moves_one_thing_when_one_is_in_the_way() {
    let problem = rectangles(&[(8, 3)], &[(2, 2, 3), (1, 1, 1), (8, 1, 1)]).build().unwrap();
    let carried = Layout::from_iter(
        [(0, 1, 1), (0, 3, 1), (0, 6, 1), (1, 4, 0)]
            .map(|(item, x, y)| Placement::new(item, 0, x, y)),
    );
    let PickUp::Stowed(stowed) = pick_up(&problem, &carried, 2, &Options::default()).unwrap()
    else {
        panic!("it fits")
    };
    assert_eq!(stowed.moves().iter().map(|step| step.from().item()).collect_vec(), [1]);
}

#[test]
fn pick_up_leaves_what_lies_in_any_copy_of_a_container() {
    let pouches = crate::Container::new(2, 1).with_unlimited_copies();
    let problem = rectangles(&[], &[(1, 1, 2), (2, 1, 1)]).container(pouches).build().unwrap();
    let carried =
        Layout::from_iter([0, 70].map(|copy| Placement::new(0, 0, 1, 0).with_container_copy(copy)));
    let PickUp::Stowed(stowed) = pick_up(&problem, &carried, 1, &Options::default()).unwrap()
    else {
        panic!("it fits")
    };
    assert!(stowed.moves().is_empty() && is_legal(&problem, stowed.layout()));
    assert_eq!(stowed.placement().container_copy(), 1);
}
