//! nom combinators for line-based formats that people type.
//!
//! Each skips the spaces before it, so a grammar need not mention spacing, and each remembers what
//! it expected, so a failure can be told in the format's own words.

use std::str::FromStr;

use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{char, digit1};
use nom::error::ParseError;
use nom::{IResult, Parser};

pub use crate::characters::is_space;
use crate::{Error, ErrorKind};

/// The result of a parser in this module.
pub type Parsed<'a, T> = IResult<&'a str, T, Mismatch<'a>>;

/// Where a grammar stopped, and why. [`Line::parse`](crate::Line::parse) makes it an [`Error`].
#[derive(Debug, Clone, Copy)]
pub struct Mismatch<'a> {
    pub(crate) rest: &'a str,
    cause: Cause,
}

#[derive(Debug, Clone, Copy)]
enum Cause {
    Expected(&'static str),
    Symbol(char),
    TooLarge { limit: u64 },
}

impl Mismatch<'_> {
    pub(crate) fn into_error(self) -> Error {
        match self.cause {
            Cause::Expected(what) => Error::expecting(what, self.rest),
            Cause::Symbol(symbol) => Error::expecting(&format!("`{symbol}`"), self.rest),
            Cause::TooLarge { limit } => Error::new(
                ErrorKind::Limit,
                format_args!("this number is too large; the limit is {limit}"),
            ),
        }
    }
}

impl<'a> ParseError<&'a str> for Mismatch<'a> {
    fn from_error_kind(rest: &'a str, _: nom::error::ErrorKind) -> Self {
        Self { rest, cause: Cause::Expected("something else") }
    }

    fn append(_: &'a str, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }

    fn from_char(rest: &'a str, symbol: char) -> Self {
        Self { rest, cause: Cause::Symbol(symbol) }
    }

    /// The branch that got furthest is most likely the one that was meant.
    fn or(self, other: Self) -> Self {
        if other.rest.len() < self.rest.len() { other } else { self }
    }
}

/// Any number of spaces, or none.
#[inline]
pub fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(is_space).parse(input)
}

/// Runs `parser`, and reports that `what` was expected if it does not match.
pub fn token<'a, T>(
    what: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = Mismatch<'a>>,
) -> impl Parser<&'a str, Output = T, Error = Mismatch<'a>> {
    move |input: &'a str| {
        let (rest, _) = spaces(input)?;
        match parser.parse(rest) {
            Err(nom::Err::Error(_)) => {
                Err(nom::Err::Error(Mismatch { rest, cause: Cause::Expected(what) }))
            }
            result => result,
        }
    }
}

/// One punctuation mark.
pub fn symbol<'a>(symbol: char) -> impl Parser<&'a str, Output = char, Error = Mismatch<'a>> {
    nom::sequence::preceded(spaces, char(symbol))
}

/// ASCII words in any letter case, with any spaces between them.
pub fn keyword<'a>(words: &'static str) -> impl Parser<&'a str, Output = (), Error = Mismatch<'a>> {
    token(words, move |mut rest: &'a str| {
        for word in words.split(' ') {
            (rest, _) = spaces(rest)?;
            // On bytes, as Unicode case folding can change a character's length.
            let (after, _) = tag_no_case::<_, _, ()>(word.as_bytes())
                .parse(rest.as_bytes())
                .map_err(|_| nom::Err::Error(Mismatch { rest, cause: Cause::Expected(words) }))?;
            rest = &rest[rest.len() - after.len()..];
        }
        Ok((rest, ()))
    })
}

/// A type that [`number`] can read.
pub trait Whole: FromStr {
    /// Its largest value, for the error that names the limit.
    const LIMIT: u64;
}

impl Whole for u32 {
    const LIMIT: u64 = Self::MAX as u64;
}

impl Whole for u64 {
    const LIMIT: u64 = Self::MAX;
}

/// A whole number, 0 or more. A fraction or an overflow is a failure that no other branch hides.
pub fn number<T: Whole>(input: &str) -> Parsed<'_, T> {
    let (start, _) = spaces(input)?;
    let (rest, digits) = token("a whole number, 0 or more", digit1).parse(start)?;
    let fail = |cause| nom::Err::Failure(Mismatch { rest: start, cause });
    if let [b'.' | b',', b'0'..=b'9', ..] = rest.as_bytes() {
        return Err(fail(Cause::Expected("a whole number, in digits only")));
    }
    let value = digits.parse().map_err(|_| fail(Cause::TooLarge { limit: T::LIMIT }))?;
    Ok((rest, value))
}
