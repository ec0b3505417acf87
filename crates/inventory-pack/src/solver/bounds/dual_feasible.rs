//! A test for packings with no area to spare: measure sides by other scales than length.
//!
//! Give every side any value. A line of the bin, filled exactly, holds at most the value of the best
//! sides that sum to its length, so the free lines together must offer the value of the rectangles
//! that are left. Some scales leave almost nothing to spare, such as when many sides of 7 need the
//! few sides of 1, 2 and 3 to make up 24. Those catch at once a mistake that would show only at the end.

use itertools::{Itertools, iproduct};

use crate::solver::space::bits::{WORD, ones};

/// The scales that are kept; they are checked together, as one vector.
const LANES: usize = 16;
/// The candidate scales multiply a side by a fraction below 1 with at most this divisor, and round it.
const MAX_DIVISOR: u32 = 9;

/// An amount on each scale. A value is at most its side, so totals stay below the bin's area.
pub(crate) type Values = [i16; LANES];

#[inline]
pub(crate) fn add_scaled(total: &mut Values, values: &Values, factor: u32) {
    total.iter_mut().zip(values).for_each(|(total, value)| *total += value * factor as i16);
}

#[inline]
pub(crate) fn is_overdrawn(values: &Values) -> bool {
    values.iter().fold(0, |signs, value| signs | value) < 0
}

pub(crate) struct DualFunctions {
    /// The most that a line of each length holds; 0 when no sides sum to it.
    lines: [Values; WORD],
    /// Less the value of each rectangle: that of its side along the lines, for each line that it crosses.
    debts: [Values; WORD],
}

impl DualFunctions {
    /// The tightest scales for rectangles of these sizes, as (along, across), in `count` lines of `length`.
    pub(crate) fn new(sizes: &[(u32, u32)], length: u32, count: u32) -> Self {
        let roundings =
            (2..=MAX_DIVISOR).flat_map(|divisor| iproduct!(1..divisor, 0..divisor, [divisor]));
        let candidates = roundings.map(|(factor, offset, divisor)| {
            sizes.iter().map(|size| ((factor * size.0 + offset) / divisor) as i16).collect_vec()
        });
        let rated = candidates.sorted().dedup().map(|values| {
            let lines = best_lines(sizes, &values, length);
            (looseness(sizes, &values, &lines, count), values, lines)
        });
        let mut scales = Self { lines: [[0; LANES]; WORD], debts: [[0; LANES]; WORD] };
        for (lane, (_, values, lines)) in
            rated.sorted().dedup_by(|a, b| a.0 == b.0).take(LANES).enumerate()
        {
            scales
                .lines
                .iter_mut()
                .zip(lines)
                .for_each(|(line, value)| line[lane] = value.unwrap_or(0));
            for ((debt, size), value) in scales.debts.iter_mut().zip(sizes).zip(values) {
                debt[lane] = -value * size.1 as i16;
            }
        }
        scales
    }

    #[inline]
    pub(crate) fn line(&self, length: u32) -> &Values {
        &self.lines[length as usize % WORD]
    }

    /// Accounts for `count` lines that go from length `from` to length `to`.
    #[inline]
    pub(crate) fn shorten(&self, total: &mut Values, from: u32, to: u32, count: u32) {
        let (from, to) = (self.line(from), self.line(to));
        add_scaled(total, &std::array::from_fn(|lane| to[lane] - from[lane]), count);
    }

    /// Accounts for a rectangle that is placed, and so is owed no more.
    #[inline]
    pub(crate) fn settle(&self, total: &mut Values, index: usize) {
        total.iter_mut().zip(&self.debts[index]).for_each(|(total, debt)| *total -= debt);
    }

    /// Less the value of the rectangles that are `left`.
    pub(crate) fn owed(&self, left: u64) -> Values {
        let mut total = [0; LANES];
        ones(left).for_each(|index| add_scaled(&mut total, &self.debts[index], 1));
        total
    }
}

/// For each length, the most value of sides that sum to just that.
fn best_lines(sizes: &[(u32, u32)], values: &[i16], length: u32) -> Vec<Option<i16>> {
    let mut best = vec![None; length as usize + 1];
    best[0] = Some(0);
    for (&(side, _), value) in sizes.iter().zip(values) {
        for room in (side as usize..best.len()).rev() {
            best[room] = best[room].max(best[room - side as usize].map(|rest| rest + value));
        }
    }
    best
}

/// What a scale has to spare, against what placing rectangles at random would use up.
fn looseness(sizes: &[(u32, u32)], values: &[i16], lines: &[Option<i16>], count: u32) -> i64 {
    let worths = || {
        sizes
            .iter()
            .zip(values)
            .map(|(&(side, span), &value)| (side as usize, i64::from(span), value))
    };
    let offered = i64::from(lines[lines.len() - 1].unwrap_or(0)) * i64::from(count);
    let spare = offered - worths().map(|(_, span, value)| span * i64::from(value)).sum::<i64>();
    let losses = worths().flat_map(|(side, span, value)| {
        lines[side..].iter().zip(lines).filter_map(move |(whole, rest)| {
            Some(span * i64::from((*whole)? - (*rest)? - value).max(0))
        })
    });
    ((2 * spare + 1) << 20).checked_div(losses.sum()).unwrap_or(i64::MAX)
}
