//! The buttons on small grids, against trying every arrangement.

use inventory_pack::Item;
use inventory_pack::game::{Change, Inventory, LootOptions, Position, Refusal, SortOptions};
use itertools::{Itertools, iproduct};

use super::{Dice, with_containers};

/// The cells of a place, one bit each, which tell one place from another.
fn cells(item: &Item, at: Position) -> u64 {
    at.cells(item).map(|(x, y)| 1 << (16 * at.container() + 4 * y + x)).sum()
}

#[derive(Clone, Copy, Default)]
struct Outcome {
    profit: u64,
    drops: usize,
    moves: usize,
    turned: usize,
    /// The kinds that are dropped and those that are taken, one bit each.
    swapped: (u64, u64),
}

/// Every way to arrange the carried stacks and the found ones, with or without some of them.
fn outcomes(bag: &Inventory<u32>, found: &[Item], may_drop: bool) -> Vec<Outcome> {
    let mut empty = bag.clone();
    bag.iter().for_each(|(key, _)| drop(empty.remove(key)));
    let carried = bag
        .iter()
        .map(|(_, own)| (own.item(), Some((cells(own.item(), own.position()), own.is_locked()))));
    // The cells that are taken, the weight in each container, and the gold.
    let mut ways = vec![(0, [0, 0], 0, Outcome::default())];
    for (item, home) in carried.chain(found.iter().map(|item| (item, None))) {
        let places = iproduct!([false, true], 0..4, 0..2, 0..4, 0..4)
            .map(|(flipped, turns, own, x, y)| {
                Position::new(own, x, y).with_turns(turns).with_flipped(flipped)
            })
            .filter(|&at| empty.can_insert(item, at).is_ok())
            .map(|at| (at, cells(item, at)))
            .unique_by(|own| own.1)
            .filter(|own| home.is_none_or(|(home, is_locked)| !is_locked || home == own.1))
            .collect_vec();
        let gold = item.uses().map(|own| own.1).sum::<u64>();
        // No two kinds have the same profit and area.
        let kind = 1 << (4 * item.profit() + item.area());
        let (dropped, new) = if home.is_some() { (kind, 0) } else { (0, kind) };
        let mut next = Vec::new();
        for (taken, weights, spent, so_far) in ways {
            if may_drop && home.is_none_or(|own| !own.1) {
                next.push((
                    taken,
                    weights,
                    spent,
                    Outcome {
                        drops: so_far.drops + usize::from(home.is_some()),
                        swapped: (so_far.swapped.0 | dropped, so_far.swapped.1),
                        ..so_far
                    },
                ));
            }
            for &(at, cells) in places.iter().filter(|own| own.1 & taken == 0) {
                let mut weights = weights;
                weights[at.container() as usize] += item.weight();
                let outcome = Outcome {
                    profit: so_far.profit + item.profit(),
                    swapped: (so_far.swapped.0, so_far.swapped.1 | new),
                    moves: so_far.moves + usize::from(home.is_some_and(|own| own.0 != cells)),
                    turned: so_far.turned + usize::from(at.turns() > 0 || at.flipped()),
                    ..so_far
                };
                next.push((taken | cells, weights, spent + gold, outcome));
            }
        }
        let holds = |amount: u64, max: Option<u64>| max.is_none_or(|max| amount <= max);
        next.retain(|(_, weights, spent, _)| {
            bag.containers().all(|(number, own)| holds(weights[number as usize], own.max_weight()))
                && holds(weights.iter().sum(), bag.max_weight())
                && bag.limits().iter().all(|limit| holds(*spent, limit.max()))
        });
        ways = next;
    }
    ways.into_iter().map(|way| way.3).filter(|own| own.swapped.0 & own.swapped.1 == 0).collect()
}

