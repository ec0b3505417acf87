//! Sorts a cluttered case, and then picks up a rifle that only fits after a move.
//!
//! Run it with `cargo run -p inventory-pack --example auto-sort`.

#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inventory_pack::game::{self, PickUp};
use inventory_pack::render::{TextStyle, text};
use inventory_pack::{Container, Item, Layout, Options, Origin, Pin, Placement, Problem};

const RIFLE: usize = 4;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let problem = Problem::builder()
        .origin(Origin::TopLeft)
        .rotation(true)
        .container(Container::new(10, 6).with_name("case"))
        .item(Item::rectangle(3, 2).with_name("handgun").with_pin(Pin::new(0, 0, 0)))
        .item(Item::rectangle(8, 2).with_name("shotgun"))
        .item(Item::rectangle(2, 1).with_name("ammo").with_copies(3))
        .item(Item::rectangle(1, 2).with_name("herb").with_copies(2))
        .item(Item::rectangle(9, 1).with_name("rifle"))
        .build()?;
    // Each carried copy as (item, x, y), in container 0.
    let places = [(0, 0, 0), (1, 1, 3), (2, 5, 0), (2, 4, 2), (2, 3, 5), (3, 8, 0), (3, 0, 3)];
    let carried: Layout =
        places.into_iter().map(|(item, x, y)| Placement::new(item, 0, x, y)).collect();
    let (options, style) = (Options::default(), TextStyle::default());
    println!("Carried:\n{}", text(&problem, &carried, &style));

    let sorted = game::sort(&problem, &carried, &options)?;
    println!("Sorted:\n{}", text(&problem, &sorted, &style));

    match game::pick_up(&problem, &carried, RIFLE, &options)? {
        PickUp::Stowed(stowed) => {
            println!("Or, unsorted, with the rifle picked up:");
            for step in stowed.moves() {
                let name = problem.items()[step.to().item()].name().unwrap_or_default();
                println!("move the {name} to {}, {}", step.to().x(), step.to().y());
            }
            println!("{}", text(&problem, stowed.layout(), &style));
        }
        PickUp::NoRoom => println!("The rifle does not fit."),
        PickUp::Unsettled => println!("No place for the rifle was found in time."),
    }
    Ok(())
}
