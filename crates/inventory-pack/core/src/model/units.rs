//! How the model's whole numbers read in the user's own units.

use std::fmt;

use super::{Decimal, Objective};

/// The decimal places by which lengths, profits, weights and costs were scaled to whole numbers.
///
/// With two places for lengths, a width of 2350 in the model is 23.5 to the user. Units change
/// only how numbers are shown. The default is no scaling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Units {
    #[doc(hidden)]
    pub length_places: u8,
    /// A length of 1 in the model is this many of the last decimal place: 15,625 millionths make a
    /// sixty-fourth. It divides the user's unit, and is 1 unless a side is left open.
    #[doc(hidden)]
    pub length_step: u64,
    #[doc(hidden)]
    pub profit_places: u8,
    #[doc(hidden)]
    pub weight_places: u8,
    #[doc(hidden)]
    pub cost_places: u8,
    #[doc(hidden)]
    pub amount_places: u8,
    /// Whether lengths came as fractions, such as `23 5/8`.
    #[doc(hidden)]
    pub has_fractions: bool,
}

impl Default for Units {
    fn default() -> Self {
        Self::new(0, 0, 0)
    }
}

impl Units {
    /// Costs start on the scale of areas, as a container's default cost is its area.
    #[doc(hidden)]
    pub const fn new(length_places: u8, profit_places: u8, weight_places: u8) -> Self {
        Self {
            length_places,
            length_step: 1,
            profit_places,
            weight_places,
            cost_places: length_places.saturating_mul(2),
            amount_places: 0,
            has_fractions: false,
        }
    }

    #[doc(hidden)]
    pub const fn with_cost_places(self, cost_places: u8) -> Self {
        Self { cost_places, ..self }
    }

    /// These units, with lengths in the longest steps that make this one whole too.
    #[doc(hidden)]
    pub fn fine_enough_for(self, length: Decimal) -> Self {
        if length.places() == 0 {
            return self;
        }
        let length_places = self.length_places.max(length.places());
        let step = self.length(1).scaled(length_places);
        Self { length_places, length_step: gcd(step, length.scaled(length_places)), ..self }
    }

    /// The model's number for a length that is whole in these units. An overflow gives the largest
    /// number, which is past the limit.
    #[doc(hidden)]
    pub fn whole_length(&self, length: Decimal) -> u32 {
        (length.scaled(self.length_places) / self.length_step).try_into().unwrap_or(u32::MAX)
    }

    /// A side, coordinate, spacing or margin in the user's units.
    pub const fn length(&self, value: u32) -> Decimal {
        Decimal::new(value as u64 * self.length_step, self.length_places)
    }

    /// A length for people to read. It is a fraction such as `23 5/8` if lengths came as fractions and
    /// it is a whole number of sixty-fourths, and otherwise a decimal.
    #[doc(hidden)]
    pub fn written_length(&self, value: u64) -> String {
        const FINEST_MARK: u64 = 64;
        let (value, one) = (value * self.length_step, 10u64.pow(self.length_places.into()));
        let (whole, marks) = (value / one, value % one * FINEST_MARK);
        if !self.has_fractions || marks == 0 || !marks.is_multiple_of(one) {
            return Decimal::new(value, self.length_places).to_string();
        }
        let halvings = (marks / one).trailing_zeros();
        let fraction = format!("{}/{}", (marks / one) >> halvings, FINEST_MARK >> halvings);
        if whole == 0 { fraction } else { format!("{whole} {fraction}") }
    }

    /// An area in the user's units.
    pub const fn area(&self, value: u64) -> Decimal {
        Decimal::product(value, self.length_step.pow(2), 2 * self.length_places)
    }

    /// A profit or a bound in the user's units.
    pub const fn profit(&self, value: u64) -> Decimal {
        Decimal::new(value, self.profit_places)
    }

    /// A weight in the user's units.
    pub const fn weight(&self, value: u64) -> Decimal {
        Decimal::new(value, self.weight_places)
    }

