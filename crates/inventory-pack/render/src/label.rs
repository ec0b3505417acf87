//! Fits text into a number of columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The text, ending in an ellipsis when it is too wide.
pub(super) fn clipped(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= columns
    };
    let mut start: String = text.chars().take_while(fits).collect();
    // A sequence, such as an emoji's, can be wider than its characters together.
    while start.width() >= columns && start.pop().is_some() {}
    format!("{}…", start.trim_end())
}

/// The text on lines of at most this width, broken between words. A longer word has a line to itself.
pub(super) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= columns => {
                *line = format!("{line} {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Blanks that bring the text up to this width.
pub(super) fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(text.width()))
}
