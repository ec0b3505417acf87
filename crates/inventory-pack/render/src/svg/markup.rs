//! Fragments of SVG with a size, and how they are set beside each other.

use std::fmt::{self, Write};

use svg::Node;
use svg::node::element::{Element, Group};
use svg::node::{Text, Value};
use unicode_width::UnicodeWidthStr;

use crate::words::safe_for_xml;

/// The mean width of a column of sans-serif text, as a share of the font's size. It errs on the wide side.
pub(super) const COLUMN_WIDTH: f64 = 0.6;

/// Elements that lie within a box whose top-left corner is the origin.
pub(super) struct Fragment {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) group: Group,
}

/// A rectangle in pixels.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

/// Elements as text, one to a line.
#[derive(Default)]
pub(super) struct Markup(pub(super) String);

impl Markup {
    pub(super) fn add(&mut self, element: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
    }
}

pub(super) fn rectangle(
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

/// The data of a path that crosses each area from corner to corner, which suits those with a side of 0.
pub(super) fn path_of_lines(lines: impl Iterator<Item = Area>) -> String {
    lines
        .map(|line| {
            format!("M{} {}l{} {}", Px(line.x), Px(line.y), Px(line.width), Px(line.height))
        })
        .collect()
}

/// The data of a path around each area. As one path, they fill without seams.
pub(super) fn path_of_boxes(boxes: impl Iterator<Item = Area>) -> String {
    let around = |area: Area| {
        let [left, top, right, bottom] =
            [area.x, area.y, area.x + area.width, area.y + area.height].map(Px);
        format!("M{left} {top}H{right}V{bottom}H{left}z")
    };
    boxes.map(around).collect()
}

/// A length in pixels, shown to a hundredth.
#[derive(Clone, Copy)]
pub(super) struct Px(pub(super) f64);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Whole numbers format several times faster than floats, and a picture may hold millions.
        let hundredths = (self.0.max(0.0) * 100.0).round() as u64;
        match (hundredths / 100, hundredths % 100) {
            (whole, 0) => whole.fmt(f),
            (whole, fraction) => write!(f, "{whole}.{fraction:02}"),
        }
    }
}

impl From<Px> for Value {
    fn from(length: Px) -> Self {
        length.to_string().into()
    }
}

/// The user's text as XML.
pub(super) fn escaped(text: &str) -> Text {
    Text::new(safe_for_xml(text))
}

/// The look of a line of text.
#[derive(Clone, Copy)]
pub(super) enum Emphasis {
    Bold,
    Plain,
    Muted,
}

impl Fragment {
    pub(super) fn empty() -> Self {
        Self { width: 0.0, height: 0.0, group: Group::new() }
    }

    /// One line of text.
    pub(super) fn line(text: &str, size: f64, emphasis: Emphasis) -> Self {
        // The crate's own text element would put line ends around the words.
        let mut line = Element::new("text");
        line.append(escaped(text));
        line.assign("y", Px(size));
        line.assign("font-size", Px(size));
        match emphasis {
            Emphasis::Bold => line.assign("font-weight", "bold"),
            Emphasis::Plain => {}
            Emphasis::Muted => line.assign("fill", "#565d68"),
        }
        let width = text.width() as f64 * size * COLUMN_WIDTH;
        Self { width, height: 1.35 * size, group: Group::new().add(line) }
    }

    /// Adds another fragment, with its top-left corner at `x`, `y`.
    pub(super) fn place(&mut self, other: Fragment, x: f64, y: f64) {
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        self.group.append(other.group.set("transform", format!("translate({} {})", Px(x), Px(y))));
    }

    /// The fragments from left to right, in a new row whenever one would pass the width.
    pub(super) fn flow(
        fragments: impl IntoIterator<Item = Fragment>,
        width: f64,
        gap: f64,
    ) -> Self {
        let (mut whole, mut x, mut y) = (Self::empty(), 0.0, 0.0);
        for fragment in fragments.into_iter().filter(|fragment| fragment.height > 0.0) {
            if x > 0.0 && x + fragment.width > width {
                (x, y) = (0.0, whole.height + gap);
            }
            let next = x + fragment.width + gap;
            whole.place(fragment, x, y);
            x = next;
        }
        whole
    }

    /// The fragments from top to bottom.
    pub(super) fn stack(fragments: impl IntoIterator<Item = Fragment>, gap: f64) -> Self {
        Self::flow(fragments, 0.0, gap)
    }

    /// The fragments in cells of one width, this many to a row.
    pub(super) fn grid(fragments: Vec<Fragment>, columns: usize, gaps: (f64, f64)) -> Self {
        let pitch = fragments.iter().map(|fragment| fragment.width).fold(0.0, f64::max) + gaps.0;
        let (mut whole, mut y) = (Self::empty(), 0.0);
        for (fragment, column) in fragments.into_iter().zip((0..columns.max(1)).cycle()) {
            if column == 0 && whole.height > 0.0 {
                y = whole.height + gaps.1;
            }
            whole.place(fragment, column as f64 * pitch, y);
        }
        whole
    }
}
