//! Layouts as SVG.

mod board;
mod markup;

use itertools::Itertools;
use svg::node::element::{Group, Path};
use svg::node::{Blob, Node};

use self::board::ICON;
use self::markup::Emphasis::{Bold, Muted, Plain};
use self::markup::{Piece, Px};
use super::label::clipped;
use super::scene::{MAX_LEGEND_ENTRIES, Scene};
use crate::model::{Layout, Problem};

/// The most containers of one layout that are drawn.
const MAX_BOARDS: usize = 400;

/// The pixels along the longest side of a container: in a picture of its own, and among others.
const ALONE: f64 = 760.0;
const AMONG_OTHERS: f64 = 360.0;

/// The most pixels for one unit of length.
const MAX_SCALE: f64 = 64.0;

const GAP: f64 = 20.0;

const INK: &str = "#23272e";
const BLOCKED_FILL: &str = "url(#blocked)";
const HATCHING: &str = r##"<defs><pattern id="blocked" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M0 0h6v6H0z" fill="#9aa1ab"/><path d="M0 0h2v6H0z" fill="#4b515a"/></pattern></defs>"##;
const PINNED_ICON: &str = r##"<path d="M6 11.5 2.9 6.3a3.6 3.6 0 1 1 6.2 0z" fill="#c62828" stroke="none"/><circle cx="6" cy="4.4" r="1.3" fill="#fff" stroke="none"/>"##;
const TURNED_ICON: &str = r##"<path d="M9.6 7.8A3.9 3.9 0 1 1 8.6 3.3" fill="none" stroke="#23272e" stroke-width="1.3"/><path d="M11 1.4v4.2H6.8z" stroke="none"/>"##;

/// A layout and its caption, for [`svg_side_by_side`].
#[derive(Clone, Debug)]
pub struct Panel<'a> {
    problem: &'a Problem,
    layout: &'a Layout,
    caption: String,
}

impl<'a> Panel<'a> {
    /// The caption may have several lines, of which the first is bold.
    pub fn new(problem: &'a Problem, layout: &'a Layout, caption: impl Into<String>) -> Self {
        Self { problem, layout, caption: caption.into() }
    }
}

/// Draws a layout with its profit and a legend, as a whole SVG file.
pub fn svg(problem: &Problem, layout: &Layout) -> String {
    let scene = Scene::new(problem, layout);
    let profit = format!("profit {}", problem.units.profit(layout.profit(problem)));
    let title =
        problem.name().map_or(profit.clone(), |name| format!("{}: {profit}", clipped(name, 60)));
    let boards = draw_boards(&scene, ALONE, true);
    let width = boards.width.max(AMONG_OTHERS);
    document(Piece::stack(
        [Piece::line(&title, 18.0, Bold), boards, marks(&scene), legend(&scene, width)],
        12.0,
    ))
}

/// Draws layouts under their captions, `columns` to a row, as a whole SVG file.
///
/// There is no legend: an item shows its name or its position, in one colour throughout.
pub fn svg_side_by_side(panels: &[Panel<'_>], columns: usize) -> String {
    let draw = |panel: &Panel<'_>| {
        let scene = Scene::new(panel.problem, panel.layout).without_legend();
        let caption = panel.caption.lines().enumerate().map(|(index, line)| match index {
            0 => Piece::line(&clipped(line, 60), 15.0, Bold),
            _ => Piece::line(&clipped(line, 60), 13.0, Muted),
        });
        let boards = draw_boards(&scene, AMONG_OTHERS, scene.boards.len() > 1);
        Piece::stack([Piece::stack(caption, 0.0), boards], 6.0)
    };
    document(Piece::grid(panels.iter().map(draw).collect_vec(), columns, (GAP, GAP)))
}

fn document(content: Piece) -> String {
    let [width, height] = [content.width, content.height].map(|side| Px((side + 2.0 * GAP).ceil()));
    let mut page = Piece::empty();
    page.place(content, GAP, GAP);
    let document = svg::Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("fill", INK)
        .add(Blob::new(HATCHING))
        .add(filled_box(width, height, "#fff"))
        .add(page.group);
    format!("{document}\n")
}

