//! Each orientation of each copy as one bit.

use crate::solver::fit::Lot;
use crate::solver::space::bits::{WORD, ones};
use crate::solver::space::symmetry::Symmetry;

#[derive(Clone, Copy, Default)]
pub(super) struct Orientation {
    pub width: u32,
    pub height: u32,
    pub lot: u32,
    /// The choices that placing it uses up.
    pub same_copy: u64,
}

pub(super) struct Orientations {
    pub list: [Orientation; WORD],
    pub all: u64,
    /// The copies that do not turn, and the first orientation of those that do.
    pub fixed: u64,
    pub turning: u64,
    /// The choices that wait for the same one of an equal copy, one bit below or, when it turns, two.
    followers: [u64; 2],
    no_wider: [u64; WORD],
    no_taller: [u64; WORD],
}

impl Orientations {
    pub(super) fn new(lots: &[Lot], view: Symmetry) -> Self {
        let (list, none) = ([Orientation::default(); WORD], [0; WORD]);
        let mut choices = Self {
            list,
            all: 0,
            fixed: 0,
            turning: 0,
            followers: [0; 2],
            no_wider: none,
            no_taller: none,
        };
        let mut next = 0;
        for (index, lot) in (0..).zip(lots) {
            let shape = view.shape(lot.shape);
            for copy in 0..lot.count {
                let same_copy = if shape.turns { 0b11 } else { 0b1 } << next;
                *if shape.turns { &mut choices.turning } else { &mut choices.fixed } |= 1 << next;
                choices.followers[usize::from(shape.turns)] |= if copy > 0 { same_copy } else { 0 };
                choices.all |= same_copy;
                for (width, height) in shape.sizes() {
                    choices.list[next] = Orientation { width, height, lot: index, same_copy };
                    choices.no_wider[width as usize] |= 1 << next;
                    choices.no_taller[height as usize] |= 1 << next;
                    next += 1;
                }
            }
        }
        for length in 1..WORD {
            choices.no_wider[length] |= choices.no_wider[length - 1];
            choices.no_taller[length] |= choices.no_taller[length - 1];
        }
        choices
    }

    /// Of those that are `left`, the ones that fit this room and wait for no other.
    #[inline]
    pub(super) fn ready(&self, left: u64, width: u32, height: u32) -> u64 {
        let waiting = (left << 1 & self.followers[0]) | (left << 2 & self.followers[1]);
        left & !waiting & self.no_wider[width as usize] & self.no_taller[height as usize]
    }

    #[inline]
    pub(super) fn sizes(&self, choices: u64) -> impl Iterator<Item = (u32, u32)> {
        ones(choices).map(|index| (self.list[index].width, self.list[index].height))
    }

    /// The sums of the widths, and of the heights, of those that are `left`.
    #[inline]
    pub(super) fn sums(&self, left: u64) -> (u64, u64) {
        let (mut widths, mut heights) = (1u64, 1u64);
        for index in ones(left & self.fixed) {
            widths |= widths << self.list[index].width;
            heights |= heights << self.list[index].height;
        }
        for index in ones(left & self.turning) {
            let Orientation { width, height, .. } = self.list[index];
            widths |= widths << width | widths << height;
            heights |= heights << width | heights << height;
        }
        (widths, heights)
    }
}
