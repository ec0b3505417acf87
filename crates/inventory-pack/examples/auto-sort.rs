//! Sorts a cluttered case in the game's own order, a little in each frame.
//!
//! Run it with `cargo run -p inventory-pack --example auto-sort`.

#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inventory_pack::game::{Inventory, Position, SortOptions};
use inventory_pack::render::{TextStyle, text};
use inventory_pack::{Container, Item};

const CASE: u32 = 0;
const CATEGORIES: [&str; 3] = ["weapon", "ammo", "health"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let item = |name: &str, category: &str, width, height| {
        Item::rectangle(width, height).with_name(name).with_tags([category])
    };
    let ammo = |count| item("ammo", "ammo", 2, 1).with_stack(50).with_copies(count);
    let herb = item("herb", "health", 1, 2);
    let at = |x, y| Position::new(CASE, x, y);
    let clutter = [
        (item("handgun", "weapon", 3, 2), at(0, 0)),
        (item("shotgun", "weapon", 7, 2), at(1, 3)),
        (ammo(35), at(5, 0)),
        (ammo(20), at(9, 3).with_turns(1)),
        (ammo(30), at(3, 5)),
        (herb.clone(), at(8, 0)),
        (herb, at(4, 2).with_turns(1)),
    ];
    let mut inventory = Inventory::new().with_rotation(true);
    inventory.set_container(CASE, Container::new(10, 6).with_name("case"))?;
    for (key, (item, position)) in (0u32..).zip(clutter) {
        inventory.insert(key, &item, position)?;
    }
    inventory.set_locked(&0, true)?;
    show("Carried", &inventory);

    let mut task = inventory.sort_by_key(&SortOptions::default(), |_, stack| {
        CATEGORIES.iter().position(|category| stack.item().tags() == [*category])
    });
    while !task.advance(500) {
        // The game draws a frame here.
    }
    inventory.apply(&task.finish()?)?;
    show("Sorted", &inventory);
    Ok(())
}

fn show(title: &str, inventory: &Inventory<u32>) {
    let (problem, layout) = inventory.to_layout();
    println!("{title}:\n{}", text(&problem, &layout, &TextStyle::default()));
}
