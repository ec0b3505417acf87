//! The type that a game holds, with its containers and limits.
//!
//! `exchange` is the one way in which its stacks change, and `edit` puts a screen's actions in those terms.
//! A button's `press` takes a `snapshot` as a problem and a layout, and works on that in a `task`. The
//! `difference` between the old layout and the new is then told as `changes`, by the game's keys.

mod admit;
mod bag;
mod changes;
mod difference;
mod edit;
mod exchange;
mod press;
mod refusal;
mod save;
mod snapshot;
mod stack;
mod task;

use std::collections::BTreeMap;

use self::bag::Bag;
pub use self::changes::{Change, Changes};
pub use self::press::{LootOptions, SortOptions};
pub use self::refusal::Refusal;
pub use self::save::{LoadError, SavedInventory};
pub use self::stack::{Position, Stack};
pub use self::task::Task;
use crate::model::{Container, Item, Problem, ResourceLimit};

/// Containers, and the stacks that lie in them, under the game's own keys.
///
/// A key names one [`Stack`]: a single thing, or several alike in one place. It can be an entity, an
/// integer or a string. Containers have numbers, and the buttons fill the lower ones first.
///
/// An [`Item`] describes a stack. Its [`copies`](Item::with_copies) are the count, and with a
/// [`min_copies`](Item::with_min_copies) above 0 loot never drops it. Stacks merge only if their items are
/// equal in all but the count, so give each kind of thing an [id](Item::with_id) or a name.
///
/// Nothing ever overlaps or lies where it may not, and a call that is refused changes nothing. Lowering a
/// limit can leave the inventory [overloaded](Self::is_overloaded), which is no error.
///
/// ```
/// # mod inventory_pack { pub use inventory_pack_core::*; pub use inventory_pack_game as game; }
/// use inventory_pack::game::{Inventory, Position};
/// use inventory_pack::{Container, Item};
///
/// let mut bag = Inventory::new();
/// bag.set_container(0, Container::new(2, 4))?;
/// bag.insert("ruby", &Item::rectangle(1, 1), Position::new(0, 0, 0))?;
/// bag.insert("opal", &Item::rectangle(1, 1), Position::new(0, 1, 2))?;
///
/// let changes = bag.pick_up("sword", &Item::rectangle(1, 4)).finish()?;
/// assert_eq!(changes.move_count(), 1);
/// bag.apply(&changes)?;
/// assert_eq!(bag.key_at(0, 0, 3), Some(&"sword"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inventory<K> {
    bags: BTreeMap<u32, Bag<K>>,
    stacks: BTreeMap<K, Stack>,
    rotation: bool,
    max_weight: Option<u64>,
    /// Sorted by resource.
    limits: Vec<ResourceLimit>,
    /// What the stacks take of each resource that they take any of.
    used: BTreeMap<String, u64>,
}

impl<K> Default for Inventory<K> {
    fn default() -> Self {
        Self {
            bags: BTreeMap::new(),
            stacks: BTreeMap::new(),
            rotation: false,
            max_weight: None,
            limits: Vec::new(),
            used: BTreeMap::new(),
        }
    }
}

impl<K: Ord + Clone> Inventory<K> {
    /// An inventory with no containers, no limits and no rotation.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows or forbids turning the items that come in from now on with no rule of their own.
    #[must_use]
    pub fn with_rotation(self, allowed: bool) -> Self {
        Self { rotation: allowed, ..self }
    }

    /// Adds a container under this number, or changes the one that has it. What that one holds stays where
    /// it lies, even if it is now too heavy.
    ///
    /// # Errors
    /// [`Refusal::InTheWay`] with the stacks that could not stay. Also when the container is malformed, has
    /// other than one copy or a side above 512, or the longer sides of all containers would pass 4,096.
    pub fn set_container(&mut self, number: u32, container: Container) -> Result<(), Refusal<K>> {
        let others = self.containers().filter(|own| own.0 != number).map(|own| own.1);
        let mut bag = Bag::new(admit::container(container, others)?);
        let held = || self.iter().filter(|(_, stack)| stack.position.container() == number);
        let misfits: Vec<K> = held()
            .filter(|own| bag.has_place_for(own.1).is_err())
            .map(|own| own.0.clone())
            .collect();
        if !misfits.is_empty() {
            return Err(Refusal::InTheWay(misfits));
        }
        held().for_each(|(key, stack)| bag.put(key, stack));
        self.bags.insert(number, bag);
        Ok(())
    }

