//! The way back from the plain form: from a packing of pieces to a layout of the user's items.

use std::collections::HashSet;

use itertools::Itertools;

use super::plain::{PlainProblem, Spot};
use crate::model::{Layout, Placement, Problem, Rect};

/// Some copies of an item that went into a piece.
#[derive(Clone, Copy)]
struct Source {
    item: u32,
    copies: u32,
    /// The plain width of a copy that is not turned.
    width: u32,
}

pub(crate) struct Postsolve {
    scale: u32,
    margins: Vec<u32>,
    pins: Vec<Placement>,
    pinned_profit: u64,
    /// The sources of one piece after another, and where each piece's begin.
    sources: Vec<Source>,
    first_source: Vec<u32>,
}

impl Postsolve {
    pub(super) fn new(problem: &Problem, scale: u32) -> Self {
        let pins = problem.pinned().collect_vec();
        Self {
            scale,
            margins: problem.containers.iter().map(|container| container.margin).collect(),
            pinned_profit: pins.iter().map(|pin| problem.items[pin.item].profit).sum(),
            pins,
            sources: Vec::new(),
            first_source: Vec::new(),
        }
    }

    pub(super) fn begin_piece(&mut self) {
        self.first_source.push(self.sources.len() as u32);
    }

    pub(super) fn add_source(&mut self, problem: &Problem, item: u32, copies: u32) {
        let width = (problem.items[item as usize].width + problem.spacing) / self.scale;
        self.sources.push(Source { item, copies, width });
    }

    /// A plain profit and its bound, as the user counts them.
    pub(crate) fn with_pins(
        &self,
        (profit, bound): (Option<u64>, Option<u64>),
    ) -> (Option<u64>, Option<u64>) {
        [profit, bound].map(|figure| figure.map(|figure| figure + self.pinned_profit)).into()
    }

    /// The layout of these spots and the pins, by container and then position.
    pub(crate) fn layout(&self, spots: &[Spot]) -> Layout {
        // For each piece, the source that its next copy comes from, and how many have come from it.
        let mut next = self.first_source.iter().map(|&first| (first, 0)).collect_vec();
        let mut place = |spot: &Spot| {
            let (position, used) = &mut next[spot.piece as usize];
            if *used == self.sources[*position as usize].copies {
                (*position, *used) = (*position + 1, 0);
            }
            *used += 1;
            let (source, margin) =
                (self.sources[*position as usize], self.margins[spot.bin as usize]);
            let (x, y) = (spot.rect.x * self.scale + margin, spot.rect.y * self.scale + margin);
            Placement::new(source.item as usize, spot.bin as usize, x, y)
                .with_rotated(spot.rect.width != source.width)
        };
        // Large packings come in long rows, and putting the rows in order leaves little to sort.
        let mut rows = spots
            .chunk_by(|a, b| (a.bin, a.rect.y) == (b.bin, b.rect.y))
            .map(|row| ((row[0].bin, row[0].rect.y), row))
            .collect_vec();
        rows.sort_by_key(|row| row.0);
        let mut placements = Vec::with_capacity(spots.len() + self.pins.len());
        for level in rows.chunk_by(|a, b| a.0 == b.0) {
            let first = placements.len();
            placements.extend(level.iter().flat_map(|row| row.1).map(&mut place));
            placements[first..].sort_by_key(|placement| placement.x);
        }
        if !self.pins.is_empty() {
            placements.extend(&self.pins);
            placements.sort_by_key(|placement| (placement.container, placement.y, placement.x));
        }
        Layout { placements }
    }

    /// The unpinned spots of a legal layout. They lie within the shrunk bins only once slid to the origin.
    pub(crate) fn spots(
        &self,
        problem: &Problem,
        plain: &PlainProblem,
        layout: &Layout,
    ) -> Vec<Spot> {
        let corner = |placement: &Placement| (placement.container, placement.x, placement.y);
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
        let unpinned =
            layout.placements.iter().filter(|placement| !pins.contains(&corner(placement)));
        unpinned
            .filter_map(|placement| {
                let (piece, copies) =
                    openings[placement.item].iter_mut().find(|opening| opening.1 > 0)?;
                *copies -= 1;
                let rect = problem.footprint(placement)?.grown(problem.spacing);
                let margin = self.margins[placement.container];
                let [x, y, width, height] =
                    [rect.x - margin, rect.y - margin, rect.width, rect.height]
                        .map(|length| length / self.scale);
                Some(Spot {
                    piece: *piece,
                    bin: placement.container as u32,
                    rect: Rect::new(x, y, width, height),
                })
            })
            .collect()
    }
}
