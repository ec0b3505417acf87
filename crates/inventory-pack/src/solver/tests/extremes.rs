//! Problems at the limits, where overflow checks are the test.

use super::{proven, solved};
use crate::limits::{MAX_ITEM_WEIGHT, MAX_LENGTH, MAX_TOTAL_PROFIT};
use crate::random::Random;
use crate::testing::rectangles;
use crate::{Container, Item, Problem, Rect};

#[test]
fn numbers_of_every_magnitude_give_a_legal_layout_or_a_refusal() {
    let mut accepted = 0;
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let mut number = |most: u64| match random.below(4) {
            0 => most,
            1 => 1 + random.bits() % most,
            2 => 1 + (random.bits() % most) / 5,
            _ => 1 + ((random.bits() % most) >> random.below(64)),
        };
        let longest = u64::from(MAX_LENGTH);
        let mut builder = Problem::builder().rotation(seed % 2 == 0).spacing(if seed % 3 == 0 {
            number(longest) as u32
        } else {
            0
        });
        for _ in 0..1 + seed % 7 / 5 {
            let mut container = Container::new(number(longest) as u32, number(longest) as u32);
            if seed % 5 == 0 {
                container = container.with_blocked(Rect::new(
                    0,
                    0,
                    number(longest) as u32,
                    number(longest) as u32,
                ));
            }
            builder = builder.container(if seed % 4 == 0 {
                container.with_max_weight(number(u64::MAX))
            } else {
                container
            });
        }
        for _ in 0..8 {
            let item = Item::rectangle(number(longest) as u32, number(longest) as u32)
                .with_profit(number(MAX_TOTAL_PROFIT / 8));
            let copies = if number(8) == 4 { number(u64::MAX) } else { number(3) };
            builder = builder.item(
                item.with_weight(number(MAX_ITEM_WEIGHT))
                    .with_copies(copies)
                    .with_min_copies((number(40) == 20).into()),
            );
        }
        if let Ok(problem) =
            (if seed % 11 < 4 { builder.max_weight(number(4 * MAX_ITEM_WEIGHT)) } else { builder })
                .build()
        {
            accepted += 1;
            let (first, later) = (solved(&problem, 0), solved(&problem, 3000));
            assert!(
                first.profit() <= later.profit()
                    && later.profit() <= first.upper_bound().unwrap_or(0),
                "seed {seed}"
            );
        }
    }
    assert!(accepted > 200);
}

#[test]
fn copies_beyond_counting_cost_nothing() {
    assert_eq!(proven(&rectangles(&[(30, 30)], &[(1, 2, u64::MAX)]).build().unwrap()), Some(900));
    assert_eq!(
        proven(&rectangles(&[(30, 30)], &[(1, 2, u64::MAX)]).require_all().build().unwrap()),
        None
    );
}

#[test]
fn a_plain_knapsack_is_proven_and_matches_its_table() {
    let mut random = Random::new(9);
    for count in [30, 300, 3000] {
        let loot: Vec<_> =
            (0..count).map(|_| (1 + random.below(100), 1 + random.below(1000) as u64)).collect();
        let capacity = 10 * count;
        let mut table = vec![0; capacity + 1];
        for &(weight, profit) in &loot {
            (weight..=capacity)
                .rev()
                .for_each(|room| table[room] = table[room].max(table[room - weight] + profit));
        }
        let by_weight = loot.iter().map(|&(weight, profit)| {
            Item::rectangle(1, 1).with_weight(weight as u64).with_profit(profit)
        });
        let by_weight =
            rectangles(&[(count as u32, 1)], &[]).items(by_weight).max_weight(capacity as u64);
        let by_length = loot
            .iter()
            .map(|&(weight, profit)| Item::rectangle(weight as u32, 1).with_profit(profit));
        for builder in [by_weight, rectangles(&[(capacity as u32, 1)], &[]).items(by_length)] {
            assert_eq!(proven(&builder.build().unwrap()), Some(table[capacity]));
        }
    }
}

#[test]
fn thousands_of_blocked_areas_overflow_no_stack() {
    let posts = (0..10_000).map(|nth| Rect::new(2 * nth, 1, 1, 1));
    let fence = posts.fold(Container::new(20_000, 3), Container::with_blocked);
    let items = [Item::rectangle(2, 2), Item::rectangle(1, 3).with_copies(5)];
    assert_eq!(
        solved(&Problem::builder().container(fence).items(items).build().unwrap(), 50_000).profit(),
        15
    );
}

#[test]
fn blocked_areas_that_cross_in_millions_of_places_are_refused() {
    let bars =
        (0..2000).flat_map(|nth| [Rect::new(2 * nth, 0, 1, 4000), Rect::new(0, 2 * nth, 4000, 1)]);
    let error = Problem::builder()
        .container(bars.fold(Container::new(4000, 4000), Container::with_blocked))
        .build()
        .unwrap_err();
    assert!(error.to_string().contains("limit of 5000000 on the slices"), "{error}");
}
