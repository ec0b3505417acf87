//! A solution's `cuts`, written and read.

use serde::{Deserialize, Serialize};

use super::fields::{Field, Owner, parse_number, position};
use super::objects::{List, Shape, values};
use super::read_solution::copy_number;
use super::syntax::parser_flaw;
use super::writer::FastObject;
use crate::formats::Number;
use crate::formats::flaw::Outcome;
use crate::formats::saved::{Reference, SavedCut, Signed};
use crate::model::limits::MAX_PLACEMENTS;
use crate::model::{Container, Cut, Problem};

/// A cut on each side of each item, and more to spare.
const MAX_CUTS: usize = 8 * MAX_PLACEMENTS as usize;

pub(super) fn cut_json(problem: &Problem, cut: Cut) -> impl Serialize {
    let length = |value| Number::length(value, problem.units);
    let mut json = FastObject::new();
    json.number("container", (cut.container() as u64).into());
    json.number("container_copy", u64::from(cut.container_copy()).into());
    json.text("axis", Some(cut.axis().name()));
    json.signed("at", cut.at() < 0, length(cut.at().unsigned_abs() as u32));
    json.number("from", length(cut.from()));
    json.number("to", length(cut.to()));
    json.number("stage", u64::from(cut.stage()).into());
    json.flag("trim", cut.is_trim());
    json.text("container_id", problem.containers.get(cut.container()).and_then(Container::id));
    json.finish()
}

/// Other programs may keep anything under this key, so a value that names no `axis` is passed over.
pub(super) fn read_cuts(field: Field<'_>) -> Outcome<'_, Option<Vec<SavedCut>>> {
    let Some(json) = field.json() else { return Ok(None) };
    let list = serde_json::from_str::<List<'_, CutJson<'_>>>(json);
    match list.map_err(|error| parser_flaw(json, &error)).and_then(|list| values(Some(list))) {
        Err(_) if !json.to_ascii_lowercase().contains(r#""axis""#) => Ok(None),
        outcome => outcome.map(Some),
    }
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct CutJson<'a> {
    container: Field<'a>,
    container_copy: Field<'a>,
    axis: Field<'a>,
    at: Field<'a>,
    from: Field<'a>,
    to: Field<'a>,
    container_id: Field<'a>,
}

impl<'a> Shape<'a> for CutJson<'a> {
    type Value = SavedCut;
    const NOUN: &'static str = "a cut";
    const DEPTH: usize = 3;
    const LIST: (&'static str, usize) = ("cuts", MAX_CUTS);
    const IGNORES_OTHER_KEYS: bool = true;

    fn into_value(self, owner: Owner<'a>) -> Outcome<'a, SavedCut> {
        let signed = |field: Field<'a>, key| {
            let text = field.numeral(key)?.ok_or_else(|| owner.lacks(key))?;
            let magnitude = parse_number(text.trim_start_matches('-'), key)?;
            Ok(Signed { is_negative: text.starts_with('-'), magnitude })
        };
        Ok(SavedCut {
            container: Reference {
                position: self.container.count("container")?.map_or(0, position),
                id: self.container_id.text("container_id")?,
            },
            container_copy: self
                .container_copy
                .numeral("container_copy")?
                .map_or(Ok(0), copy_number)?,
            axis: self.axis.axis("axis")?.ok_or_else(|| owner.lacks("axis"))?,
            lengths: [signed(self.at, "at")?, signed(self.from, "from")?, signed(self.to, "to")?],
        })
    }
}
