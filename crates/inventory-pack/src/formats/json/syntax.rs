//! The rules that hold for JSON of any shape, and plain words for the parser's complaints.

use std::borrow::Cow;

use std::collections::HashSet;
use std::iter;

use crate::formats::flaw::{Flaw, Outcome, quoted};

/// The deepest that lists and objects may nest.
const MAX_NESTING: usize = 64;

pub(super) fn first_char(text: &str) -> &str {
    &text[..text.ceil_char_boundary(1)]
}

pub(super) fn parser_flaw<'a>(text: &'a str, error: &serde_json::Error) -> Flaw<'a> {
    if error.is_eof() {
        let end = text.trim_end().len();
        return Flaw::syntax(&text[end..end], "the JSON ends too early; is the file cut short?");
    }
    let lines_above = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_above.map(str::len).sum::<usize>() + error.column();
    let (before, rest) = text.split_at(text.floor_char_boundary(offset.saturating_sub(1)));
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    if error.is_data() {
        // The visitors' own sentence follows serde's account of a wrong type. Their only other
        // error is about an empty object.
        let Some((_, sentence)) = message.rsplit_once(", expected ") else {
            return Flaw::missing(rest, message);
        };
        // The parser stops before a bracket, and after any other value.
        let next = &text[text.floor_char_boundary(offset)..];
        return Flaw::syntax(if next.starts_with(['[', '{']) { next } else { rest }, sentence);
    }
    let cause = match rest.chars().next() {
        Some(']' | '}') if before.trim_end().ends_with(',') => "a comma after the last entry",
        Some('/' | '#') => "comments are not allowed; keep notes in `meta`",
        Some('\'' | '“' | '”') => "text needs straight double quotes",
        _ => message,
    };
    Flaw::syntax(first_char(rest), format!("malformed JSON: {cause}"))
}

/// The bytes outside strings, with their offsets.
fn outside_strings(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut bytes = text.bytes().enumerate();
    iter::from_fn(move || {
        let (offset, byte) = bytes.next()?;
        if byte == b'"' {
            while let Some((_, b'\\')) = bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\')) {
                bytes.next();
            }
        }
        Some((offset, byte))
    })
}

/// JSON that was pasted from a page may be indented by no-break spaces. This gives it with plain ones.
pub(in crate::formats) fn with_plain_spaces(text: &str) -> Option<String> {
    if text.is_ascii() || !text.trim_start().starts_with('{') {
        return None;
    }
    let odd =
        outside_strings(text).filter(|(_, byte)| !byte.is_ascii()).filter_map(|(offset, _)| {
            Some((offset, text.get(offset..)?.chars().next().filter(|c| c.is_whitespace())?))
        });
    let (mut plain, mut done) = (String::new(), 0);
    for (offset, space) in odd {
        plain.extend([&text[done..offset], " "]);
        done = offset + space.len_utf8();
    }
    (done > 0).then(|| plain + &text[done..])
}

/// `depth` lists and objects are open where the text starts.
pub(super) fn check_nesting(text: &str, mut depth: usize) -> Outcome<'_, ()> {
    for (offset, byte) in outside_strings(text) {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            let message = format!("the JSON is past the limit of {MAX_NESTING} levels of nesting");
            return Err(Flaw::limit(&text[offset..=offset], message));
        }
    }
    Ok(())
}

/// Holds a well-formed value that no struct describes, such as `meta`, to the rules of the whole
/// format: the limit on nesting, and no key twice in one object.
pub(super) fn check_free_form(value: &str, depth: usize) -> Outcome<'_, ()> {
    if !value.starts_with(['[', '{']) {
        return Ok(());
    }
    check_nesting(value, depth)?;
    // The keys so far of each open object, and where the latest key could have started.
    let (mut open_objects, mut key_start) = (Vec::new(), 0);
    for (offset, byte) in outside_strings(value) {
        match byte {
            b'{' => {
                open_objects.push(HashSet::new());
                key_start = offset + 1;
            }
            b',' => key_start = offset + 1,
            b'}' => _ = open_objects.pop(),
            b':' => {
                let key = value[key_start..offset].trim();
                let name = string(key).unwrap_or(key.into());
                if open_objects.last_mut().is_some_and(|keys| !keys.insert(name)) {
                    return Err(repeated_key(key));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn repeated_key(key: &str) -> Flaw<'_> {
    Flaw::repeated(key, format!("the key {} is repeated", quoted(key.trim_matches('"'))))
}

/// The text of a JSON string, or `None` for any other value and for half a surrogate pair.
#[inline]
pub(super) fn string(json: &str) -> Option<Cow<'_, str>> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    if inside.bytes().any(|byte| byte == b'\\') {
        serde_json::from_str(json).ok().map(Cow::Owned)
    } else {
        Some(Cow::Borrowed(inside))
    }
}
