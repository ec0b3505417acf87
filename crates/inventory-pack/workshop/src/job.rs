//! A cut list and its sheets, split by material and thickness.
//!
//! Every length is a whole number of the model, on one scale for the whole job. The `format_` methods
//! show it in the user's own unit.

use super::{Part, Sheet, Uncut, Unplanned};
use crate::model::{LengthUnit, Problem, Units};

/// Everything that is to be cut, and what to cut it from.
///
/// Its lengths are scaled to whole numbers: with a kerf of 3.2 mm, a side of 716 mm is 7160.
/// [`format_length`](Self::format_length) and [`format_size`](Self::format_size) scale them back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub(super) batches: Vec<Batch>,
    pub(super) uncut: Vec<Uncut>,
    pub(super) unplanned: Vec<Unplanned>,
    pub(super) units: Units,
    pub(super) unit: Option<LengthUnit>,
    pub(super) kerf: u32,
    pub(super) assumptions: Vec<String>,
    pub(super) warnings: Vec<String>,
}

/// The parts of one material and thickness, and the sheets that they may be cut from.
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// The rows that are not cut from sheets, such as lumber and hardware. They leave a plan complete.
    pub fn unplanned(&self) -> &[Unplanned] {
        &self.unplanned
    }

    /// What the reader took for granted, as sentences: the unit, each material's thickness and grain,
    /// which column was read as what, and which rows and columns took no part.
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// What looks like a slip in a job that is read just as it is written: a very wide kerf.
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
    pub fn unit(&self) -> Option<LengthUnit> {
        self.unit
    }

    /// A length without its unit: `312.5`, or `23 5/8` if lengths came as fractions.
    pub(super) fn format_bare_length(&self, length: impl Into<u64>) -> String {
        self.units.written_length(length.into())
    }

    /// A length with its unit, if that is known: `312.5 mm`.
    pub fn format_length(&self, length: impl Into<u64>) -> String {
        match self.unit {
            Some(unit) => format!("{} {unit}", self.format_bare_length(length)),
            None => self.format_bare_length(length),
        }
    }

    /// Two sides, with their unit if that is known: `720 x 560 mm`.
    pub fn format_size(&self, length: u32, width: u32) -> String {
        format!("{} x {}", self.format_bare_length(length), self.format_length(width))
    }

    /// A long run, such as all cuts together, rounded to metres or feet if the unit is known: `41.3 m`.
    pub(super) fn format_distance(&self, length: u64) -> String {
        let Some(unit) = self.unit else { return self.format_bare_length(length) };
        let large = if unit.is_metric() { LengthUnit::Metre } else { LengthUnit::Foot };
        let scale = 10f64.powi(self.units.length_places.into());
        let factor = f64::from(unit.tenths_of_mm()) / f64::from(large.tenths_of_mm()) / scale;
        format!("{:.1} {large}", length as f64 * factor)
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
