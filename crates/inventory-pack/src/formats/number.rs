//! Exact decimal numbers, as files and flags write them.

use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::model::{Objective, Units};

/// The most decimal places that a number may have.
pub(super) const MAX_PLACES: u8 = 6;

/// An exact number in the user's units: not negative, and with up to six decimal places.
///
/// ```
/// use inventory_pack::formats::Number;
///
/// assert_eq!("23.50".parse::<Number>()?.to_string(), "23.5");
/// assert_eq!("2.5e1".parse::<Number>()?, Number::from(25));
/// # Ok::<(), inventory_pack::formats::NumberError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Number {
    digits: Unpadded,
    /// As few as possible, so that equal numbers have equal fields.
    places: u8,
}

/// Without the padding that a `u64` brings, a list of two million items takes a quarter less memory to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(Rust, packed)]
struct Unpadded(u64);

/// Why text is not a [`Number`]. Its message completes a sentence that starts with the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    /// It is not written as a number.
    #[error("is not a number")]
    Malformed,
    /// It is below zero.
    #[error("is negative")]
    Negative,
    /// It has more than six decimal places.
    #[error("is past the limit of {MAX_PLACES} decimal places")]
    TooPrecise,
    /// Its digits do not fit in 64 bits.
    #[error("is past the limit of {} on any number", u64::MAX)]
    TooLarge,
    /// It has a fraction where a count is needed.
    #[error("is not a whole number")]
    Fractional,
    /// It is a fraction of 1 or more, such as `11/2`.
    #[error("is a fraction of 1 or more; write the whole number before it, as in `1 1/2`")]
    ImproperFraction,
    /// No decimal of up to six places equals it, as with `1/3`.
    #[error("has no exact value in {MAX_PLACES} decimal places")]
    Inexact,
}

impl Number {
    /// The number `digits / 10^places`.
    pub(super) fn new(mut digits: u64, mut places: u8) -> Self {
        while places > 0 && digits.is_multiple_of(10) {
            digits /= 10;
            places -= 1;
        }
        Self { digits: Unpadded(digits), places }
    }

    /// A length of the model, in the user's units.
    pub(crate) fn length(value: u32, units: Units) -> Self {
        Self::new(value.into(), units.length_places)
    }

    pub(super) fn area(value: u64, units: Units) -> Self {
        Self::new(value, 2 * units.length_places)
    }

    pub(crate) fn profit(value: u64, units: Units) -> Self {
        Self::new(value, units.profit_places)
    }

    pub(super) fn weight(value: u64, units: Units) -> Self {
        Self::new(value, units.weight_places)
    }

    pub(super) fn amount(value: u64, units: Units) -> Self {
        Self::new(value, units.amount_places)
    }

    pub(crate) fn cost(value: u64, units: Units) -> Self {
        Self::new(value, units.cost_places)
    }

    /// A value or a bound under this objective.
    pub(crate) fn value(objective: Objective, value: u64, units: Units) -> Self {
        match objective {
            Objective::Containers => Self::cost(value, units),
            Objective::Height => Self::new(value, units.length_places),
            Objective::Area => Self::area(value, units),
        }
    }

    /// Appends what it displays as, without the cost of formatting: a file may hold millions of numbers.
    #[inline]
    pub(super) fn push_ascii(self, text: &mut Vec<u8>) {
        if self.digits.0 < 10 && self.places == 0 {
            return text.push(b'0' + self.digits.0 as u8);
        }
        let mut digits = itoa::Buffer::new();
        let (digits, places) = (digits.format(self.digits.0).as_bytes(), usize::from(self.places));
        // Zeros go in front until there is a digit before the point.
        text.extend(repeat_n(b'0', (places + 1).saturating_sub(digits.len())));
        text.extend_from_slice(digits);
        if places > 0 {
            text.insert(text.len() - places, b'.');
        }
    }

