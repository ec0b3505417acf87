//! Draws one container.
//!
//! It may hold millions of copies, and a node of the `svg` crate takes several times the memory of
//! its text. So what is inside a container is written as text at once.

use std::fmt;

use itertools::Itertools;
use svg::node::Blob;
use svg::node::element::Group;

use super::label::{Label, MIN_FONT};
use super::markup::{Area, Markup, Piece, Px, escaped};
use super::{BLOCKED_FILL, INK, MARGIN_STROKE, PINNED_ICON, TURNED_ICON};
use crate::model::Rect;
use crate::render::board::{Board, Tile};
use crate::render::legend::{Legend, Sign};
use crate::render::scene::{Entry, Scene};

/// The side of the icons as they are defined.
pub(super) const ICON: f64 = 12.0;

/// The fewest pixels across a container, so that a sliver shows what it holds.
const MIN_SIDE: f64 = 16.0;

/// The fewest pixels in a unit for which grid lines are drawn.
const MIN_GRID_CELL: f64 = 8.0;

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

/// `scale` is in pixels for each unit of length. With no legend, an item that has no name shows its position.
pub(super) fn draw(
    scene: &Scene<'_>,
    board: &Board<'_>,
    scale: f64,
    mut legend: Option<&mut Legend>,
) -> Piece {
    let [across, down] =
        [board.width, board.height].map(|side| scale.max(MIN_SIDE / f64::from(side)));
    let area = |rect: Rect| Area {
        x: f64::from(rect.x) * across,
        y: f64::from(rect.y) * down,
        width: f64::from(rect.width) * across,
        height: f64::from(rect.height) * down,
    };
    let walls = area(Rect::new(0, 0, board.width, board.height));
    let mut markup = Markup::default();
    rectangle(&mut markup, walls, format_args!(r##"fill="#f3f4f6""##), None);
    if scale >= MIN_GRID_CELL {
        let upright = (1..board.width)
            .map(|x| format!("M{} 0V{}", Px(f64::from(x) * across), Px(walls.height)));
        let level = (1..board.height)
            .map(|y| format!("M0 {}H{}", Px(f64::from(y) * down), Px(walls.width)));
        markup.add(format_args!(
            r##"<path d="M0 0{}" stroke="#d9dce1"/>"##,
            upright.chain(level).format("")
        ));
    }
    let mut note = |sign| legend.iter_mut().for_each(|legend| legend.note(sign));
    if let Some(inside) = board.inside_margin() {
        note(Sign::Margin);
        rectangle(&mut markup, area(inside), format_args!(r#"fill="none" {MARGIN_STROKE}"#), None);
    }
    for &blocked in &board.blocked {
        note(Sign::Blocked);
        rectangle(
            &mut markup,
            area(blocked),
            format_args!(r#"fill="{BLOCKED_FILL}""#),
            Some("blocked".into()),
        );
    }
    markup.add(format_args!(r#"<g stroke="{INK}" text-anchor="middle">"#));
    for tile in &board.tiles {
        draw_tile(&mut markup, scene, tile, area(tile.rect), legend.as_deref_mut());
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

fn draw_tile(
    markup: &mut Markup,
    scene: &Scene<'_>,
    tile: &Tile,
    area: Area,
    mut legend: Option<&mut Legend>,
) {
    let entry = scene.entry(tile);
    let narrowest = area.width.min(area.height);
    let title = (narrowest >= 3.0).then(|| {
        let mut title =
            format!("{}: {}", entry.title(), scene.size(entry.item.width, entry.item.height));
        if scene.shows_profit() {
            title += &format!(", profit {}", scene.problem.units.profit(entry.item.profit));
        }
        title
    });
    // A thin outline on a small item leaves its colour in view.
    let (colour, outline) = (entry.css_colour(), Px((narrowest / 10.0).min(1.0)));
    rectangle(markup, area, format_args!(r#"fill="{colour}" stroke-width="{outline}""#), title);
    if narrowest < MIN_FONT {
        return;
    }
    let size = (narrowest / 3.0).clamp(6.0, ICON);
    let icons = [
        (tile.pinned, PINNED_ICON, area.x + 1.0, Sign::Pinned),
        (tile.turned, TURNED_ICON, area.x + area.width - size - 1.0, Sign::Turned),
    ];
    for (_, icon, x, sign) in icons.into_iter().filter(|icon| icon.0) {
        legend.iter_mut().for_each(|legend| legend.note(sign));
        let (x, y, zoom) = (Px(x), Px(area.y + 1.0), Px(size / ICON));
        markup.add(format_args!(r#"<g transform="translate({x} {y}) scale({zoom})">{icon}</g>"#));
    }
    if let Some(label) = label(scene, entry, area, legend) {
        label.draw(markup, area);
    }
}

/// The key if the legend lists the item, and the name if there is room.
fn label(
    scene: &Scene<'_>,
    entry: &Entry<'_>,
    area: Area,
    legend: Option<&mut Legend>,
) -> Option<Label> {
    let named = |key: Option<&str>| Label::fitting(key, &entry.name()?, area);
    let Some(legend) = legend else {
        return named(None).or_else(|| Label::sized(None, &entry.index.to_string(), area, false));
    };
    let keyed = (legend.key_for(entry))
        .and_then(|key| named(Some(&key)).or_else(|| Label::of_key(&key, area)));
    if keyed.is_some() {
        legend.note_key(entry);
    }
    let size = || Label::fitting(None, &scene.size(entry.item.width, entry.item.height), area);
    keyed.or_else(|| named(None)).or_else(size)
}