    /// An amount of any resource in the user's units.
    pub const fn amount(&self, value: u64) -> Decimal {
        Decimal::new(value, self.amount_places)
    }

    /// A cost of containers in the user's units.
    pub const fn cost(&self, value: u64) -> Decimal {
        Decimal::new(value, self.cost_places)
    }

    /// A value or a bound under this objective in the user's units: a cost, a length or an area.
    pub const fn value(&self, objective: Objective, value: u64) -> Decimal {
        match objective {
            Objective::Containers => self.cost(value),
            Objective::Height => Decimal::product(value, self.length_step, self.length_places),
            Objective::Area => self.area(value),
        }
    }
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A unit of length. It displays as its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LengthUnit {
    /// `mm`
    Millimetre,
    /// `cm`
    Centimetre,
    /// `m`
    Metre,
    /// `in`
    Inch,
    /// `ft`
    Foot,
}

impl LengthUnit {
    /// Every unit.
    pub fn all() -> &'static [LengthUnit] {
        &[Self::Millimetre, Self::Centimetre, Self::Metre, Self::Inch, Self::Foot]
    }

    /// Its symbol, such as `mm`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Millimetre => "mm",
            Self::Centimetre => "cm",
            Self::Metre => "m",
            Self::Inch => "in",
            Self::Foot => "ft",
        }
    }

    /// The unit with this [`name`](Self::name), in any case.
    pub fn from_name(name: &str) -> Option<LengthUnit> {
        Self::all().iter().copied().find(|unit| unit.name().eq_ignore_ascii_case(name))
    }

    /// Its size, in the largest step that makes every unit whole.
    #[doc(hidden)]
    pub const fn tenths_of_mm(self) -> u32 {
        match self {
            Self::Millimetre => 10,
            Self::Centimetre => 100,
            Self::Metre => 10_000,
            Self::Inch => 254,
            Self::Foot => 3048,
        }
    }

    #[doc(hidden)]
    pub const fn is_metric(self) -> bool {
        !matches!(self, Self::Inch | Self::Foot)
    }
}

impl fmt::Display for LengthUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_drop_trailing_zeros_only_after_the_point() {
        let units = Units::new(2, 0, 3);
        let shown = [
            units.length(2350),
            units.length(1000),
            units.length(0),
            units.profit(100),
            units.weight(5),
        ];
        assert_eq!(shown.map(|number| number.to_string()), ["23.5", "10", "0", "100", "0.005"]);
    }

    #[test]
    fn fractions_are_in_lowest_terms_down_to_a_sixty_fourth() {
        let units = Units { has_fractions: true, ..Units::new(6, 0, 0) };
        let shown = [23_625_000, 500_000, 96_000_000, 1_015_625, 2_100_000, 0];
        assert_eq!(
            shown.map(|length| units.written_length(length)),
            ["23 5/8", "1/2", "96", "1 1/64", "2.1", "0"]
        );
    }

    #[test]
    fn steps_are_as_long_as_the_lengths_allow() {
        let lengths = ["48", "0.5", "30.015625"].map(|text| text.parse().unwrap());
        let units = lengths.into_iter().fold(Units::default(), Units::fine_enough_for);
        assert_eq!(lengths.map(|length| units.whole_length(length)), [3072, 32, 1921]);
        assert_eq!([3072, 32, 1921].map(|length| units.length(length)), lengths);
        assert_eq!(units.area(1).to_string(), "0.000244140625");
        assert_eq!(units.area(4096 * 10u64.pow(12) + 1).to_string(), "1000000000000.0002441");
    }

    #[test]
    fn a_cost_reads_as_an_area_until_it_has_places_of_its_own() {
        let shown = |units: Units| -> Vec<_> {
            Objective::all()
                .iter()
                .map(|&objective| units.value(objective, 1234).to_string())
                .collect()
        };
        assert_eq!(shown(Units::new(1, 0, 0)), ["12.34", "123.4", "12.34"]);
        assert_eq!(shown(Units::new(1, 0, 0).with_cost_places(3)), ["1.234", "123.4", "12.34"]);
    }
}
