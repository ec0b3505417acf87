//! JSON values as slices of their text, so that numbers stay exact and every error has a place.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::flaw::{Flaw, Outcome, quoted};

/// The deepest that lists and objects may nest.
const MAX_NESTING: usize = 64;

/// The text of one well-formed JSON value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value<'a>(pub(super) &'a str);

/// A key and its value.
pub(super) type Member<'a> = (Value<'a>, Value<'a>);

/// Checks the syntax of a whole file, which must be one object, and gives that object's members.
pub(super) fn document<'a>(text: &'a str, noun: &str) -> Outcome<'a, Vec<Member<'a>>> {
    let start = text.trim_start();
    if !start.starts_with('{') {
        check_nesting(text)?;
        return Err(Flaw::new(
            first_char(start),
            format!("expected {noun}: a JSON object, in braces"),
        ));
    }
    let mut members = Vec::new();
    let mut parser = serde_json::Deserializer::from_str(text);
    match Members(&mut members).deserialize(&mut parser).and_then(|()| parser.end()) {
        Ok(()) => Ok(members),
        Err(error) => check_nesting(text).and(Err(syntax_flaw(text, &error))),
    }
}

fn first_char(text: &str) -> &str {
    &text[..text.ceil_char_boundary(1)]
}

fn syntax_flaw<'a>(text: &'a str, error: &serde_json::Error) -> Flaw<'a> {
    if error.is_eof() {
        let end = text.trim_end().len();
        return Flaw::new(&text[end..end], "the JSON ends too early; is the file cut short?");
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
    Flaw::new(first_char(rest), format!("malformed JSON: {cause}"))
}

fn check_nesting(text: &str) -> Outcome<'_, ()> {
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            let message = format!("the JSON is past the limit of {MAX_NESTING} levels of nesting");
            return Err(Flaw::new(&text[offset..=offset], message));
        }
    }
    Ok(())
}

impl<'a> Value<'a> {
    pub(super) fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// The text of a string, or `None` for any other value and for half a surrogate pair.
    pub(super) fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inside.bytes().any(|byte| byte == b'\\') {
            serde_json::from_str(self.0).ok().map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(inside))
        }
    }

    /// Calls `visit` with the position and members of each object of this list, until it fails.
    pub(super) fn for_each_object(
        self,
        key: &str,
        mut visit: impl FnMut(&'a str, &[Member<'a>]) -> Outcome<'a, ()>,
    ) -> Outcome<'a, ()> {
        if !self.0.starts_with('[') {
            return Err(Flaw::new(self.0, format!("`{key}` must be a list, in square brackets")));
        }
        let (mut done, mut flaw) = (0, None);
        let each = |members: &[Member<'a>]| {
            let at = match members.first() {
                Some((key, _)) => self.brace_before(key.0),
                None => self.element(done).0,
            };
            flaw = visit(at, members).err();
            done += usize::from(flaw.is_none());
            flaw.is_none()
        };
        let walked = serde_json::Deserializer::from_str(self.0).deserialize_seq(Objects(each));
        walked.map_err(|_| {
            let message = format!("each entry of `{key}` must be an object, in braces");
            flaw.unwrap_or_else(|| Flaw::new(self.element(done).0, message))
        })
    }

    fn brace_before(self, first_key: &str) -> &'a str {
        let before = self.0[..first_key.as_ptr().addr() - self.0.as_ptr().addr()].trim_ascii_end();
        &before[before.len() - 1..]
    }

    fn elements(self) -> Vec<Value<'a>> {
        let raw: Vec<&RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        raw.into_iter().map(|element| Value(element.get())).collect()
    }

    /// It reads the whole list again, so it is only for errors.
    fn element(self, index: usize) -> Value<'a> {
        self.elements().get(index).copied().unwrap_or(self)
    }

    /// Holds a value of any shape to the rules of the whole format: the nesting limit and no repeated key.
    pub(super) fn check_free_form(self) -> Outcome<'a, ()> {
        check_nesting(self.0)?;
        let mut waiting = vec![self];
        while let Some(value) = waiting.pop() {
            if value.0.starts_with('[') {
                waiting.extend(value.elements());
            } else if value.0.starts_with('{') {
                let members = document(value.0, "an object")?;
                let keys = members.iter().map(|&(key, _)| key);
                let text = |key: &Value<'a>| key.string().unwrap_or(Cow::Borrowed(key.0));
                if let Some(key) = keys.duplicates_by(text).next() {
                    return Err(repeated_key(key));
                }
                waiting.extend(members.iter().map(|&(_, value)| value));
            }
        }
        Ok(())
    }
}

pub(super) fn repeated_key(key: Value<'_>) -> Flaw<'_> {
    Flaw::new(key.0, format!("the key {} is repeated", quoted(key.0.trim_matches('"'))))
}

/// Reads an object into the list.
struct Members<'a, 'list>(&'list mut Vec<Member<'a>>);

impl<'a> DeserializeSeed<'a> for Members<'a, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'a> Visitor<'a> for Members<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        self.0.clear();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((Value(key.get()), Value(value.get())));
        }
        Ok(())
    }
}

/// Hands each object of a list to the closure, while it returns `true`.
struct Objects<F>(F);

impl<'a, F: FnMut(&[Member<'a>]) -> bool> Visitor<'a> for Objects<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of objects")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        let mut members = Vec::new();
        while list.next_element_seed(Members(&mut members))?.is_some() {
            if !self.0(&members) {
                return Err(A::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
