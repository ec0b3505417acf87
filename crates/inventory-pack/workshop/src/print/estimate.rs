//! The room that text takes, in a build that has no font to ask. It errs on the wide side.

use unicode_width::UnicodeWidthChar;

/// Lengths are shares of the font's size.
pub(super) struct Typesetter;

impl Typesetter {
    pub(super) fn width(&self, line: &str, is_bold: bool) -> f32 {
        line.chars().map(|letter| advance(letter, is_bold)).sum()
    }

    /// Where each character starts, and the room that it takes.
    pub(super) fn advances(&self, line: &str, is_bold: bool) -> Vec<(usize, f32)> {
        line.char_indices().map(|(start, letter)| (start, advance(letter, is_bold))).collect()
    }
}

fn advance(letter: char, is_bold: bool) -> f32 {
    letter.width().unwrap_or(0) as f32 * if is_bold { 0.72 } else { 0.64 }
}
