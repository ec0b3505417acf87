//! A cut list and its sheets, split by material and thickness.
//!
//! Every length is a whole number of the model, on one scale for the whole job. The job shows it in
//! the user's own unit.

use super::{Part, Sheet, Uncut};
use crate::model::{Problem, Unit, Units};

/// Everything that is to be cut, and what to cut it from.
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) batches: Vec<Batch>,
    pub(super) uncut: Vec<Uncut>,
    pub(super) units: Units,
    pub(super) unit: Option<Unit>,
    pub(super) kerf: u32,
    pub(super) warnings: Vec<String>,
}

/// The parts of one material and thickness, and the sheets that they may be cut from.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(super) material: Option<Box<str>>,
    pub(super) thickness: Option<Box<str>>,
    pub(super) problem: Problem,
    pub(super) parts: Vec<Part>,
    pub(super) sheets: Vec<Sheet>,
}

impl Job {
    /// The batches, in the order that the cut list first names them. Each has a part and a sheet.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// The parts that no sheet can give, in the order of the cut list. They are in no batch.
    pub fn uncut(&self) -> &[Uncut] {
        &self.uncut
    }

    /// What the user should hear of, such as which of two sets of sizes was used.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The width of the saw's cut.
    pub fn kerf(&self) -> u32 {
        self.kerf
    }

    /// The scale of its numbers, which is that of every batch's problem.
    pub fn units(&self) -> Units {
        self.units
    }

    /// The unit of its lengths, if a file or an option names one.
    pub fn unit(&self) -> Option<Unit> {
        self.unit
    }

    /// A length without its unit: `312.5`, or `23 5/8` if lengths came as fractions.
    pub fn figure(&self, length: impl Into<u64>) -> String {
        self.units.written_length(length.into())
    }

    /// A length with its unit, if that is known: `312.5 mm`.
    pub fn length(&self, length: impl Into<u64>) -> String {
        match self.unit {
            Some(unit) => format!("{} {unit}", self.figure(length)),
            None => self.figure(length),
        }
    }

    /// Two sides, with their unit if that is known: `720 x 560 mm`.
    pub fn size(&self, length: u32, width: u32) -> String {
        format!("{} x {}", self.figure(length), self.length(width))
    }

    /// A long run, such as all cuts together, rounded to metres or feet if the unit is known: `41.3 m`.
    pub fn distance(&self, length: u64) -> String {
        match self.in_large_units() {
            Some((factor, unit)) => format!("{:.1} {unit}", length as f64 * factor),
            None => self.figure(length),
        }
    }

    /// An area, rounded to square metres or square feet if the unit is known: `2.98 m²`.
    pub fn area(&self, area: u64) -> String {
        match self.in_large_units() {
            Some((factor, unit)) => format!("{:.2} {unit}²", area as f64 * factor * factor),
            None => self.units.area(area).to_string(),
        }
    }

    /// Metres or feet, and how much of one the model's length of 1 is.
    fn in_large_units(&self) -> Option<(f64, Unit)> {
        let unit = self.unit?;
        let large = if unit.is_metric() { Unit::Metre } else { Unit::Foot };
        let scale = 10f64.powi(self.units.length_places.into());
        Some((f64::from(unit.tenths_of_mm()) / f64::from(large.tenths_of_mm()) / scale, large))
    }
}

impl Batch {
    /// The material, as the cut list first spells it.
    pub fn material(&self) -> Option<&str> {
        self.material.as_deref()
    }

    /// The thickness, ready to print: `18 mm` or `3/4`.
    pub fn thickness(&self) -> Option<&str> {
        self.thickness.as_deref()
    }

    /// The batch as a problem: minimize containers, by edge-to-edge cuts.
    ///
    /// The spacing is the kerf, each container's margin is its trim, and x runs along the sheets'
    /// length and grain. A sheet without a price costs in proportion to its area.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// One for each item of the problem, in the same order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// One for each container of the problem, in the same order.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }
}
