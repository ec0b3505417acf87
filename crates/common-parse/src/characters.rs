//! The characters in users' text that cannot be seen: some count as spaces, and some would act on
//! a terminal if they were printed.

use std::borrow::Cow;

/// Whether a character is white space, no-break and zero-width spaces and byte-order marks included.
#[inline]
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}')
}

/// Makes text safe for one line of a terminal.
///
/// Tabs and line ends become spaces. Other control codes, and the marks that reorder text, become
/// U+FFFD. The number of characters stays the same.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| shown(character) == character) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().map(shown).collect())
    }
}

fn shown(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
