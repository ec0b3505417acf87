//! Containers with copies, and items without number, under profit.

use super::{proven, solved};
use crate::testing::{best_profit, random_stock_problem, rectangles};
use crate::{Container, Item, Options, solve};

#[test]
fn proofs_agree_with_brute_force_and_a_start_is_kept() {
    for seed in 0..600 {
        let problem = random_stock_problem(seed);
        let best = best_profit(&problem);
        assert_eq!(proven(&problem), best, "seed {seed}");
        if best.is_some() {
            let start = solved(&problem, 2_000_000).into_layout();
            let resumed =
                solve(&problem, &Options::default().with_steps(0).with_start(start)).unwrap();
            assert_eq!(Some(resumed.profit()), best, "seed {seed}");
        }
    }
}

#[test]
fn equal_containers_share_a_pattern_and_its_bound() {
    let pallets = |copies| {
        rectangles(&[], &[])
            .container(Container::new(1200, 1000).with_copies(copies))
            .rotation(true)
    };
    let boxes =
        |width, height| Item::rectangle(width, height).with_profit(1).with_unlimited_copies();
    assert_eq!(proven(&pallets(10_000).item(boxes(400, 300)).build().unwrap()), Some(100_000));
    // By area a pallet could take four of these.
    assert_eq!(proven(&pallets(500).item(boxes(550, 530)).build().unwrap()), Some(1000));
    let listed = rectangles(&[(5, 5); 2000], &[(3, 2, 8000)]).rotation(true).require_all();
    assert_eq!(proven(&listed.build().unwrap()), Some(48_000));
}

#[test]
fn one_large_sheet_takes_two_blocks_of_rows() {
    let problem = rectangles(&[(500, 300)], &[(13, 7, u64::MAX)]).rotation(true).build().unwrap();
    // A single block holds 1633 at most.
    assert!(solved(&problem, 20_000).placements().len() >= 1642);
}
