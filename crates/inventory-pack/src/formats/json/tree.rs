//! JSON values as slices of their text, so that numbers stay exact and every error has a place.
//!
//! The text is known to be well formed, so taking it apart needs only its brackets and quotes.

use std::borrow::Cow;

use itertools::Itertools;

use super::syntax::{check_nesting, checked};
use crate::formats::flaw::{Flaw, Outcome, quoted};

/// The text of one well-formed JSON value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value<'a>(pub(super) &'a str);

/// A key and its value.
pub(super) type Member<'a> = (Value<'a>, Value<'a>);

/// The members of the one object that a file must be.
pub(super) fn document<'a>(text: &'a str, noun: &str) -> Outcome<'a, Vec<Member<'a>>> {
    Ok(checked(text, noun)?.into_iter().map(|(key, value)| (Value(key), Value(value))).collect())
}

/// The elements of a list, or the keys and values of an object in turn.
struct Parts<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Parts<'a> {
    /// Moves to the next value or closing bracket, and gives its first byte.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.offset)? {
                ..=b' ' | b',' | b':' => self.offset += 1,
                byte => return Some(byte),
            }
        }
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Value<'a>;

    /// At the end of the list or object, it steps over the closing bracket.
    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        let (first, bytes, start) = (self.peek()?, self.text.as_bytes(), self.offset);
        self.offset = match first {
            b']' | b'}' => {
                self.offset += 1;
                return None;
            }
            b'"' => string_end(bytes, start),
            b'[' | b'{' => nest_end(bytes, start),
            _ => {
                let is_end = |byte: &u8| matches!(byte, 0..=b' ' | b',' | b']' | b'}');
                bytes[start..].iter().position(is_end).map_or(bytes.len(), |length| start + length)
            }
        };
        self.text.get(start..self.offset).map(Value)
    }
}

#[inline]
fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut offset = start + 1;
    while let Some(&byte) = bytes.get(offset).filter(|&&byte| byte != b'"') {
        offset += if byte == b'\\' { 2 } else { 1 };
    }
    offset + 1
}

fn nest_end(bytes: &[u8], start: usize) -> usize {
    let (mut offset, mut depth) = (start + 1, 1usize);
    while let Some(&byte) = bytes.get(offset).filter(|_| depth > 0) {
        match byte {
            b'"' => offset = string_end(bytes, offset) - 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        offset += 1;
    }
    offset
}

impl<'a> Value<'a> {
    fn parts(self) -> Parts<'a> {
        Parts { text: self.0, offset: 1 }
    }

    pub(super) fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// The text of a string, or `None` for any other value and for half a surrogate pair.
    #[inline]
    pub(super) fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inside.bytes().any(|byte| byte == b'\\') {
            serde_json::from_str(self.0).ok().map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(inside))
        }
    }

    /// Calls `visit` with the opening brace and the members of each object of this list.
    pub(super) fn for_each_object(
        self,
        key: &str,
        mut visit: impl FnMut(&'a str, &[Member<'a>]) -> Outcome<'a, ()>,
    ) -> Outcome<'a, ()> {
        if !self.0.starts_with('[') {
            return Err(Flaw::syntax(
                self.0,
                format!("`{key}` must be a list, in square brackets"),
            ));
        }
        let (mut parts, mut members) = (self.parts(), Vec::new());
        while parts.peek() == Some(b'{') {
            let brace = &self.0[parts.offset..=parts.offset];
            parts.offset += 1;
            members.clear();
            while let Some(key) = parts.next() {
                members.extend(parts.next().map(|value| (key, value)));
            }
            visit(brace, &members)?;
        }
        parts.next().map_or(Ok(()), |other| {
            Err(Flaw::syntax(
                other.0,
                format!("each entry of `{key}` must be an object, in braces"),
            ))
        })
    }

    /// Holds a value of any shape to the rules of the whole format: the nesting limit and no repeated key.
    pub(super) fn check_free_form(self) -> Outcome<'a, ()> {
        if !self.is_nest() {
            return Ok(());
        }
        check_nesting(self.0)?;
        let mut waiting = vec![self];
        while let Some(value) = waiting.pop() {
            let text = |key: &Value<'a>| key.string().unwrap_or(Cow::Borrowed(key.0));
            if value.0.starts_with('{')
                && let Some(key) = value.parts().step_by(2).duplicates_by(text).next()
            {
                return Err(repeated_key(key));
            }
            waiting.extend(value.parts().filter(|part| part.is_nest()));
        }
        Ok(())
    }

    fn is_nest(self) -> bool {
        self.0.starts_with(['[', '{'])
    }
}

pub(super) fn repeated_key(key: Value<'_>) -> Flaw<'_> {
    Flaw::repeated(key.0, format!("the key {} is repeated", quoted(key.0.trim_matches('"'))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::Value as Json;

    use super::*;

    const TEXT: &str = r#"[a"\\\[\]{},: \né]{0,5}"#;

    fn any_json() -> impl Strategy<Value = Json> {
        let leaf = prop_oneof![
            Just(Json::Null),
            any::<i64>().prop_map(Json::from),
            TEXT.prop_map(Json::from)
        ];
        leaf.prop_recursive(4, 30, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Json::from),
                prop::collection::vec((TEXT, inner), 0..4).prop_map(Json::from_iter),
            ]
        })
    }

    fn rebuilt(value: Value<'_>) -> Json {
        let member =
            |(key, value): Member<'_>| (key.string().unwrap().into_owned(), rebuilt(value));
        match value.0.as_bytes()[0] {
            b'[' => value.parts().map(rebuilt).collect(),
            b'{' => value.parts().tuples().map(member).collect(),
            _ => serde_json::from_str(value.0).unwrap(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn splitting_agrees_with_a_full_parser(json in any_json()) {
            prop_assert_eq!(&rebuilt(Value(&format!("{json}"))), &json);
            prop_assert_eq!(&rebuilt(Value(&format!("{json:#}"))), &json);
        }
    }
}
