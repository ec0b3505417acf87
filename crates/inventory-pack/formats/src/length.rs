//! Lengths as a workshop writes them: `600`, `312.5 mm`, `23 5/8"`, `23⅝` or `2' 6"`.

use std::fmt;
use std::str::FromStr;

use super::{Number, NumberError};
use crate::model::{LengthUnit, Units};

/// The spellings of each unit, in lower case. A quoted cell doubles its inch mark.
const UNIT_NAMES: [(LengthUnit, &[&str]); 5] = [
    (
        LengthUnit::Millimetre,
        &["mm", "мм", "millimetre", "millimetres", "millimeter", "millimeters"],
    ),
    (
        LengthUnit::Centimetre,
        &["cm", "см", "centimetre", "centimetres", "centimeter", "centimeters"],
    ),
    (LengthUnit::Metre, &["m", "metre", "metres", "meter", "meters"]),
    (LengthUnit::Inch, &["in", "inch", "inches", "\"", "\"\"", "”", "“", "″", "''", "’’"]),
    (LengthUnit::Foot, &["ft", "foot", "feet", "'", "’", "′"]),
];

/// The fractions that are one character.
const GLYPHS: [(char, u64, u64); 9] = [
    ('½', 1, 2),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
    ('¼', 1, 4),
    ('¾', 3, 4),
    ('⅛', 1, 8),
    ('⅜', 3, 8),
    ('⅝', 5, 8),
    ('⅞', 7, 8),
];

/// What may stand between a whole number and its fraction, or between feet and inches.
fn is_joint(character: char) -> bool {
    character.is_whitespace() || matches!(character, '-' | '–' | '+')
}

/// An exact length, perhaps with its unit. Any [`Number`] converts to one that has none.
///
/// ```
/// # mod inventory_pack { pub use inventory_pack_core::*; pub use inventory_pack_formats as formats; }
/// use inventory_pack::formats::Length;
///
/// assert_eq!("23 5/8\"".parse::<Length>()?.to_string(), "23.625 in");
/// assert_eq!("2' 6\"".parse::<Length>()?.to_string(), "30 in");
/// # Ok::<(), inventory_pack::formats::NumberError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Length {
    #[doc(hidden)]
    pub number: Number,
    pub(crate) notation: Notation,
}

/// How a length was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Notation {
    pub(crate) unit: Option<LengthUnit>,
    pub(crate) is_fraction: bool,
}

/// How a draft's lengths were written. Where a list stops short, the rest are plain numbers.
#[derive(Debug, Default)]
pub(super) struct Notations {
    /// Of each item's width and height.
    pub(super) items: Vec<[Notation; 2]>,
    /// Of each container's width, height and margin.
    pub(super) containers: Vec<[Notation; 3]>,
    pub(super) spacing: Notation,
}

impl Length {
    /// Its unit, if it names one.
    pub fn unit(self) -> Option<LengthUnit> {
        self.notation.unit
    }

    /// The same length, in this unit unless it names one already.
    #[must_use]
    pub fn or_unit(mut self, unit: Option<LengthUnit>) -> Self {
        self.notation.unit = self.notation.unit.or(unit);
        self
    }

    /// Its number, for judging sizes and never for cutting them.
    #[doc(hidden)]
    pub fn roughly(self) -> f64 {
        self.number.millionths() as f64 / 1e6
    }

    /// The sum, in this one's unit. The other is in that unit too if it names none.
    pub(super) fn plus(self, other: Self) -> Result<Self, NumberError> {
        let size = |unit: LengthUnit| u64::from(unit.tenths_of_mm());
        let (above, below) =
            other.unit().zip(self.unit()).map_or((1, 1), |(from, to)| (size(from), size(to)));
        let number = self.number.plus(other.number.times(above, below)?)?;
        Ok(Self { number, ..self }
            .or_unit(other.unit().filter(|_| other.number != Number::default())))
    }

    /// With this much more or less, to three decimal places unless the change is in sixty-fourths. `None` if
    /// nothing is left.
    pub(super) fn changed_by(self, change: f64) -> Option<Self> {
        let is_exact = ((change * 64.0).round() - change * 64.0).abs() < 1e-9;
        let change = if is_exact { change } else { (change * 1e3).round() / 1e3 };
        let number = format!("{:.6}", self.roughly() + change).parse().ok()?;
        (number != Number::default()).then_some(Self { number, ..self })
    }

    /// As people read it: `18`, `18 mm` or `3/4 in`.
    #[doc(hidden)]
    pub fn shown(self) -> String {
        let places = self.number.places();
        let units = Units { has_fractions: self.notation.is_fraction, ..Units::new(places, 0, 0) };
        let figure = units.written_length(self.number.scaled(places));
        self.unit().iter().fold(figure, |figure, unit| format!("{figure} {unit}"))
    }

    /// As one word: `18mm` or `1-1/2in`.
    pub(super) fn written(self) -> String {
        let bare = Self { notation: Notation { unit: None, ..self.notation }, ..self };
        bare.shown().replace(' ', "-") + self.unit().map_or("", LengthUnit::name)
    }
}

impl<T: Into<Number>> From<T> for Length {
    fn from(number: T) -> Self {
        Self { number: number.into(), notation: Notation::default() }
    }
}

impl FromStr for Length {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let written = Written::split(text.trim());
        written.with(written.decimal.parse()?)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unit() {
            Some(unit) => write!(f, "{} {unit}", self.number),
            None => self.number.fmt(f),
        }
    }
}

/// The unit that a word or a mark names, in any letter case.
pub(super) fn unit_named(name: &str) -> Option<LengthUnit> {
    let name = name.trim().trim_end_matches('.').to_lowercase();
    UNIT_NAMES.iter().find(|(_, names)| names.contains(&&*name)).map(|entry| entry.0)
}

