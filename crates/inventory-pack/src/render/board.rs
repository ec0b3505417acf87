//! The distinct arrangements of a layout, with y running down as it does on a screen.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::extent::used_sides;
use crate::model::{Container, Layout, Origin, Placement, Problem, Rect, Usage};

/// One arrangement, and the containers that hold it.
pub(super) struct Board<'a> {
    /// Its position among the layout's boards.
    pub(super) position: usize,
    /// The first of the containers.
    pub(super) container: &'a Container,
    /// The positions of all of them in the problem, rising.
    pub(super) containers: Vec<usize>,
    /// How many copies of those hold it.
    pub(super) repeats: u64,
    /// The sides that are drawn: a strip or a box is cropped to what is used.
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) usage: Usage,
    pub(super) blocked: Vec<Rect>,
    pub(super) tiles: Vec<Tile>,
}

/// A packed copy.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) rect: Rect,
    /// The item's position in the problem.
    pub(super) item: usize,
    pub(super) turned: bool,
    pub(super) pinned: bool,
}

/// The arrangements of the containers that hold anything, or the empty containers when none does.
///
/// The layout need not be legal: whatever is outside its container, or names nothing, is not shown.
pub(super) fn boards<'a>(problem: &'a Problem, layout: &Layout) -> Vec<Board<'a>> {
    let mut boards = filled(problem, layout);
    if boards.is_empty() {
        boards = empty(problem);
    }
    if problem.containers.len() > 1 {
        boards = merged(boards);
    }
    boards.iter_mut().enumerate().for_each(|(position, board)| board.position = position);
    boards
}

fn filled<'a>(problem: &'a Problem, layout: &Layout) -> Vec<Board<'a>> {
    let place = |spot: &Placement| (spot.item, spot.container, spot.x, spot.y);
    let pins: HashSet<_> = problem.pinned().map(|pin| place(&pin)).collect();
    let mut boards = Vec::new();
    for pattern in layout.patterns(problem) {
        let sides = used_sides(problem, layout, &problem.containers[pattern.container()]);
        let mut add = |repeats: usize, has_pins: bool| {
            let mut board = Board::new(problem, pattern.container(), sides, pattern.usage());
            let tile = |spot: &Placement| {
                Some(Tile {
                    rect: on_screen(problem, sides, problem.footprint(spot)?)?,
                    item: spot.item,
                    turned: spot.rotated,
                    pinned: has_pins && pins.contains(&place(spot)),
                })
            };
            board.tiles = pattern.placements().iter().filter_map(tile).collect();
            boards.push(Board { repeats: repeats as u64, ..board });
        };
        // Pins are in copy 0 alone, so it does not look like the copies that repeat it.
        let has_pins = pattern.copies()[0] == 0
            && !pins.is_empty()
            && pattern.placements().iter().any(|spot| pins.contains(&place(spot)));
        if has_pins {
            add(1, true);
        }
        if let others @ 1.. = pattern.copies().len() - usize::from(has_pins) {
            add(others, false);
        }
    }
    boards
}

/// An open side has no length to draw.
fn empty(problem: &Problem) -> Vec<Board<'_>> {
    (problem.containers.iter().enumerate())
        .filter(|(_, own)| own.has_copy(0) && !own.is_width_open && !own.is_height_open)
        .map(|(index, own)| Board::new(problem, index, [own.width, own.height], Usage::default()))
        .collect()
}

/// Joins the boards of equal containers that are listed one by one.
fn merged(boards: Vec<Board<'_>>) -> Vec<Board<'_>> {
    let mut distinct: Vec<Board<'_>> = Vec::new();
    let mut position_of = HashMap::new();
    for board in boards {
        let own = board.container;
        let kind = (own.width, own.height, own.margin, own.max_weight, own.cost(), &own.blocked);
        let places = board.tiles.iter().map(|tile| (tile.item, tile.rect, tile.pinned));
        let look = (kind, places.sorted_unstable().collect_vec());
        let position = *position_of.entry(look).or_insert(distinct.len());
        match distinct.get_mut(position) {
            Some(first) => {
                first.repeats += board.repeats;
                first.containers.extend(board.containers);
            }
            None => distinct.push(board),
        }
    }
    distinct
}

fn on_screen(problem: &Problem, [width, height]: [u32; 2], rect: Rect) -> Option<Rect> {
    let rect = rect.intersection(&Rect::new(0, 0, width, height))?;
    Some(match problem.origin {
        Origin::TopLeft => rect,
        Origin::BottomLeft => Rect { y: height - rect.top(), ..rect },
    })
}

impl<'a> Board<'a> {
    fn new(problem: &'a Problem, index: usize, sides: [u32; 2], usage: Usage) -> Self {
        let container = &problem.containers[index];
        let blocked = container.blocked.iter().filter_map(|&area| on_screen(problem, sides, area));
        Self {
            position: 0,
            container,
            containers: vec![index],
            repeats: 1,
            width: sides[0],
            height: sides[1],
            usage,
            blocked: blocked.collect(),
            tiles: Vec::new(),
        }
    }

    /// The part inside the margin, where there is a margin and it leaves any.
    pub(super) fn inside_margin(&self) -> Option<Rect> {
        let margin = self.container.margin;
        let inside = |side: u32| side.saturating_sub(margin.saturating_mul(2));
        let inside = Rect::new(margin, margin, inside(self.width), inside(self.height));
        (margin > 0 && inside.area() > 0).then_some(inside)
    }
}
