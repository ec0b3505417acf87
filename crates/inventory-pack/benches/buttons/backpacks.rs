//! Backpacks of items with zones, as in Backpack Battles. The items are invented.

use inventory_pack::game::{Inventory, Zone};
use inventory_pack::{Container, Item};
use itertools::iproduct;

use crate::games::{Dice, drawn};

pub(crate) const WIDTH: u32 = 9;
pub(crate) const HEIGHT: u32 = 7;
const ITEMS: u32 = 20;

/// A name, a tag, a drawing with `*` for the cells of its zone, the tag that the zone rewards, and its bonus.
const KINDS: [(&str, &str, &[&str], &str, i32); 14] = [
    ("sword", "weapon", &["#", "#", "#"], "", 0),
    ("dagger", "weapon", &["#", "#"], "", 0),
    ("axe", "weapon", &["##", "#.", "#."], "", 0),
    ("pan", "weapon", &[".**.", "*##*", "*##*", ".*#.", "..#."], "food", 3),
    ("bow", "weapon", &[".##", "*#*", ".##"], "gem", 4),
    ("whetstone", "tool", &["*", "#", "*"], "weapon", 5),
    ("gloves", "tool", &["*##*"], "weapon", 4),
    ("shield", "armour", &["*##*", "*##*"], "armour", 2),
    ("helmet", "armour", &["**", "##", "#."], "gem", 3),
    ("banana", "food", &[".*..", "*#*.", "*##*", ".**."], "food", 2),
    ("garlic", "food", &[".*.", "*#*", "*#*", ".*."], "food", 1),
    ("potion", "food", &["*", "#", "#"], "tool", 3),
    ("ruby", "gem", &["#"], "", 0),
    ("lamp", "gem", &["*.*", ".#.", "*.*"], "weapon", 2),
];

fn item(&(name, tag, rows, rewarded, bonus): &(&str, &str, &[&str], &str, i32)) -> Item {
    let marked = |mark: u8| {
        let cells = iproduct!(0..rows[0].len(), 0..rows.len());
        cells.filter(move |&(x, y)| rows[y].as_bytes()[x] == mark)
    };
    let (left, top) = marked(b'#')
        .fold((usize::MAX, usize::MAX), |(left, top), (x, y)| (left.min(x), top.min(y)));
    let (right, bottom) =
        marked(b'#').fold((0, 0), |(right, bottom), (x, y)| (x.max(right), y.max(bottom)));
    let body: Vec<_> =
        rows[top..=bottom].iter().map(|row| row[left..=right].replace('*', ".")).collect();
    let item = Item::shaped(drawn(&body.iter().map(String::as_str).collect::<Vec<_>>()))
        .with_name(name)
        .with_tags([tag]);
    let zone = marked(b'*').map(|(x, y)| (x as i32 - left as i32, y as i32 - top as i32));
    if bonus == 0 { item } else { item.with_zone(Zone::new(zone, bonus).with_tags([rewarded])) }
}

/// Random items, as they lie once each has been picked up.
pub(crate) fn random(dice: &mut Dice) -> Inventory<u32> {
    loop {
        let mut backpack = Inventory::new().with_rotation(true);
        backpack.set_container(0, Container::new(WIDTH, HEIGHT)).expect("the container is valid");
        let filled = (0..ITEMS).try_for_each(|key| {
            backpack.apply(&backpack.pick_up(key, &item(&KINDS[dice.below(KINDS.len())])).finish()?)
        });
        if filled.is_ok() {
            return backpack;
        }
    }
}
