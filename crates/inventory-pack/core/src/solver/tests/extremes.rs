//! Problems at the limits, where overflow checks are the test.

use std::time::Duration;

use super::{proven, solved};
use crate::limits::{MAX_ITEM_WEIGHT, MAX_LENGTH, MAX_TOTAL_PROFIT};
use crate::random::Random;
use crate::solver::coroutine::complete;
use crate::solver::portfolio::Portfolio;
use crate::solver::presolve::presolve;
use crate::testing::{planted_problem, rectangles};
use crate::{CancelToken, Container, Item, Options, Pin, Problem, Rect, Status, check, solve};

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

/// A job thread of a game engine may have no more than this. The deepest searches have the most copies and bins.
#[test]
fn no_search_overflows_a_stack_of_128_kib() {
    let deep = [
        rectangles(&[(101, 89)], &[(5, 3, 598)]).rotation(true),
        rectangles(&[(1200, 7)], &[(2, 3, 300), (7, 2, 150), (5, 4, 150)]).rotation(true),
        rectangles(&[(5, 4); 199], &[(3, 2, 300), (2, 3, 299)]),
    ];
    let deep = deep.map(|builder| builder.require_all().build().unwrap());
    let problems = deep.into_iter().chain((0..12).map(|seed| planted_problem(seed).0));
    let solve_all =
        || problems.filter(|problem| solved(problem, 400_000).status().has_layout()).count();
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(solve_all).unwrap();
    assert!(thread.join().unwrap() > 0);
}

fn scattered_blocks(side: u32, blocks: usize, copies: u64) -> Problem {
    let mut random = Random::new(blocks as u64);
    let mut below = || random.below(side as usize) as u32;
    let cells = (0..blocks).map(|_| Rect::new(below(), below(), 1, 1));
    let container = cells.fold(Container::new(side, side), Container::with_blocked);
    rectangles(&[], &[(7, 6, copies), (11, 5, copies)]).container(container).build().unwrap()
}

/// Counted in work and not in time, so the machine takes no part.
#[test]
fn the_first_layout_among_scattered_blocks_takes_about_n_log_n_work() {
    let work = |side: u32, blocks: usize| {
        complete(async |meter| {
            let (plain, _) =
                presolve(&scattered_blocks(side, blocks, 1_000_000), meter).await.unwrap();
            Portfolio::nested(plain, &[], 0, meter).await.unwrap();
            meter.spent()
        })
    };
    for blocks in [5, 50, 500] {
        let (small, large) = (work(400, blocks), work(1600, 16 * blocks));
        assert!(large < 50 * small, "{blocks} blocks: {small}, and {large} for 16 times the size");
    }
}

#[test]
fn a_first_layout_that_is_stopped_is_legal() {
    let token = CancelToken::new();
    token.cancel();
    for blocks in [100, 100_000] {
        let problem = scattered_blocks(4000, blocks, 1_000_000);
        for options in [
            Options::default().with_cancel(token.clone()),
            Options::default().with_time_limit(Duration::ZERO),
        ] {
            let solution = solve(&problem, &options).unwrap();
            assert_eq!(check(&problem, solution.layout()), []);
            assert!(solution.status() == Status::Feasible && solution.profit() > 0);
        }
    }
}

#[test]
fn a_cancel_before_the_items_are_in_order_gives_the_pins_and_a_true_bound() {
    let token = CancelToken::new();
    token.cancel();
    let items = (0..400_000)
        .map(|nth| Item::rectangle(1 + nth % 997, 1 + nth % 991).with_profit(nth.into()));
    let pinned = Item::rectangle(2, 2).with_pin(Pin::new(0, 5, 5));
    let problem = rectangles(&[(1000, 1000)], &[]).item(pinned).items(items).build().unwrap();
    let solution = solve(&problem, &Options::default().with_cancel(token)).unwrap();
    assert_eq!((solution.status(), solution.profit()), (Status::Feasible, 4));
    assert!(solution.upper_bound() >= solved(&problem, 0).upper_bound());
}
