//! The buttons on tiny inventories, against all their [`endings`].

use inventory_pack_core::Item;
use inventory_pack_game::{Change, Inventory, LootOptions, Refusal, SortOptions};
use itertools::Itertools;

use super::dice::Dice;
use super::endings::{FOUND, endings};
use super::model::{Entry, Model};
use super::{pressed, with_containers};

/// Shapes in one or two containers.
fn with_shapes(dice: &mut Dice, most: usize) -> Inventory<u32> {
    let containers = 1 + u32::from(dice.one_in(3));
    let mut bag = with_containers(
        (0..containers).map(|_| dice.plain_container(5 - containers)).collect_vec(),
    );
    bag.set_max_weight(dice.one_in(4).then_some(9));
    bag.set_limit("gold", 0, dice.one_in(4).then_some(4)).unwrap();
    dice.scatter(&mut bag, most, Dice::plain_item);
    bag
}

/// Stacks, bags, slots and weight limits in a few cells.
fn with_stacks(dice: &mut Dice, most: usize) -> Inventory<u32> {
    let mut bag =
        with_containers((0..1 + dice.below(3)).map(|_| dice.tiny_container()).collect_vec());
    bag.set_max_weight(dice.one_in(6).then_some(9));
    dice.scatter(&mut bag, most, Dice::small_item);
    bag
}

/// Gives the fewest moves, if there is a way.
fn check_pick_up(bag: &Inventory<u32>, item: &Item) -> Option<usize> {
    let all = endings(bag, std::slice::from_ref(item), false);
    let fewest = all.iter().filter(|ending| !ending.is_overloaded).map(|ending| ending.moves).min();
    // With few steps, the searches that repack everything get their turn.
    for steps in [20, 60, 300, 10_000] {
        let outcome = bag.pick_up(FOUND, item).with_steps(steps).finish();
        let is_right = match &outcome {
            Ok(changes) if changes.is_proven() => Some(changes.move_count()) == fewest,
            Ok(changes) => fewest.is_some_and(|moves| moves <= changes.move_count()),
            Err(Refusal::NoRoom) => all.is_empty(),
            Err(Refusal::Unsettled) => steps < 10_000,
            Err(_) => fewest.is_none(),
        };
        assert!(
            is_right,
            "{outcome:?}, not {fewest:?}, in {steps} steps for {item:?} in {:?}",
            Model::of(bag)
        );
        outcome.iter().for_each(|changes| Model::of(bag).replay(changes.list(), false));
    }
    fewest
}

#[test]
fn a_pick_up_among_shapes_has_the_fewest_moves_and_its_no_is_true() {
    let by_moves = (0..600)
        .map(Dice::new)
        .counts_by(|mut dice| check_pick_up(&with_shapes(&mut dice, 3), &dice.plain_item()));
    assert!(
        [None, Some(0), Some(1), Some(2)].iter().all(|moves| by_moves[moves] > 5),
        "{by_moves:?}"
    );
}

#[test]
fn a_pick_up_among_stacks_and_bags_has_the_fewest_moves_and_its_no_is_true() {
    let by_moves = (0..1500)
        .map(Dice::new)
        .counts_by(|mut dice| check_pick_up(&with_stacks(&mut dice, 4), &dice.small_item()));
    assert!(
        [None, Some(0), Some(1), Some(2)].iter().all(|moves| by_moves[moves] > 10),
        "{by_moves:?}"
    );
}

