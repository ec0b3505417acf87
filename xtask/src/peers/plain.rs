//! A problem in the terms that every peer understands, and the way back.
//!
//! Spacing is added to each rectangle's sides, margins are cut off the containers, and pinned
//! copies become blocked areas.

use inventory_pack::{Container, Item, Layout, Placement, Problem, Rect};
use itertools::Itertools;
use serde::Serialize;

/// A peer's placement: item, bin, x, y and whether it is turned.
pub(super) type PeerPlacement = (usize, usize, u32, u32, bool);

#[derive(Debug, Serialize)]
pub(super) struct Plain {
    /// Below zero when the pins alone are too heavy.
    max_weight: Option<i128>,
    bins: Vec<Bin>,
    items: Vec<Piece>,
    #[serde(skip)]
    pinned: Vec<Placement>,
}

#[derive(Debug, Serialize)]
struct Bin {
    width: u32,
    height: u32,
    max_weight: Option<i128>,
    /// Each is x, y, width and height.
    blocked: Vec<[u32; 4]>,
    #[serde(skip)]
    container: usize,
    #[serde(skip)]
    margin: u32,
}

#[derive(Debug, Serialize)]
struct Piece {
    width: u32,
    height: u32,
    profit: u64,
    weight: u64,
    copies: u64,
    min_copies: u64,
    rotate: bool,
    #[serde(skip)]
    item: usize,
}

impl Plain {
    pub(super) fn new(problem: &Problem) -> Self {
        let pinned = (problem.items().iter().enumerate())
            .flat_map(|(index, item)| {
                item.pins().iter().map(move |pin| {
                    Placement::new(index, pin.container(), pin.x(), pin.y())
                        .with_rotated(pin.rotated())
                })
            })
            .collect_vec();
        let bins = (problem.containers().iter().enumerate())
            .filter_map(|(index, container)| Bin::new(problem, index, container, &pinned))
            .collect_vec();
        let room = bins.iter().map(|bin| u64::from(bin.width) * u64::from(bin.height)).sum();
        let items = (problem.items().iter().enumerate())
            .map(|(index, item)| Piece::new(problem, index, item, room))
            .filter(|piece| piece.copies > 0)
            .collect();
        let max_weight = weight_left(problem, problem.max_weight(), &pinned);
        Self { max_weight, bins, items, pinned }
    }

    /// A peer's placements as a layout of the original problem. An unknown item or bin gets an
    /// index that is out of range, for the checker to report.
    pub(super) fn layout(&self, placements: &[PeerPlacement]) -> Layout {
        let placements = placements.iter().map(|&(item, bin, x, y, rotated)| {
            let item = self.items.get(item).map_or(usize::MAX, |piece| piece.item);
            let (container, margin) =
                self.bins.get(bin).map_or((usize::MAX, 0), |bin| (bin.container, bin.margin));
            Placement::new(item, container, x.saturating_add(margin), y.saturating_add(margin))
                .with_rotated(rotated)
        });
        self.pinned.iter().copied().chain(placements).collect()
    }
}

impl Bin {
    /// `None` when the margin leaves no room.
    fn new(
        problem: &Problem,
        index: usize,
        container: &Container,
        pinned: &[Placement],
    ) -> Option<Self> {
        let (margin, spacing) = (container.margin(), problem.spacing());
        let inside =
            |side: u32| Some(side.checked_sub(2 * margin).filter(|&side| side > 0)? + spacing);
        let (width, height) = (inside(container.width())?, inside(container.height())?);
        // A blocked stretch of one axis: grown by the spacing, and clipped to the bin.
        let span = |start: u32, length: u32, limit: u32| {
            let low = start.saturating_sub(margin);
            let high = (start + length + spacing).saturating_sub(margin).min(limit);
            (low < high).then(|| (low, high - low))
        };
        let shifted = |area: Rect| {
            let (x, width) = span(area.x(), area.width(), width)?;
            let (y, height) = span(area.y(), area.height(), height)?;
            Some([x, y, width, height])
        };
        let pinned = pinned.iter().copied().filter(|pin| pin.container() == index).collect_vec();
        let footprints = pinned.iter().filter_map(|pin| problem.footprint(pin));
        let blocked =
            container.blocked().iter().copied().chain(footprints).filter_map(shifted).collect();
        let max_weight = weight_left(problem, container.max_weight(), &pinned);
        Some(Self { width, height, max_weight, blocked, container: index, margin })
    }
}

impl Piece {
    fn new(problem: &Problem, index: usize, item: &Item, room: u64) -> Self {
        let (width, height) = (item.width() + problem.spacing(), item.height() + problem.spacing());
        let pins = item.pins().len() as u64;
        let min_copies = item.min_copies().saturating_sub(pins);
        // CP-SAT's model grows with every copy, so it is spared those that could never fit.
        let most = (room / (u64::from(width) * u64::from(height))).max(min_copies);
        Self {
            width,
            height,
            profit: item.profit(),
            weight: item.weight(),
            copies: (item.copies() - pins).min(most),
            min_copies,
            rotate: problem.may_rotate(item),
            item: index,
        }
    }
}

fn weight_left(problem: &Problem, limit: Option<u64>, pinned: &[Placement]) -> Option<i128> {
    let weights = pinned.iter().map(|pin| i128::from(problem.items()[pin.item()].weight()));
    Some(i128::from(limit?) - weights.sum::<i128>())
}

#[cfg(test)]
mod tests {
    use inventory_pack::{Pin, check};
    use serde_json::json;

    use super::*;

    #[test]
    fn spacing_margins_and_pins_are_folded_in_and_out() {
        let sheet = Container::new(9, 4).with_margin(1).with_blocked(Rect::new(8, 0, 1, 1));
        let item = Item::rectangle(2, 2).with_weight(3).with_copies(99).with_pin(Pin::new(1, 1, 1));
        let problem = (Problem::builder().spacing(1).max_weight(10))
            .containers([Container::new(2, 2).with_margin(1), sheet])
            .items([Item::rectangle(1, 1).with_copies(0), item])
            .build()
            .unwrap();
        let plain = Plain::new(&problem);
        let expected = json!({
            "max_weight": 7,
            "bins": [{"width": 8, "height": 3, "max_weight": null, "blocked": [[7, 0, 1, 1], [0, 0, 3, 3]]}],
            "items": [{"width": 3, "height": 3, "profit": 4, "weight": 3, "copies": 2, "min_copies": 0, "rotate": false}],
        });
        assert_eq!(serde_json::to_value(&plain).unwrap(), expected);
        let is_legal = |spot| check(&problem, &plain.layout(&[spot])).is_empty();
        assert_eq!((0..7).filter(|&x| is_legal((0, 0, x, 0, false))).collect_vec(), [3, 4]);
        assert!(!is_legal((1, 0, 3, 0, false)) && !is_legal((0, 1, 3, 0, false)));
    }
}
