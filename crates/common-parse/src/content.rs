//! Recognises the files that people pass by accident.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::{eof, value};

use crate::Lines;
use crate::grammar::{is_space, keyword, number, spaces, symbol};

/// What a text appears to be, judged by its start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Nothing but white space.
    Empty,
    /// Not plain text: a workbook, an archive, a PDF, rich text.
    Binary,
    /// HTML or other markup.
    WebPage,
    /// What the puzzle site sends in place of an input to someone who is not logged in.
    LoginNotice,
    /// The input of `rpg-sim`.
    Boss,
    /// The input of `rock-paper-scissors`.
    Guide,
    /// The input of `sue-filter`.
    Aunts,
    /// A JSON object, as `inventory-pack` reads.
    Json,
}

impl Content {
    /// Guesses what a text is. Ask only once a reader has refused it, or use the answer as a hint.
    pub fn of(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(is_space);
        let start = &text[..text.floor_char_boundary(1024)];
        let Some(line) = Lines::new(start).next() else { return Some(Self::Empty) };
        let signatures = ["PK\u{3}\u{4}", "%PDF-", "{\\rtf", "\u{1f}‹"];
        if start.matches('\0').count() > 3 || signatures.iter().any(|mark| start.starts_with(mark))
        {
            return Some(Self::Binary);
        }
        if start.contains("Puzzle inputs differ by user") {
            return Some(Self::LoginNotice);
        }
        let markup = alt((
            keyword("!"),
            keyword("?xml"),
            keyword("html"),
            keyword("head"),
            keyword("body"),
            keyword("pre"),
            keyword("meta"),
            keyword("div"),
        ));
        let stat =
            alt((keyword("hit points"), keyword("damage"), keyword("armor"), keyword("armour")));
        alt((
            value(Self::WebPage, (symbol('<'), markup)),
            value(Self::Boss, (stat, symbol(':'), number::<u64>)),
            value(Self::Guide, (one_of("ABCabc"), spaces, one_of("XYZxyz"), spaces, eof)),
            value(Self::Aunts, (keyword("sue"), number::<u64>, symbol(':'))),
            value(Self::Json, symbol('{')),
        ))
        .parse(line.text())
        .ok()
        .map(|(_, content)| content)
    }

    pub(crate) fn complaint(self) -> &'static str {
        match self {
            Self::Empty => "the input is empty",
            Self::Binary => "this is not plain text; save it as text, or a spreadsheet as CSV",
            Self::WebPage => {
                "this is a saved web page (HTML); save the input itself, as plain text"
            }
            Self::LoginNotice => {
                "this is the site's \"Puzzle inputs differ by user\" notice; log in and download the input again"
            }
            Self::Boss => "this looks like another puzzle's input: a boss, for rpg-sim",
            Self::Guide => {
                "this looks like another puzzle's input: a strategy guide, for rock-paper-scissors"
            }
            Self::Aunts => "this looks like another puzzle's input: a list of Sues, for sue-filter",
            Self::Json => "this looks like another puzzle's input: JSON, as inventory-pack reads",
        }
    }
}
