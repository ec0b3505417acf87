//! Takes a heading such as `Width (mm)` or `Value (total)` apart, and looks it up.

use itertools::Itertools;

use super::columns::{Column, Vocabulary, plain};
use crate::formats::length::unit_named;
use crate::model::LengthUnit;

/// Units that are not lengths, and other words that do not change what a column means.
const HARMLESS: &[&str] = &[
    "px", "pixels", "cells", "tiles", "slots", "squares", "units", "kg", "g", "lb", "lbs", "oz",
    "usd", "eur", "gbp", "chf", "gold", "gp", "pcs", "pieces", "each", "ea", "optional", "w", "h",
    "l", "x", "y",
];

/// The units that may follow a heading without brackets and leave no doubt of its meaning.
const USUAL_UNITS: [&str; 8] = ["mm", "cm", "m", "in", "px", "kg", "g", "lb"];

/// What `per` may be followed by and still mean one copy.
const ONE_COPY: [&str; 10] =
    ["each", "item", "unit", "piece", "pc", "copy", "part", "sheet", "panel", "board"];

pub(super) struct Heading {
    /// The words before any bracket, without a unit after them.
    name: Vec<String>,
    /// The words from the first bracket on, without units.
    remark: Vec<String>,
    pub(super) unit: Option<LengthUnit>,
    has_unusual_unit: bool,
}

/// What a heading says its column holds.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) column: Column,
    /// Of the columns for one field, that with the least rank is read.
    pub(super) rank: (usize, bool),
    pub(super) is_sure: bool,
    pub(super) remark: Remark,
}

/// What the text in a heading's brackets does to a column of numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remark {
    Harmless,
    /// Each cell is for all of its row's copies together.
    Total,
    /// Each cell is for an area, a weight or the like.
    Rate,
    Unknown,
}

impl Meaning {
    /// The meaning that the user gave a column.
    pub(super) fn chosen(column: Column) -> Self {
        Self { column, rank: (0, false), is_sure: true, remark: Remark::Harmless }
    }

    pub(super) fn is_chosen(self) -> bool {
        self.rank.0 == 0
    }
}

/// The runs of letters and digits in a text, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl Heading {
    pub(super) fn new(text: &str) -> Self {
        let (before, after) = text.split_once(['(', '[']).unwrap_or((text, ""));
        let (mut name, mut remark) = (words(before), words(&after.replace('/', " per ")));
        // An inch mark is no word.
        let mut unit = unit_named(after.trim_end_matches([')', ']']));
        let mut has_unusual_unit = false;
        if let [_, .., last] = &name[..]
            && (unit_named(last).is_some() || USUAL_UNITS.contains(&&**last))
        {
            (unit, has_unusual_unit) = (unit_named(last).or(unit), !USUAL_UNITS.contains(&&**last));
            name.pop();
            has_unusual_unit |= name.pop_if(|word| word == "in").is_some();
        } else if let [only] = &mut name[..]
            && only.len() > 5
            && only.ends_with("mm")
        {
            only.truncate(only.len() - 2);
            (unit, has_unusual_unit) = (Some(LengthUnit::Millimetre), true);
        }
        // In `(in cells)`, the first word is no unit.
        if let [first, next, ..] = &remark[..]
            && first == "in"
            && (unit_named(next).is_some() || HARMLESS.contains(&&**next))
        {
            remark.remove(0);
        }
        unit = remark.iter().find_map(|word| unit_named(word)).or(unit);
        remark.retain(|word| unit_named(word).is_none());
        Self { name, remark, unit, has_unusual_unit }
    }

    /// A remark may be part of the name, as in `Qty (min)`. If not, it is judged by itself.
    pub(super) fn meaning(&self, vocabulary: Vocabulary) -> Option<Meaning> {
        let find = |key: String| {
            let (index, ((column, _), is_sure)) =
                vocabulary.entries().find_position(|((_, keys), _)| keys.contains(&&*key))?;
            Some((column, index + 1, is_sure && !self.has_unusual_unit))
        };
        let name = self.name.concat();
        let (short, whole) = (find(name.clone()), find(name + &self.remark.concat()));
        let ((column, entry, is_sure), remark) = match (short, whole) {
            (None, whole) => (whole?, Remark::Harmless),
            (Some(short), None) => (short, self.remark_on(short.0)),
            // `Qty (total)` is as sure as `Qty` is, and `Item (id)` is still a name.
            (Some(short), Some(whole)) => {
                let is_changed = short.0.is_numeric() && (short.0 != whole.0 || whole.2);
                (if is_changed { whole } else { short }, Remark::Harmless)
            }
        };
        let rank = (entry, self.has_unusual_unit || remark != Remark::Harmless);
        Some(Meaning { column, rank, is_sure, remark })
    }

    fn remark_on(&self, column: Column) -> Remark {
        let has = |words: &[&str]| self.remark.iter().any(|word| words.contains(&&**word));
        let is_for_one = has(&["per"]) && has(&ONE_COPY);
        if !column.is_numeric()
            || is_for_one
            || self.remark.iter().all(|word| HARMLESS.contains(&&**word))
        {
            Remark::Harmless
        } else if column.is_amount() && has(&["total", "sum", "all", "combined", "overall"]) {
            Remark::Total
        } else if column.is_amount() && has(&["per"]) {
            Remark::Rate
        } else {
            Remark::Unknown
        }
    }
}

/// Whether the user's words name this heading. They may leave out its brackets.
pub(super) fn is_named_by(heading: &str, name: &str, exactly: bool) -> bool {
    let heading =
        if exactly { heading } else { heading.split(['(', '[']).next().unwrap_or(heading) };
    let key = plain(name);
    if key.is_empty() { heading.trim() == name } else { plain(heading) == key }
}

/// Whether a heading holds the name of a side, or is one misspelt.
pub(super) fn is_like_a_side(heading: &str) -> bool {
    let key = plain(heading);
    let is_typo = |side| key.len() < 10 && key != "weight" && strsim::osa_distance(&key, side) <= 1;
    ["width", "height", "length"].into_iter().any(|side| key.contains(side) || is_typo(side))
}
