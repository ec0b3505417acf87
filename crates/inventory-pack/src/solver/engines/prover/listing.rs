//! Lists the selections of copies whose profit lies in a band, and that area and weight allow.
//!
//! It is a depth-first search that takes the largest copies first, so that a set which does not fit
//! shows itself early and cuts off all that contain it. It can pause at any node.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::budget::Meter;
use crate::solver::bounds::knapsack::KnapsackTable;
use crate::solver::bounds::prices::{Prices, Relaxation, floor_fixed};
use crate::solver::presolve::plain::{PlainProblem, Shape};

/// The most copies that may be undecided.
const MAX_UNITS: usize = 4096;

/// One copy that a selection may take or leave.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unit {
    pub piece: u32,
    pub area: u64,
    pub weight: u64,
    pub profit: u64,
    /// The next unit of another shape or weight. Leaving a unit leaves its less profitable equals too.
    pub next_kind: usize,
    /// The sum of the positive margins from this unit on, in fixed point.
    pub margins: i128,
}

pub(super) enum Event {
    /// The current selection is in the band.
    Selection,
    Paused,
    /// The band is done. No selection below it earns more than this; `None` when there is none.
    Finished(Option<u64>),
}

pub(super) struct Listing<'a> {
    plain: &'a PlainProblem,
    prices: Prices,
    /// The copies that every selection of interest holds.
    fixed: Vec<(u32, u32)>,
    units: Vec<Unit>,
    table: KnapsackTable,
    /// The area and weight that the fixed copies leave.
    capacity: (u64, u64),
    band: RangeInclusive<u64>,
    below_band: Option<u64>,

    taken: Vec<usize>,
    cursor: usize,
    profit: u64,
    area_left: u64,
    weight_left: u64,
    is_fresh: bool,
    /// Selections of fewer taken units than this are known not to be worth testing.
    pub vetted: usize,
}

impl<'a> Listing<'a> {
    /// A listing for selections that earn `target` or more; `None` when too many copies are undecided,
    /// or the meter stops.
    pub(super) fn new(
        plain: &'a PlainProblem,
        relaxation: &Relaxation,
        target: u64,
        cells: usize,
        meter: &mut Meter,
    ) -> Option<Self> {
        let (mut fixed, mut units) = (Vec::new(), Vec::new());
        let (mut profit, mut room) = (0u64, Some((plain.open_area(), plain.weight_capacity())));
        for (index, piece) in (0..).zip(&plain.pieces) {
            let (fewest, most) = relaxation.copies_needed(piece, target);
            if units.len() + (most - fewest) as usize > MAX_UNITS {
                return None;
            }
            if fewest > 0 {
                let count = u64::from(fewest);
                fixed.push((index, fewest));
                profit = profit.saturating_add(piece.profit.saturating_mul(count));
                room = room.and_then(|(area, weight)| {
                    area.checked_sub(piece.area() * count)
                        .zip(weight.checked_sub(piece.weight * count))
                });
            }
            let unit = Unit {
                piece: index,
                area: piece.area(),
                weight: piece.weight,
                profit: piece.profit,
                ..Unit::default()
            };
            units.extend(std::iter::repeat_n(unit, (most - fewest) as usize));
        }
        let (area_left, weight_left) = room.unwrap_or((0, 0));
        units.retain(|unit| unit.area <= area_left && unit.weight <= weight_left);
        let kind = |unit: &Unit| {
            (Reverse(unit.area), plain.pieces[unit.piece as usize].shape, unit.weight)
        };
        units.sort_by_key(|unit| (kind(unit), Reverse(unit.profit)));
        for position in (0..units.len()).rev() {
            let (unit, next) = (units[position], units.get(position + 1).copied());
            let margin = relaxation.prices.margin(&plain.pieces[unit.piece as usize]).max(0);
            units[position].margins = margin.saturating_add(next.map_or(0, |next| next.margins));
            units[position].next_kind = next
                .filter(|next| kind(next) == kind(&unit))
                .map_or(position + 1, |next| next.next_kind);
        }
        Some(Self {
            plain,
            prices: relaxation.prices,
            // When the fixed copies overflow, nothing earns the target: an empty selection stands for that.
            profit: if room.is_some() { profit } else { 0 },
            fixed: if room.is_some() { fixed } else { Vec::new() },
            table: KnapsackTable::new(&units, area_left, weight_left, cells, meter)?,
            units,
            capacity: (area_left, weight_left),
            band: 0..=0,
            below_band: None,
            taken: Vec::new(),
            cursor: 0,
            area_left,
            weight_left,
            is_fresh: true,
            vetted: 0,
        })
    }

    pub(super) fn table(&self) -> &KnapsackTable {
        &self.table
    }

