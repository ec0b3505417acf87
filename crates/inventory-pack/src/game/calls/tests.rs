//! The three buttons, on random inventories, against brute force.

use itertools::Itertools;

use super::*;
use crate::game::buttons::requiring_exactly;
use crate::model::{Item, Pin, Placement, Rect, check};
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

/// The same inventory in lengths that are too long for a grid, so that it takes the other way.
fn enlarged(problem: &Problem, carried: &Layout) -> (Problem, Layout) {
    let (mut problem, mut carried) = (problem.clone(), carried.clone());
    let mut lengths = vec![&mut problem.spacing];
    for own in &mut problem.containers {
        lengths.extend([&mut own.width, &mut own.height, &mut own.margin]);
        lengths.extend(
            own.blocked.iter_mut().flat_map(|Rect { x, y, width, height }| [x, y, width, height]),
        );
    }
    for own in &mut problem.items {
        lengths.extend([&mut own.width, &mut own.height]);
        lengths.extend(own.pins.iter_mut().flat_map(|pin| [&mut pin.x, &mut pin.y]));
    }
    lengths.extend(carried.placements.iter_mut().flat_map(|own| [&mut own.x, &mut own.y]));
    lengths.into_iter().for_each(|length| *length *= 1000);
    (problem, carried)
}

/// The fewest carried placements to lift so that these counts fit around the others.
fn fewest_lifts(problem: &Problem, carried: &Layout, counts: &[u64]) -> Option<usize> {
    let is_pinned = |own: &Placement| problem.pinned().any(|pin| pin == *own);
    let loose = carried.placements.iter().filter(|own| !is_pinned(own)).collect_vec();
    let is_enough = |lifted: &Vec<usize>| {
        let mut problem = requiring_exactly(problem, counts.to_vec());
        for (_, own) in loose.iter().enumerate().filter(|own| !lifted.contains(&own.0)) {
            problem.items[own.item].pins.push(Pin::at(own));
        }
        best_profit(&problem).is_some()
    };
    (0..loose.len()).powerset().find(is_enough).map(|lifted| lifted.len())
}

#[test]
fn pick_up_proves_the_fewest_moves_on_a_grid_and_in_lengths() {
    let mut several = 0;
    for ((problem, carried), item) in inventories(2500, 1).cartesian_product(0..2) {
        let Ok(PickUp::Stowed(stowed)) = pick_up(&problem, &carried, item, &Options::default())
        else {
            continue;
        };
        if stowed.moves().is_empty() {
            continue;
        }
        let fewest = fewest_lifts(&problem, &carried, &stowed.layout().counts(&problem));
        let (problem, carried) = enlarged(&problem, &carried);
        let Ok(PickUp::Stowed(large)) = pick_up(&problem, &carried, item, &Options::default())
        else {
            panic!("it fits")
        };
        assert!(is_legal(&problem, large.layout()));
        for stowed in [stowed, large] {
            assert_eq!((Some(stowed.moves().len()), stowed.has_fewest_moves()), (fewest, true));
        }
        several += u32::from(fewest > Some(1));
    }
    assert!(several > 5, "{several}");
}

#[test]
fn loot_changes_nothing_when_it_finds_nothing_better() {
    for (mut problem, carried) in
        inventories(300, 2).flat_map(|own| [enlarged(&own.0, &own.1), own])
    {
        let counts = carried.counts(&problem);
        for (item, count) in problem.items.iter_mut().zip(counts) {
            (item.copies, item.min_copies) = (count, 0);
        }
        let looted = loot(&problem, &carried, &Options::default()).unwrap();
        assert!(looted.placements().iter().sorted().eq(carried.placements.iter().sorted()));
    }
}

