//! Reads a whole file in one pass. Only a refused file is read again, to find the deeper cause.

use serde::Deserialize;
use serde::de::DeserializeSeed;

use super::VERSION;
use super::fields::{Field, Owner};
use super::objects::{Object, Shape};
use super::syntax::{check_nesting, first_char, parser_flaw};
use crate::formats::flaw::{Flaw, Outcome};

/// The keys that tell what kind of file it is.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub(super) struct Outline<'a> {
    version: Field<'a>,
    pub(super) items: Field<'a>,
    pub(super) placements: Field<'a>,
    pub(super) results: Field<'a>,
}

impl<'a> Shape<'a> for Outline<'a> {
    type Value = Self;
    const NOUN: &'static str = "a file";
    const DEPTH: usize = 1;
    const IGNORES_OTHER_KEYS: bool = true;

    fn into_value(self, _: Owner<'a>) -> Outcome<'a, Self> {
        Ok(self)
    }
}

/// Reads a file that is one object of shape `T`. If it is refused, `other_kind` may say what it is instead.
pub(super) fn read_document<'a, T: Shape<'a> + Deserialize<'a>>(
    text: &'a str,
    other_kind: fn(&Outline<'a>) -> Option<Flaw<'a>>,
) -> Outcome<'a, T::Value> {
    let text = text.trim();
    let outcome = if text.starts_with('{') {
        parse::<T>(text)
    } else {
        Err(Flaw::syntax(
            first_char(text),
            format!("expected {}: a JSON object, in braces", T::NOUN),
        ))
    };
    outcome.or_else(|flaw| {
        check_nesting(text, 0)?;
        let Ok(outline) = parse::<Outline<'a>>(text) else { return Err(flaw) };
        // The fields of a later version may mean anything.
        check_version(outline.version)?;
        Err(other_kind(&outline).unwrap_or(flaw))
    })
}

fn parse<'a, T: Shape<'a> + Deserialize<'a>>(text: &'a str) -> Outcome<'a, T::Value> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let read = Object::<T>::starting_at(first_char(text)).deserialize(&mut parser);
    read.and_then(|(_, value)| parser.end().map(|()| value))
        .map_err(|error| parser_flaw(text, &error))?
}

pub(super) fn check_version(version: Field<'_>) -> Outcome<'_, ()> {
    match version.count("version")?.zip(version.json()) {
        None | Some((VERSION, _)) => Ok(()),
        Some((other, at)) => {
            let message = format!(
                "the file is in format version {other}, and this release reads only version {VERSION}"
            );
            Err(Flaw::invalid(at, message))
        }
    }
}
