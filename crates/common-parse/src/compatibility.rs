//! Guesses at particular puzzles' inputs, kept only for programs written against version 0.1.0.
//!
//! A format's grammar belongs to its own crate, so add nothing here.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::{eof, value};

use crate::grammar::{keyword, number, spaces, symbol};
use crate::{Content, Error, Lines};

impl Content {
    /// Guesses what a text is.
    #[deprecated = "use `Error::or_wrong_file`, and a format's own parser to recognise that format"]
    pub fn of(text: &str) -> Option<Self> {
        guess(text)
    }
}

impl Error {
    /// Gives the real cause instead, if `text` is recognisably something other than `wanted`.
    ///
    /// Prefer [`Error::or_wrong_file`], which makes no guess at particular puzzles' inputs.
    #[must_use]
    pub fn or_wrong_content(self, text: &str, wanted: &[Content]) -> Self {
        self.or_content(guess(text).filter(|content| !wanted.contains(content)))
    }
}

fn guess(text: &str) -> Option<Content> {
    let stat = alt(["hit points", "damage", "armor", "armour"].map(keyword));
    let mut first_line = alt((
        value(Content::Boss, (stat, symbol(':'), number::<u64>)),
        value(Content::Guide, (spaces, one_of("ABCabc"), spaces, one_of("XYZxyz"), spaces, eof)),
        value(Content::Aunts, (keyword("sue"), number::<u64>, symbol(':'))),
        value(Content::Json, symbol('{')),
    ));
    Content::accident(text)
        .or_else(|| Some(first_line.parse(Lines::new(text).next()?.text()).ok()?.1))
}
