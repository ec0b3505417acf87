//! Draws one container.
//!
//! It may hold millions of copies, and a node of the `svg` crate takes several times the memory of
//! its text. So what is inside a container is written as text at once.

use std::fmt::{self, Write};

use itertools::Itertools;
use svg::node::Blob;
use svg::node::element::Group;
use unicode_width::UnicodeWidthStr;

use super::markup::{COLUMN_WIDTH, Piece, Px, escaped};
use super::{BLOCKED_FILL, INK, PINNED_ICON, TURNED_ICON};
use crate::model::Rect;
use crate::render::label::wrapped;
use crate::render::scene::{Board, Entry, Scene, Tile};

const MIN_FONT: f64 = 8.0;
const MAX_FONT: f64 = 15.0;
const LINE_HEIGHT: f64 = 1.15;

/// The side of the icons as they are defined.
pub(super) const ICON: f64 = 12.0;

/// The fewest pixels across a container, so that a sliver shows what it holds.
const MIN_SIDE: f64 = 16.0;

/// The fewest pixels in a unit for which grid lines are drawn.
const MIN_GRID_CELL: f64 = 8.0;

/// A rectangle in pixels.
#[derive(Clone, Copy)]
struct Area {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// Elements as text, one to a line.
#[derive(Default)]
struct Markup(String);

impl Markup {
    fn add(&mut self, element: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
    }
}

fn rectangle(
    markup: &mut Markup,
    area: Area,
    attributes: fmt::Arguments<'_>,
    title: Option<String>,
) {
    let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(Px);
    let end =
        title.map_or("/>".into(), |title| format!("><title>{}</title></rect>", escaped(&title)));
    markup.add(format_args!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {attributes}{end}"#
    ));
}

/// `scale` is in pixels for each unit of length.
pub(super) fn draw(scene: &Scene<'_>, board: &Board<'_>, scale: f64) -> Piece {
    let container = board.container;
    let [across, down] =
        [container.width, container.height].map(|side| scale.max(MIN_SIDE / f64::from(side)));
    let area = |rect: Rect| Area {
        x: f64::from(rect.x) * across,
        y: f64::from(rect.y) * down,
        width: f64::from(rect.width) * across,
        height: f64::from(rect.height) * down,
    };
    let walls = area(Rect::new(0, 0, container.width, container.height));
    let mut markup = Markup::default();
    rectangle(&mut markup, walls, format_args!(r##"fill="#f3f4f6""##), None);
    if scale >= MIN_GRID_CELL {
        let upright = (1..container.width)
            .map(|x| format!("M{} 0V{}", Px(f64::from(x) * across), Px(walls.height)));
        let level = (1..container.height)
            .map(|y| format!("M0 {}H{}", Px(f64::from(y) * down), Px(walls.width)));
        markup.add(format_args!(
            r##"<path d="M0 0{}" stroke="#d9dce1"/>"##,
            upright.chain(level).format("")
        ));
    }
    if container.margin > 0 && container.interior().area() > 0 {
        let dashed = format_args!(r##"fill="none" stroke="#8b929c" stroke-dasharray="4 3""##);
        rectangle(&mut markup, area(container.interior()), dashed, None);
    }
    for &blocked in &board.blocked {
        rectangle(
            &mut markup,
            area(blocked),
            format_args!(r#"fill="{BLOCKED_FILL}""#),
            Some("blocked".into()),
        );
    }
    markup.add(format_args!(r#"<g stroke="{INK}" text-anchor="middle">"#));
    for tile in &board.tiles {
        draw_tile(&mut markup, scene, tile, area(tile.rect));
    }
    markup.add(format_args!("</g>"));
    rectangle(
        &mut markup,
        walls,
        format_args!(r#"fill="none" stroke="{INK}" stroke-width="2""#),
        None,
    );
    Piece { width: walls.width, height: walls.height, group: Group::new().add(Blob::new(markup.0)) }
}

fn draw_tile(markup: &mut Markup, scene: &Scene<'_>, tile: &Tile, area: Area) {
    let entry = &scene.entries[tile.entry];
    let narrowest = area.width.min(area.height);
    let title = (narrowest >= 3.0).then(|| {
        let (item, units) = (entry.item, scene.problem.units);
        format!(
            "{}: {}, profit {}",
            entry.title(),
            scene.size(item.width, item.height),
            units.profit(item.profit)
        )
    });
    // A thin outline on a small item leaves its colour in view.
    let (colour, outline) = (entry.css_colour(), Px((narrowest / 10.0).min(1.0)));
    rectangle(markup, area, format_args!(r#"fill="{colour}" stroke-width="{outline}""#), title);
    if narrowest < MIN_FONT {
        return;
    }
    let size = (narrowest / 3.0).clamp(6.0, ICON);
    let icons = [
        (tile.pinned, PINNED_ICON, area.x + 1.0),
        (tile.turned, TURNED_ICON, area.x + area.width - size - 1.0),
    ];
    for (_, icon, x) in icons.into_iter().filter(|icon| icon.0) {
        let (x, y, zoom) = (Px(x), Px(area.y + 1.0), Px(size / ICON));
        markup.add(format_args!(r#"<g transform="translate({x} {y}) scale({zoom})">{icon}</g>"#));
    }
    if let Some(label) = Label::fitting(entry, area) {
        label.draw(markup, area);
    }
}

struct Label {
    lines: Vec<String>,
    size: f64,
    is_upright: bool,
}

impl Label {
    /// The name, at the largest size that fits. It runs upward if that allows much larger letters.
    /// If the name does not fit at all, the label is the key.
    fn fitting(entry: &Entry<'_>, area: Area) -> Option<Self> {
        let fit = |text: &str, is_upright: bool| {
            let (width, height) =
                if is_upright { (area.height, area.width) } else { (area.width, area.height) };
            (MIN_FONT as u32..=MAX_FONT as u32).rev().map(f64::from).find_map(|size| {
                let columns =
                    ((width - (width / 8.0).clamp(2.0, 10.0)) / (size * COLUMN_WIDTH)) as usize;
                let lines = wrapped(text, columns);
                let fits = lines.iter().all(|line| line.width() <= columns)
                    && lines.len() as f64 * size * LINE_HEIGHT <= height;
                fits.then_some(Self { lines, size, is_upright })
            })
        };
        let named = entry.name().and_then(|name| match (fit(&name, false), fit(&name, true)) {
            (Some(level), Some(upright))
                if level.size < 11.0 && upright.size > level.size + 2.0 =>
            {
                Some(upright)
            }
            (level, upright) => level.or(upright),
        });
        named.or_else(|| fit(&entry.key(), false))
    }

    fn draw(&self, markup: &mut Markup, area: Area) {
        let (x, middle) = (Px(area.x + area.width / 2.0), area.y + area.height / 2.0);
        let turn = if self.is_upright {
            format!(r#" transform="rotate(-90 {x} {})""#, Px(middle))
        } else {
            String::new()
        };
        for (index, line) in self.lines.iter().enumerate() {
            let offset =
                (index as f64 - (self.lines.len() as f64 - 1.0) / 2.0) * LINE_HEIGHT + 0.35;
            let (y, size, line) = (Px(middle + offset * self.size), Px(self.size), escaped(line));
            markup.add(format_args!(
                r#"<text x="{x}" y="{y}" font-size="{size}" stroke="none"{turn}>{line}</text>"#
            ));
        }
    }
}