/// Checks a loot and a take on several terms. Gives how many of the answers are proven, and how many are the best.
fn check_loot(bag: &Inventory<u32>, found: &[Item], is_plain: bool) -> [usize; 2] {
    let (all, mut tally) = (endings(bag, found, true), [0; 2]);
    let has_required = found.iter().any(|item| item.min_copies() > 0);
    for (may_drop, max_moves, cost) in [
        (true, usize::MAX, 0),
        (true, 0, 0),
        (true, 1, 0),
        (true, usize::MAX, 3),
        (false, usize::MAX, 0),
    ] {
        let allowed = all.iter().filter(|ending| {
            !ending.is_overloaded && ending.moves <= max_moves && (may_drop || ending.dropped == 0)
        });
        let merit = |profit: u64, dropped: usize, moves: usize| {
            (profit as i64 - cost * moves as i64, -(dropped as i64), -(moves as i64))
        };
        let best =
            allowed.map(|ending| merit(ending.profit, ending.dropped as usize, ending.moves)).max();
        let (pile, options) = (
            (FOUND..).zip(found.to_vec()),
            LootOptions::default().with_max_moves(max_moves).with_move_cost(cost as u64),
        );
        let task = if may_drop { bag.loot(pile, &options) } else { bag.take(pile, &options) };
        let case = || format!("{options:?}, {may_drop}, for {found:?} in {:?}", Model::of(bag));
        match task.with_steps(100_000).finish() {
            // The trial knows neither of limits that are raised for what may not be dropped, nor that a take may
            // leave what is required.
            Ok(_)
                if (best.is_none() || !may_drop)
                    && (bag.is_overloaded() || (has_required && !may_drop)) =>
            {
                tally = tally.map(|count| count + 1)
            }
            Ok(changes) => {
                let mut end = Model::of(bag);
                end.replay(changes.list(), false);
                let dropped = changes
                    .list()
                    .iter()
                    .filter(|change| matches!(change, Change::Dropped { .. }))
                    .count();
                let (merit, best) =
                    (merit(end.sum(Item::profit), dropped, changes.move_count()), best.unwrap());
                assert!(
                    changes.move_count() <= max_moves && (end.is_overloaded() || merit.0 <= best.0),
                    "{}",
                    case()
                );
                assert!(
                    !changes.is_proven() || merit.0 >= best.0,
                    "{merit:?}, not {best:?}, with {}",
                    case()
                );
                assert!(
                    !is_plain || (merit == best && changes.is_proven()),
                    "{merit:?}, not {best:?}, with {}",
                    case()
                );
                tally = [
                    tally[0] + usize::from(changes.is_proven()),
                    tally[1] + usize::from(merit.0 >= best.0),
                ];
            }
            Err(refusal) => {
                assert!(
                    has_required && best.is_none() && refusal != Refusal::Unsettled,
                    "{refusal:?} with {}",
                    case()
                );
                tally = tally.map(|count| count + 1);
            }
        }
    }
    tally
}

#[test]
fn loot_among_shapes_has_the_most_profit_then_the_fewest_drops_then_the_fewest_moves() {
    for mut dice in (0..150).map(Dice::new) {
        let (bag, found) = (with_shapes(&mut dice, 2), [dice.plain_item(), dice.plain_item()]);
        assert_eq!(check_loot(&bag, &found, true), [5, 5]);
    }
}

#[test]
fn loot_among_stacks_and_bags_is_never_unsettled_and_its_proofs_are_true() {
    const CASES: usize = 600;
    let tallies = (0..CASES as u64).map(Dice::new).map(|mut dice| {
        let (mut bag, found) = (with_stacks(&mut dice, 3), [dice.small_item(), dice.small_item()]);
        if dice.one_in(5) {
            bag.set_max_weight(Some(bag.weight() / 2));
        }
        check_loot(&bag, &found, false)
    });
    let [proven, best] =
        tallies.fold([0; 2], |sums, tally| [sums[0] + tally[0], sums[1] + tally[1]]);
    assert!(
        100 * proven > 60 * 5 * CASES && 100 * best > 95 * 5 * CASES,
        "{proven} and {best} of {}",
        5 * CASES
    );
}

#[test]
fn sort_turns_nothing_when_everything_can_stand_upright() {
    let mut turned = 0;
    for mut dice in (0..400).map(Dice::new) {
        let bag = with_shapes(&mut dice, 3);
        let fewest = endings(&bag, &[], false)
            .iter()
            .filter(|ending| !ending.is_overloaded)
            .map(|ending| ending.turned)
            .min()
            .unwrap();
        let sorted = Model::of(&pressed(&bag, bag.sort(&SortOptions::default())));
        let is_upright = |entry: &Entry| {
            entry.cells()
                == Entry { at: entry.at.with_turns(0).with_flipped(false), ..entry.clone() }.cells()
        };
        assert_eq!(sorted.stacks.values().all(is_upright), fewest == 0, "{bag:?}");
        turned += usize::from(fewest > 0);
    }
    assert!(turned > 10, "{turned}");
}
