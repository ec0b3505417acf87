//! Chooses the best of a backpack and a chest, under a weight limit, and says what to take and drop.
//!
//! Run it with `cargo run -p inventory-pack --example auto-loot`.

#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inventory_pack::game::{Change, Inventory, LootOptions, Position};
use inventory_pack::render::{TextStyle, text};
use inventory_pack::{Container, Item};

const BACKPACK: u32 = 0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let item = |name: &str, (width, height), profit, weight| {
        Item::rectangle(width, height).with_name(name).with_profit(profit).with_weight(weight)
    };
    let potions = |count| item("potion", (1, 1), 8, 1).with_stack(5).with_copies(count);
    let mut inventory = Inventory::new();
    inventory.set_container(BACKPACK, Container::new(5, 4).with_name("backpack"))?;
    inventory.set_max_weight(Some(26));
    let owned = [
        ("key", item("key", (1, 1), 0, 0).with_min_copies(1), (0, 0)),
        ("sword", item("rusty sword", (1, 4), 10, 6), (1, 0)),
        ("boots", item("boots", (2, 2), 25, 3), (2, 1)),
        ("my potions", potions(2), (4, 0)),
    ];
    for (key, item, (x, y)) in owned {
        inventory.insert(key, &item, Position::new(BACKPACK, x, y))?;
    }
    let chest = [
        ("armour", item("armour", (2, 3), 90, 14)),
        ("shield", item("shield", (2, 4), 70, 12)),
        ("helm", item("helm", (2, 2), 45, 4)),
        ("potions", potions(4)),
    ];

    let changes = inventory.loot(chest, &LootOptions::default().with_move_cost(2)).finish()?;
    for change in changes.list() {
        match change {
            Change::Dropped { key, count, .. } => println!("drop {count} x {key}"),
            Change::Moved { key, to, .. } => println!("move {key} to {}, {}", to.x(), to.y()),
            Change::Taken { key, count, .. } => println!("take {count} x {key}"),
            Change::Merged { key, into, count, .. }
            | Change::TakenInto { key, into, count, .. } => {
                println!("add {count} x {key} to {into}");
            }
            _ => {}
        }
    }
    for (key, item) in changes.left_behind() {
        println!("leave {} x {key}", item.copies());
    }
    inventory.apply(&changes)?;
    let (problem, layout) = inventory.to_layout();
    println!("\n{}", text(&problem, &layout, &TextStyle::default()));
    Ok(())
}
