//! The fast path, for canonical lines: those exactly like `Sue 1: cars: 9, akitas: 3\n`.
//!
//! A list repeats a few labels, such as `cars: `, so they are cached. A hash of the next four bytes
//! picks a slot of the cache, and one 16-byte comparison shows whether its label comes next.

use crate::Aunts;

const SLOT_BITS: u32 = 6;
const WINDOW: usize = 16;
/// So many digits always fit in a `u64`.
const MOST_DIGITS: usize = 19;

#[derive(Clone, Copy)]
struct Slot {
    label: u128,
    /// Ones over the label's bytes, to ignore what follows it in the window.
    mask: u128,
    length: usize,
    attribute: usize,
}

pub(crate) struct FastPath {
    slots: [Slot; 1 << SLOT_BITS],
}

impl FastPath {
    pub(crate) fn new() -> Self {
        // An empty slot matches no text, as nothing masked by 0 equals 1.
        Self { slots: [Slot { label: 1, mask: 0, length: 0, attribute: 0 }; _] }
    }

    /// Adds the canonical lines at the start of `text`, and returns the rest. It leaves any line
    /// that has a fault, for the grammar to report.
    pub(crate) fn take<'a>(&mut self, text: &'a str, aunts: &mut Aunts) -> &'a str {
        let mut rest = text.as_bytes();
        while let Some(after) = self.line(rest, aunts) {
            rest = after;
        }
        aunts.abandon_sue();
        &text[text.len() - rest.len()..]
    }

    #[inline]
    fn line<'a>(&mut self, bytes: &'a [u8], aunts: &mut Aunts) -> Option<&'a [u8]> {
        let (number, rest) = digits(bytes.strip_prefix(b"Sue ")?)?;
        let mut rest = rest.strip_prefix(b": ")?;
        loop {
            let (attribute, after) = self.label(rest, aunts)?;
            let (value, after) = digits(after)?;
            if !aunts.add_fact(attribute, value) {
                return None;
            }
            match after {
                [b',', b' ', after @ ..] => rest = after,
                [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] | after @ [] => {
                    return aunts.close_sue(number).then_some(after);
                }
                _ => return None,
            }
        }
    }

    #[inline(always)]
    fn label<'a>(&mut self, bytes: &'a [u8], aunts: &mut Aunts) -> Option<(usize, &'a [u8])> {
        if let Some(window) = bytes.first_chunk::<WINDOW>() {
            let window = u128::from_le_bytes(*window);
            let slot = &self.slots[slot_of(window)];
            if window & slot.mask == slot.label {
                return Some((slot.attribute, bytes.get(slot.length..)?));
            }
        }
        self.new_label(bytes, aunts)
    }

    #[cold]
    fn new_label<'a>(&mut self, bytes: &'a [u8], aunts: &mut Aunts) -> Option<(usize, &'a [u8])> {
        let plain = |byte: &&u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        let (name, rest) = bytes.split_at(bytes.iter().take_while(plain).count());
        let rest = rest
            .strip_prefix(b": ")
            .filter(|_| name.first().is_some_and(u8::is_ascii_lowercase))?;
        let attribute = aunts.intern(str::from_utf8(name).ok()?);
        let length = bytes.len() - rest.len();
        if let Some(window) = bytes.first_chunk::<WINDOW>().filter(|_| length <= WINDOW) {
            let (window, mask) =
                (u128::from_le_bytes(*window), u128::MAX >> (8 * (WINDOW - length)));
            self.slots[slot_of(window)] = Slot { label: window & mask, mask, length, attribute };
        }
        Some((attribute, rest))
    }
}

/// Labels that share a slot evict each other, which costs time but is never wrong.
fn slot_of(window: u128) -> usize {
    ((window as u32).wrapping_mul(0x85EB_CA6B) >> (u32::BITS - SLOT_BITS)) as usize
}

#[inline(always)]
fn digits(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let [first @ b'0'..=b'9', after @ ..] = bytes else { return None };
    let (mut value, mut rest) = (u64::from(first - b'0'), after);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        if bytes.len() - after.len() > MOST_DIGITS {
            return None;
        }
        (value, rest) = (value * 10 + u64::from(digit - b'0'), after);
    }
    Some((value, rest))
}
