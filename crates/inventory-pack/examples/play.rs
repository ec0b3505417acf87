//! A small inventory to play with on the terminal.
//!
//! Run it with `cargo run -p inventory-pack --example play`.

#![allow(clippy::print_stdout, reason = "an example shows its results")]

use std::error::Error;
use std::fs::File;
use std::io::stdin;

use inventory_pack::game::{Change, Inventory, LootOptions, Position, SortOptions, Task};
use inventory_pack::{Cells, Container, Item};

const HELP: &str = "\
take THING        pick up an axe, sword, shield, bow, potion, arrows or gem
loot THING...     keep the best of these and of what you carry
sort [columns]    tidy up
move a BAG X Y    move stack a to a cell of bag 0 or 1
split a N BAG X Y take N from stack a
merge a b         pour stack a into stack b
turn a, lock a, unlock a, drop a, limit WEIGHT, save FILE, load FILE, quit";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn thing(name: &str) -> Outcome<Item> {
    let (rows, tag, profit, weight): (&[&str], _, _, _) = match name {
        "axe" => (&["##", "#.", "#."], "weapon", 45, 9),
        "sword" => (&["#", "#", "#", "#"], "weapon", 50, 8),
        "bow" => (&["##", "#.", "##"], "weapon", 55, 5),
        "shield" => (&["##", "##"], "armour", 35, 12),
        "potion" => (&["#", "#"], "potion", 15, 2),
        "arrows" => (&["#"], "ammo", 1, 0),
        "gem" => (&["#"], "treasure", 30, 1),
        _ => return Err(format!("there is no such thing as {name:?}").into()),
    };
    let item = Item::shaped(Cells::from_rows(rows)?).with_name(name).with_tags([tag]);
    let item = item.with_profit(profit).with_weight(weight);
    Ok(if name == "arrows" { item.with_stack(20).with_copies(12) } else { item })
}

fn main() -> Outcome {
    let mut inventory = Inventory::new().with_rotation(true);
    inventory.set_container(0, Container::new(2, 1).with_name("quiver").with_accepts(["ammo"]))?;
    inventory.set_container(1, Container::new(6, 4).with_name("backpack"))?;
    inventory.set_max_weight(Some(50));
    println!("{HELP}");
    draw(&inventory);
    for line in stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["quit"] => break,
            ref words => {
                obey(&mut inventory, words).unwrap_or_else(|cause| println!("No: {cause}."))
            }
        }
        draw(&inventory);
    }
    Ok(())
}

fn obey(inventory: &mut Inventory<char>, words: &[&str]) -> Outcome {
    let unused: Vec<_> =
        ('a'..='z').chain('A'..='Z').filter(|key| inventory.get(key).is_none()).collect();
    let position = |[bag, x, y]: [&str; 3]| -> Outcome<_> {
        Ok(Position::new(bag.parse()?, x.parse()?, y.parse()?))
    };
    match *words {
        ["take", name] => press(inventory.pick_up(unused[0], &thing(name)?), inventory)?,
        ["loot", ref names @ ..] => {
            let things = names.iter().map(|name| thing(name)).collect::<Outcome<Vec<_>>>()?;
            press(
                inventory.loot(unused.into_iter().zip(things), &LootOptions::default()),
                inventory,
            )?;
        }
        ["sort"] | ["sort", "columns"] => {
            press(
                inventory.sort(&SortOptions::default().with_column_order(words.len() > 1)),
                inventory,
            )?;
        }
        ["move", key, bag, x, y] => {
            let key = key.parse()?;
            let turns = inventory.get(&key).map_or(0, |stack| stack.position().turns());
            inventory.move_to(&key, position([bag, x, y])?.with_turns(turns))?;
        }
        ["split", key, count, bag, x, y] => {
            inventory.split(&key.parse()?, count.parse()?, unused[0], position([bag, x, y])?)?
        }
        ["merge", key, into] => {
            println!("Poured {}.", inventory.merge(&key.parse()?, &into.parse()?)?)
        }
        ["turn", key] => inventory.turn(&key.parse()?)?,
        [verb @ ("lock" | "unlock"), key] => inventory.set_locked(&key.parse()?, verb == "lock")?,
        ["drop", key] => drop(inventory.remove(&key.parse()?).ok_or("no stack has that key")?),
        ["limit", weight] => inventory.set_max_weight(Some(weight.parse()?)),
        ["save", path] => inventory.save(File::create(path)?)?,
        ["load", path] => *inventory = Inventory::load(File::open(path)?)?,
        _ => println!("{HELP}"),
    }
    Ok(())
}

/// Tells what a button does, and then does it.
fn press(task: Task<char>, inventory: &mut Inventory<char>) -> Outcome {
    let changes = task.finish()?;
    for change in changes.list() {
        match change {
            Change::Dropped { key, count, .. } => println!("Dropped {count} of {key}."),
            Change::Merged { key, into, count, .. } => {
                println!("Poured {count} of {key} into {into}.")
            }
            Change::Moved { key, .. } => println!("Moved {key}."),
            Change::Taken { key, .. } => println!("Took {key}."),
            Change::TakenInto { into, count, .. } => println!("Added {count} to {into}."),
            _ => {}
        }
    }
    for (_, item) in changes.left_behind() {
        println!("Left {} x {}.", item.copies(), item.name().unwrap_or_default());
    }
    Ok(inventory.apply(&changes)?)
}

fn draw(inventory: &Inventory<char>) {
    for (number, container) in inventory.containers() {
        let columns: String = (0..container.width()).map(|x| format!(" {x}")).collect();
        println!(
            "\n  {columns}   bag {number}: {}",
            container.name().unwrap_or_default().escape_debug()
        );
        for y in 0..container.height() {
            let cell =
                |x| format!(" {}", inventory.key_at(number, x, y).unwrap_or(&'.').escape_debug());
            println!("{y:2}{}", (0..container.width()).map(cell).collect::<String>());
        }
    }
    println!();
    for (key, stack) in inventory.iter() {
        let (name, lock) = (
            stack.item().name().unwrap_or_default(),
            if stack.is_locked() { ", locked" } else { "" },
        );
        println!("{}: {} x {}{lock}", key.escape_debug(), stack.count(), name.escape_debug());
    }
    let state = if inventory.is_overloaded() { ": overloaded, so try `loot`" } else { "" };
    println!(
        "Weight {} of {}{state}",
        inventory.weight(),
        inventory.max_weight().unwrap_or(u64::MAX)
    );
}
