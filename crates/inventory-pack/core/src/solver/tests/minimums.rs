//! Stacks of which some copies are required, where weight or a resource limits the rest.

use itertools::Itertools;

use super::guillotine::alone;
use super::{proven, solved};
use crate::random::Random;
use crate::solver::coroutine::complete;
use crate::solver::engines::prover;
use crate::solver::presolve::presolve;
use crate::testing::{game_optimum, rectangles};
use crate::*;

#[test]
fn proofs_agree_with_brute_force() {
    let mut feasible = 0;
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let mut below = |limit: u32| random.below(limit as usize) as u32;
        let mut builder = Problem::builder().rotation(below(2) == 0);
        for _ in 0..1 + below(2) {
            let bag = Container::new(2 + below(2), 1 + below(2));
            builder = builder.container(match below(2) {
                0 => bag.with_max_weight((3 + below(9)).into()),
                _ => bag,
            });
        }
        for nth in 0..2 {
            let copies = 2 + below(4);
            let mut item = Item::rectangle(1 + below(2), 1)
                .with_stack(2 + below(3))
                .with_copies(copies.into())
                .with_min_copies(below(copies).into())
                .with_profit(below(9).into())
                .with_weight(below(4).into())
                .with_use("gold", below(3).into());
            if nth == 0 && below(4) == 0 {
                item = item.with_pin(Pin::new(0, 0, 0));
            }
            builder = builder.item(item);
        }
        let builder = match below(3) {
            0 => builder.limit("gold", below(4).into(), Some((4 + below(6)).into())),
            _ => builder.max_weight((4 + below(14)).into()),
        };
        let problem = builder.build().unwrap();
        let best = game_optimum(&problem);
        feasible += u32::from(best.is_some());
        assert_eq!(proven(&problem), best, "seed {seed}");
        let figures = alone(&problem, 2_000_000, prover::run);
        assert!(figures.is_none_or(|figures| figures == (best, best)), "seed {seed}");
    }
    assert!(feasible > 1000, "{feasible}");
}

/// Kinds of loot in stacks of 20, with 3 of each required.
fn loot(count: usize, random: &mut Random) -> Vec<Item> {
    let mut number =
        |least: u64, most: u64| least + random.below((most - least + 1) as usize) as u64;
    let item = |_| {
        Item::rectangle(number(1, 4) as u32, number(1, 4) as u32)
            .with_weight(number(1, 9))
            .with_copies(number(10, 100))
            .with_stack(20)
            .with_min_copies(3)
    };
    (0..count).map(item).collect()
}

#[test]
fn with_room_to_spare_the_optimum_is_that_of_the_knapsack() {
    for seed in 0..10 {
        let (items, capacity) = (loot(25, &mut Random::new(seed)), 2500);
        let needed = |each: fn(&Item) -> u64| items.iter().map(|item| 3 * each(item)).sum::<u64>();
        let mut best = vec![needed(Item::profit); (capacity + 1 - needed(Item::weight)) as usize];
        for item in items.iter().flat_map(|item| (3..item.copies()).map(move |_| item)) {
            for weight in (item.weight() as usize..best.len()).rev() {
                best[weight] =
                    best[weight].max(best[weight - item.weight() as usize] + item.profit());
            }
        }
        let problem =
            rectangles(&[(40, 40)], &[]).items(items).max_weight(capacity).build().unwrap();
        assert_eq!(proven(&problem), best.last().copied(), "seed {seed}");
    }
}

/// Every copy earns its weight, but for those of some planted stacks, which earn double and fill the limit.
#[test]
fn a_planted_selection_is_found_among_thousands_of_minimums() {
    for (count, bags) in [(300, 1), (300, 4), (5000, 1)] {
        let (mut weight, mut best) = (0, 0);
        let plant = |(nth, item): (usize, Item)| {
            let (copies, rate) = if nth % 5 == 0 { (item.copies(), 2) } else { (3, 1) };
            weight += copies * item.weight();
            best += copies * item.weight() * rate;
            item.clone().with_profit(item.weight() * rate)
        };
        let items =
            loot(count, &mut Random::new(1)).into_iter().enumerate().map(plant).collect_vec();
        let side = (17 * count / bags).isqrt() as u32;
        let bag = Container::new(side, side).with_copies(bags as u64).with_max_weight(weight);
        let problem =
            Problem::builder().container(bag).items(items).max_weight(weight).build().unwrap();
        let solution = solved(&problem, 20_000);
        assert_eq!((solution.profit(), solution.upper_bound()), (best, Some(best)), "{count}");
        // A row for each minimum would take memory in the square of their number.
        let (plain, _) = complete(async |meter| presolve(&problem, meter).await).unwrap();
        assert!(plain.rules.limits.is_empty());
    }
}

#[test]
fn a_minimum_is_met_among_more_copies_than_one_piece_can_count() {
    for minimum in [7, 2_500_000_001, 5_999_999_999] {
        let coins = |profit| {
            let coin = Item::rectangle(1, 1).with_weight(1).with_profit(profit);
            coin.with_stack(limits::MAX_STACK).with_unlimited_copies()
        };
        let builder =
            rectangles(&[(7, 1)], &[]).items([coins(1).with_min_copies(minimum), coins(2)]);
        let problem = builder.max_weight(6_000_000_000).build().unwrap();
        let best = minimum + 2 * (6_000_000_000 - minimum);
        let solution = solved(&problem, 20_000);
        assert_eq!((solution.profit(), solution.upper_bound()), (best, Some(best)), "{minimum}");
    }
}
