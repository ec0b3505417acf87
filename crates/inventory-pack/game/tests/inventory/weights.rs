//! Weight limits on containers, with stacks that can be poured.

use inventory_pack_core::Container;
use inventory_pack_game::{Change, LootOptions, Position, Refusal, SortOptions};

use super::{at, counts, pressed, rounds, thing, with_containers};

#[test]
fn an_empty_pouch_with_a_limit_does_not_stop_stacks_from_merging() {
    let mut bag = with_containers([
        Container::new(2, 1),
        Container::new(1, 1).with_accepts(["key"]).with_max_weight(5),
    ]);
    bag.insert("a", &rounds(10), at(0, 0)).unwrap();
    bag.insert("b", &rounds(10), at(1, 0)).unwrap();
    let after = pressed(&bag, bag.pick_up("gem", &thing(1, 1, 1)));
    assert_eq!((after.iter().len(), after.weight_in(0)), (2, 20));
}

#[test]
fn a_pick_up_pours_just_enough_out_of_a_heavy_container() {
    let mut bag = with_containers([Container::new(2, 1).with_max_weight(50), Container::new(1, 1)]);
    bag.insert("pack", &rounds(50), at(0, 0)).unwrap();
    bag.insert("pocket", &rounds(50), Position::new(1, 0, 0)).unwrap();
    bag.set_locked(&"pocket", true).unwrap();
    let rock = |weight| bag.pick_up("rock", &thing(1, 1, 1).with_weight(weight));
    assert_eq!(counts(&pressed(&bag, rock(7))), [("pack", 43), ("pocket", 57), ("rock", 1)]);
    assert_eq!(rock(11).finish(), Err(Refusal::TooHeavy));
}

#[test]
fn what_would_fit_only_if_it_were_split_is_too_heavy_and_not_short_of_room() {
    let bag = with_containers::<u32>(vec![Container::new(1, 1).with_max_weight(5); 2]);
    assert_eq!(bag.pick_up(0, &rounds(10)).finish(), Err(Refusal::TooHeavy));
}

#[test]
fn a_sort_merges_after_the_move_that_allows_it() {
    let mut bag = with_containers([
        Container::new(2, 1).with_max_weight(50),
        Container::new(2, 1).with_max_weight(50),
    ]);
    let rock = thing(1, 1, 1).with_weight(25).with_tags(["a"]);
    for container in 0..2 {
        bag.insert(container, &rock, Position::new(container, 0, 0)).unwrap();
        bag.insert(10 + container, &rounds(20), Position::new(container, 1, 0)).unwrap();
    }
    let changes = bag.sort(&SortOptions::default()).finish().unwrap();
    assert!(
        matches!(changes.list(), [Change::Moved { .. }, .., Change::Merged { count: 20, .. }]),
        "{changes:?}"
    );
    bag.apply(&changes).unwrap();
    assert_eq!(bag.sort(&SortOptions::default()).finish().unwrap().list(), []);
}

#[test]
fn an_overloaded_loot_needs_no_steps() {
    let mut bag = with_containers([Container::new(20, 10), Container::new(5, 5)]);
    for key in 0..200 {
        let item = if key % 3 == 0 {
            rounds(60)
        } else {
            thing(1, 1, (key * 7 % 31).into()).with_weight((key % 13).into())
        };
        bag.insert(key, &item, at(key % 20, key / 20)).unwrap();
    }
    bag.set_container(0, Container::new(20, 10).with_max_weight(777)).unwrap();
    let light =
        pressed(&bag, bag.loot([], &LootOptions::default().with_max_moves(0)).with_steps(0));
    assert_eq!(light.weight_in(0), 777);
}
