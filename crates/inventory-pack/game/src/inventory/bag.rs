//! One container of an inventory, with the key that covers each of its cells.

use super::{Refusal, Stack};
use crate::model::Container;

/// A container, and what is in each of its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bag<K> {
    pub container: Container,
    pub weight: u64,
    /// Row by row.
    cells: Vec<Cell<K>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cell<K> {
    Blocked,
    Free,
    Taken(K),
}

impl<K: Clone> Bag<K> {
    pub(super) fn new(container: Container) -> Self {
        let width = container.width as usize;
        let mut cells = vec![Cell::Blocked; width * container.height as usize];
        let blocked = container.blocked.iter().map(|&area| (area, Cell::Blocked));
        for (area, cell) in [(container.interior(), Cell::Free)].into_iter().chain(blocked) {
            for y in (area.y..area.top()).filter(|_| area.width > 0) {
                cells[y as usize * width + area.x as usize..][..area.width as usize]
                    .fill(cell.clone());
            }
        }
        Self { container, weight: 0, cells }
    }

    pub(super) fn key_at(&self, x: u32, y: u32) -> Option<&K> {
        match &self.cells[self.index(x, y)?] {
            Cell::Taken(key) => Some(key),
            Cell::Blocked | Cell::Free => None,
        }
    }

    pub(super) fn is_overweight(&self) -> bool {
        self.container.max_weight.is_some_and(|max| self.weight > max)
    }

    /// Whether the stack could lie where it says, if the container were empty.
    pub(super) fn has_place_for(&self, stack: &Stack) -> Result<(), Refusal<K>> {
        let is_open =
            |(x, y)| self.index(x, y).is_some_and(|own| !matches!(self.cells[own], Cell::Blocked));
        if !self.container.takes(&stack.item) {
            Err(Refusal::NotAccepted)
        } else if !(self.container.interior().contains(&stack.footprint())
            && stack.cells().all(is_open))
        {
            Err(Refusal::Outside)
        } else {
            Ok(())
        }
    }

    pub(super) fn put(&mut self, key: &K, stack: &Stack) {
        self.weight += stack.weight();
        self.fill(stack, &Cell::Taken(key.clone()));
    }

    pub(super) fn lift(&mut self, stack: &Stack) {
        self.weight -= stack.weight();
        self.fill(stack, &Cell::Free);
    }

    fn fill(&mut self, stack: &Stack, cell: &Cell<K>) {
        for (x, y) in stack.cells() {
            self.cells[(y * self.container.width + x) as usize] = cell.clone();
        }
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        let Container { width, height, .. } = self.container;
        (x < width && y < height).then(|| (y * width + x) as usize)
    }
}
