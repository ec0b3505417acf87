//! The writing on a drawing: as much of a piece's name and size as fits in it, and the cuts' numbers.
//!
//! The numbers matter more. They keep out of the labels' way where they can, and a label then takes
//! the fullest form that the numbers have left room for.

use itertools::{Itertools, iproduct};

use super::flow::Flow;
use super::lettering::{Ruler, Style};
use super::occupancy::{LEVEL_LINE, Occupancy, RESERVED, UPRIGHT_LINE, WRITING};
use super::page::{Anchor, Area, Mark, Pen, Point, Text, WHITE};

/// The sizes to try. Nothing smaller can be read in a workshop.
const SIZES: [f32; 3] = [8.5, 7.0, 6.0];
const MAX_NAME_LINES: usize = 3;
/// A name that must be cut to fewer characters than this tells nothing.
const LEAST_OF_NAME: usize = 6;

const BADGE: Style = Style::bold(7.0);
pub(super) const BADGE_HEIGHT: f32 = 11.0;
/// How far apart the places are that are tried for a badge.
const BADGE_STEP: f32 = 2.0;

/// Where a badge may go beside its cut: how far off, and at what angles, in radians.
const LEADER_REACHES: [f32; 3] = [12.0, 17.0, 22.0];
const LEADER_SLANTS: [f32; 3] = [0.8, 0.4, 1.2];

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
        ruler: &Ruler,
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
            Form::NameOverSize if ruler.width(bold, &title) <= width => over_size(vec![title]),
            Form::NameOverSize => {
                let name = ruler.wrapped(bold, &self.name, width, MAX_NAME_LINES);
                (name.join(" ") == self.name)
                    .then(|| over_size([vec![key.clone()], name].concat()))?
            }
            Form::OneLine => vec![(format!("{title} · {sides}"), plain)],
            Form::ClippedNameOverSize => {
                let line = ruler.clipped(bold, &title, width);
                (line.chars().count() > key.len() + LEAST_OF_NAME).then(|| over_size(vec![line]))?
            }
            Form::KeyOverSize => over_size(vec![key.clone()]),
            Form::KeyAndSize => vec![(format!("{key} · {sides}"), plain)],
            Form::Key => vec![(key.clone(), bold)],
        })
    }
}

struct Label {
    lines: Vec<(String, Style)>,
    area: Area,
    is_upward: bool,
}

/// Writes on a drawing, and keeps each piece of writing clear of the others.
pub(super) struct Writer {
    ruler: Ruler,
    pub(super) occupancy: Occupancy,
    pub(super) marks: Vec<Mark>,
}

impl Writer {
    /// For this area of the flow's page.
    pub(super) fn new(area: Area, flow: &Flow) -> Self {
        Self { ruler: flow.ruler.clone(), occupancy: Occupancy::new(area), marks: Vec::new() }
    }

    /// Asks the numbers to keep clear of where this label would go.
    pub(super) fn reserve(&mut self, caption: &Caption, piece: Area) {
        if let Some(label) = self.fullest(caption, piece) {
            self.occupancy.take(label.area, RESERVED);
        }
    }

    /// Writes the fullest form that fits, in the middle of the piece. Returns whether any does.
    pub(super) fn label(&mut self, caption: &Caption, piece: Area) -> bool {
        let Some(Label { lines, area, is_upward }) = self.fullest(caption, piece) else {
            return false;
        };
        let ([x, y], middle) = (area.centre(), (lines.len() - 1) as f32 / 2.0);
        for (index, (line, style)) in lines.into_iter().enumerate() {
            let offset = (index as f32 - middle) * style.line_height() + style.baseline_offset();
            let at = if is_upward { [x + offset, y] } else { [x, y + offset] };
            self.marks
                .push(Mark::Text(Text { is_upward, ..Text::new(line, at, style, Anchor::Middle) }));
        }
        self.occupancy.take(area, WRITING);
        true
    }