    /// Takes a container away, and gives what it held, locked stacks included. [`loot`](Self::loot) takes that
    /// list, to keep the best of it.
    ///
    /// # Errors
    /// When no container has this number.
    pub fn remove_container(&mut self, number: u32) -> Result<Vec<(K, Item)>, Refusal<K>> {
        self.container(number).ok_or(Refusal::UnknownContainer(number))?;
        let held = self.iter().filter(|(_, stack)| stack.position.container() == number);
        let keys: Vec<K> = held.map(|(key, _)| key.clone()).collect();
        let held =
            keys.into_iter().filter_map(|key| self.remove(&key).map(|item| (key, item))).collect();
        self.bags.remove(&number);
        Ok(held)
    }

    /// Limits the weight of everything together, or lifts the limit. It may be below what is carried.
    pub fn set_max_weight(&mut self, max_weight: Option<u64>) {
        self.max_weight = max_weight;
    }

    /// Limits how much of a resource the items may [use](Item::with_use). A `min` of 0 and no `max` lifts the
    /// limit. `max` may be below what is carried, and only [`loot`](Self::loot) heeds `min`.
    ///
    /// # Errors
    /// When `min` is above `max`, or more than 1,000 resources would be limited.
    pub fn set_limit(
        &mut self,
        resource: &str,
        min: u64,
        max: Option<u64>,
    ) -> Result<(), Refusal<K>> {
        let mut rules = Problem::builder().container(Container::new(1, 1));
        rules.0.limits.clone_from(&self.limits);
        rules = rules.limit(resource, min, max);
        rules.0.limits.retain(|limit| limit.min > 0 || limit.max.is_some());
        self.limits = admit::valid(rules)?.limits;
        Ok(())
    }

    /// The container with this number.
    pub fn container(&self, number: u32) -> Option<&Container> {
        self.bags.get(&number).map(|bag| &bag.container)
    }

    /// Each container with its number, in rising order.
    pub fn containers(&self) -> impl ExactSizeIterator<Item = (u32, &Container)> {
        self.bags.iter().map(|(&number, bag)| (number, &bag.container))
    }

    /// The stack with this key.
    pub fn get(&self, key: &K) -> Option<&Stack> {
        self.stacks.get(key)
    }

    /// Each stack with its key, in the order of the keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &Stack)> {
        self.stacks.iter()
    }

    /// The key of the stack that covers this cell.
    pub fn key_at(&self, container: u32, x: u32, y: u32) -> Option<&K> {
        self.bags.get(&container)?.key_at(x, y)
    }

    /// The weight of everything together.
    pub fn weight(&self) -> u64 {
        self.bags.values().map(|bag| bag.weight).sum()
    }

    /// The weight in the container with this number: 0 if there is none.
    pub fn weight_in(&self, container: u32) -> u64 {
        self.bags.get(&container).map_or(0, |bag| bag.weight)
    }

    /// The limit on the weight of everything together.
    pub fn max_weight(&self) -> Option<u64> {
        self.max_weight
    }

    /// How much of a resource the stacks take, whether or not it is limited.
    pub fn used(&self, resource: &str) -> u64 {
        self.used.get(resource).copied().unwrap_or(0)
    }

    /// The limits on resources, sorted by name.
    pub fn limits(&self) -> &[ResourceLimit] {
        &self.limits
    }

    /// Whether it is above any limit on weight, a container's included, or above the `max` of a resource.
    ///
    /// Everything still works then, except what would add to the excess. [`loot`](Self::loot), even of
    /// nothing, chooses what to drop.
    pub fn is_overloaded(&self) -> bool {
        let is_above = |amount: u64, max: Option<u64>| max.is_some_and(|max| amount > max);
        is_above(self.weight(), self.max_weight)
            || self.bags.values().any(Bag::is_overweight)
            || self.limits.iter().any(|limit| is_above(self.used(&limit.resource), limit.max))
    }
}
