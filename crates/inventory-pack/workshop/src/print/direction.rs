//! Which stretches of a line read from right to left.
//!
//! The pages are in English, with users' names among their own words and figures. Left to itself, Unicode's
//! algorithm draws a figure that follows an Arabic or Hebrew name into the name, and `720 x 560` falls
//! apart. So each such name is set as an island, in a line that reads from the left.

use std::ops::Range;

use unicode_bidi::{BidiClass, bidi_class};

/// What the pages put between the facts of one line.
const DIVIDER: &str = "·";
const CLAUSE_ENDS: [char; 4] = [',', ':', ';', '.'];

/// The islands, in order.
pub(super) fn leftward_spans(line: &str) -> Vec<Range<usize>> {
    if !reads_leftward(line) {
        return Vec::new();
    }
    let words = line.split(' ').scan(0, |start, word| {
        let range = *start..*start + word.len();
        *start = range.end + 1;
        Some((range, word))
    });
    let words: Vec<_> = words.collect();
    let clauses = words.chunk_by(|&(_, word), &(_, next)| {
        word != DIVIDER && next != DIVIDER && (!word.ends_with(CLAUSE_ENDS) || reads_leftward(next))
    });
    clauses.filter_map(name_in).map(|span| without_punctuation(line, span)).collect()
}

fn reads_leftward(text: &str) -> bool {
    !text.is_ascii()
        && text.chars().any(|letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL))
}

/// From the first word that reads leftward to the last, with the figures and capitals that belong to them.
fn name_in(words: &[(Range<usize>, &str)]) -> Option<Range<usize>> {
    let mut first = words.iter().position(|(_, word)| reads_leftward(word))?;
    let mut last = words.iter().rposition(|(_, word)| reads_leftward(word))?;
    if words[..first].iter().all(|(_, word)| !word.contains(char::is_alphabetic)) {
        first = 0;
    }
    if words[last + 1..].iter().all(|(_, word)| !word.contains(char::is_lowercase)) {
        last = words.len() - 1;
    }
    Some(words[first].0.start..words[last].0.end)
}

/// Leaves to the sentence its stops, and the brackets that it has put round more than the name.
fn without_punctuation(line: &str, span: Range<usize>) -> Range<usize> {
    let mut name = line[span.clone()].trim_end_matches(CLAUSE_ENDS);
    let mut start = span.start;
    let [opened, closed] = ['(', ')'].map(|bracket| name.matches(bracket).count());
    if closed > opened {
        name = name.strip_suffix(')').unwrap_or(name);
    } else if opened > closed
        && let Some(rest) = name.strip_prefix('(')
    {
        (name, start) = (rest, start + 1);
    }
    start..start + name.len()
}

/// The line with Unicode's marks round each island, for a viewer that orders text itself.
pub(super) fn with_isolates(line: &str) -> String {
    let mut marked = line.to_owned();
    for span in leftward_spans(line).into_iter().rev() {
        marked.insert(span.end, '\u{2069}');
        marked.insert(span.start, '\u{2067}');
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_own_figures_and_takes_none_of_the_page() {
        for expected in [
            "P1 Door · 720 x 560",
            "P1 [דלת] · 720 x 560",
            "P1 [דלת MDF שמאל 2]",
            "[2 דלתות]",
            "[דלת, שמאל (2)]",
            "Sheet 1 of 2: [بلوط], 18 mm thick",
            "P1 [דלת], P2 [מדף].",
            "P1 [דלת (שמאל)] 720 x 560 is too large",
            "2440 x 1220 (Oak [אלון]), or ([אלון] veneer)",
        ] {
            let marked = with_isolates(&expected.replace(['[', ']'], ""));
            assert_eq!(marked.replace('\u{2067}', "[").replace('\u{2069}', "]"), expected);
        }
    }
}
