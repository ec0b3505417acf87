//! Bringing an inventory up to date with a catalogue, or with a container's new shape.

use inventory_pack_core::{Container, Item};
use inventory_pack_game::{Access, Position, Thing};

use super::{
    assert_has, at, counts, inside, picture, pouch, pressed, rounds, thing, with_containers,
};

#[test]
fn old_rounds_stack_with_new_ones_after_a_patch() {
    let mut bag = with_containers([Container::new(1, 1)]);
    bag.insert("old", &rounds(40), at(0, 0)).unwrap();
    let dearer = rounds(1).with_profit(3);
    assert_eq!(
        bag.patch([dearer.clone(), thing(9, 9, 1).with_id("not carried")]).unwrap().leftovers(),
        []
    );
    assert_eq!(counts(&pressed(&bag, bag.pick_up("new", &dearer))), [("old", 41)]);
}

#[test]
fn what_has_grown_is_repacked_and_keeps_its_lock_and_data() {
    let mut bag = with_containers([Container::new(4, 1), Container::new(3, 3)]);
    bag.insert("rifle", &thing(2, 1, 1).with_id("rifle").with_data("scratched"), at(0, 0)).unwrap();
    bag.insert("gem", &thing(1, 1, 1), at(2, 0)).unwrap();
    bag.set_locked(&"rifle", true).unwrap();
    let changes = bag.patch([thing(3, 1, 1).with_id("rifle")]).unwrap();
    let rifle = bag.get(&"rifle").unwrap();
    assert_eq!((picture(&bag), changes.move_count()), (vec!["rrrg".to_owned()], 1));
    assert_eq!((rifle.is_locked(), rifle.item().data()), (true, "scratched"));
}

#[test]
fn the_overflow_is_handed_back_as_todays_items() {
    let mut bag = with_containers([Container::new(2, 1)]);
    bag.insert("mag", &rounds(50), at(0, 0)).unwrap();
    bag.insert("pack", &pouch(Container::new(1, 1)).with_id("pack"), at(1, 0)).unwrap();
    bag.insert("gem", &thing(1, 1, 1), inside(&bag, "pack", 0)).unwrap();
    let (before, pack) =
        (bag.clone(), Item::rectangle(2, 2).with_id("pack").with_container(Container::new(1, 1)));
    let changes = bag.patch([rounds(1).with_stack(20), pack.clone()]).unwrap();
    let surplus = |count| Thing::new("mag", rounds(count).with_stack(20));
    assert_eq!(
        changes.leftovers(),
        [
            Thing::new("pack", pack).with_content(("gem", thing(1, 1, 1)), at(0, 0)),
            surplus(20),
            surplus(10)
        ]
    );
    assert_eq!(counts(&bag), [("mag", 20)]);
    bag.apply(&changes.inverse()).unwrap();
    assert_eq!(bag, before);
}

#[test]
fn a_reshaped_container_keeps_what_it_can_and_spills_the_rest() {
    let secure = |width, height| Container::new(width, height).with_access(Access::Closed);
    let mut bag = with_containers([secure(5, 1), Container::new(1, 1)]);
    for (x, key) in (0..).zip(["a", "b", "c", "d", "e"]) {
        bag.insert(key, &thing(1, 1, x.into()), at(x, 0)).unwrap();
    }
    let changes = bag.reshape(0, secure(1, 3)).unwrap();
    assert_eq!(picture(&bag), ["a", "e", "d"]);
    assert_eq!(
        (bag.get(&"c").unwrap().position(), changes.leftovers().len()),
        (Position::new(1, 0, 0), 1)
    );
}

#[test]
fn a_bad_catalogue_changes_nothing() {
    let mut bag = with_containers([Container::new(1, 1)]);
    let coins = |stack| thing(1, 1, 1).with_id("coin").with_stack(stack);
    bag.insert("purse", &coins(1_000_000_000).with_copies(1_000_000_000), at(0, 0)).unwrap();
    let before = bag.clone();
    assert_has(bag.patch([coins(1)]).unwrap_err(), "\"purse\": it is past the limit of 100000");
    assert_has(bag.patch([coins(0)]).unwrap_err(), "\"purse\": a stack holds");
    assert_has(bag.patch([coins(5), coins(6)]).unwrap_err(), "repeats the id");
    assert_has(bag.patch([thing(1, 1, 1)]).unwrap_err(), "without an id");
    assert_eq!(bag, before);
}