fn scattered(dice: &mut Dice, most: usize) -> Inventory<u32> {
    let containers = 1 + u32::from(dice.one_in(3));
    let mut bag =
        with_containers((0..containers).map(|_| dice.container(5 - containers)).collect_vec());
    bag.set_max_weight(dice.one_in(4).then_some(9));
    bag.set_limit("gold", 0, dice.one_in(4).then_some(4)).unwrap();
    for key in 0..40 {
        if bag.iter().len() < most
            && bag.insert(key, &dice.item(false), dice.position(containers, 4)).is_ok()
        {
            bag.set_locked(&key, dice.one_in(10)).unwrap();
        }
    }
    bag
}

#[test]
fn a_pick_up_has_the_fewest_moves_and_its_no_is_true() {
    let mut by_moves = [0; 6];
    for mut dice in (0..1500).map(Dice::new) {
        let (bag, item) = (scattered(&mut dice, 4), dice.item(false));
        let fewest =
            outcomes(&bag, std::slice::from_ref(&item), false).iter().map(|own| own.moves).min();
        match bag.pick_up(99, &item).finish() {
            Ok(changes) => assert_eq!(
                (Some(changes.move_count()), changes.is_proven()),
                (fewest, true),
                "{bag:?} {item:?}"
            ),
            Err(refusal) => {
                assert!(fewest.is_none() && refusal != Refusal::Unsettled, "{bag:?} {item:?}")
            }
        }
        by_moves[fewest.unwrap_or(5)] += 1;
    }
    assert!(
        [0, 1, 2, 5].iter().all(|&moves| by_moves[moves] > 20) && by_moves[3] > 0,
        "{by_moves:?}"
    );
}

#[test]
fn loot_has_the_most_profit_then_the_fewest_drops_then_the_fewest_moves() {
    for mut dice in (0..500).map(Dice::new) {
        let (bag, found) = (scattered(&mut dice, 3), [dice.item(false), dice.item(false)]);
        let all = outcomes(&bag, &found, true);
        for (max_moves, cost) in [(usize::MAX, 0), (0, 0), (1, 0), (usize::MAX, 3)] {
            let merit = |own: &Outcome| {
                (
                    own.profit as i64 - (cost * own.moves) as i64,
                    -(own.drops as i64),
                    -(own.moves as i64),
                )
            };
            let options =
                LootOptions::default().with_max_moves(max_moves).with_move_cost(cost as u64);
            let changes =
                bag.loot((90..).zip(found.clone()), &options).with_steps(100_000).finish().unwrap();
            let mut after = bag.clone();
            after.apply(&changes).unwrap();
            let outcome = Outcome {
                profit: after.iter().map(|own| own.1.item().profit()).sum(),
                drops: changes
                    .list()
                    .iter()
                    .filter(|own| matches!(own, Change::Dropped { .. }))
                    .count(),
                moves: changes.move_count(),
                ..Outcome::default()
            };
            let best = all.iter().filter(|own| own.moves <= max_moves).map(merit).max();
            assert_eq!(
                (Some(merit(&outcome)), changes.is_proven()),
                (best, true),
                "{bag:?} {found:?} {options:?}"
            );
        }
    }
}

#[test]
fn sort_turns_nothing_when_everything_can_stand_upright() {
    let mut turned = 0;
    for mut dice in (0..600).map(Dice::new) {
        let mut bag = scattered(&mut dice, 4);
        let fewest = outcomes(&bag, &[], false).iter().map(|own| own.turned).min().unwrap();
        bag.apply(&bag.sort(&SortOptions::default()).finish().unwrap()).unwrap();
        let is_turned = |item, at: Position| {
            cells(item, at) != cells(item, at.with_turns(0).with_flipped(false))
        };
        let count = bag.iter().filter(|(_, own)| is_turned(own.item(), own.position())).count();
        assert_eq!(count == 0, fewest == 0, "{bag:?}");
        turned += usize::from(fewest > 0);
    }
    assert!(turned > 20, "{turned}");
}
