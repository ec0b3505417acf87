//! The fast path, for canonical lines: those exactly like `Sue 1: cars: 9, akitas: 3\n`.
//!
//! Nearly all are also *usual*: the next number in turn, and three facts with cached labels and
//! values below 100. Straight-line code reads those through a window of fixed size, so one test of
//! the text's length covers the line. A loop reads the others, and teaches the cache their labels.

use std::ops::Range;

use crate::Aunts;
use crate::aunts::Fact;
use crate::labels::Labels;

/// Where a usual line may end. None ends sooner than `Sue 1: a: 1, b: 1, c: 1`.
const LINE_ENDS: Range<usize> = 23..55;
/// The bytes that may be read before a line turns out not to be usual.
type Window = [u8; 80];

/// Adds the canonical lines at the start of `text`, and returns the rest. It leaves any line that
/// may have a fault, for the grammar to judge.
pub(crate) fn take<'a>(text: &'a str, labels: &mut Labels, aunts: &mut Aunts) -> &'a str {
    let mut rest = text.as_bytes();
    while let Some(after) = any_line(rest, labels, aunts) {
        rest = usual_lines(after, labels, aunts);
    }
    aunts.abandon_sue();
    &text[text.len() - rest.len()..]
}

/// Adds the usual lines at the start of `rest`. It is not inlined, and stops rather than grow the array of
/// facts, so that its loop calls nothing and stays in registers.
#[inline(never)]
fn usual_lines<'a>(mut rest: &'a [u8], labels: &Labels, aunts: &mut Aunts) -> &'a [u8] {
    let Some(first) = aunts.next_number() else { return rest };
    let (mut next, mut all_facts) = (first, std::mem::take(&mut aunts.facts));
    while let Some(window) = rest.first_chunk()
        && let Some(length) = line_length(window)
        && let Some(facts) = usual_line(window, next, labels)
        && all_facts.capacity() - all_facts.len() >= facts.len()
    {
        all_facts.extend(facts);
        (next, rest) = (next + 1, &rest[length..]);
    }
    aunts.facts = all_facts;
    aunts.close_run(first, (next - first) as usize, 3);
    rest
}

/// Where the line ends, if it is usual. Reading its facts would tell too, but only one look-up
/// after another. This compiles to a few vector instructions, so the next line can start meanwhile.
#[inline(always)]
fn line_length(window: &Window) -> Option<usize> {
    const LANES: usize = 16;
    let mut least = [u8::MAX; LANES];
    for start in LINE_ENDS.step_by(LANES) {
        for (at, least) in (start..).zip(&mut least) {
            *least = if window[at] == b'\n' { at as u8 + 1 } else { u8::MAX }.min(*least);
        }
    }
    let length = usize::from(least.into_iter().fold(u8::MAX, u8::min));
    (length <= LINE_ENDS.end).then_some(length)
}

#[inline(always)]
fn usual_line(window: &Window, number: u64, labels: &Labels) -> Option<[Fact; 3]> {
    let (_, at) = usual_heading(window).filter(|&(found, _)| found == number)?;
    let (a, at) = usual_fact(window, at, labels, false)?;
    let (b, at) = usual_fact(window, at, labels, false)?;
    let (c, _) = usual_fact(window, at, labels, true)?;
    let distinct =
        a.attribute != b.attribute && a.attribute != c.attribute && b.attribute != c.attribute;
    distinct.then_some([a, b, c])
}

/// A number of up to seven digits, and where the first fact starts.
#[inline(always)]
fn usual_heading(window: &Window) -> Option<(u64, usize)> {
    let mut number = digit(*window.strip_prefix(b"Sue ")?.first()?)?;
    for at in 5..12 {
        if window[at..].starts_with(b": ") {
            return Some((number, at + 2));
        }
        number = 10 * number + digit(window[at])?;
    }
    None
}

/// The fact that starts at `at`, and where a next one would.
#[inline(always)]
fn usual_fact(window: &Window, at: usize, labels: &Labels, last: bool) -> Option<(Fact, usize)> {
    let (attribute, length) = labels.find(&window[at..])?;
    let at = at + length;
    let value = digit(window[at])?;
    if ends_fact(&window[at + 1..], last) {
        return Some((Fact { attribute, value }, at + 3));
    }
    std::hint::cold_path();
    let value = 10 * value + digit(window[at + 1])?;
    ends_fact(&window[at + 2..], last).then_some((Fact { attribute, value }, at + 4))
}

#[inline(always)]
fn ends_fact(bytes: &[u8], last: bool) -> bool {
    if last { matches!(bytes, [b'\n', ..] | [b'\r', b'\n', ..]) } else { bytes.starts_with(b", ") }
}

/// Adds one canonical line, usual or not, and returns what follows it.
fn any_line<'a>(bytes: &'a [u8], labels: &mut Labels, aunts: &mut Aunts) -> Option<&'a [u8]> {
    let (number, rest) = digits(bytes.strip_prefix(b"Sue ")?)?;
    let mut rest = rest.strip_prefix(b": ")?;
    // A bit for each of her attributes. Two that have the same bit may be one attribute twice.
    let mut held = 0u64;
    loop {
        let (attribute, length) = labels.find(rest).or_else(|| new_label(rest, labels, aunts))?;
        let (value, after) = digits(&rest[length..])?;
        let bit = 1 << (attribute % 64);
        if held & bit != 0 {
            return None;
        }
        held |= bit;
        aunts.facts.push(Fact { attribute, value });
        match after {
            [b',', b' ', after @ ..] => rest = after,
            [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] | after @ [] => {
                return aunts.close_sue(number).then_some(after);
            }
            _ => return None,
        }
    }
}

#[cold]
fn new_label(bytes: &[u8], labels: &mut Labels, aunts: &mut Aunts) -> Option<(usize, usize)> {
    let plain = |byte: &&u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
    let (name, rest) = bytes.split_at(bytes.iter().take_while(plain).count());
    if !name.first()?.is_ascii_lowercase() || !rest.starts_with(b": ") {
        return None;
    }
    let (attribute, length) = (aunts.names.intern(str::from_utf8(name).ok()?), name.len() + 2);
    labels.insert(bytes, length, attribute);
    Some((attribute, length))
}

#[inline(always)]
fn digit(byte: u8) -> Option<u64> {
    Some(u64::from(byte).wrapping_sub(b'0'.into())).filter(|&digit| digit < 10)
}

#[inline(always)]
fn digits(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (mut value, mut rest) = (digit(*bytes.first()?)?, &bytes[1..]);
    while let Some(next) = rest.first().copied().and_then(digit) {
        (value, rest) = (value.checked_mul(10)?.checked_add(next)?, &rest[1..]);
    }
    Some((value, rest))
}
