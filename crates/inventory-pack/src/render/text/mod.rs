//! A layout in box-drawing characters.

mod board;
mod canvas;
mod legend;

use common_parse::printable;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use self::board::Scale;
use super::label::{clipped, padding};
use super::scene::Scene;
use super::table::GUTTER;
use crate::model::{Layout, Problem};

/// The most containers that are drawn.
const MAX_BOARDS: usize = 24;

const TURNED: char = '↻';
const PINNED: char = '*';
const BLOCKED: char = '╱';
const FREE: char = '·';
const TINY: char = '▒';

/// How [`text`] draws. The default is 80 columns, without colour.
#[derive(Clone, Debug)]
#[must_use]
pub struct TextStyle {
    columns: usize,
    colour: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { columns: 80, colour: false }
    }
}

impl TextStyle {
    /// Sets the width to draw in, which is kept between 20 and 400 columns.
    pub fn with_columns(self, columns: usize) -> Self {
        Self { columns: columns.clamp(20, 400), ..self }
    }

    /// Sets whether items are filled with colour, by ANSI escape codes.
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }
}

/// Lines of one width, to stand beside others.
struct Block {
    columns: usize,
    lines: Vec<String>,
}

/// Draws the containers, a legend of what is packed, and a list of what is left out and why.
///
/// Long lists are cut short with a count of the rest, so the text suits a problem of any size.
pub fn text(problem: &Problem, layout: &Layout, style: &TextStyle) -> String {
    let scene = Scene::new(problem, layout);
    let boards = scene.shown_boards(MAX_BOARDS);
    let scale = Scale::fitting(&boards, style.columns);
    let captions = boards.iter().map(|board| scene.caption(board)).collect_vec();
    let caption_rows = captions.iter().map(Vec::len).max().unwrap_or(0);
    let blocks = boards.iter().zip(captions).map(|(board, mut caption)| {
        let canvas = board::draw(&scene, board, scale);
        if boards.len() == 1 {
            caption = vec![format!("{}: {}", caption[0], caption[1..].join(", "))];
        } else {
            caption.resize(caption_rows, String::new());
        }
        let caption = caption.iter().map(|line| clipped(line, style.columns)).collect_vec();
        let columns = caption.iter().map(|line| line.width()).fold(canvas.columns(), usize::max);
        let caption = caption.iter().map(|line| format!("{line}{}", padding(line, columns)));
        let drawing =
            canvas.lines(style.colour).map(|line| line + &" ".repeat(columns - canvas.columns()));
        Block { columns, lines: caption.chain(drawing).collect() }
    });
    let mut sections = flow(blocks, style.columns);
    let marks = [
        (TURNED, "turned", scene.any_tile(|tile| tile.turned)),
        (PINNED, "pinned", scene.any_tile(|tile| tile.pinned)),
        (BLOCKED, "blocked", boards.iter().any(|board| !board.blocked.is_empty())),
        (FREE, "free", sections.iter().any(|section| section.contains(FREE))),
        (TINY, "too small to draw", sections.iter().any(|section| section.contains(TINY))),
    ];
    let marks = marks
        .iter()
        .filter(|mark| mark.2)
        .map(|(mark, meaning, _)| format!("{mark} {meaning}"))
        .join("   ");
    if let Some(last) = sections.last_mut().filter(|_| !marks.is_empty()) {
        *last += &format!("{marks}\n");
    }
    if scene.boards.len() > boards.len() {
        sections.push(format!(
            "{} more containers are not drawn.\n",
            scene.boards.len() - boards.len()
        ));
    }
    sections.extend(legend::packed(&scene, style));
    sections.extend(legend::left_out(&scene, layout, style));
    let title = problem.name().map(|name| clipped(&printable(name), style.columns) + "\n");
    title.into_iter().chain(sections).join("\n")
}

/// Sets blocks side by side, and starts a new band below whenever the width is used up.
fn flow(blocks: impl Iterator<Item = Block>, columns: usize) -> Vec<String> {
    let mut bands: Vec<Vec<Block>> = Vec::new();
    for block in blocks {
        let used = |band: &[Block]| band.iter().map(|block| block.columns + GUTTER).sum::<usize>();
        match bands.last_mut() {
            Some(band) if used(band) + block.columns <= columns => band.push(block),
            _ => bands.push(vec![block]),
        }
    }
    let line = |band: &[Block], row: usize| {
        let part = |block: &Block| {
            block.lines.get(row).cloned().unwrap_or_else(|| " ".repeat(block.columns))
        };
        format!("{}\n", band.iter().map(part).join(&" ".repeat(GUTTER)).trim_end())
    };
    let rows = |band: &[Block]| band.iter().map(|block| block.lines.len()).max().unwrap_or(0);
    bands.iter().map(|band| (0..rows(band)).map(|row| line(band, row)).collect()).collect()
}
