//! Numbers as spreadsheets show them: with either decimal mark, and perhaps with grouped digits.

use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize, verify};
use nom::multi::many1_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::formats::length::Written;
use crate::formats::{DecimalMark, Number, NumberError};

const CURRENCIES: [&str; 20] = [
    "$", "€", "£", "¥", "₹", "₽", "US$", "A$", "C$", "R$", "USD", "EUR", "GBP", "CAD", "AUD",
    "CHF", "kr.", "kr", "zł", "Kč",
];

/// What a cell can mean.
pub(super) enum Reading {
    /// The same under both marks, as `12` or `1 200` is.
    Plain(Result<Number, NumberError>),
    /// A number under only this mark, as `0,5` or `1,200,000` is.
    Only(DecimalMark, Result<Number, NumberError>),
    /// Two different numbers, as `1,234` is.
    Ambiguous { point: Result<Number, NumberError>, comma: Result<Number, NumberError> },
}

/// A price without its currency sign.
pub(super) fn without_currency(text: &str) -> &str {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text;
    }
    let bare =
        CURRENCIES.iter().find_map(|sign| text.strip_prefix(sign).or(text.strip_suffix(sign)));
    bare.map_or(text, str::trim)
}

/// Whether a price is the dash that accountants write for 0, or a word for it.
pub(super) fn is_nothing(price: &str) -> bool {
    matches!(price, "-" | "–" | "—") || price.eq_ignore_ascii_case("free")
}

/// The decimal in a cell, without a currency or a unit.
pub(super) fn figures(text: &str) -> &str {
    Written::split(without_currency(text)).decimal
}

pub(super) fn reading(text: &str) -> Reading {
    if let Ok(whole) = text.parse::<u64>() {
        return Reading::Plain(Ok(whole.into()));
    }
    match (read_with(text, '.', ','), read_with(text, ',', '.')) {
        (point, comma) if point == comma => Reading::Plain(point),
        (point, Err(NumberError::Malformed)) => Reading::Only(DecimalMark::Point, point),
        (Err(NumberError::Malformed), comma) => Reading::Only(DecimalMark::Comma, comma),
        (point, comma) => Reading::Ambiguous { point, comma },
    }
}

fn read_with(text: &str, mark: char, other_mark: char) -> Result<Number, NumberError> {
    let is_gap = |c: char| c == other_mark || c.is_whitespace() || matches!(c, '\'' | '’');
    if text.contains(is_gap) && grouped(text, mark, is_gap).is_err() {
        return Err(NumberError::Malformed);
    }
    if mark == '.' && text.is_ascii() && !text.contains(is_gap) {
        return text.parse();
    }
    let plain =
        text.chars().filter(|&character| !is_gap(character)).map(|character| match character {
            '−' => '-',
            _ if character == mark => '.',
            _ => character,
        });
    plain.collect::<String>().parse()
}

/// Up to three digits that do not start with 0, groups of exactly three, and perhaps a fraction.
fn grouped(text: &str, mark: char, is_gap: impl Fn(char) -> bool) -> IResult<&str, &str, ()> {
    let head = verify(digit1, |digits: &str| digits.len() <= 3 && !digits.starts_with('0'));
    let gap = nom::character::complete::satisfy(is_gap);
    let group = preceded(gap, verify(digit1, |digits: &str| digits.len() == 3));
    let number = (opt(one_of("+-−")), head, many1_count(group), opt((char(mark), digit0)));
    all_consuming(recognize(number)).parse(text)
}