fn filled_box(width: Px, height: Px, fill: &str) -> Path {
    Path::new().set("d", format!("M0 0H{width}V{height}H0z")).set("fill", fill)
}

/// The containers at one scale, in rows about `extent` wide.
fn draw_boards(scene: &Scene<'_>, extent: f64, with_captions: bool) -> Piece {
    let boards = scene.shown_boards(MAX_BOARDS);
    let longest = boards
        .iter()
        .map(|board| board.container.width.max(board.container.height))
        .fold(1, u32::max);
    let scale = (extent / f64::from(longest)).min(MAX_SCALE * extent / ALONE);
    // Whole pixels keep the lines of a grid sharp.
    let scale = if scale >= 8.0 { scale.floor() } else { scale };
    let captions = boards.iter().map(|board| scene.caption(board)).collect_vec();
    let rows = captions.iter().map(Vec::len).filter(|_| with_captions).max().unwrap_or(0);
    let pieces = boards.iter().zip(captions).map(|(board, caption)| {
        let line = |row: usize| {
            Piece::line(
                caption.get(row).map_or("", String::as_str),
                12.0,
                if row == 0 { Bold } else { Muted },
            )
        };
        Piece::stack(
            [Piece::stack((0..rows).map(line), 0.0), board::draw(scene, board, scale)],
            4.0,
        )
    });
    let pieces = pieces.collect_vec();
    let area: f64 = pieces.iter().map(|piece| (piece.width + GAP) * (piece.height + GAP)).sum();
    let hidden = scene.boards.len() - boards.len();
    let note = (hidden > 0)
        .then(|| Piece::line(&format!("{hidden} more containers are not drawn"), 13.0, Muted));
    Piece::flow(pieces.into_iter().chain(note), extent.max(1.5 * area.sqrt()), GAP)
}

/// A small picture, with its meaning to the right.
fn keyed(picture: impl Node, meaning: &str) -> Piece {
    let mut piece = Piece::empty();
    piece.place(Piece { width: ICON, height: ICON, group: Group::new().add(picture) }, 0.0, 2.0);
    piece.place(Piece::line(meaning, 12.0, Plain), ICON + 6.0, 0.0);
    piece
}

fn swatch(fill: &str) -> Path {
    filled_box(Px(ICON), Px(ICON), fill).set("stroke", INK).set("stroke-width", 0.5)
}

fn marks(scene: &Scene<'_>) -> Piece {
    let marks = [
        scene.any_tile(|tile| tile.turned).then(|| keyed(Blob::new(TURNED_ICON), "turned")),
        scene.any_tile(|tile| tile.pinned).then(|| keyed(Blob::new(PINNED_ICON), "pinned")),
        (scene.boards.iter().any(|board| !board.blocked.is_empty()))
            .then(|| keyed(swatch(BLOCKED_FILL), "blocked")),
    ];
    Piece::flow(marks.into_iter().flatten(), f64::INFINITY, GAP)
}

fn legend(scene: &Scene<'_>, width: f64) -> Piece {
    let entries = scene.entries.iter().take(MAX_LEGEND_ENTRIES).map(|entry| {
        let copies =
            if entry.copies > 1 { format!(", {} copies", entry.copies) } else { String::new() };
        let size = scene.size(entry.item.width, entry.item.height);
        keyed(
            swatch(entry.css_colour()),
            &format!("{}: {}, {size}{copies}", entry.key(), entry.title()),
        )
    });
    let mut entries = entries.collect_vec();
    if scene.entries.len() > entries.len() {
        let more = format!("and {} more items", scene.entries.len() - entries.len());
        entries.push(Piece::line(&more, 12.0, Muted));
    }
    let widest = entries.iter().map(|entry| entry.width).fold(1.0, f64::max);
    Piece::grid(entries, (width / widest) as usize, (0.0, 2.0))
}