    /// As [`FromStr`], but with a limit on places of the caller's choice.
    pub(super) fn parse_with_places(text: &str, most: u8) -> Result<Self, NumberError> {
        // Nearly every number is a plain whole one.
        if let Ok(digits) = text.parse() {
            return Ok(Self { digits: Unpadded(digits), places: 0 });
        }
        let Ok((_, (sign, whole, fraction, exponent))) = parts(text) else {
            return Err(NumberError::Malformed);
        };
        let fraction = fraction.unwrap_or_default();
        if whole.is_empty() && fraction.is_empty() {
            return Err(NumberError::Malformed);
        }
        let all = || whole.bytes().chain(fraction.bytes());
        let zeros = all().rev().take_while(|&digit| digit == b'0').count();
        let significant = whole.len() + fraction.len() - zeros;
        if significant == 0 {
            return Ok(Self::default());
        }
        if sign == Some('-') {
            return Err(NumberError::Negative);
        }
        let exponent = exponent.map_or(0, |text| {
            text.parse().unwrap_or(if text.starts_with('-') { i32::MIN } else { i32::MAX })
        });
        let power = i64::from(exponent) + zeros as i64 - fraction.len() as i64;
        if power < -i64::from(most) {
            return Err(NumberError::TooPrecise);
        }
        let digits = all()
            .take(significant)
            .try_fold(0u64, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))
            .and_then(|digits| digits.checked_mul(10u64.checked_pow(power.clamp(0, 99) as u32)?))
            .ok_or(NumberError::TooLarge)?;
        Ok(Self { digits: Unpadded(digits), places: (-power).max(0) as u8 })
    }

    pub(super) fn places(self) -> u8 {
        self.places
    }

    /// This number times `10^places`, where `places` is at least its own. An overflow gives the
    /// largest number, which the model then refuses as past a limit.
    pub(super) fn scaled(self, places: u8) -> u64 {
        self.digits.0.saturating_mul(10u64.pow((places - self.places).into()))
    }

    /// As [`scaled`](Self::scaled), for the model's lengths.
    pub(super) fn scaled_length(self, places: u8) -> u32 {
        self.scaled(places).try_into().unwrap_or(u32::MAX)
    }

    /// This number times `above / below`, if that is exact. `below` is not 0.
    pub(super) fn times(self, above: u64, below: u64) -> Result<Self, NumberError> {
        if above == below {
            return Ok(self);
        }
        let product = self.millionths().checked_mul(above.into()).ok_or(NumberError::TooLarge)?;
        if !product.is_multiple_of(below.into()) {
            return Err(NumberError::Inexact);
        }
        Self::from_millionths(product / u128::from(below))
    }

    pub(super) fn plus(self, other: Self) -> Result<Self, NumberError> {
        Self::from_millionths(self.millionths() + other.millionths())
    }

    /// This number times `10^6`, which is whole for any that was parsed.
    pub(super) fn millionths(self) -> u128 {
        u128::from(self.digits.0) * 10u128.pow((MAX_PLACES - self.places).into())
    }

    fn from_millionths(mut digits: u128) -> Result<Self, NumberError> {
        let mut places = MAX_PLACES;
        while places > 0 && digits.is_multiple_of(10) {
            digits /= 10;
            places -= 1;
        }
        let digits = digits.try_into().map_err(|_| NumberError::TooLarge)?;
        Ok(Self { digits: Unpadded(digits), places })
    }

    pub(super) fn whole(self) -> Result<u64, NumberError> {
        if self.places == 0 { Ok(self.digits.0) } else { Err(NumberError::Fractional) }
    }
}

/// The sign, the digits before and after the point, and the exponent.
type Parts<'a> = (Option<char>, &'a str, Option<&'a str>, Option<&'a str>);

fn parts(text: &str) -> IResult<&str, Parts<'_>, ()> {
    let exponent = preceded(one_of("eE"), recognize((opt(one_of("+-")), digit1)));
    all_consuming((opt(one_of("+-")), digit0, opt(preceded(char('.'), digit0)), opt(exponent)))
        .parse(text)
}

impl FromStr for Number {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        Self::parse_with_places(text, MAX_PLACES)
    }
}

impl From<u64> for Number {
    fn from(digits: u64) -> Self {
        Self { digits: Unpadded(digits), places: 0 }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Units::new(0, self.places, 0).profit(self.digits.0).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_exact_value() {
        for (text, shown) in [
            ("0.35", "0.35"),
            ("+007.500000000", "7.5"),
            (".5", "0.5"),
            ("5.", "5"),
            ("-0.0", "0"),
            ("1.25E+3", "1250"),
            ("1200e-2", "12"),
            ("1e-6", "0.000001"),
            ("18446744073709.551615", "18446744073709.551615"),
            ("0e99999999999", "0"),
            ("9007199254740993.0", "9007199254740993"),
        ] {
            let number = text.parse::<Number>().unwrap();
            assert_eq!(number.to_string(), shown, "{text}");
            let mut ascii = Vec::new();
            number.push_ascii(&mut ascii);
            assert_eq!(ascii, shown.as_bytes(), "{text}");
        }
    }

    #[test]
    fn each_refusal_has_its_cause() {
        use NumberError::*;
        for (text, cause) in [
            ("", Malformed),
            (".", Malformed),
            ("1e", Malformed),
            ("NaN", Malformed),
            ("-1", Negative),
            ("0.0000001", TooPrecise),
            ("1e-99999999999", TooPrecise),
            ("18446744073709551616", TooLarge),
            ("1e99999999999", TooLarge),
        ] {
            assert_eq!(text.parse::<Number>(), Err(cause), "{text}");
        }
    }
}
