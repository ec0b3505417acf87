//! The way back from the plain form: from a packing of pieces to a layout of the user's items.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::containers::Supply;
use super::plain::{PlainProblem, Spot};
use crate::model::{Layout, Placement, Problem, Rect};

/// Some copies of an item that went into a piece.
#[derive(Clone, Copy)]
struct Source {
    item: u32,
    copies: u32,
}

/// A container's position in the problem's list, and which of its copies.
type Home = (u32, u32);

pub(crate) struct Postsolve {
    scale: u32,
    margins: Vec<u32>,
    /// The width of each item with its spacing, which tells whether a copy is turned.
    widths: Vec<u32>,
    supplies: Vec<Supply>,
    /// Where each bin is, when the plain form lists every copy of each type.
    homes: Vec<Home>,
    pins: Vec<Placement>,
    pinned_profit: u64,
    /// The sources of one piece after another, and where each piece's begin.
    sources: Vec<Source>,
    first_source: Vec<u32>,
}

impl Postsolve {
    pub(super) fn new(problem: &Problem, scale: u32, supplies: Vec<Supply>) -> Self {
        let pins = problem.pinned().collect_vec();
        Self {
            scale,
            margins: problem.containers.iter().map(|container| container.margin).collect(),
            widths: problem.items.iter().map(|item| item.width + problem.spacing).collect(),
            supplies,
            homes: Vec::new(),
            pinned_profit: pins
                .iter()
                .fold(0, |sum, pin| problem.items[pin.item].profit.saturating_add(sum)),
            pins,
            sources: Vec::new(),
            first_source: Vec::new(),
        }
    }

    pub(super) fn begin_piece(&mut self) {
        self.first_source.push(self.sources.len() as u32);
    }

    pub(super) fn add_source(&mut self, item: u32, copies: u32) {
        self.sources.push(Source { item, copies });
    }

    /// Makes a bin of each copy of each type, as the search for profit needs.
    pub(super) fn list_every_bin(&mut self, plain: &mut PlainProblem) {
        let types = (0..)
            .zip(&self.supplies)
            .flat_map(|(index, supply)| std::iter::repeat_n(index, supply.copies as usize))
            .collect_vec();
        plain.bins = types.iter().map(|&index: &u32| plain.bins[index as usize].clone()).collect();
        self.homes = self.homes(types);
    }

    /// What the user's lengths were divided by.
    pub(crate) fn scale(&self) -> u32 {
        self.scale
    }

    pub(crate) fn supplies(&self) -> &[Supply] {
        &self.supplies
    }

    /// The homes of bins of these types, in which those of one type follow each other. Each takes the
    /// earliest copy that is free.
    pub(crate) fn homes(&self, types: Vec<u32>) -> Vec<Home> {
        let homes_of = |(count, index): (usize, u32)| {
            let members = self.supplies[index as usize].members.iter();
            members
                .flat_map(|(container, copies)| copies.clone().map(|copy| (*container, copy)))
                .take(count)
        };
        types.into_iter().dedup_with_count().flat_map(homes_of).collect()
    }

    /// A plain profit and its bound, as the user counts them.
    pub(crate) fn with_pins(
        &self,
        (profit, bound): (Option<u64>, Option<u64>),
    ) -> (Option<u64>, Option<u64>) {
        [profit, bound].map(|figure| figure.map(|figure| figure + self.pinned_profit)).into()
    }

    pub(crate) fn layout(&self, spots: &[Spot]) -> Layout {
        self.layout_in(spots, &self.homes)
    }

