//! Chooses the best of a backpack and a chest, under a weight limit, and says what to take and drop.
//!
//! Run it with `cargo run -p inventory-pack --example auto-loot`.

#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inventory_pack::render::{TextStyle, text};
use inventory_pack::{Container, Item, Layout, Options, Placement, Problem, game};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let item = |name: &str, (width, height), profit, weight| {
        Item::rectangle(width, height).with_name(name).with_profit(profit).with_weight(weight)
    };
    let owned = [
        item("key", (1, 1), 0, 0).with_min_copies(1),
        item("rusty sword", (1, 4), 10, 6),
        item("boots", (2, 2), 25, 3),
    ];
    let found = [
        item("armour", (2, 3), 90, 14),
        item("shield", (2, 4), 70, 12),
        item("helm", (2, 2), 45, 4),
        item("potion", (1, 1), 8, 1).with_copies(6),
    ];
    let problem = Problem::builder()
        .container(Container::new(5, 4).with_name("backpack").with_max_weight(26))
        .items(owned)
        .items(found)
        .build()?;
    let carried = Layout::from_iter([
        Placement::new(0, 0, 0, 0),
        Placement::new(1, 0, 1, 0),
        Placement::new(2, 0, 2, 0),
    ]);

    let solution = game::loot(&problem, &carried, &Options::default())?;
    if !solution.status().has_layout() {
        // The layout is then empty, and to follow it would be to drop everything.
        println!("No layout holds what is required ({}): change nothing.", solution.status());
        return Ok(());
    }
    println!("{}", text(&problem, solution.layout(), &TextStyle::default()));
    println!(
        "Worth {}, up from {}: {}.",
        solution.profit(),
        carried.profit(&problem),
        solution.status()
    );
    for (index, item) in problem.items().iter().enumerate() {
        let count = |layout: &Layout| {
            layout.placements().iter().filter(|placement| placement.item() == index).count()
        };
        let (before, after) = (count(&carried), count(solution.layout()));
        if after != before {
            let verb = if after > before { "take" } else { "drop" };
            println!("{verb} {} x {}", after.abs_diff(before), item.name().unwrap_or_default());
        }
    }
    Ok(())
}
