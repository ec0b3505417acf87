//! The file of stored answers, which both `record` and people write.
//!
//! ```text
//! version 1
//! rpg-sim/mine.txt: 121 201   # a comment
//! "rpg-sim/boss #2.txt": 78 148
//! ```

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
use common_parse::grammar::{Parsed, keyword, number, spaces, symbol, token};
use common_parse::{Error, ErrorKind, Line, Lines};
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{anychar, char, digit1};
use nom::combinator::{consumed, eof, map_opt, not, opt, recognize, rest};
use nom::multi::{many0, many0_count};
use nom::sequence::{preceded, terminated};
use nom::{Offset, Parser};

use crate::files;
use crate::puzzle::{Answer, Puzzle};

const VERSION: u64 = 1;
const HEADING: &str =
    "# Each input's answers: part 1 and part 2, or the proven optimum. See xtask/README.md.";

#[derive(Debug)]
pub(crate) struct AnswerFile {
    path: PathBuf,
    /// Kept as typed, so that recording disturbs nothing else.
    text: String,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    key: String,
    answers: Vec<String>,
    /// Where the answers stand in the text.
    span: Range<usize>,
}

impl AnswerFile {
    /// A file that does not exist holds no answers.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let text = if path.exists() { common_parse::read_file(path)? } else { String::new() };
        let entries = entries(&text).map_err(|error| error.in_file(path.display()))?;
        Ok(Self { path: path.to_owned(), text, entries })
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.key.as_str())
    }

    /// The answers stored for an input, which may be fewer than its puzzle has parts.
    pub(crate) fn get(&self, key: &str) -> &[String] {
        self.entry(key).map_or(&[], |entry| &entry.answers)
    }

    pub(crate) fn set(&mut self, key: &str, answers: &[String]) -> Result<()> {
        let (mut text, typed) = (self.text.clone(), format!(" {}", answers.join(" ")));
        let spelled = spelling(key);
        match self.entry(key) {
            Some(entry) => text.replace_range(entry.span.clone(), &typed),
            None if text.trim().is_empty() => {
                text = format!("{HEADING}\nversion {VERSION}\n{spelled}:{typed}\n")
            }
            None => text = format!("{}\n{spelled}:{typed}\n", text.trim_end()),
        }
        let entries = entries(&text).map_err(|error| error.in_file(self.path.display()))?;
        (self.text, self.entries) = (text, entries);
        Ok(())
    }

    pub(crate) fn save(&self) -> Result<()> {
        files::write(&self.path, &self.text)
    }

    fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }
}

/// A path goes in quotes, as a JSON string, if it would not read back without them.
fn spelling(key: &str) -> String {
    let is_awkward = |c: char| c.is_control() || ":#\\".contains(c);
    if key.contains(is_awkward) || key != key.trim() {
        serde_json::Value::from(key).to_string()
    } else {
        key.to_owned()
    }
}

fn entries(text: &str) -> Result<Vec<Entry>, Error> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in Lines::new(text).filter(|line| line.parse(comment).is_err()) {
        let refuse = |kind, message: &str| line.blame(line.text(), Error::new(kind, message));
        match line.parse(terminated(version, comment)) {
            Ok(VERSION) => continue,
            Ok(other) => {
                let message =
                    format!("this file is version {other}, and only version {VERSION} is known");
                return Err(refuse(ErrorKind::Invalid, &message));
            }
            Err(_) => {}
        }
        let entry = entry(text, line)?;
        let Some(parts) = Puzzle::of_path(&entry.key).map(|puzzle| puzzle.parts().len()) else {
            let message = "a path starts with its puzzle's name, as in rpg-sim/mine.txt";
            return Err(refuse(ErrorKind::Invalid, message));
        };
        if entry.answers.len() > parts {
            let message = format!("too many answers: this input has at most {parts}");
            return Err(refuse(ErrorKind::Invalid, &message));
        }
        if entries.iter().any(|earlier| earlier.key == entry.key) {
            return Err(refuse(ErrorKind::Repeated, "this input is listed twice"));
        }
        entries.push(entry);
    }
    Ok(entries)
}

fn entry(text: &str, line: Line<'_>) -> Result<Entry, Error> {
    let plain = is_not(":#").map(|key: &str| key.trim().replace('\\', "/"));
    let colon = token("`:` (a path with `#` or `:` in it goes in quotes)", char(':'));
    let key = terminated(token("an input's path", alt((quoted, plain))), colon);
    let end = token("a number, `none` or `infeasible`", comment);
    let (key, (typed, answers), ()) = line.parse((key, consumed(many0(answer)), end))?;
    let start = text.offset(typed);
    Ok(Entry { key, answers, span: start..start + typed.len() })
}

fn quoted(input: &str) -> Parsed<'_, String> {
    let inside = many0_count(alt((is_not("\"\\"), recognize((char('\\'), anychar)))));
    map_opt(recognize((char('"'), inside, char('"'))), |text| serde_json::from_str(text).ok())
        .parse(input)
}

fn version(input: &str) -> Parsed<'_, u64> {
    preceded((keyword("version"), opt(symbol(':'))), number).parse(input)
}

/// The end of a line, with or without a comment.
fn comment(input: &str) -> Parsed<'_, ()> {
    (spaces, alt((eof, preceded(char('#'), rest)))).map(drop).parse(input)
}

/// An answer in the spelling that the crates use, so that the two compare as text.
fn answer(input: &str) -> Parsed<'_, String> {
    let digits = (spaces, digit1, opt(preceded(char('.'), digit1)));
    let decimal = digits.map(|(_, whole, places)| without_needless_zeros(whole, places));
    let word = |word: &'static str| keyword(word).map(|()| word.to_owned());
    // A comma may follow, but `1,234` is not two answers.
    let separator = (opt(char(',')), not(digit1));
    terminated(alt((decimal, word(Answer::NONE), word(Answer::INFEASIBLE))), separator).parse(input)
}

fn without_needless_zeros(whole: &str, places: Option<&str>) -> String {
    let number = format!("{:0>1}.{}", whole.trim_start_matches('0'), places.unwrap_or(""));
    number.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_brought_to_one_spelling() {
        let words = ["0", "100", "007,", "0.50", "10.0", "None"];
        assert_eq!(
            words.map(|word| answer(word).unwrap().1),
            ["0", "100", "7", "0.5", "10", "none"]
        );
        assert!(
            ["1,234", "-1", "1.", "nonesuch"]
                .iter()
                .all(|word| entries(&format!("rpg-sim/a: {word}")).is_err())
        );
    }
}
