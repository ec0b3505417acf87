//! How much room text takes, and how it is made to fit.
//!
//! Pages are set in DejaVu Sans. It is wide, so whatever font stands in for it in an SVG viewer fits too.

use std::rc::Rc;

#[cfg(not(feature = "pdf"))]
use super::estimate::Typesetter;
#[cfg(feature = "pdf")]
use super::pdf::{Fonts, Typesetter};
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
}

/// Measures text in the fonts that it will be set in. Its clones share them.
#[derive(Clone)]
pub(super) struct Ruler(pub(super) Rc<Typesetter>);

impl Ruler {
    #[cfg(feature = "pdf")]
    pub(super) fn new(fonts: &Fonts) -> Self {
        Self(Rc::new(Typesetter::new(fonts)))
    }

    /// For pages that a viewer sets in fonts of its own.
    pub(super) fn built_in() -> Self {
        #[cfg(feature = "pdf")]
        return Self::new(&Fonts::default().without_system_fonts());
        #[cfg(not(feature = "pdf"))]
        Self(Rc::new(Typesetter))
    }

    pub(super) fn width(&self, style: Style, text: &str) -> f32 {
        style.size * self.0.width(text, style.is_bold)
    }

    pub(super) fn fits(&self, style: Style, text: &str, width: f32) -> bool {
        // A text must fit its own measured width, whatever the rounding.
        self.width(style, text) <= width + 0.01
    }

    /// The longest start of the text that is no wider than this. It never parts a letter from its accents.
    fn fitting<'a>(&self, style: Style, text: &'a str, width: f32) -> &'a str {
        if self.fits(style, text, width) {
            return text;
        }
        let (mut ends, mut used) = (Vec::new(), 0.0);
        for (start, advance) in self.0.advances(text, style.is_bold) {
            if used > width + 0.01 {
                break;
            }
            ends.push(start);
            used += style.size * advance;
        }
        // A letter may take a wider form once it is the last, as in Arabic.
        let mut starts = ends.into_iter().rev().map(|end| &text[..end]);
        starts.find(|start| self.fits(style, start, width)).unwrap_or_default()
    }

    /// The text, ending in an ellipsis when it is too wide.
    pub(super) fn clipped(&self, style: Style, text: &str, width: f32) -> String {
        if self.fits(style, text, width) {
            return text.to_owned();
        }
        format!("{}…", self.fitting(style, text, width - self.width(style, "…")).trim_end())
    }

    /// The text on at most this many lines, broken between words where it has any. The last is clipped.
    pub(super) fn wrapped(
        &self,
        style: Style,
        text: &str,
        width: f32,
        most_lines: usize,
    ) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text);
        while lines.len() + 1 < most_lines {
            let start = self.fitting(style, rest, width);
            if start.len() == rest.len() || start.is_empty() {
                break;
            }
            let spaces = (1..=start.len()).rev().filter(|&at| rest.as_bytes()[at] == b' ');
            let mut breaks = spaces.filter(|&at| !is_inside_mixed_number(rest, at));
            let end = breaks.next().unwrap_or(start.len());
            lines.push(rest[..end].to_owned());
            rest = rest[end..].trim_start();
        }
        if !rest.is_empty() {
            lines.push(self.clipped(style, rest, width));
        }
        lines
    }
}

/// Whether this space is that of `10 15/16`, which would be misread on two lines.
fn is_inside_mixed_number(text: &str, space: usize) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let after = &text[space + 1..];
    text[..space].ends_with(is_digit)
        && after.starts_with(is_digit)
        && after.trim_start_matches(is_digit).starts_with('/')
}

/// The text on one line, without the characters that XML forbids or that would reorder it.
pub(super) fn cleaned(text: &str) -> String {
    safe_for_xml(&text[..text.floor_char_boundary(MAX_BYTES)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_loses_no_letter_and_keeps_to_the_width() {
        let (ruler, style) = (Ruler::built_in(), Style::plain(10.0));
        let text = "Боковина шкафа Unterschrankseitenwandverkleidung a b جانبالخزانةالسفلية צד ארון 地柜左侧板";
        for width in [30.0, 55.0, 120.0, 900.0] {
            let lines = ruler.wrapped(style, text, width, usize::MAX);
            assert!(lines.iter().all(|line| ruler.fits(style, line, width)), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
        let cut_short = ruler.wrapped(style, text, 55.0, 2);
        assert!(cut_short.len() == 2 && cut_short[1].ends_with('…'), "{cut_short:?}");
    }

    #[test]
    fn a_fraction_stays_with_its_whole_number() {
        let (ruler, style) = (Ruler::built_in(), Style::plain(10.0));
        let lines =
            ruler.wrapped(style, "34 7/16 x 10 15/16", ruler.width(style, "34 7/16 x 10 1"), 3);
        assert_eq!(lines, ["34 7/16 x", "10 15/16"]);
    }
}