    fn fullest(&self, caption: &Caption, piece: Area) -> Option<Label> {
        if piece.width.min(piece.height) < SIZES[SIZES.len() - 1] {
            return None;
        }
        iproduct!(FORMS, [false, true], SIZES).find_map(|(form, is_upward, size)| {
            let turned = |[a, b]: [f32; 2]| if is_upward { [b, a] } else { [a, b] };
            let [along, across] = turned([piece.width, piece.height]);
            // The ends of a label leave room for the numbers of the cuts there.
            let spare = if form == Form::Key { [1.0, 0.0] } else { [BADGE_HEIGHT + 5.0, 3.0] };
            let lines = caption.lines(&self.ruler, form, size, along - spare[0], is_upward)?;
            let length = lines
                .iter()
                .map(|(line, style)| self.ruler.width(*style, line))
                .fold(0.0, f32::max);
            let depth = size + Style::plain(size).line_height() * (lines.len() - 1) as f32;
            let [width, height] = turned([length, depth]);
            let area = Area::around(piece.centre(), width, height);
            let fits = length + spare[0] <= along && depth + spare[1] <= across;
            (fits && self.occupancy.is_clear(area, WRITING)).then_some(Label {
                lines,
                area,
                is_upward,
            })
        })
    }

    /// Sets a badge on a line, which is an area with no width or no height, as near its middle as is
    /// free. Returns whether anywhere is.
    pub(super) fn badge_on(&mut self, text: &str, line: Area) -> bool {
        let is_level = line.width > line.height;
        let [width, height] = self.badge_size(text);
        let slack = if is_level { line.width - width } else { line.height - height };
        let steps = (slack / 2.0 / BADGE_STEP).floor() as i32;
        let [x, y] = line.centre();
        let places = iproduct!(0..steps + 1, [-1.0, 1.0]).map(|(step, side)| {
            let shift = side * step as f32 * BADGE_STEP;
            if is_level { [x + shift, y] } else { [x, y + shift] }
        });
        let places = places.collect_vec();
        // A badge where lines meet could belong to either, so that is the last resort.
        let crossing = if is_level { UPRIGHT_LINE } else { LEVEL_LINE };
        places.iter().any(|&at| self.badge_at(text, at, WRITING | RESERVED | crossing))
            // Near a line's ends, it takes least from the labels.
            || places.iter().rev().any(|&at| self.badge_at(text, at, WRITING | crossing))
            || places.iter().any(|&at| self.badge_at(text, at, WRITING))
    }

    /// Sets a badge beside a point, with a thin line to it. Returns whether anywhere near is free.
    pub(super) fn badge_near(&mut self, text: &str, [x, y]: Point) -> bool {
        // The line slants, which no cut does.
        iproduct!(LEADER_REACHES, LEADER_SLANTS, [-1.0, 1.0], [-1.0, 1.0]).any(
            |(reach, slant, right, down)| {
                let at = [x + right * reach * slant.cos(), y + down * reach * slant.sin()];
                let is_free = self.badge_at(text, at, WRITING);
                if is_free {
                    self.marks.insert(0, Mark::Line(at, [x, y], Pen::black(0.5)));
                }
                is_free
            },
        )
    }

    /// White on black, which nothing else on the page is. Returns whether the place was free.
    pub(super) fn badge_at(&mut self, text: &str, [x, y]: Point, avoided: u8) -> bool {
        let [width, height] = self.badge_size(text);
        let area = Area::around([x, y], width, height);
        let is_free = self.occupancy.is_clear(area, avoided);
        if is_free {
            self.occupancy.take(area, WRITING);
            // A thick line with round ends.
            let reach = (width - height) / 2.0;
            let number = Text::new(text, [x, y + BADGE.baseline_offset()], BADGE, Anchor::Middle);
            self.marks.extend([
                Mark::Line([x - reach, y], [x + reach, y], Pen::black(height)),
                Mark::Text(Text { grey: WHITE, ..number }),
            ]);
        }
        is_free
    }

    pub(super) fn badge_size(&self, text: &str) -> [f32; 2] {
        // A line of no length might not be drawn.
        [(self.ruler.width(BADGE, text) + 3.5).max(BADGE_HEIGHT + 0.2), BADGE_HEIGHT]
    }
}
