//! Every way in which a button could leave a tiny inventory: each arrangement and each count, in the plain [`Model`].

use std::collections::BTreeMap;

use inventory_pack_core::Item;
use inventory_pack_game::{Access, Inventory, Position};
use itertools::{Itertools, iproduct};

use super::model::{Entry, Model, kind_of};

/// The key of the first found stack.
pub(crate) const FOUND: u32 = 90;

/// One way in which things could end.
pub(crate) struct Ending {
    pub(crate) profit: u64,
    pub(crate) dropped: u32,
    pub(crate) moves: usize,
    pub(crate) turned: usize,
    pub(crate) is_overloaded: bool,
}

/// One way for a stack to lie.
#[derive(Clone, Copy)]
struct Place {
    at: Position,
    /// A bit for each cell of each container.
    cells: u128,
    is_moved: bool,
    is_turned: bool,
}

/// Places that agree in these are alike to every rule and every merit.
type Likeness = Vec<Option<(u32, bool, bool)>>;

/// Tries each stack in every place, with every count, and gone.
struct Trial {
    start: Model,
    /// The carried stacks and then the found ones, each with the ways that it could lie.
    stacks: Vec<(u32, Entry, Vec<Place>)>,
    may_lose: bool,
}

pub(crate) fn endings(bag: &Inventory<u32>, found: &[Item], may_lose: bool) -> Vec<Ending> {
    let start = Model::of(bag);
    let found = (FOUND..).zip(found).map(|(key, item)| {
        let (at, containers) = (Position::new(0, 0, 0), Vec::new());
        (
            key,
            Entry {
                kind: kind_of(item),
                count: item.copies() as u32,
                at,
                is_locked: false,
                containers,
            },
        )
    });
    let cells = start
        .all_containers()
        .flat_map(|(number, container)| {
            iproduct!([number], 0..container.width(), 0..container.height())
        })
        .collect_vec();
    let bits = |entry: &Entry, at: Position| -> u128 {
        let bit = |(x, y)| {
            cells.iter().position(|&cell| cell == (at.container(), x, y)).map_or(0, |nth| 1 << nth)
        };
        at.cells(&entry.kind).map(bit).sum()
    };
    let with_places = |(key, entry): (u32, Entry)| {
        let all =
            iproduct!([false, true], 0..4, &cells).map(|(flipped, turns, &(number, x, y))| {
                Position::new(number, x, y).with_turns(turns).with_flipped(flipped)
            });
        let is_allowed = |&at: &Position| {
            if is_fixed(&start, key) {
                at == entry.at
            } else {
                start.access(at.container()) != Access::Closed && start.has_place(&entry.kind, at)
            }
        };
        let place = |at: Position| {
            let (cells, upright) = (bits(&entry, at), at.with_turns(0).with_flipped(false));
            let is_turned = at.cells(&entry.kind).sorted().ne(upright.cells(&entry.kind).sorted());
            Place { at, cells, is_moved: key < FOUND && cells != bits(&entry, entry.at), is_turned }
        };
        let places = all.filter(is_allowed).map(place).unique_by(|place| place.cells).collect();
        (key, entry, places)
    };
    let stacks = start.stacks.clone().into_iter().chain(found).map(with_places).collect();
    let (trial, mut layouts) = (Trial { start, stacks, may_lose }, BTreeMap::new());
    trial.lay_out(&mut Vec::new(), 0, &mut layouts);
    layouts.values().flat_map(|layout| trial.counted(layout)).collect()
}

fn is_fixed(start: &Model, key: u32) -> bool {
    start
        .stacks
        .get(&key)
        .is_some_and(|stack| stack.is_locked || start.access(stack.at.container()) != Access::Open)
}

impl Trial {
    fn lay_out(
        &self,
        so_far: &mut Vec<Option<Place>>,
        taken: u128,
        layouts: &mut BTreeMap<Likeness, Vec<Option<Place>>>,
    ) {
        let Some((key, entry, places)) = self.stacks.get(so_far.len()) else {
            let likeness = so_far.iter().map(|place| {
                place.map(|place| (place.at.container(), place.is_moved, place.is_turned))
            });
            layouts.entry(likeness.collect()).or_insert_with(|| so_far.clone());
            return;
        };
        let may_go = (self.may_lose || entry.kind.stack() > 1) && !is_fixed(&self.start, *key);
        for place in places
            .iter()
            .filter(|place| place.cells & taken == 0)
            .copied()
            .map(Some)
            .chain(may_go.then_some(None))
        {
            so_far.push(place);
            self.lay_out(so_far, taken | place.map_or(0, |place| place.cells), layouts);
            so_far.pop();
        }
    }