    /// The layout of these spots and the pins, by container and then position.
    pub(crate) fn layout_in(&self, spots: &[Spot], homes: &[Home]) -> Layout {
        // For each piece, the source that its next copy comes from, and how many have come from it.
        let mut next = self.first_source.iter().map(|&first| (first, 0)).collect_vec();
        let mut place = |spot: &Spot| {
            let (position, used) = &mut next[spot.piece as usize];
            if *used == self.sources[*position as usize].copies {
                (*position, *used) = (*position + 1, 0);
            }
            *used += 1;
            let (source, (container, copy)) =
                (self.sources[*position as usize], homes[spot.bin as usize]);
            let margin = self.margins[container as usize];
            let (x, y) = (spot.rect.x * self.scale + margin, spot.rect.y * self.scale + margin);
            Placement::new(source.item as usize, container as usize, x, y)
                .with_container_copy(copy)
                .with_rotated(spot.rect.width * self.scale != self.widths[source.item as usize])
        };
        // Large packings come in long rows, and putting the rows in order leaves little to sort.
        let rows = spots.chunk_by(|a, b| (a.bin, a.rect.y) == (b.bin, b.rect.y));
        let mut rows =
            rows.map(|row| ((homes[row[0].bin as usize], row[0].rect.y), row)).collect_vec();
        rows.sort_by_key(|row| row.0);
        let mut placements = Vec::with_capacity(spots.len() + self.pins.len());
        for level in rows.chunk_by(|a, b| a.0 == b.0) {
            let first = placements.len();
            placements.extend(level.iter().flat_map(|row| row.1).map(&mut place));
            placements[first..].sort_by_key(|placement| placement.x);
        }
        if !self.pins.is_empty() {
            placements.extend(&self.pins);
            placements.sort_by_key(|placement| {
                (placement.container, placement.container_copy, placement.y, placement.x)
            });
        }
        Layout { placements }
    }

    /// The unpinned spots of a legal layout, when every bin is listed.
    pub(crate) fn spots(
        &self,
        problem: &Problem,
        plain: &PlainProblem,
        layout: &Layout,
    ) -> Vec<Spot> {
        let ends = self
            .supplies
            .iter()
            .scan(0, |end, supply| Some(std::mem::replace(end, *end + supply.copies)));
        let mut next_bin = ends.collect_vec();
        let in_next_bin = |(index, spots): (u32, Vec<Spot>)| {
            let bin = next_bin[index as usize];
            next_bin[index as usize] += 1;
            spots.into_iter().map(move |spot| Spot { bin, ..spot })
        };
        self.contents(problem, plain, layout).into_iter().flat_map(in_next_bin).collect()
    }

    /// The type and the unpinned spots of each container of a legal layout that has any. The spots lie within
    /// the shrunk bins only once slid to the origin.
    pub(crate) fn contents(
        &self,
        problem: &Problem,
        plain: &PlainProblem,
        layout: &Layout,
    ) -> Vec<(u32, Vec<Spot>)> {
        let home = |placement: &Placement| (placement.container as u32, placement.container_copy);
        let corner = |placement: &Placement| (home(placement), placement.x, placement.y);
        let pins: HashSet<_> = self.pins.iter().map(corner).collect();
        // For each item, its required and its optional piece, with the copies that each still takes.
        let mut openings = vec![[(0, 0); 2]; problem.items.len()];
        let ends =
            self.first_source.iter().copied().chain([self.sources.len() as u32]).tuple_windows();
        for (piece, (first, end)) in ends.enumerate() {
            for source in &self.sources[first as usize..end as usize] {
                openings[source.item as usize][usize::from(!plain.pieces[piece].required)] =
                    (piece as u32, source.copies);
            }
        }
        let mut spot = |placement: &Placement| {
            let (piece, copies) =
                openings[placement.item].iter_mut().find(|opening| opening.1 > 0)?;
            *copies -= 1;
            let rect = problem.footprint(placement)?.grown(problem.spacing);
            let margin = self.margins[placement.container];
            let [x, y, width, height] = [rect.x - margin, rect.y - margin, rect.width, rect.height]
                .map(|length| length / self.scale);
            Some(Spot { piece: *piece, bin: 0, rect: Rect::new(x, y, width, height) })
        };
        // A container has two types when its first copy holds pins, and the second begins at copy 1.
        let members = (0..).zip(&self.supplies).flat_map(|(index, supply)| {
            supply
                .members
                .iter()
                .map(move |(container, copies)| ((*container, copies.start), index))
        });
        let types: HashMap<Home, u32> = members.collect();
        let type_of = |(container, copy): Home| {
            *types.get(&(container, copy.min(1))).unwrap_or_else(|| &types[&(container, 0)])
        };
        let unpinned =
            layout.placements.iter().filter(|placement| !pins.contains(&corner(placement)));
        let by_home = unpinned
            .sorted_by_key(|placement| home(placement))
            .chunk_by(|placement| home(placement));
        by_home
            .into_iter()
            .map(|(home, own)| (type_of(home), own.filter_map(&mut spot).collect()))
            .collect()
    }
}
