//! How much room text takes, and how it is made to fit.
//!
//! Pages are set in DejaVu Sans. It is wide, so whatever font stands in for it in an SVG viewer fits too.

#[cfg(feature = "pdf")]
use super::typeface::{advance, composed};
use crate::render::words::safe_for_xml;

/// No place on a page has room for more of one text, and the limit keeps fitting it cheap.
const MAX_BYTES: usize = 2000;

/// The distance between baselines, as a share of the font's size.
const LEADING: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    pub(super) size: f32,
    pub(super) is_bold: bool,
}

impl Style {
    pub(super) const fn plain(size: f32) -> Self {
        Self { size, is_bold: false }
    }

    pub(super) const fn bold(size: f32) -> Self {
        Self { size, is_bold: true }
    }

    pub(super) fn line_height(self) -> f32 {
        LEADING * self.size
    }

    /// How far under the middle of a line its baseline is.
    pub(super) fn baseline_offset(self) -> f32 {
        0.36 * self.size
    }

    pub(super) fn width(self, text: &str) -> f32 {
        self.size * text.chars().map(|letter| advance(letter, self.is_bold)).sum::<f32>()
    }

    /// The longest start of the text that is no wider than this.
    fn fitting(self, text: &str, width: f32) -> &str {
        let mut used = 0.0;
        let is_over = |&(_, letter): &(usize, char)| {
            used += self.size * advance(letter, self.is_bold);
            // A text must fit its own measured width, whatever the rounding.
            used > width + 0.01
        };
        text.char_indices().find(is_over).map_or(text, |(end, _)| &text[..end])
    }

    /// The text, ending in an ellipsis when it is too wide.
    pub(super) fn clipped(self, text: &str, width: f32) -> String {
        if self.fitting(text, width) == text {
            return text.to_owned();
        }
        format!("{}…", self.fitting(text, width - self.width("…")).trim_end())
    }

    /// The text on at most this many lines, broken between words where it has any. The last is clipped.
    pub(super) fn wrapped(self, text: &str, width: f32, most_lines: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text);
        while lines.len() + 1 < most_lines {
            let start = self.fitting(rest, width);
            if start.len() == rest.len() || start.is_empty() {
                break;
            }
            let end = match start.rfind(' ') {
                Some(space) if space > 0 && !rest[start.len()..].starts_with(' ') => space,
                _ => start.len(),
            };
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        if !rest.is_empty() {
            lines.push(self.clipped(rest, width));
        }
        lines
    }
}

/// The text on one line, without the characters that XML forbids or that would reorder it.
pub(super) fn cleaned(text: &str) -> String {
    composed(&safe_for_xml(&text[..text.floor_char_boundary(MAX_BYTES)]))
}

/// Without the font to ask, a share of its size that errs on the wide side.
#[cfg(not(feature = "pdf"))]
fn advance(letter: char, is_bold: bool) -> f32 {
    let columns = unicode_width::UnicodeWidthChar::width(letter).unwrap_or(0) as f32;
    columns * if is_bold { 0.72 } else { 0.64 }
}

/// An SVG viewer places accents itself.
#[cfg(not(feature = "pdf"))]
fn composed(text: &str) -> String {
    text.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_loses_no_letter_and_keeps_to_the_width() {
        let (style, text) =
            (Style::plain(10.0), "Боковина шкафа Unterschrankseitenwandverkleidung a b");
        for width in [30.0, 55.0, 120.0, 900.0] {
            let lines = style.wrapped(text, width, usize::MAX);
            assert!(lines.iter().all(|line| style.width(line) <= width + 0.1), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
        let cut_short = style.wrapped(text, 55.0, 2);
        assert!(cut_short.len() == 2 && cut_short[1].ends_with('…'), "{cut_short:?}");
    }
}
