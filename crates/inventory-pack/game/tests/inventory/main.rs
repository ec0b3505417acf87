//! A game's inventory, through its public calls.

mod arrange;
mod bags;
mod brute_force;
mod buttons;
mod commands;
mod dice;
mod drag;
mod endings;
mod game;
mod hand;
mod model;
mod patches;
mod planted;
mod play;
mod reach;
mod saves;
mod transfers;
mod weights;

use std::fmt::Debug;

use inventory_pack_core::{Cells, Container, Item};
use inventory_pack_game::{Inventory, Position, Task};

/// The inventory is compiled anew for each type of key, so most tests keep to these, and a bare number is a `u32`.
trait Key: Ord + Copy + Debug {}
impl Key for u32 {}
impl Key for &str {}

/// Containers numbered from 0, in which things may turn.
fn with_containers<K: Key>(containers: impl IntoIterator<Item = Container>) -> Inventory<K> {
    let mut inventory = Inventory::new().with_rotation(true);
    (0..)
        .zip(containers)
        .for_each(|(number, container)| inventory.set_container(number, container).unwrap());
    inventory
}

fn at(x: u32, y: u32) -> Position {
    Position::new(0, x, y)
}

fn rounds(count: u64) -> Item {
    Item::rectangle(1, 1).with_id("rounds").with_stack(60).with_weight(1).with_copies(count)
}

fn shape(rows: &[&str]) -> Item {
    Item::shaped(Cells::from_rows(rows).unwrap())
}

/// Each cell of container 0 as the first letter of its key.
fn picture(inventory: &Inventory<&str>) -> Vec<String> {
    let container = inventory.container(0).unwrap();
    let row = |y| {
        (0..container.width()).map(|x| &inventory.key_at(0, x, y).unwrap_or(&".")[..1]).collect()
    };
    (0..container.height()).map(row).collect()
}

fn thing(width: u32, height: u32, profit: u64) -> Item {
    Item::rectangle(width, height).with_profit(profit)
}

/// A bag of one cell, with one container.
fn pouch(container: Container) -> Item {
    Item::rectangle(1, 1).with_container(container)
}

/// The top row of a bag's first container.
fn inside<K: Ord + Clone + AsRef<str>>(inventory: &Inventory<K>, bag: &str, x: u32) -> Position {
    let (_, bag) = inventory.iter().find(|entry| entry.0.as_ref() == bag).unwrap();
    Position::new(bag.containers()[0], x, 0)
}

fn counts<K: Key>(inventory: &Inventory<K>) -> Vec<(K, u32)> {
    inventory.iter().map(|(key, stack)| (*key, stack.count())).collect()
}

fn pressed<K: Key>(bag: &Inventory<K>, task: Task<K>) -> Inventory<K> {
    let mut after = bag.clone();
    after.apply(&task.finish().unwrap()).unwrap();
    after
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}
