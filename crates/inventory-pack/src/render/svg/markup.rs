//! Pieces of SVG with a size, and how they are set beside each other.

use std::fmt::{self, Write};

use common_parse::printable;
use unicode_width::UnicodeWidthStr;

/// The mean width of a column of sans-serif text, as a share of the font's size. It errs on the wide side.
pub(super) const COLUMN_WIDTH: f64 = 0.6;

/// Elements that lie within a box whose top-left corner is the origin.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) markup: String,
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

/// Text that stays text, whatever it holds.
pub(super) fn escaped(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

impl Piece {
    pub(super) fn sized(width: f64, height: f64) -> Self {
        Self { width, height, markup: String::new() }
    }

    /// One line of text.
    pub(super) fn line(text: &str, size: f64, attributes: &str) -> Self {
        let mut piece = Self::sized(text.width() as f64 * size * COLUMN_WIDTH, 1.35 * size);
        let (size, text) = (Px(size), escaped(text));
        piece.add(format_args!(r#"<text y="{size}" font-size="{size}"{attributes}>{text}</text>"#));
        piece
    }

    pub(super) fn add(&mut self, element: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.markup, "{element}");
    }

    pub(super) fn place(&mut self, other: &Piece, x: f64, y: f64) {
        self.add(format_args!(
            "<g transform=\"translate({} {})\">\n{}</g>",
            Px(x),
            Px(y),
            other.markup
        ));
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
    }

    /// The pieces from left to right, in a new row whenever one would pass the width.
    pub(super) fn flow(pieces: impl IntoIterator<Item = Piece>, width: f64, gap: f64) -> Self {
        let (mut whole, mut x, mut y) = (Self::default(), 0.0, 0.0);
        for piece in pieces.into_iter().filter(|piece| !piece.markup.is_empty()) {
            if x > 0.0 && x + piece.width > width {
                (x, y) = (0.0, whole.height + gap);
            }
            whole.place(&piece, x, y);
            x += piece.width + gap;
        }
        whole
    }

    /// The pieces from top to bottom.
    pub(super) fn stack(pieces: impl IntoIterator<Item = Piece>, gap: f64) -> Self {
        Self::flow(pieces, 0.0, gap)
    }

    /// The pieces in cells of one width, this many to a row.
    pub(super) fn grid(pieces: &[Piece], columns: usize, gaps: (f64, f64)) -> Self {
        let pitch = pieces.iter().map(|piece| piece.width).fold(0.0, f64::max) + gaps.0;
        let (mut whole, mut y) = (Self::default(), 0.0);
        for row in pieces.chunks(columns.max(1)) {
            for (column, piece) in row.iter().enumerate() {
                whole.place(piece, column as f64 * pitch, y);
            }
            y = whole.height + gaps.1;
        }
        whole
    }
}
