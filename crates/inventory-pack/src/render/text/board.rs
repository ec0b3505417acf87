//! Draws one container.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Frame};
use super::{BLOCKED, FREE, PINNED, TINY, TURNED};
use crate::model::Rect;
use crate::render::label::{clipped, wrapped};
use crate::render::scene::{Board, Entry, Scene, Tile};

/// The most rows of a drawing that is to scale. A character is about twice as tall as it is wide.
const MAX_ROWS: f64 = 44.0;

/// The tallest grid in which every cell still gets a row for its label.
const MAX_GRID_HEIGHT: u32 = 32;

/// With up to this many copies in a container, even one with no room inside its outline gets one.
const MAX_UNCROWDED: usize = 60;

/// Characters for each unit of length, the same for every container of a picture.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    across: f64,
    down: f64,
    /// Whether each unit is a cell with room for a label.
    is_grid: bool,
}

impl Scale {
    pub(super) fn fitting(boards: &[&Board<'_>], columns: usize) -> Self {
        let width = boards.iter().map(|board| board.container.width).fold(1, u32::max);
        let height = boards.iter().map(|board| board.container.height).fold(1, u32::max);
        let room = (columns - 1) as f64 / f64::from(width);
        if room >= 6.0 && height <= 10 {
            Self { across: room.floor().min(8.0), down: 3.0, is_grid: true }
        } else if room >= 3.0 && height <= MAX_GRID_HEIGHT {
            Self { across: room.floor().min(5.0), down: 2.0, is_grid: true }
        } else {
            let across = room.min(2.0 * MAX_ROWS / f64::from(height));
            Self { across, down: across / 2.0, is_grid: false }
        }
    }
}

pub(super) fn draw(scene: &Scene<'_>, board: &Board<'_>, scale: Scale) -> Canvas {
    let (width, height) = (board.container.width, board.container.height);
    // A very thin container is stretched, so that something shows inside it.
    let span = |side: u32, scale: f64, least: usize| {
        ((f64::from(side) * scale).round() as usize).max(least)
    };
    let (columns, rows) = (span(width, scale.across, 3), span(height, scale.down, 2));
    let nearest = |at: u32, side: u32, span: usize| {
        ((u64::from(at) * span as u64 + u64::from(side / 2)) / u64::from(side)) as usize
    };
    let frame = |rect: Rect| Frame {
        left: nearest(rect.x, width, columns),
        right: nearest(rect.right(), width, columns),
        top: nearest(rect.y, height, rows),
        bottom: nearest(rect.top(), height, rows),
    };

    let mut canvas = Canvas::new(columns + 1, rows + 1);
    let walls = frame(Rect::new(0, 0, width, height));
    canvas.outline(walls);
    if scale.is_grid {
        for (x, y) in (0..width).cartesian_product(0..height) {
            let cell = frame(Rect::new(x, y, 1, 1));
            canvas.mark(cell.left.midpoint(cell.right), cell.top.midpoint(cell.bottom), FREE);
        }
    } else {
        canvas.fill(walls, FREE, None);
    }
    for &area in &board.blocked {
        canvas.fill(frame(area), BLOCKED, None);
        if let (1.., 1..) = frame(area).inside() {
            canvas.outline(frame(area));
        }
    }
    for tile in &board.tiles {
        let (frame, colour) = (frame(tile.rect), Some(scene.entries[tile.entry].terminal_colour()));
        // Many outlines with no room inside would merge into an unreadable mesh.
        let (inner_columns, inner_rows) = frame.inside();
        let is_drawn = if board.tiles.len() > MAX_UNCROWDED {
            inner_columns > 0 && inner_rows > 0
        } else {
            frame.left < frame.right && frame.top < frame.bottom
        };
        canvas.fill(frame, if is_drawn { ' ' } else { TINY }, colour);
        if is_drawn {
            canvas.outline(frame);
        }
    }
    for tile in &board.tiles {
        let frame = frame(tile.rect);
        if let (columns @ 1.., rows @ 1..) = frame.inside() {
            canvas.label(frame, label(&scene.entries[tile.entry], tile, columns, rows));
        }
    }
    canvas
}

/// The key with its marks, and as much of the name as there is room for.
fn label(entry: &Entry<'_>, tile: &Tile, columns: usize, rows: usize) -> Vec<String> {
    let mut key = entry.key();
    if key.len() > columns {
        return Vec::new();
    }
    let marks = [(tile.pinned, PINNED), (tile.turned, TURNED)].into_iter().filter(|mark| mark.0);
    key.extend(marks.map(|mark| mark.1).take(columns - key.len()));
    let Some(name) = entry.name() else { return vec![key] };
    if rows == 1 {
        let room = columns.saturating_sub(key.width() + 1);
        return vec![if room >= name.width().min(4) && room > 0 {
            format!("{key} {}", clipped(&name, room))
        } else {
            key
        }];
    }
    let mut lines = if columns >= 4 { wrapped(&name, columns) } else { Vec::new() };
    if lines.len() >= rows {
        let rest = lines.drain(rows - 2..).join(" ");
        lines.push(rest);
    }
    [key].into_iter().chain(lines.iter().map(|line| clipped(line, columns))).collect()
}
