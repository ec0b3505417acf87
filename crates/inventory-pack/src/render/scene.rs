//! What both kinds of picture show, with y running down as it does on a screen.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::words::{container_name, item_title, shown_name};
use crate::model::{Container, Item, Layout, Origin, Problem, Rect, Usage};

pub(super) const MAX_LEGEND_ENTRIES: usize = 60;

/// Light colours under dark text, as an xterm colour number and in CSS. Neighbours differ in hue.
const PALETTE: [(u8, &str); 12] = [
    (153, "#a6cee3"),
    (223, "#fdd0a2"),
    (151, "#b2df8a"),
    (218, "#fbb4c4"),
    (183, "#cab2d6"),
    (229, "#fff3a3"),
    (116, "#8dd3c7"),
    (216, "#f9a98c"),
    (147, "#b3bdf5"),
    (187, "#dcd3a8"),
    (195, "#cdeff5"),
    (181, "#dfb8b0"),
];

pub(super) struct Scene<'a> {
    pub(super) problem: &'a Problem,
    pub(super) boards: Vec<Board<'a>>,
    /// The packed items, in the problem's order; or largest first when the legend cannot list them all.
    pub(super) entries: Vec<Entry<'a>>,
}

/// A container and what it holds.
pub(super) struct Board<'a> {
    index: usize,
    pub(super) container: &'a Container,
    usage: Usage,
    pub(super) blocked: Vec<Rect>,
    pub(super) tiles: Vec<Tile>,
}

/// A packed copy.
pub(super) struct Tile {
    pub(super) rect: Rect,
    /// Its position in [`Scene::entries`].
    pub(super) entry: usize,
    pub(super) turned: bool,
    pub(super) pinned: bool,
}

/// A line of the legend.
pub(super) struct Entry<'a> {
    /// Its position in the legend, or `None` in a picture that has no legend.
    rank: Option<usize>,
    /// The item's position in the problem.
    index: usize,
    pub(super) item: &'a Item,
    pub(super) copies: u64,
}

impl<'a> Scene<'a> {
    /// The layout need not be legal: whatever is outside its container, or names nothing, is not shown.
    pub(super) fn new(problem: &'a Problem, layout: &Layout) -> Self {
        let on_screen = |rect: Rect, container: &Container| {
            let rect = rect.intersection(&Rect::new(0, 0, container.width, container.height))?;
            Some(match problem.origin {
                Origin::TopLeft => rect,
                Origin::BottomLeft => Rect { y: container.height - rect.top(), ..rect },
            })
        };
        let mut boards = (problem.containers.iter().zip(layout.usage(problem)).enumerate())
            .map(|(index, (container, usage))| {
                let blocked =
                    container.blocked.iter().filter_map(|&area| on_screen(area, container));
                Board { index, container, usage, blocked: blocked.collect(), tiles: Vec::new() }
            })
            .collect_vec();
        let counts = layout.counts(problem);
        let mut packed = counts.iter().positions(|&copies| copies > 0).collect_vec();
        if packed.len() > MAX_LEGEND_ENTRIES {
            packed.sort_by_cached_key(|&index| Reverse(problem.items[index].area()));
        }
        let mut ranks = vec![0; counts.len()];
        let entries = (packed.into_iter().enumerate())
            .map(|(rank, index)| {
                ranks[index] = rank;
                Entry {
                    rank: Some(rank),
                    index,
                    item: &problem.items[index],
                    copies: counts[index],
                }
            })
            .collect_vec();
        let pins: HashSet<_> =
            problem.pinned().map(|pin| (pin.item, pin.container, pin.x, pin.y)).collect();
        for spot in layout.placements() {
            if let Some(board) = boards.get_mut(spot.container)
                && let Some(rect) =
                    problem.footprint(spot).and_then(|rect| on_screen(rect, board.container))
            {
                board.tiles.push(Tile {
                    rect,
                    entry: ranks[spot.item],
                    turned: spot.rotated,
                    pinned: pins.contains(&(spot.item, spot.container, spot.x, spot.y)),
                });
            }
        }
        Self { problem, boards, entries }
    }

    /// Takes keys and colours from the items' positions in the problem, so that an item looks the same
    /// in every layout.
    pub(super) fn without_legend(mut self) -> Self {
        self.entries.iter_mut().for_each(|entry| entry.rank = None);
        self
    }

    /// The first boards, used ones before empty ones when not all can be shown.
    pub(super) fn shown_boards(&self, most: usize) -> Vec<&Board<'a>> {
        let by_use = self.boards.iter().sorted_by_key(|board| board.tiles.is_empty());
        by_use.take(most).sorted_by_key(|board| board.index).collect()
    }

    pub(super) fn any_tile(&self, test: impl Fn(&Tile) -> bool) -> bool {
        self.boards.iter().flat_map(|board| &board.tiles).any(test)
    }

    pub(super) fn size(&self, width: u32, height: u32) -> String {
        let units = self.problem.units;
        format!("{}x{}", units.length(width), units.length(height))
    }

    /// A board's name, then its size and fill, then its weight where that matters.
    pub(super) fn caption(&self, board: &Board<'_>) -> Vec<String> {
        let (container, units) = (board.container, self.problem.units);
        let name = container_name(container);
        // Rounded down, so that 100% means full.
        let fill =
            u128::from(board.usage.used_area()) * 1000 / u128::from(board.usage.open_area().max(1));
        let fill = if fill % 10 == 0 {
            format!("{}", fill / 10)
        } else {
            format!("{}.{}", fill / 10, fill % 10)
        };
        let weight = units.weight(board.usage.weight());
        let mut lines = vec![
            name.unwrap_or_else(|| format!("container {}", board.index)),
            format!("{}, {fill}% full", self.size(container.width, container.height)),
        ];
        match container.max_weight {
            Some(limit) => lines.push(format!("weight {weight} of {}", units.weight(limit))),
            None if board.usage.weight() > 0 => lines.push(format!("weight {weight}")),
            None => {}
        }
        lines
    }
}

impl Entry<'_> {
    /// `A` to `Z`, then `AA` and on, as a spreadsheet counts columns. With no legend, the item's position.
    pub(super) fn key(&self) -> String {
        if self.rank.is_none() {
            return self.index.to_string();
        }
        let places = std::iter::successors(self.rank, |rest| (rest / 26).checked_sub(1));
        places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect_vec().iter().rev().collect()
    }

    pub(super) fn name(&self) -> Option<String> {
        shown_name(self.item.name().or(self.item.id()))
    }

    pub(super) fn title(&self) -> String {
        item_title(self.item, self.index)
    }

    pub(super) fn terminal_colour(&self) -> u8 {
        PALETTE[self.rank.unwrap_or(self.index) % PALETTE.len()].0
    }

    pub(super) fn css_colour(&self) -> &'static str {
        PALETTE[self.rank.unwrap_or(self.index) % PALETTE.len()].1
    }
}