    pub(super) fn enlarge_table(&mut self, cells: usize, meter: &mut Meter) {
        if let Some(table) =
            KnapsackTable::new(&self.units, self.capacity.0, self.capacity.1, cells, meter)
        {
            self.table = table;
        }
    }

    /// No selection earns more. It holds between bands.
    pub(super) fn root_bound(&self) -> u64 {
        self.bound(0, self.profit, self.area_left, self.weight_left)
    }

    /// Starts a band, once the one before has finished.
    pub(super) fn begin(&mut self, band: RangeInclusive<u64>) {
        (self.band, self.below_band, self.cursor, self.is_fresh) = (band, None, 0, true);
    }

    pub(super) fn raise_floor(&mut self, target: u64) {
        self.band = target.max(*self.band.start())..=*self.band.end();
    }

    pub(super) fn profit(&self) -> u64 {
        self.profit
    }

    pub(super) fn depth(&self) -> usize {
        self.taken.len()
    }

    /// The fixed copies and the first `depth` taken ones, as (piece, copies).
    pub(super) fn selection(&self, depth: usize) -> Vec<(u32, u32)> {
        let taken =
            self.taken[..depth].iter().map(|&unit| self.units[unit].piece).dedup_with_count();
        self.fixed
            .iter()
            .copied()
            .chain(taken.map(|(count, piece)| (piece, count as u32)))
            .collect()
    }

    /// Skips every selection that starts with the first `depth` taken units.
    pub(super) fn cut(&mut self, depth: usize) {
        while self.taken.len() > depth {
            self.put_back();
        }
        self.cursor = usize::MAX;
    }

    pub(super) fn advance(&mut self, meter: &mut Meter) -> Event {
        if std::mem::take(&mut self.is_fresh) && self.is_in_band() {
            return Event::Selection;
        }
        for _ in 0..1000 {
            meter.spend(8);
            if self.cursor >= self.units.len()
                || !self.reaches_band(self.bound(
                    self.cursor,
                    self.profit,
                    self.area_left,
                    self.weight_left,
                ))
            {
                if !self.put_back() {
                    return Event::Finished(self.below_band);
                }
            } else if !self.take() {
                self.cursor = self.units[self.cursor].next_kind;
            } else if self.is_in_band() {
                return Event::Selection;
            }
        }
        Event::Paused
    }

    fn is_in_band(&mut self) -> bool {
        self.reaches_band(self.profit) && self.profit <= *self.band.end()
    }

    fn reaches_band(&mut self, bound: u64) -> bool {
        let reaches = bound >= *self.band.start();
        if !reaches {
            self.below_band = self.below_band.max(Some(bound));
        }
        reaches
    }

    #[inline]
    fn bound(&self, first: usize, profit: u64, area: u64, weight: u64) -> u64 {
        let mut rest = self.table.bound(first, area, weight);
        if !self.table.is_exact {
            let margins = self.units.get(first).map_or(0, |unit| unit.margins);
            rest = rest.min(floor_fixed(self.prices.of(area, weight).saturating_add(margins)));
        }
        profit.saturating_add(rest)
    }

    /// Takes the unit at the cursor, if that can lead into the band.
    fn take(&mut self) -> bool {
        let unit = self.units[self.cursor];
        let Some((area, weight)) =
            self.area_left.checked_sub(unit.area).zip(self.weight_left.checked_sub(unit.weight))
        else {
            return false;
        };
        let profit = self.profit + unit.profit;
        if profit > *self.band.end()
            || self.clashes(&unit)
            || !self.reaches_band(self.bound(self.cursor + 1, profit, area, weight))
        {
            return false;
        }
        (self.profit, self.area_left, self.weight_left) = (profit, area, weight);
        self.taken.push(self.cursor);
        self.cursor += 1;
        true
    }

    fn put_back(&mut self) -> bool {
        let Some(position) = self.taken.pop() else { return false };
        let unit = &self.units[position];
        self.profit -= unit.profit;
        self.area_left += unit.area;
        self.weight_left += unit.weight;
        self.cursor = unit.next_kind;
        self.vetted = self.vetted.min(self.taken.len() + 1);
        true
    }

    /// Whether a lone bin has no room for this unit either beside or above one of the largest taken.
    fn clashes(&self, unit: &Unit) -> bool {
        let [bin] = &self.plain.bins[..] else { return false };
        let shape = |unit: &Unit| -> Shape { self.plain.pieces[unit.piece as usize].shape };
        let own = shape(unit);
        self.taken.iter().take(8).map(|&other| shape(&self.units[other])).any(|other| {
            own.least_width() + other.least_width() > bin.width
                && own.least_height() + other.least_height() > bin.height
        })
    }
}
