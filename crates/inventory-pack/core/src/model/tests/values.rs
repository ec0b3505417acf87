use super::{layout, scattered};
use crate::model::{Container, Item, Layout, Objective, Plan, Problem, Status, check};
use crate::testing::{
    best_profit, least_value, planted_objective_problem, random_objective_problem,
    random_stock_problem, rectangles,
};

#[test]
fn each_used_copy_is_paid_for_once() {
    let builder = Problem::builder()
        .containers([Container::new(4, 4).with_cost(7).with_copies(9), Container::new(2, 3)])
        .item(Item::rectangle(2, 2).with_copies(4));
    let mut packed = layout(&[(0, 5, 0, 0), (0, 1, 0, 0), (0, 5, 2, 0), (0, 0, 0, 0)]);
    packed.placements[3].container = 1;
    assert_eq!(packed.value(&builder.clone().build().unwrap()), None);
    let problem = builder.minimize(Objective::Containers).build().unwrap();
    assert_eq!(packed.value(&problem), Some(7 + 7 + 6));
    assert_eq!(Layout::default().value(&problem), Some(0));
}

#[test]
fn a_plan_is_optimal_when_it_meets_its_bound() {
    let objective = Objective::from_name("Height").unwrap();
    let plans = [
        Plan::found(objective, Layout::default(), 5, 5),
        Plan::found(objective, Layout::default(), 5, 4),
        Plan::unknown(objective, 4),
        Plan::infeasible(objective),
    ];
    let expected = [
        (Status::Optimal, Some(5), Some(5)),
        (Status::Feasible, Some(5), Some(4)),
        (Status::Unknown, None, Some(4)),
        (Status::Infeasible, None, None),
    ];
    assert_eq!(plans.map(|plan| (plan.status(), plan.value(), plan.lower_bound())), expected);
}

#[test]
fn brute_force_finds_optima_that_are_known_by_hand() {
    let squares = || rectangles(&[], &[(3, 3, 1), (2, 2, 1), (1, 1, 1)]);
    let least = |objective, containers: &[Container]| {
        least_value(&squares().containers(containers.to_vec()).minimize(objective).build().unwrap())
    };
    assert_eq!(least(Objective::Area, &[]), Some(15));
    assert_eq!(least(Objective::Area, &[Container::open().with_margin(1)]), Some(35));
    assert_eq!(least(Objective::Height, &[Container::strip(4)]), Some(5));
    assert_eq!(least(Objective::Height, &[Container::new(4, 4)]), None);
    let stock = [Container::new(3, 3).with_unlimited_copies(), Container::new(5, 4)];
    assert_eq!(least(Objective::Containers, &stock), Some(18));
    let pallets = Problem::builder()
        .container(Container::new(4, 3).with_copies(2))
        .item(Item::rectangle(2, 2).with_unlimited_copies());
    assert_eq!(best_profit(&pallets.build().unwrap()), Some(16));
}

#[test]
fn the_value_of_a_legal_layout_is_never_under_the_least() {
    for &objective in Objective::all() {
        let (mut infeasible, mut met) = (0, 0);
        for seed in 0..300 {
            let mut problem = random_objective_problem(seed, objective);
            let least = least_value(&problem);
            infeasible += usize::from(least.is_none());
            // Scattering tries every position, so it needs near walls.
            for container in &mut problem.containers {
                (container.width, container.height) =
                    (container.width.min(7), container.height.min(7));
            }
            for packed in (0..8).map(|round| scattered(&problem, 8 * seed + round)) {
                if check(&problem, &packed).is_empty() {
                    assert!(
                        least.is_some() && least <= packed.value(&problem),
                        "{objective} {seed}"
                    );
                    met += usize::from(least == packed.value(&problem));
                }
            }
        }
        assert!((15..120).contains(&infeasible) && met > 0, "{objective}: {infeasible}, {met}");
    }
}

#[test]
fn copies_of_a_container_earn_what_listing_it_again_earns() {
    for seed in 0..300 {
        let problem = random_stock_problem(seed);
        let mut listed = problem.clone();
        for (index, usable) in problem.usable_copies().into_iter().enumerate() {
            // Only one copy is split off, as brute force is slow over many listed containers.
            if usable > 1 && problem.containers[index].copies.is_some() {
                listed.containers[index].copies = Some(u64::from(usable) - 1);
                listed.containers.push(problem.containers[index].clone().with_copies(1));
            }
        }
        assert_eq!(best_profit(&problem), best_profit(&listed), "seed {seed}");
    }
}

#[test]
fn a_planted_problem_is_of_middling_size_and_has_room_for_its_items() {
    for (seed, &objective) in (0..600).zip(Objective::all().iter().cycle()) {
        let (problem, value) = planted_objective_problem(seed, objective);
        assert!(
            (10..=60).contains(&problem.items.iter().map(Item::copies).sum::<u64>()),
            "seed {seed}"
        );
        let area: u64 = problem.items.iter().map(|item| item.area() * item.copies).sum();
        assert!(objective != Objective::Area || value >= area, "seed {seed}");
    }
}