/// What a sentence calls a unit.
pub(super) fn unit_in_words(unit: LengthUnit) -> &'static str {
    match unit {
        LengthUnit::Inch => "inches",
        LengthUnit::Foot => "feet",
        metric => metric.name(),
    }
}

/// A length taken apart. Its decimal is left as text, since only a sheet can tell what `1,200` means.
pub(super) struct Written<'a> {
    /// The feet before the inches, or else 0.
    feet: u64,
    pub(super) decimal: &'a str,
    fraction: Option<(u64, u64)>,
    pub(super) unit: Option<LengthUnit>,
}

impl<'a> Written<'a> {
    /// Whatever is not understood stays in the decimal, which then fails to parse.
    pub(super) fn split(text: &'a str) -> Self {
        let (rest, unit) = without_unit(text);
        let (feet, rest, unit) = match without_feet(rest) {
            Some((feet, inches)) if matches!(unit, None | Some(LengthUnit::Inch)) => {
                (feet, inches, Some(LengthUnit::Inch))
            }
            _ => (0, rest, unit),
        };
        match without_fraction(rest) {
            Some((decimal, fraction)) => Self { feet, decimal, fraction: Some(fraction), unit },
            None => Self { feet, decimal: rest, fraction: None, unit },
        }
    }

    /// As [`with`](Self::with), for a length that has no exact decimal.
    pub(super) fn roughly(&self, decimal: f64) -> f64 {
        let fraction = self.fraction.map_or(0.0, |(above, below)| above as f64 / below as f64);
        12.0 * self.feet as f64 + decimal + fraction
    }

    /// The whole length, given the value of its decimal.
    pub(super) fn with(&self, decimal: Number) -> Result<Length, NumberError> {
        let mut number = decimal.plus(Number::from(self.feet).times(12, 1)?)?;
        if let Some((above, below)) = self.fraction {
            decimal.whole().map_err(|_| NumberError::Malformed)?;
            // `11/2` is more likely `1 1/2` without its space than five and a half.
            if above >= below {
                return Err(NumberError::ImproperFraction);
            }
            number = number.plus(Number::from(above).times(1, below)?)?;
        }
        let notation = Notation { unit: self.unit, is_fraction: self.fraction.is_some() };
        Ok(Length { number, notation })
    }
}

fn without_unit(text: &str) -> (&str, Option<LengthUnit>) {
    let figures = text.trim_end_matches(|character: char| !character.is_numeric());
    match unit_named(&text[figures.len()..]) {
        Some(unit) => (figures, Some(unit)),
        None => (text, None),
    }
}

/// Splits `2' 6` or `2ft-6 1/2`.
fn without_feet(text: &str) -> Option<(u64, &str)> {
    let (feet, rest) = text.split_at(text.find(|character: char| !character.is_ascii_digit())?);
    let (mark, inches) = rest.split_at(rest.find(char::is_numeric)?);
    // In `1'200` the mark groups thousands.
    let is_grouping = inches.bytes().take_while(u8::is_ascii_digit).count() >= 3;
    (unit_named(mark.trim_end_matches(is_joint))? == LengthUnit::Foot && !is_grouping)
        .then_some((feet.parse().ok()?, inches))
}

/// Splits `23 5/8`, `23-5/8`, `23⅝` or `5/8`.
fn without_fraction(text: &str) -> Option<(&str, (u64, u64))> {
    let glyph = GLYPHS
        .iter()
        .find_map(|&(glyph, above, below)| Some((text.strip_suffix(glyph)?, (above, below))));
    let (before, fraction) = glyph.or_else(|| {
        let (left, below) = text.split_once(['/', '⁄'])?;
        let left = left.trim_end();
        let before = left.trim_end_matches(|character: char| character.is_ascii_digit());
        Some((before, (left[before.len()..].parse().ok()?, below.trim().parse().ok()?)))
    })?;
    match before.trim_end_matches(is_joint) {
        "" if before.is_empty() => Some(("0", fraction)),
        "" => None,
        whole if whole.ends_with(['.', ',']) => None,
        whole => Some((whole, fraction)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_exact_length() {
        for (spellings, shown) in [
            (&["23 5/8", "23-5/8", "23⅝", "23 ⅝", "23 - 5 / 8", "23 5⁄8"][..], "23.625"),
            (&["23 5/8\"", "23⅝″", "23.625in", "23-5/8 In.", "1' 11 5/8''"], "23.625 in"),
            (&["2'6\"", "2' 6", "2'-6\"", "2 ft 6 in", "30 inches"], "30 in"),
            (&["1/64"], "0.015625"),
            (&["8'", "8 FT"], "8 ft"),
            (&["600mm", "600 мм", "6e2 mm"], "600 mm"),
        ] {
            for text in spellings {
                assert_eq!(text.parse::<Length>().unwrap().to_string(), shown, "{text}");
            }
        }
    }

    #[test]
    fn each_refusal_has_its_cause() {
        use NumberError::*;
        for (text, cause) in [
            ("11/2", ImproperFraction),
            ("1/0", ImproperFraction),
            ("1/3", Inexact),
            ("1/128", Inexact),
            ("-1 1/2", Negative),
            ("-1/2", Malformed),
            ("1.5 1/2", Malformed),
            ("1.1/2", Malformed),
            ("3/4/2024", Malformed),
            ("2024-03-04", Malformed),
            ("2' 6 mm", Malformed),
            ("1'200", Malformed),
            ("3 yd", Malformed),
            ("mm", Malformed),
            ("18446744073709551615' 1\"", TooLarge),
        ] {
            assert_eq!(text.parse::<Length>(), Err(cause), "{text}");
        }
    }
}
