//! Checks that a file is well-formed JSON, and names the usual slips.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::flaw::{Flaw, Outcome};

/// The deepest that lists and objects may nest.
const MAX_NESTING: usize = 64;

/// Checks a whole file, which must be one object, and gives the text of its keys and values.
pub(super) fn checked<'a>(text: &'a str, noun: &str) -> Outcome<'a, Vec<(&'a str, &'a str)>> {
    check_nesting(text)?;
    let object = text.trim();
    if !object.starts_with('{') {
        return Err(Flaw::syntax(
            first_char(object),
            format!("expected {noun}: a JSON object, in braces"),
        ));
    }
    let mut parser = serde_json::Deserializer::from_str(object);
    let members =
        parser.deserialize_map(Members).and_then(|members| parser.end().map(|()| members));
    members.map_err(|error| syntax_flaw(object, &error))
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(&'a str, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            members.push((key.get(), value.get()));
        }
        Ok(members)
    }
}

fn first_char(text: &str) -> &str {
    &text[..text.ceil_char_boundary(1)]
}

fn syntax_flaw<'a>(text: &'a str, error: &serde_json::Error) -> Flaw<'a> {
    if error.is_eof() {
        let end = text.trim_end().len();
        return Flaw::syntax(&text[end..end], "the JSON ends too early; is the file cut short?");
    }
    let lines_above = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_above.map(str::len).sum::<usize>() + error.column();
    let (before, rest) = text.split_at(text.floor_char_boundary(offset.saturating_sub(1)));
    let message = error.to_string();
    let cause = match rest.chars().next() {
        Some(']' | '}') if before.trim_end().ends_with(',') => "a comma after the last entry",
        Some('/' | '#') => "comments are not allowed; keep notes in `meta`",
        Some('\'' | '“' | '”') => "text needs straight double quotes",
        _ => message.split(" at line ").next().unwrap_or_default(),
    };
    Flaw::syntax(first_char(rest), format!("malformed JSON: {cause}"))
}

/// The characters outside strings, with their offsets.
fn outside_strings(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut in_string, mut escaped) = (false, false);
    text.char_indices().filter(move |&(_, character)| {
        in_string ^= character == '"' && !escaped;
        escaped = in_string && character == '\\' && !escaped;
        !in_string
    })
}

/// JSON that was pasted from a page may be indented by no-break spaces. This gives it with plain ones.
pub(in crate::formats) fn with_plain_spaces(text: &str) -> Option<String> {
    if text.is_ascii() || !text.trim_start().starts_with('{') {
        return None;
    }
    let odd = outside_strings(text).filter(|(_, space)| !space.is_ascii() && space.is_whitespace());
    let (mut plain, mut done) = (String::new(), 0);
    for (offset, space) in odd {
        plain.extend([&text[done..offset], " "]);
        done = offset + space.len_utf8();
    }
    (done > 0).then(|| plain + &text[done..])
}

pub(super) fn check_nesting(text: &str) -> Outcome<'_, ()> {
    let mut depth = 0usize;
    for (offset, character) in outside_strings(text) {
        match character {
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            let message = format!("the JSON is past the limit of {MAX_NESTING} levels of nesting");
            return Err(Flaw::limit(&text[offset..=offset], message));
        }
    }
    Ok(())
}