#[test]
fn loot_keeps_things_where_they_lie_and_prefers_them_on_a_tie() {
    let (rival, old, gem) =
        (Item::rectangle(2, 1), Item::rectangle(1, 2).with_rotation(true), Item::rectangle(1, 1));
    let problem =
        rectangles(&[(3, 1)], &[]).items([rival, old, gem.with_profit(9)]).build().unwrap();
    let carried = Layout::from_iter([Placement::new(1, 0, 1, 0).with_rotated(true)]);
    for (problem, carried) in [enlarged(&problem, &carried), (problem, carried)] {
        let looted = loot(&problem, &carried, &Options::default()).unwrap();
        assert!(looted.profit() == 11 && looted.placements().contains(&carried.placements[0]));
    }
}

#[test]
fn sort_does_not_depend_on_the_order_of_items_with_ids() {
    for (mut problem, carried) in
        inventories(200, 2).flat_map(|own| [enlarged(&own.0, &own.1), own])
    {
        (0..).zip(&mut problem.items).for_each(|(id, item)| item.id = Some(format!("{id}").into()));
        let last = problem.items.len() - 1;
        let reversed = |layout: &Layout| -> Layout {
            layout
                .placements
                .iter()
                .map(|own| Placement { item: last - own.item, ..*own })
                .sorted()
                .collect()
        };
        let sorted = sort(&problem, &carried, &Options::default()).unwrap();
        assert!(is_legal(&problem, &sorted) && sorted.counts(&problem) == carried.counts(&problem));
        problem.items.reverse();
        let other = sort(&problem, &reversed(&carried), &Options::default()).unwrap();
        assert!(other.placements.into_iter().sorted().eq(reversed(&sorted).placements));
    }
}

#[test]
fn sort_leaves_guns_upright() {
    let problem = rectangles(&[(10, 10)], &[(8, 2, 2), (3, 2, 2)]).rotation(true).build().unwrap();
    let on_end = |item, x| Placement::new(item, 0, x, 0).with_rotated(true);
    let carried = Layout::from_iter([on_end(0, 0), on_end(0, 2), on_end(1, 4), on_end(1, 6)]);
    for (problem, carried) in [enlarged(&problem, &carried), (problem, carried)] {
        assert!(
            !sort(&problem, &carried, &Options::default())
                .unwrap()
                .placements
                .iter()
                .any(Placement::rotated)
        );
    }
}

#[test]
fn the_calls_take_cuts_and_an_empty_stock() {
    let options = Options::default().with_steps(3000);
    for (problem, carried) in inventories(300, 1) {
        let sawn = problem.clone().into_builder().stages(2).build().unwrap();
        if is_legal(&sawn, &carried) {
            assert!(is_legal(&sawn, &sort(&sawn, &carried, &options).unwrap()));
            assert!(
                loot(&sawn, &carried, &options)
                    .is_ok_and(|own| !own.status().has_layout() || is_legal(&sawn, own.layout()))
            );
            if let Ok(PickUp::Stowed(stowed)) = pick_up(&sawn, &carried, 0, &options) {
                assert!(is_legal(&sawn, stowed.layout()));
            }
        }
    }
    let none = rectangles(&[], &[(1, 1, 1)]).container(crate::Container::new(1, 1).with_copies(0));
    let (none, empty) = (none.build().unwrap(), Layout::default());
    assert_eq!(sort(&none, &empty, &options), Ok(empty.clone()));
    assert_eq!(loot(&none, &empty, &options).unwrap().profit(), 0);
    assert_eq!(pick_up(&none, &empty, 0, &options), Ok(PickUp::NoRoom));
}

#[test]
fn pick_up_takes_an_empty_pouch_before_it_merges_stacks() {
    let builder = Problem::builder().container(crate::Container::new(1, 1).with_copies(9));
    let items = [Item::rectangle(1, 1).with_copies(3).with_stack(60), Item::rectangle(1, 1)];
    let problem = builder.items(items).build().unwrap();
    let carried = (0..3).map(|copy| Placement::new(0, 0, 0, 0).with_container_copy(copy)).collect();
    let picked = pick_up(&problem, &carried, 1, &Options::default());
    assert!(matches!(picked, Ok(PickUp::Stowed(stowed)) if stowed.moves().is_empty()));
}
