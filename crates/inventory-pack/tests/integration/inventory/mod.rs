//! A game's inventory, through its public calls.

mod brute_force;
mod buttons;
mod hand;
mod play;
mod saves;

use inventory_pack::game::{Inventory, Position};
use inventory_pack::{Cells, Container, Item};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Containers numbered from 0, in which things may turn.
fn with_containers<K: Ord + Clone + std::fmt::Debug>(
    containers: impl IntoIterator<Item = Container>,
) -> Inventory<K> {
    let mut inventory = Inventory::new().with_rotation(true);
    (0..).zip(containers).for_each(|(number, own)| inventory.set_container(number, own).unwrap());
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

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    /// One of a few kinds, with every rule among them.
    fn item(&mut self, may_stack: bool) -> Item {
        let item = match self.below(if may_stack { 11 } else { 8 }) {
            0 => Item::rectangle(1, 1).with_profit(2).with_tags(["small"]),
            1 => Item::rectangle(1, 1).with_profit(5).with_weight(3).with_use("gold", 2),
            2 => Item::rectangle(2, 1).with_profit(5).with_weight(1).with_tags(["small"]),
            3 => Item::rectangle(1, 2).with_profit(3).with_rotation(false),
            4 => Item::rectangle(2, 2).with_profit(12).with_weight(4).with_use("gold", 3),
            5 => Item::rectangle(3, 1).with_profit(7).with_weight(2).with_id("staff"),
            6 => shape(&["#.", "##"]).with_profit(9).with_weight(2),
            7 => shape(&["##.", ".##"]).with_profit(10).with_flip(true).with_id("staff"),
            8 => Item::rectangle(1, 1).with_stack(5).with_weight(1).with_tags(["small"]),
            9 => Item::rectangle(2, 1).with_stack(4).with_use("gold", 1).with_name("coins"),
            _ => Item::rectangle(1, 1).with_stack(3).with_name("quest").with_min_copies(1),
        };
        let count = 1 + self.below(item.stack());
        item.with_copies(count.into())
    }

    fn container(&mut self, longest: u32) -> Container {
        let container = match self.below(6) {
            0 => Container::shaped(Cells::from_rows([".##", "###", "##."]).unwrap()),
            1 => Container::new(2, 1 + self.below(2)).with_accepts(["small"]),
            _ => Container::new(2 + self.below(longest - 1), 2 + self.below(longest - 1)),
        };
        if self.one_in(3) {
            container.with_max_weight((3 + self.below(10)).into())
        } else {
            container
        }
    }

    fn position(&mut self, containers: u32, longest: u32) -> Position {
        let at = Position::new(self.below(containers), self.below(longest), self.below(longest));
        at.with_turns(self.below(8).saturating_sub(4) as u8).with_flipped(self.one_in(8))
    }
}
