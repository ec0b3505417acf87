//! The plain problem that the textbook methods solve: one empty container and no other rule.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::model::{Item, Layout, Placement, Problem, Rect};

/// An item that fits the container.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextbookItem {
    item: usize,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) profit: u64,
    /// At least 1, and no more than the container could hold.
    pub(super) copies: u64,
}

impl TextbookItem {
    fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The paper's order: by profit per area, compared exactly, then larger first, then as given.
    fn precedence(&self, other: &Self) -> Ordering {
        let scaled = |a: &Self, b: &Self| u128::from(a.profit) * u128::from(b.area());
        (scaled(other, self).cmp(&scaled(self, other)))
            .then_with(|| other.area().cmp(&self.area()))
            .then(self.item.cmp(&other.item))
    }
}

/// Copies of one piece that follow each other in a sequence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batch {
    pub(super) piece: usize,
    pub(super) copies: u64,
}

/// One copy of a piece, in place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Packed {
    pub(super) piece: usize,
    pub(super) rect: Rect,
}

#[derive(Debug)]
pub(super) struct TextbookProblem {
    pub(super) width: u32,
    pub(super) height: u32,
    /// In the paper's order.
    pub(super) pieces: Vec<TextbookItem>,
    /// The least width and the least height of any piece.
    pub(super) least_size: (u32, u32),
}

impl TextbookProblem {
    /// Fails with the first rule of the problem that has no place here, in words.
    pub(super) fn new(problem: &Problem) -> Result<Self, &'static str> {
        problem.game_rule().map_or(Ok(()), Err)?;
        let [container] = problem.containers() else { return Err("several containers") };
        let items = problem.items();
        let rules = [
            (container.copies() != Some(1), "several containers"),
            (problem.objective().is_some(), "an objective to minimize"),
            (problem.max_weight().or(container.max_weight()).is_some(), "weight limits"),
            (!container.gaps().is_empty(), "shaped containers"),
            (!container.blocked().is_empty(), "blocked areas"),
            (items.iter().any(|item| !item.pins().is_empty()), "pinned items"),
            (items.iter().any(|item| item.min_copies() > 0), "required items"),
            (problem.is_guillotine(), "edge-to-edge cuts"),
            (problem.spacing() > 0, "spacing"),
            (container.margin() > 0, "margins"),
        ];
        if let Some(&(_, rule)) = rules.iter().find(|(present, _)| *present) {
            return Err(rule);
        }

        let (width, height) = (container.width(), container.height());
        let room =
            |item: &Item| u64::from(width / item.width()) * u64::from(height / item.height());
        let pieces = (items.iter().enumerate())
            .map(|(index, item)| TextbookItem {
                item: index,
                width: item.width(),
                height: item.height(),
                profit: item.profit(),
                copies: item.copies().min(room(item)),
            })
            .filter(|piece| piece.copies > 0)
            .sorted_unstable_by(TextbookItem::precedence)
            .collect_vec();
        let least_size = pieces.iter().fold((width, height), |(width, height), piece| {
            (width.min(piece.width), height.min(piece.height))
        });
        Ok(Self { width, height, pieces, least_size })
    }

    /// Every copy, in the paper's order.
    pub(super) fn in_order(&self) -> impl Iterator<Item = Batch> {
        self.pieces.iter().enumerate().map(|(piece, own)| Batch { piece, copies: own.copies })
    }

    pub(super) fn layout(&self, packed: &[Packed]) -> Layout {
        let placement = |copy: &Packed| {
            Placement::new(self.pieces[copy.piece].item, 0, copy.rect.x, copy.rect.y)
        };
        packed.iter().map(placement).collect()
    }
}
