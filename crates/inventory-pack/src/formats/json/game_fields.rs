//! The fields of the rules for games: drawings, lists of tags, and objects whose keys are resources.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeSeed;
use serde_json::value::RawValue;

use super::fields::{Field, Owner};
use super::objects::{Object, Shape};
use super::syntax::{check_free_form, first_char, parser_flaw, string};
use crate::formats::Number;
use crate::formats::draft::DraftLimit;
use crate::formats::flaw::{Flaw, Outcome, quoted};
use crate::model::limits::MAX_RESOURCES;
use crate::model::{Cells, CellsError};

/// The entries of a list of text, each with its place in the file.
fn texts<'a>(
    field: Field<'a>,
    key: &str,
    example: &str,
) -> Outcome<'a, Option<Vec<(&'a str, String)>>> {
    let Some(json) = field.json() else { return Ok(None) };
    let mistyped =
        |at| Flaw::syntax(at, format!("`{key}` must be a list of text, such as {example}"));
    let entries: Vec<&RawValue> = serde_json::from_str(json).map_err(|_| mistyped(json))?;
    let text = |json| Ok((json, string(json).ok_or_else(|| mistyped(json))?.into_owned()));
    entries.into_iter().map(RawValue::get).map(text).collect::<Outcome<'a, _>>().map(Some)
}

pub(super) fn tags<'a>(field: Field<'a>, key: &str) -> Outcome<'a, Option<Vec<String>>> {
    let tags = texts(field, key, r#"["ammo", "small"]"#)?;
    Ok(tags.map(|tags| tags.into_iter().map(|(_, tag)| tag).collect()))
}

/// A drawing, which stands in place of the `sides`.
pub(super) fn cells<'a>(field: Field<'a>, sides: [Field<'a>; 2]) -> Outcome<'a, Option<Cells>> {
    let Some((rows, json)) = texts(field, "cells", r####"["###", "#.."]"####)?.zip(field.json())
    else {
        return Ok(None);
    };
    let cells = Cells::from_rows(rows.iter().map(|(_, row)| row)).map_err(|error| match error {
        CellsError::Ragged { row, .. } | CellsError::UnknownMark { row, .. } => {
            Flaw::invalid(rows[row].0, error)
        }
        CellsError::Empty => Flaw::invalid(json, error),
        CellsError::TooLarge => Flaw::limit(json, error),
    })?;
    for (side, (key, drawn)) in
        sides.into_iter().zip([("width", cells.width()), ("height", cells.height())])
    {
        if let Some((stated, at)) = side.number(key)?.zip(side.json())
            && stated != u64::from(drawn).into()
        {
            let message =
                format!("`{key}` is {stated}, but that of `cells` is {drawn}; leave it out");
            return Err(Flaw::invalid(at, message));
        }
    }
    Ok(Some(cells))
}

/// The members of an object whose keys are resources, sorted.
fn by_resource<'a>(
    field: Field<'a>,
    key: &str,
    example: &str,
) -> Outcome<'a, BTreeMap<String, &'a RawValue>> {
    let Some(json) = field.json() else { return Ok(BTreeMap::new()) };
    check_free_form(json, 0)?;
    let members: BTreeMap<_, _> = serde_json::from_str(json)
        .map_err(|_| Flaw::syntax(json, format!("`{key}` must be an object, such as {example}")))?;
    if members.len() > MAX_RESOURCES {
        return Err(Flaw::limit(
            json,
            format!("`{key}` is past the limit of {MAX_RESOURCES} resources"),
        ));
    }
    Ok(members)
}

pub(super) fn uses(field: Field<'_>) -> Outcome<'_, Vec<(String, Number)>> {
    let mut uses = Vec::new();
    for (resource, amount) in by_resource(field, "uses", r#"{"gold": 30}"#)? {
        uses.push((resource, Field::of(amount).number("amount")?.unwrap_or_default()));
    }
    Ok(uses)
}

pub(super) fn limits(field: Field<'_>) -> Outcome<'_, Vec<DraftLimit<'_>>> {
    let mut limits = Vec::new();
    for (resource, json) in by_resource(field, "limits", r#"{"gold": {"max": 100}}"#)? {
        let at = json.get();
        if !at.starts_with('{') {
            let message = format!(
                r#"the limit on {} must be an object, such as {{"max": 100}}"#,
                quoted(&resource)
            );
            return Err(Flaw::syntax(at, message));
        }
        let object = Object::<LimitJson<'_>>::starting_at(first_char(at));
        let (min, max) = object.deserialize(json).map_err(|error| parser_flaw(at, &error))?.1?;
        limits.push(DraftLimit { at, resource, min, max });
    }
    Ok(limits)
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct LimitJson<'a> {
    min: Field<'a>,
    max: Field<'a>,
}

impl<'a> Shape<'a> for LimitJson<'a> {
    type Value = (Number, Option<Number>);
    const NOUN: &'static str = "a limit";
    const DEPTH: usize = 3;

    fn into_value(self, _: Owner<'a>) -> Outcome<'a, Self::Value> {
        Ok((self.min.number("min")?.unwrap_or_default(), self.max.number("max")?))
    }
}

/// The quarter turns that `turns` or else `rotated` states, and whether the two agree.
pub(super) fn turns<'a>(turns: Field<'a>, rotated: Field<'a>) -> Outcome<'a, (u8, bool)> {
    let rotated = rotated.flag("rotated")?;
    let turns = turns.count_within("turns", 0..=3)?.unwrap_or(rotated.unwrap_or(false).into());
    Ok((turns as u8, rotated.is_none_or(|rotated| rotated == (turns % 2 == 1))))
}
