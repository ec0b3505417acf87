//! A cache of the labels that a list repeats, such as `cars: `.
//!
//! Two of a label's first bytes are the key to a table, which guesses the label. Two comparisons of eight
//! bytes then confirm the guess. Labels with the same key evict each other, which costs time but is never wrong.

/// The most bytes in a cached label.
const LONGEST: usize = 16;
/// Only the first so many attributes are cached.
const ATTRIBUTES: usize = 64;
/// A key is the sum of two bytes.
const KEYS: usize = 512;

pub(crate) struct Labels {
    /// The guess for each key.
    lengths: [u8; KEYS],
    attributes: [u8; KEYS],
    /// The first and the second eight bytes of each attribute's label, padded with zeros.
    halves: [[u64; ATTRIBUTES]; 2],
    /// For each of those halves, the bits that belong to the label and not to the text after it.
    masks: [[u64; ATTRIBUTES]; 2],
}

impl Labels {
    pub(crate) fn new() -> Self {
        // A label that is not set matches no text, as nothing masked by 0 equals 1.
        Self { lengths: [0; _], attributes: [0; _], halves: [[1; _]; _], masks: [[0; _]; _] }
    }

    /// The attribute and the length of the label that `bytes` start with, if it is cached.
    #[inline(always)]
    pub(crate) fn find(&self, bytes: &[u8]) -> Option<(usize, usize)> {
        let window = bytes.first_chunk()?;
        let length = usize::from(self.lengths[key(window)]);
        let attribute = usize::from(self.attributes[key(window)]) % ATTRIBUTES;
        for i in 0..2 {
            let found = half(window, i) & self.masks[i][attribute];
            // No length is too long, but testing it here spares the caller its bounds checks.
            if length > LONGEST || found != self.halves[i][attribute] {
                return None;
            }
        }
        Some((attribute, length))
    }

    /// Caches the label that is the first `length` of `bytes`, if there is a place for it.
    pub(crate) fn insert(&mut self, bytes: &[u8], length: usize, attribute: usize) {
        let has_place = length <= LONGEST && attribute < ATTRIBUTES;
        let Some(window) = bytes.first_chunk().filter(|_| has_place) else { return };
        let mask = (u128::MAX >> (8 * (LONGEST - length))).to_le_bytes();
        for i in 0..2 {
            self.masks[i][attribute] = half(&mask, i);
            self.halves[i][attribute] = half(&mask, i) & half(window, i);
        }
        (self.lengths[key(window)], self.attributes[key(window)]) = (length as u8, attribute as u8);
    }
}

/// Both bytes lie within even the shortest label, `a: `. So a label that is confirmed has been
/// looked up by its own key, and the length under that key is its own.
#[inline(always)]
fn key(window: &[u8; LONGEST]) -> usize {
    usize::from(window[0]) + usize::from(window[2])
}

#[inline(always)]
fn half(window: &[u8; LONGEST], which: usize) -> u64 {
    u64::from_le_bytes(window.as_chunks().0[which])
}
