//! The words on a packed copy.

use unicode_width::UnicodeWidthStr;

use super::markup::{Area, COLUMN_WIDTH, Markup, Px, escaped};
use crate::label::wrapped;

pub(super) const MIN_FONT: f64 = 8.0;
const MAX_FONT: f64 = 15.0;
const LINE_HEIGHT: f64 = 1.15;

/// How much wider than the mean a key's bold capitals are.
const KEY_STRETCH: f64 = 1.25;

pub(super) struct Label {
    /// It leads the first line.
    key: Option<String>,
    /// The first is empty when the key has a line to itself.
    lines: Vec<String>,
    size: f64,
    is_upright: bool,
}

impl Label {
    /// The text at the largest size that fits. It runs upward if that allows much larger letters.
    pub(super) fn fitting(key: Option<&str>, text: &str, area: Area) -> Option<Self> {
        match [false, true].map(|is_upright| Self::sized(key, text, area, is_upright)) {
            [Some(level), Some(upright)]
                if level.size < 11.0 && upright.size > level.size + 2.0 =>
            {
                Some(upright)
            }
            [level, upright] => level.or(upright),
        }
    }

    /// A key alone, which runs upward only if it must.
    pub(super) fn of_key(key: &str, area: Area) -> Option<Self> {
        [false, true]
            .into_iter()
            .find_map(|is_upright| Self::sized(Some(key), "", area, is_upright))
    }

    /// The largest size that fits in one direction. The key goes above the text, or else before it.
    pub(super) fn sized(
        key: Option<&str>,
        text: &str,
        area: Area,
        is_upright: bool,
    ) -> Option<Self> {
        let (width, height) =
            if is_upright { (area.height, area.width) } else { (area.width, area.height) };
        let key_columns = key.map_or(0.0, |key| key.len() as f64 * KEY_STRETCH);
        (MIN_FONT as u32..=MAX_FONT as u32).rev().map(f64::from).find_map(|size| {
            let room = (width - (width / 8.0).clamp(2.0, 10.0)) / (size * COLUMN_WIDTH);
            let rows = (height / (size * LINE_HEIGHT)) as usize;
            let mut lines = wrapped(text, room as usize);
            let mut lead = key_columns;
            if key.is_some() && (lines.is_empty() || lines.len() < rows) {
                lines.insert(0, String::new());
            } else if key.is_some() {
                lead += 1.0;
            }
            let fits = lines.len() <= rows
                && lead + lines.first()?.width() as f64 <= room
                && lines.iter().all(|line| line.width() as f64 <= room);
            fits.then(|| Self { key: key.map(str::to_owned), lines, size, is_upright })
        })
    }

    pub(super) fn draw(&self, markup: &mut Markup, area: Area) {
        let (x, middle) = (Px(area.x + area.width / 2.0), area.y + area.height / 2.0);
        let turn = if self.is_upright {
            format!(r#" transform="rotate(-90 {x} {})""#, Px(middle))
        } else {
            String::new()
        };
        for (index, line) in self.lines.iter().enumerate() {
            let offset =
                (index as f64 - (self.lines.len() as f64 - 1.0) / 2.0) * LINE_HEIGHT + 0.35;
            let key = self.key.as_ref().filter(|_| index == 0).map_or(String::new(), |key| {
                let gap = if line.is_empty() { "" } else { " " };
                format!(r#"<tspan font-weight="bold">{key}</tspan>{gap}"#)
            });
            let (y, size, line) = (Px(middle + offset * self.size), Px(self.size), escaped(line));
            markup.add(format_args!(
                r#"<text x="{x}" y="{y}" font-size="{size}" stroke="none"{turn}>{key}{line}</text>"#
            ));
        }
    }
}
