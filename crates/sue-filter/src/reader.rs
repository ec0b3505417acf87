//! The formats of a list of Sues and of readings.
//!
//! The fast path takes as many Sues as it can. The grammar here, which defines the format, then
//! reads the one line that stopped it, and hands back.

use common_parse::grammar::{Parsed, is_space, keyword, number, spaces, symbol, token};
use common_parse::{Content, Error, Lines};
use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::satisfy;
use nom::combinator::{cut, eof, recognize};
use nom::multi::many_till;
use nom::sequence::{delimited, preceded, separated_pair};

use crate::aunts::repeated;
use crate::labels::Labels;
use crate::{Aunts, Filter, canonical};

type Fact<'a> = (&'a str, u64);

/// Reads a list of Sues, one to a line, such as `Sue 1: cars: 9, akitas: 3, goldfish: 0`.
///
/// # Errors
/// At the first line that is damaged or repeats an attribute or a number, or if there are no Sues.
pub fn parse(text: &str) -> Result<Aunts, Error> {
    let aunts = read_aunts(text).map_err(|error| error.or_wrong_file(text))?;
    if aunts.is_empty() { Err(Content::Empty.into()) } else { Ok(aunts) }
}

/// Reads readings, one to a line, such as `children: 3`. Each is compared by equality.
///
/// # Errors
/// At the first line that is damaged or repeats an attribute, or if there are no readings.
pub fn parse_readings(text: &str) -> Result<Filter, Error> {
    let mut filter = None;
    for line in Lines::new(text) {
        let (name, value) = line.parse(fact).map_err(|error| {
            if line.parse(sue).is_err() {
                return error.or_wrong_file(text);
            }
            let wanted = "a reading like `children: 3`, not a list of Sues";
            line.blame(line.text(), Error::expecting(wanted, line.text()))
        })?;
        let earlier: Filter = filter.unwrap_or_default();
        if earlier.reading(name).is_some() {
            return Err(line.blame(name, repeated(format_args!("`{name}`"))));
        }
        filter = Some(earlier.with_reading(name, value));
    }
    filter.ok_or_else(|| Content::Empty.into())
}

fn read_aunts(text: &str) -> Result<Aunts, Error> {
    let mut aunts = Aunts::new();
    // Enough for facts of the usual length, so that the array need not grow.
    aunts.facts.reserve(text.len() / 12);
    let mut labels = Labels::new();
    let mut lines = Lines::new(text);
    loop {
        let before = aunts.len();
        let rest = canonical::take(lines.rest(), &mut labels, &mut aunts);
        lines = Lines::after(lines.passed() + (aunts.len() - before) as u64, rest);
        let Some(line) = lines.next() else { return Ok(aunts) };
        let (number, facts) = line.parse(sue)?;
        aunts.push_naming_fault(number, facts).map_err(|(name, error)| {
            line.blame(name.unwrap_or(line.text().trim_start_matches(is_space)), error)
        })?;
    }
}

fn sue(input: &str) -> Parsed<'_, (u64, Vec<Fact<'_>>)> {
    let (rest, number) =
        delimited(token("`Sue`", keyword("Sue")), number, symbol(':')).parse(input)?;
    let (rest, first) = fact(rest)?;
    let comma = token("`,` or the end of the line", symbol(','));
    let (rest, (mut facts, _)) =
        many_till(preceded(comma, cut(fact)), (spaces, eof)).parse(rest)?;
    facts.insert(0, first);
    Ok((rest, (number, facts)))
}

fn fact(input: &str) -> Parsed<'_, Fact<'_>> {
    // Few symbols are allowed, so that a mistyped separator is an error and not part of a name.
    let in_name = |c: char| {
        c.is_alphanumeric()
            || is_space(c)
            || "_-.'/&()+#%".contains(c)
            || (c > '\u{A0}' && c != char::REPLACEMENT_CHARACTER)
    };
    let first = satisfy(|c| in_name(c) && (c.is_alphanumeric() || c == '_' || !c.is_ascii()));
    let name =
        recognize((first, take_while(in_name))).map(|name: &str| name.trim_end_matches(is_space));
    separated_pair(token("an attribute's name", name), symbol(':'), number).parse(input)
}
