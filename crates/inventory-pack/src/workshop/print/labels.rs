//! The writing on a drawing: as much of a piece's name and size as fits in it, and the cuts' numbers.

use itertools::iproduct;

use super::lettering::Style;
use super::occupancy::{LEVEL_LINE, Occupancy, UPRIGHT_LINE, WRITING};
use super::page::{Anchor, Area, Mark, Pen, Point, Text, WHITE};

/// The sizes to try. Nothing smaller can be read in a workshop.
const SIZES: [f32; 3] = [8.5, 7.0, 6.0];
const MAX_NAME_LINES: usize = 3;
/// A name that must be cut to fewer characters than this tells nothing.
const LEAST_OF_NAME: usize = 6;

const BADGE: Style = Style::bold(6.5);
pub(super) const BADGE_HEIGHT: f32 = 10.0;
/// How far apart the places are that are tried for a badge.
const BADGE_STEP: f32 = 2.0;

/// What may be written on a piece.
pub(super) struct Caption {
    /// The least that tells what the piece is.
    pub(super) key: String,
    pub(super) name: String,
    pub(super) size: String,
    /// Whether its grain matters, which always runs along the page.
    pub(super) has_grain: bool,
}

/// Ways to write a caption, from the fullest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    NameOverSize,
    OneLine,
    ClippedNameOverSize,
    KeyOverSize,
    KeyAndSize,
    Key,
}

const FORMS: [Form; 6] = {
    use Form::*;
    [NameOverSize, OneLine, ClippedNameOverSize, KeyOverSize, KeyAndSize, Key]
};

impl Caption {
    fn lines(
        &self,
        form: Form,
        size: f32,
        width: f32,
        is_upward: bool,
    ) -> Option<Vec<(String, Style)>> {
        let (bold, plain) = (Style::bold(size), Style::plain(size));
        let arrow = match (self.has_grain, is_upward) {
            (false, _) => "",
            (true, false) => " ↔",
            (true, true) => " ↕",
        };
        let (key, sides) = (&self.key, format!("{}{arrow}", self.size));
        let title = format!("{key} {}", self.name).trim_end().to_owned();
        let over_size = |lines: Vec<String>| {
            lines.into_iter().map(|line| (line, bold)).chain([(sides.clone(), plain)]).collect()
        };
        Some(match form {
            Form::NameOverSize => {
                let lines = bold.wrapped(&title, width, MAX_NAME_LINES);
                (lines.join(" ") == title).then(|| over_size(lines))?
            }
            Form::OneLine => vec![(format!("{title} · {sides}"), plain)],
            Form::ClippedNameOverSize => {
                let line = bold.clipped(&title, width);
                (line.chars().count() > key.len() + LEAST_OF_NAME).then(|| over_size(vec![line]))?
            }
            Form::KeyOverSize => over_size(vec![key.clone()]),
            Form::KeyAndSize => vec![(format!("{key} · {sides}"), plain)],
            Form::Key => vec![(key.clone(), bold)],
        })
    }
}

/// Writes on a drawing, and keeps each piece of writing clear of the others.
pub(super) struct Writer {
    pub(super) occupancy: Occupancy,
    pub(super) marks: Vec<Mark>,
}

impl Writer {
    /// Writes the fullest form that fits, in the middle of the piece. Returns whether any does.
    pub(super) fn label(&mut self, caption: &Caption, piece: Area) -> bool {
        if piece.width.min(piece.height) < SIZES[SIZES.len() - 1] {
            return false;
        }
        for (form, is_upward, size) in iproduct!(FORMS, [false, true], SIZES) {
            let (along, across) = match is_upward {
                false => (piece.width, piece.height),
                true => (piece.height, piece.width),
            };
            // The ends of a label leave room for the numbers of the cuts there.
            let width = along - if form == Form::Key { 1.0 } else { BADGE_HEIGHT + 6.0 };
            let Some(lines) = caption.lines(form, size, width, is_upward) else { continue };
            let pitch = Style::plain(size).line_height();
            let height = size + pitch * (lines.len() - 1) as f32;
            let widest = lines.iter().map(|(line, style)| style.width(line)).fold(0.0, f32::max);
            let headroom = if form == Form::Key { 0.0 } else { 3.0 };
            if widest <= width && height + headroom <= across {
                self.write_centred(lines, piece.centre(), [widest, height], is_upward);
                return true;
            }
        }
        false
    }

    fn write_centred(
        &mut self,
        lines: Vec<(String, Style)>,
        [x, y]: Point,
        [width, height]: [f32; 2],
        is_upward: bool,
    ) {
        let middle = (lines.len() - 1) as f32 / 2.0;
        for (index, (line, style)) in lines.into_iter().enumerate() {
            let offset = (index as f32 - middle) * style.line_height() + style.drop();
            let at = if is_upward { [x + offset, y] } else { [x, y + offset] };
            self.marks
                .push(Mark::Text(Text { is_upward, ..Text::new(line, at, style, Anchor::Middle) }));
        }
        let (width, height) = if is_upward { (height, width) } else { (width, height) };
        self.occupancy.take(Area::around([x, y], width, height), WRITING);
    }

    /// Sets a badge on a line, which is an area with no width or no height, as near its middle as is
    /// free. Returns whether anywhere is.
    pub(super) fn badge_on(&mut self, text: &str, line: Area) -> bool {
        let is_level = line.width > line.height;
        let [width, height] = badge_size(text);
        let slack = if is_level { line.width - width } else { line.height - height };
        // A badge where lines meet could belong to either, so that is the last resort.
        let crossing = if is_level { UPRIGHT_LINE } else { LEVEL_LINE };
        let steps = (slack / 2.0 / BADGE_STEP).floor() as i32;
        let [x, y] = line.centre();
        iproduct!([WRITING | crossing, WRITING], 0..=steps, [-1.0, 1.0]).any(
            |(avoided, step, side)| {
                let shift = side * step as f32 * BADGE_STEP;
                self.badge_at(text, if is_level { [x + shift, y] } else { [x, y + shift] }, avoided)
            },
        )
    }

    /// White on black, which nothing else on the page is. Returns whether the place was free.
    pub(super) fn badge_at(&mut self, text: &str, [x, y]: Point, avoided: u8) -> bool {
        let [width, height] = badge_size(text);
        let area = Area::around([x, y], width, height);
        let is_free = self.occupancy.is_clear(area, avoided);
        if is_free {
            self.occupancy.take(area, WRITING);
            // A thick line with round ends.
            let reach = (width - height) / 2.0;
            let number = Text::new(text, [x, y + BADGE.drop()], BADGE, Anchor::Middle);
            self.marks.extend([
                Mark::Line([x - reach, y], [x + reach, y], Pen::black(height)),
                Mark::Text(Text { grey: WHITE, ..number }),
            ]);
        }
        is_free
    }
}

pub(super) fn badge_size(text: &str) -> [f32; 2] {
    // A line of no length might not be drawn.
    [(BADGE.width(text) + 3.5).max(BADGE_HEIGHT + 0.2), BADGE_HEIGHT]
}
