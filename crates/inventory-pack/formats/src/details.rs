//! What a workshop's lists say of a part or a sheet, beyond what the model holds.

use std::sync::Arc;

use super::Length;
use crate::model::{LengthUnit, Units};

/// One entry for each item and each container of a cut list. For any other problem both are empty.
#[derive(Debug, Default)]
pub struct Details {
    pub parts: Vec<PartDetails>,
    pub sheets: Vec<SheetDetails>,
}

#[derive(Debug, Default)]
pub struct RowDetails {
    /// Its line, from 1. It is 0 for a sheet that an option gave.
    pub line: u64,
    pub id: Option<Box<str>>,
    pub material: Option<Box<str>>,
    pub thickness: Option<Thickness>,
    /// The heading and text of its filled cells in the columns that are not read.
    pub others: Vec<(Arc<str>, Box<str>)>,
}

#[derive(Debug, Default)]
pub struct PartDetails {
    pub row: RowDetails,
    /// Whether its item has the part's width along x.
    pub is_across: bool,
    /// Whether it may turn only on sheets that have no grain.
    pub follows_sheet: bool,
}

#[derive(Debug, Default)]
pub struct SheetDetails {
    pub row: RowDetails,
    pub(crate) has_own_trim: bool,
    /// Whether its row says that it has a grain.
    pub has_grain: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Thickness {
    Measured(Length),
    /// A name, such as `4/4` or `16 gauge`.
    Named(Box<str>),
}

/// What is equal for equal thicknesses, however they are written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ThicknessKey {
    Measured(u128),
    Named(String),
}

impl Thickness {
    /// `bare` is the unit of a thickness that names none.
    pub fn key(&self, bare: LengthUnit) -> ThicknessKey {
        match self {
            Self::Measured(length) => {
                let unit = length.unit().unwrap_or(bare);
                ThicknessKey::Measured(length.number.millionths() * u128::from(unit.tenths_of_mm()))
            }
            Self::Named(name) => ThicknessKey::Named(name_key(name)),
        }
    }

    pub fn unit(&self) -> Option<LengthUnit> {
        match self {
            Self::Measured(length) => length.unit(),
            Self::Named(_) => None,
        }
    }

    /// As people read it: `18`, `18 mm` or `3/4 in`.
    pub fn shown(&self) -> String {
        match self {
            Self::Measured(Length { number, notation }) => {
                let places = number.places();
                let units =
                    Units { has_fractions: notation.is_fraction, ..Units::new(places, 0, 0) };
                let figure = units.written_length(number.scaled(places));
                notation.unit.iter().fold(figure, |figure, unit| format!("{figure} {unit}"))
            }
            Self::Named(name) => name.to_string(),
        }
    }
}

/// What is equal for names that differ only in letter case and spaces.
pub fn name_key(name: &str) -> String {
    name.to_lowercase().replace(char::is_whitespace, "")
}
