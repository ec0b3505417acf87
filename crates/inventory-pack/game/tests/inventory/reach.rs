//! Which containers a button may touch.

use inventory_pack_core::Container;
use inventory_pack_game::{Access, Inventory, LootOptions, Position, Reach, Refusal, SortOptions};

use super::{at, inside, picture, pouch, pressed, rounds, thing, with_containers};

const POCKET: u32 = 1;

/// Container 0 holds a chain in its middle cell, and there is an empty pocket.
fn with_a_chain(access: Access) -> Inventory<&'static str> {
    let mut bag = with_containers([Container::new(3, 1).with_access(access), Container::new(1, 1)]);
    bag.insert("chain", &thing(1, 1, 1), at(1, 0)).unwrap();
    bag
}

#[test]
fn no_button_touches_a_closed_container_but_the_player_may() {
    let (mut bag, bar) = (with_a_chain(Access::Closed), thing(3, 1, 100));
    assert_eq!(bag.pick_up("bar", &bar).finish(), Err(Refusal::NoRoom));
    assert_eq!(
        bag.loot([("bar", bar.clone())], &LootOptions::default()).finish().unwrap().list(),
        []
    );
    assert_eq!(bag.sort(&SortOptions::default()).finish().unwrap().list(), []);
    let asked = bag.buttons(Reach::all().with_access(0, Access::Open)).pick_up(("bar", bar));
    assert_eq!(picture(&pressed(&bag, asked)), ["bbb"]);
    assert_eq!(bag.move_to(&"chain", Position::new(POCKET, 0, 0)), Ok(()));
}

#[test]
fn a_button_only_adds_where_that_is_all_it_may_do() {
    let bag = with_a_chain(Access::AddOnly);
    assert_eq!(picture(&pressed(&bag, bag.pick_up("gem", &thing(1, 1, 1)))), ["gc."]);
    assert_eq!(bag.pick_up("bar", &thing(2, 1, 1)).finish(), Err(Refusal::NoRoom));
}

#[test]
fn one_press_can_be_kept_to_some_containers() {
    let bag = with_a_chain(Access::Open);
    let gem = |reach| bag.buttons(reach).pick_up(("gem", thing(1, 1, 1)));
    assert_eq!(pressed(&bag, gem(Reach::only([POCKET]))).key_at(POCKET, 0, 0), Some(&"gem"));
    assert_eq!(gem(Reach::only([])).finish(), Err(Refusal::NoRoom));
    assert_eq!(gem(Reach::only([7])).finish(), Err(Refusal::UnknownContainer(7)));
}

#[test]
fn what_is_out_of_reach_still_weighs() {
    let mut bag = with_containers([Container::new(2, 1).with_max_weight(50)]);
    bag.insert("rock", &thing(1, 1, 1).with_weight(30), at(0, 0)).unwrap();
    bag.insert("pouch", &pouch(Container::new(1, 1)), at(1, 0)).unwrap();
    let buttons = bag.buttons(Reach::only([inside(&bag, "pouch", 0).container()]));
    assert_eq!(buttons.pick_up(("rounds", rounds(21))).finish(), Err(Refusal::TooHeavy));
    assert_eq!(
        pressed(&bag, buttons.loot([("rounds", rounds(60))], &LootOptions::default())).weight(),
        50
    );
}

#[test]
fn a_bag_with_a_closed_container_is_never_dropped_and_protects_the_bags_in_it() {
    let mut bag = with_containers([Container::new(1, 1)]);
    bag.insert("safe", &pouch(Container::new(1, 1).with_access(Access::Closed)), at(0, 0)).unwrap();
    bag.insert("wallet", &pouch(Container::new(1, 1)), inside(&bag, "safe", 0)).unwrap();
    let changes = bag.loot([("idol", thing(1, 1, 999))], &LootOptions::default()).finish().unwrap();
    assert_eq!((changes.list(), changes.is_proven()), (&[][..], true));
}
