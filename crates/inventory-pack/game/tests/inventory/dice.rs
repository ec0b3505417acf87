//! Random items, containers and inventories, with every rule among them.

use inventory_pack_core::random::Random;
use inventory_pack_core::{Cells, Container, Item};
use inventory_pack_game::{Access, Inventory, Position, Zone};

use super::shape;

pub(crate) struct Dice(Random);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.0.below(limit as usize) as u32
    }

    pub(crate) fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    pub(crate) fn pick<T>(&mut self, from: impl IntoIterator<Item = T>) -> Option<T> {
        let mut from = Vec::from_iter(from);
        (!from.is_empty()).then(|| from.swap_remove(self.0.below(from.len())))
    }

    /// One that neither stacks nor holds anything. No two of them have the same id.
    pub(crate) fn plain_item(&mut self) -> Item {
        let kind = self.below(8);
        let item = match kind {
            0 => Item::rectangle(1, 1).with_profit(2).with_tags(["small"]),
            1 => Item::rectangle(1, 1).with_profit(5).with_weight(3).with_use("gold", 2),
            2 => Item::rectangle(2, 1).with_profit(5).with_weight(1).with_tags(["small"]),
            3 => Item::rectangle(1, 2).with_profit(3).with_rotation(false),
            4 => Item::rectangle(2, 2).with_profit(12).with_weight(4).with_use("gold", 3),
            5 => Item::rectangle(3, 1).with_profit(7).with_weight(2).with_tags(["long"]),
            6 => shape(&["#.", "##"]).with_profit(9).with_weight(2),
            _ => shape(&["##.", ".##"]).with_profit(10).with_flip(true).with_tags(["long"]),
        };
        item.with_id(format!("plain {kind}"))
    }

    /// One of a cell or two, which may stack or be a bag.
    pub(crate) fn small_item(&mut self) -> Item {
        let dot = |id: &str| Item::rectangle(1, 1).with_id(id);
        let item = match self.below(12) {
            0..3 => dot("rounds").with_stack(4).with_weight(1).with_tags(["small"]),
            3..5 => dot("shells").with_stack(3).with_weight(2).with_profit(3),
            5 => Item::rectangle(2, 1).with_id("coins").with_stack(3).with_use("gold", 1),
            6 => dot("quest").with_stack(2).with_weight(1).with_min_copies(1),
            7 => dot("rock").with_weight(3).with_profit(4),
            8 => dot("gem").with_profit(6).with_tags(["small"]),
            9 => Item::rectangle(2, 1)
                .with_id("bar")
                .with_weight(2)
                .with_profit(7)
                .with_tags(["long"]),
            10 => dot("pouch").with_weight(1).with_container(Container::new(1, 1)),
            _ => Item::rectangle(2, 1)
                .with_id("pack")
                .with_container(Container::new(2, 1).with_max_weight(4)),
        };
        let count = 1 + self.below(item.stack());
        item.with_copies(count.into())
    }

    pub(crate) fn any_item(&mut self) -> Item {
        match self.below(14) {
            0..3 => self.plain_item(),
            3 => Item::rectangle(1, 1)
                .with_id("star")
                .with_zone(Zone::new([(1, 0), (0, 1)], 2).with_tags(["small"])),
            4 => {
                let rig = Item::rectangle(2, 1)
                    .with_id("rig")
                    .with_weight(1)
                    .with_container(self.container(3));
                rig.with_container(self.container(4))
            }
            5 => self.small_item().with_data("worn"),
            _ => self.small_item(),
        }
    }

    pub(crate) fn plain_container(&mut self, longest: u32) -> Container {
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

    pub(crate) fn container(&mut self, longest: u32) -> Container {
        let container = self.plain_container(longest);
        self.with_a_rule(container)
    }

    pub(crate) fn tiny_container(&mut self) -> Container {
        let container = Container::new(1 + self.below(3), 1);
        let container = if self.one_in(2) {
            container.with_max_weight((1 + self.below(8)).into())
        } else {
            container
        };
        self.with_a_rule(container)
    }

    fn with_a_rule(&mut self, container: Container) -> Container {
        match self.below(16) {
            0 | 1 => container.with_max_stacks(1 + self.below(2)),
            2 => container.with_refuses(["long", "small"]),
            3 => container.with_access(Access::Closed),
            4 => container.with_access(Access::AddOnly),
            _ => container,
        }
    }

    /// It is within a container's walls, though what is put there may not be.
    pub(crate) fn position(&mut self, inventory: &Inventory<u32>) -> Position {
        let Some((number, container)) = self.pick(inventory.containers()) else {
            return Position::new(0, 0, 0);
        };
        let at =
            Position::new(number, self.below(container.width()), self.below(container.height()));
        at.with_turns(self.below(8).saturating_sub(4) as u8).with_flipped(self.one_in(12))
    }

    /// Puts down up to so many stacks, under keys from 0, and locks a few.
    pub(crate) fn scatter(
        &mut self,
        inventory: &mut Inventory<u32>,
        most: usize,
        mut item: impl FnMut(&mut Self) -> Item,
    ) {
        for key in 0..40 {
            if inventory.iter().len() < most
                && inventory.insert(key, &item(self), self.position(inventory)).is_ok()
            {
                inventory.set_locked(&key, self.one_in(10)).unwrap();
            }
        }
    }
}
