//! Reads a document with serde. Only a refused one is read again, to find the place and the cause.

use common_parse::ErrorKind;
use itertools::Itertools;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_path_to_error::Segment;

use super::place::{entries, member};
use crate::ReadError;
use crate::flaw::{Flaw, Outcome, quoted};
use crate::model::fields::{Version, cause};

/// How alike a known key must be to an unknown one, from 0 to 1, to be suggested for it.
const MIN_LIKENESS: f64 = 0.7;

/// What people call a field, and its key. The first that the object has is suggested.
const SYNONYMS: &[(&[&str], &str)] = &[
    (&["price"], "cost"),
    (&["price", "value"], "profit"),
    (&["objective"], "minimize"),
    (&["qty", "quantity", "count"], "copies"),
    (&["shape"], "cells"),
    (&["mirror"], "flip"),
    (&["resources"], "uses"),
    (&["resources"], "limits"),
    (&["kerf"], "spacing"),
    (&["trim"], "margin"),
    (&["bins"], "containers"),
    (&["defects"], "blocked"),
];

/// Reads any serde type from JSON, such as a request of your own that holds a
/// [`ProblemDocument`](super::ProblemDocument).
///
/// # Errors
/// When the text is malformed or does not suit the type. The error has the line, the column and the
/// path to the field, and for an unknown field the one that may be meant.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    parse(text).map_err(|Flaw { at, error }| {
        error.at_offset(text, at.as_ptr().addr() - text.as_ptr().addr()).into()
    })
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Outcome<'_, T> {
    serde_json::from_str(text).or_else(|_| {
        serde_json::from_str::<IgnoredAny>(text).map_err(|error| malformed(text, &error))?;
        // The fields of a later version may mean anything.
        member(text, "version").map(parse_by_path::<Option<Version>>).transpose()?;
        parse_by_path(text)
    })
}

/// JSON that was pasted from a page may be indented by no-break spaces. This gives it with plain ones.
pub(crate) fn with_plain_indents(text: &str) -> Option<String> {
    if text.is_ascii() || !text.trim_start().starts_with('{') {
        return None;
    }
    // No string spans lines, so the spaces at a line's ends are in none.
    let plain = |line: &str| {
        let indent = line.chars().take_while(|character| character.is_whitespace()).count();
        " ".repeat(indent) + line.trim()
    };
    let is_odd =
        |end: &str| end.starts_with(char::is_whitespace) || end.ends_with(char::is_whitespace);
    text.lines().map(str::trim_ascii).any(is_odd).then(|| text.lines().map(plain).join("\n"))
}

/// The text before the character at which the parser stopped, and the rest.
fn split_at_error<'a>(text: &'a str, error: &serde_json::Error) -> (&'a str, &'a str) {
    let lines_above = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_above.map(str::len).sum::<usize>() + error.column();
    text.split_at(text.floor_char_boundary(offset.saturating_sub(1)))
}

fn malformed<'a>(text: &'a str, error: &serde_json::Error) -> Flaw<'a> {
    if error.is_eof() {
        let end = &text[text.trim_end().len()..];
        return Flaw::syntax(end, "the JSON ends too early; is the file cut short?");
    }
    let (before, rest) = split_at_error(text, error);
    let cause = match rest.chars().next() {
        Some(']' | '}') if before.trim_end().ends_with(',') => "a comma after the last entry",
        Some('/' | '#') => "comments are not allowed; keep notes in `meta`",
        Some('\'' | '“' | '”') => "text needs straight double quotes",
        Some('\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}') => {
            "a no-break or other special space; type a plain one"
        }
        _ => &cause(error),
    };
    Flaw::syntax(rest, format!("malformed JSON: {cause}"))
}

/// Reads well-formed JSON, at the cost of keeping track of the path.
fn parse_by_path<T: DeserializeOwned>(text: &str) -> Outcome<'_, T> {
    let mut parser = serde_json::Deserializer::from_str(text);
    serde_path_to_error::deserialize(&mut parser).map_err(|error| {
        let (path, cause) = (error.path(), cause(error.inner()));
        let value = path.iter().fold(text.trim_start(), |at, step| match step {
            Segment::Seq { index } => entries(at).nth(*index).unwrap_or(at),
            Segment::Map { key } => member(at, key).unwrap_or(at),
            _ => at,
        });
        // After a key that it refuses, the parser stands at the closing quote.
        let key = || &text[split_at_error(text, error.inner()).0.rfind('"').unwrap_or_default()..];
        let (kind, at, cause) = match cause.split_once(" `") {
            Some(("unknown field", rest)) => (ErrorKind::Invalid, key(), unknown_field(rest)),
            Some(("duplicate field", _)) => (ErrorKind::Repeated, key(), cause),
            Some(("missing field", _)) => (ErrorKind::Missing, value, cause),
            _ if cause.starts_with("invalid type") => (ErrorKind::Syntax, value, cause),
            _ if cause.contains("past the limit") => (ErrorKind::Limit, value, cause),
            _ => (ErrorKind::Invalid, value, cause),
        };
        match path.iter().next() {
            Some(_) => Flaw::new(kind, at, format!("{}: {cause}", quoted(&path.to_string()))),
            None => Flaw::new(kind, at, cause),
        }
    })
}

/// Rewords the rest of serde's message, which is like "name`, expected one of `a`, `b`".
fn unknown_field(rest: &str) -> String {
    let (name, expected) = rest.rsplit_once("`, expected ").unwrap_or_default();
    let name: String = name.chars().take(40).collect();
    let keys = expected.split('`').skip(1).step_by(2).collect_vec();
    let synonym =
        SYNONYMS.iter().find(|(words, key)| words.contains(&&*name) && keys.contains(key));
    let likeness = |key: &str| strsim::jaro_winkler(&name, key);
    let nearest = keys.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match synonym.map(|(_, key)| key).or(nearest.filter(|key| likeness(key) > MIN_LIKENESS)) {
        Some(key) => format!("unknown field; did you mean `{key}`?"),
        None => format!("unknown field; the fields here are {}", keys.join(", ")),
    }
}
