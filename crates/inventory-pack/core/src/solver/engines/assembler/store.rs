//! The builds that one pass has kept, each with how many copies of each piece it holds.
//!
//! Counts are packed in words with a guard bit above each, so one addition tests a dozen limits at once.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::random::Random;
use crate::solver::presolve::plain::{PlainProblem, Spot};
use crate::solver::space::extent::{Extent, X, Y};

/// A guillotine pattern in the box that just holds it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Build {
    pub size: [u32; 2],
    pub value: f32,
    /// The lowest layer that it can be part of.
    pub layer: u32,
    pub profit: u64,
    pub weight: u64,
    /// Equal for builds of equal counts.
    pub signature: u64,
    pub make: Make,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Make {
    Copy {
        piece: u32,
    },
    /// Two stored builds, one after the other along the axis.
    Join {
        axis: u8,
        parts: [u32; 2],
    },
}

/// Signatures are random already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only signatures are hashed")
    }

    fn write_u64(&mut self, signature: u64) {
        self.0 = signature;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(super) struct Store {
    pub builds: Vec<Build>,
    counts: Vec<u64>,
    /// Each piece's word, and the lowest bit of its count there.
    fields: Vec<(usize, u32)>,
    pub signatures: Vec<u64>,
    /// For each word: what makes a count that is past its limit reach its guard bit, and the guard bits.
    limits: Vec<(u64, u64)>,
    /// For each word: the bits of the required pieces, and what they must be.
    required: Vec<(u64, u64)>,
    /// The last build of each signature, and for each build the one before.
    last: HashMap<u64, u32, BuildHasherDefault<Unhashed>>,
    earlier: Vec<Option<u32>>,
}

impl Store {
    pub(super) fn new(plain: &PlainProblem) -> Self {
        let (mut fields, mut limits, mut required) = (Vec::new(), Vec::new(), Vec::new());
        let mut next_bit = u64::BITS;
        for piece in &plain.pieces {
            let (copies, bits) =
                (u64::from(piece.copies), u32::BITS - piece.copies.leading_zeros());
            if next_bit + bits >= u64::BITS {
                limits.push((0, 0));
                required.push((0, 0));
                next_bit = 0;
            }
            let (word, ones) = (limits.len() - 1, (1 << bits) - 1);
            limits[word].0 |= (ones - copies) << next_bit;
            limits[word].1 |= 1 << (next_bit + bits);
            if piece.required {
                required[word].0 |= ones << next_bit;
                required[word].1 |= copies << next_bit;
            }
            fields.push((word, next_bit));
            next_bit += bits + 1;
        }
        let mut random = Random::new(0);
        let signatures = fields.iter().map(|_| random.bits()).collect();
        Self {
            builds: Vec::new(),
            counts: Vec::new(),
            fields,
            signatures,
            limits,
            required,
            last: HashMap::default(),
            earlier: Vec::new(),
        }
    }

    pub(super) fn words(&self) -> usize {
        self.limits.len()
    }

    fn stored(&self, build: u32) -> &[u64] {
        &self.counts[build as usize * self.words()..][..self.words()]
    }

    fn count_word(&self, make: Make, word: usize) -> u64 {
        match make {
            Make::Copy { piece } => {
                let (own, bit) = self.fields[piece as usize];
                u64::from(own == word) << bit
            }
            Make::Join { parts, .. } => self.stored(parts[0])[word] + self.stored(parts[1])[word],
        }
    }

    fn counts(&self, make: Make) -> impl Iterator<Item = u64> {
        (0..self.words()).map(move |word| self.count_word(make, word))
    }

    /// Whether there are copies enough for both.
    #[inline]
    pub(super) fn can_join(&self, first: u32, second: u32) -> bool {
        let sums = self.stored(first).iter().zip(self.stored(second)).map(|(a, b)| a + b);
        sums.zip(&self.limits).all(|(sum, (bias, guards))| (sum + bias) & guards == 0)
    }

    pub(super) fn holds_the_required(&self, build: &Build) -> bool {
        self.counts(build.make)
            .zip(&self.required)
            .all(|(word, &(mask, wanted))| word & mask == wanted)
    }

    /// Whether `better` holds the same copies as `build`, and can stand wherever that can.
    pub(super) fn replaces(&self, better: &Build, build: &Build) -> bool {
        better.signature == build.signature
            && better.size[X] <= build.size[X]
            && better.size[Y] <= build.size[Y]
            && better.layer <= build.layer
            && self.counts(better.make).eq(self.counts(build.make))
    }

    pub(super) fn has_a_replacement(&self, build: &Build) -> bool {
        std::iter::successors(self.last.get(&build.signature).copied(), |&other| {
            self.earlier[other as usize]
        })
        .any(|other| self.replaces(&self.builds[other as usize], build))
    }

    pub(super) fn keep(&mut self, build: Build) {
        for word in 0..self.words() {
            self.counts.push(self.count_word(build.make, word));
        }
        self.earlier.push(self.last.insert(build.signature, self.builds.len() as u32));
        self.builds.push(build);
    }

    pub(super) fn spots(&self, build: &Build) -> Vec<Spot> {
        let (mut spots, mut waiting) = (Vec::new(), vec![(build, [0; 2])]);
        while let Some((build, mut corner)) = waiting.pop() {
            match build.make {
                Make::Copy { piece } => {
                    spots.push(Spot::new(piece, 0, Extent::at(corner, build.size).into()))
                }
                Make::Join { axis, parts } => {
                    for part in parts.map(|part| &self.builds[part as usize]) {
                        waiting.push((part, corner));
                        corner[usize::from(axis)] += part.size[usize::from(axis)];
                    }
                }
            }
        }
        spots
    }
}
