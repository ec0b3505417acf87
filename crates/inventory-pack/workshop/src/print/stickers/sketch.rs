//! A small drawing of a part, with its longer side along the label: its banded edges are thick, and an arrow is its grain.

use itertools::izip;

use crate::print::lettering::Style;
use crate::print::page::{Anchor, Area, Mark, Pen, Point, Text};
use crate::{Grain, Part};

const EDGE_NAMES: [&str; 4] = ["L1", "L2", "W1", "W2"];

const NAME_SIZE: f32 = 5.0;
const BAND_WIDTH: f32 = 2.4;
/// No side is drawn shorter than this, so that a rail has room for the writing.
const LEAST_SIDES: [f32; 2] = [34.0, 22.0];

pub(super) fn draw(part: &Part, room: Area, zoom: f32) -> Vec<Mark> {
    let bands = part.bands();
    if part.grain().is_none() && bands.iter().all(Option::is_none) {
        return Vec::new();
    }
    let band = BAND_WIDTH * zoom;
    let (most_width, most_height) = (room.width - band, room.height - 2.0 * band);
    let is_turned = part.width() > part.length();
    let (length, breadth) =
        (part.length().max(part.width()) as f32, part.length().min(part.width()) as f32);
    let scale = (most_width / length).min(most_height / breadth);
    let width = (length * scale).max(LEAST_SIDES[0] * zoom).min(most_width);
    let height = (breadth * scale).max(LEAST_SIDES[1] * zoom).min(most_height);
    let centre @ [x, y] = [room.right() - (band + width) / 2.0, room.centre()[1]];
    let shape = Area::around(centre, width, height);

    let mut marks = Vec::from(shape.outline(Pen::black(0.5)));
    let style = Style::plain(NAME_SIZE * zoom);
    let (inset, drop) = (band / 2.0 + 0.6, style.baseline_offset());
    let level = |top| Area::around([x, top], width + band, band);
    let upright = |left| Area::around([left, y], band, height + band);
    let edges = [
        (level(shape.bottom()), [x, shape.bottom() - inset], Anchor::Middle),
        (level(shape.top), [x, shape.top + inset + 2.0 * drop], Anchor::Middle),
        (upright(shape.left), [shape.left + inset, y + drop], Anchor::Start),
        (upright(shape.right()), [shape.right() - inset, y + drop], Anchor::End),
    ];
    // A quarter turn keeps the edges in their order round the part.
    let order = if is_turned { [2, 3, 1, 0] } else { [0, 1, 2, 3] };
    for (index, (edge, at, anchor)) in izip!(order, edges) {
        if bands[index].is_some() {
            let name = EDGE_NAMES[index];
            marks.extend([Mark::Fill(edge, 0), Mark::Text(Text::new(name, at, style, anchor))]);
        }
    }
    // The arrow keeps clear of the edges' names.
    let reach = |side: f32, names: f32| (side / 2.0 - inset - names * style.size).max(2.5);
    marks.extend(part.grain().into_iter().flat_map(|grain| {
        match (grain == Grain::AlongLength) != is_turned {
            true => arrow(centre, [1.0, 0.0], reach(width, 1.9), zoom),
            false => arrow(centre, [0.0, 1.0], reach(height, 0.9), zoom),
        }
    }));
    marks
}

/// With a head at each end.
fn arrow([x, y]: Point, [right, down]: Point, reach: f32, zoom: f32) -> [Mark; 5] {
    let at = |along: f32, across: f32| {
        [x + right * along + down * across, y + down * along + right * across]
    };
    let (head, pen) = ((2.2 * zoom).min(0.6 * reach), Pen::black(0.6 * zoom));
    let barb = |end: f32, side: f32| {
        Mark::Line(at(end * reach, 0.0), at(end * (reach - head), side * 0.7 * head), pen)
    };
    let shaft = Mark::Line(at(-reach, 0.0), at(reach, 0.0), pen);
    [shaft, barb(1.0, 1.0), barb(1.0, -1.0), barb(-1.0, 1.0), barb(-1.0, -1.0)]
}