    /// The layout with every count that each stack could have.
    fn counted(&self, layout: &[Option<Place>]) -> Vec<Ending> {
        let placed = self
            .stacks
            .iter()
            .zip(layout)
            .filter_map(|((key, entry, _), place)| Some((*key, entry, (*place)?)))
            .collect_vec();
        let counts = placed.iter().map(|&(key, entry, _)| match is_fixed(&self.start, key) {
            true if self.start.access(entry.at.container()) == Access::Closed => {
                entry.count..=entry.count
            }
            true => entry.count..=entry.kind.stack(),
            false => 1..=entry.kind.stack(),
        });
        let stacks = placed
            .iter()
            .map(|&(key, entry, place)| (key, Entry { at: place.at, ..entry.clone() }))
            .collect();
        let mut end = Model { stacks, ..self.start.clone() };
        if !end.is_sound() {
            return Vec::new();
        }
        let (moved, turned) = (
            placed.iter().filter(|entry| entry.2.is_moved).count(),
            placed.iter().filter(|entry| entry.2.is_turned).count(),
        );
        let ending = |counts: Vec<u32>| {
            end.stacks.values_mut().zip(counts).for_each(|(stack, count)| stack.count = count);
            self.judge(&end).map(|ending| Ending { moves: ending.moves + moved, turned, ..ending })
        };
        counts.multi_cartesian_product().filter_map(ending).collect()
    }

    /// It counts as moves only the stacks that are poured away.
    fn judge(&self, end: &Model) -> Option<Ending> {
        let start = &self.start;
        let mut ending = Ending {
            profit: end.sum(Item::profit),
            dropped: 0,
            moves: 0,
            turned: 0,
            is_overloaded: false,
        };
        for kind in self.stacks.iter().map(|entry| &entry.1.kind).unique_by(|kind| kind.id()) {
            let (carried, found): (Vec<_>, Vec<_>) = self
                .stacks
                .iter()
                .filter(|entry| entry.1.kind.id() == kind.id())
                .partition(|entry| entry.0 < FOUND);
            let [had, offered] = [&carried, &found]
                .map(|entries| entries.iter().map(|entry| entry.1.count).sum::<u32>());
            let has: u32 = end
                .stacks
                .values()
                .filter(|stack| stack.kind.id() == kind.id())
                .map(|stack| stack.count)
                .sum();
            let gone = carried
                .iter()
                .filter(|entry| !end.stacks.contains_key(&entry.0))
                .map(|entry| entry.1.count)
                .sorted()
                .collect_vec();
            let new = found.iter().filter(|entry| end.stacks.contains_key(&entry.0)).count() as u32;
            let is_bag = !kind.containers().is_empty();
            // Nothing is swapped for its equal, and bags are never equal.
            if has > had + offered
                || (!is_bag && new > has.saturating_sub(had))
                || (has < had + offered && (!self.may_lose || kind.min_copies() > 0))
            {
                return None;
            }
            let dropped = if is_bag { gone.len() as u32 } else { had.saturating_sub(has) };
            // A stack that is gone has been poured away, unless its copies are among those dropped.
            let poured =
                (1..=gone.len()).filter(|&n| gone[..n].iter().sum::<u32>() > dropped).count();
            (ending.dropped, ending.moves) = (ending.dropped + dropped, ending.moves + poured);
        }
        for (key, was) in &start.stacks {
            let is_inside =
                |number: u32| start.outwards(number).any(|outer| was.containers.contains(&outer));
            let is_precious = || {
                start.stacks.values().any(|stack| {
                    is_inside(stack.at.container())
                        && (stack.is_locked || stack.kind.min_copies() > 0)
                })
            };
            if !end.stacks.contains_key(key) && is_precious() {
                return None;
            }
        }
        Some(Ending { is_overloaded: end.is_overloaded(), ..ending })
    }
}
