//! Prices for a problem that has more limits than area and weight: resources, and the room of bins that only
//! some copies can use. A linear program chooses them, and the bound is summed in fixed point as in [`prices`].
//!
//! A minimum gets a price below zero: a copy that helps to meet it is paid for that.
//!
//! [`prices`]: super::prices

use itertools::Itertools;

use super::measures::{self, Measure};
use super::prices::{from_float, to_fixed, to_float};
use super::simplex::{self, Column};
use crate::solver::coroutine::Meter;
use crate::solver::presolve::plain::{Piece, PlainProblem};
use crate::solver::tuning::bounds::{
    MEASURES_PER_ROUND, MEASURING_ROUNDS, MOST_ROOMS, ROOMS_WORK, SAMPLED_PIECES, SIMPLEX_WORK,
    UNPRICED_SHARE,
};

/// The rows of area and weight. The rules' limits follow them, and then the measures.
pub(crate) const AREA: usize = 0;
pub(crate) const WEIGHT: usize = 1;
const FIRST_LIMIT: usize = 2;

/// No product of a price and an amount is larger, so a thousand of them can be summed.
const MOST_CHARGE: i128 = 1 << 114;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub min: u64,
    pub max: u64,
    /// In fixed point.
    pub price: i128,
}

impl Row {
    /// What its price pays for: the most, or the least if the price is below zero.
    pub(crate) fn credit(&self) -> i128 {
        self.price * i128::from(if self.price < 0 { self.min } else { self.max })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SideLimits {
    pub rows: Vec<Row>,
    measures: Vec<Measure>,
    /// For each piece, its copies in the linear program's solution.
    usage: Vec<f64>,
    /// For each piece, the copies that some bin could take, and those that pinned stacks could.
    pub most_copies: Vec<u32>,
    pub spare: Vec<u32>,
    /// For each piece, what a copy earns beyond its price, in fixed point.
    pub reduced: Vec<i128>,
    /// For each piece, how much of the scarce things a copy takes, by their prices.
    pub sizes: Vec<f32>,
    /// The bound on the optional pieces' profit, in fixed point.
    pub optional_bound: i128,
}

impl SideLimits {
    pub(crate) fn are_needed(plain: &PlainProblem) -> bool {
        plain.rules.has_stacks
            || !plain.rules.limits.is_empty()
            || plain.bins.iter().any(|bin| bin.admission.is_some())
    }

    /// `None` proves that the requirements cannot be met.
    pub(crate) async fn new(plain: &PlainProblem, meter: &mut Meter) -> Option<Self> {
        let row = |min, max| Row { min, max, price: 0 };
        let mut rows = vec![row(0, plain.open_area()), row(0, plain.weight_capacity())];
        rows.extend(plain.rules.limits.iter().map(|limit| row(limit.min, limit.max)));
        let spare = spare_copies(plain);
        let mut limits = Self {
            rows,
            measures: Vec::new(),
            usage: Vec::new(),
            most_copies: plain.pieces.iter().map(|piece| piece.copies).collect(),
            spare,
            reduced: Vec::new(),
            sizes: Vec::new(),
            optional_bound: 0,
        };
        limits.find_rooms(plain)?;
        meter.spend(20 * plain.pieces.len() + 10 * plain.bins.len()).await;
        limits.settle(plain, meter).await?;
        Some(limits)
    }

    /// Adds the measures by sides that cut the linear program's solution off, round by round. Says whether any did.
    /// `None` proves that the requirements cannot be met.
    pub(crate) async fn sharpen(
        &mut self,
        plain: &PlainProblem,
        meter: &mut Meter,
    ) -> Option<bool> {
        let mut candidates = measures::by_sides(plain);
        meter.spend(candidates.len() * (20 * plain.pieces.len() + 100 * plain.bins.len())).await;
        for round in 0..MEASURING_ROUNDS {
            let spots = plain
                .pieces
                .iter()
                .zip(&self.usage)
                .map(|(piece, usage)| usage / f64::from(plain.class(piece.kind).stack))
                .collect_vec();
            let fill = |measure: &Measure| {
                measure
                    .amounts
                    .iter()
                    .zip(&spots)
                    .map(|(&amount, spots)| amount as f64 * spots)
                    .sum::<f64>()
                    / (measure.capacity as f64 + 1e-6)
            };
            candidates.sort_by_cached_key(|measure| fill(measure).max(0.0).to_bits());
            meter.spend(candidates.len() * (10 + plain.pieces.len())).await;
            let overfilled = candidates
                .iter()
                .rev()
                .take(MEASURES_PER_ROUND)
                .take_while(|measure| fill(measure) > 1.0 + 1e-6)
                .count();
            if overfilled == 0 {
                return Some(round > 0 || !self.measures.is_empty());
            }
            candidates
                .split_off(candidates.len() - overfilled)
                .into_iter()
                .for_each(|measure| self.add(measure));
            self.settle(plain, meter).await?;
        }
        Some(true)
    }

    fn add(&mut self, measure: Measure) {
        self.rows.push(Row { min: 0, max: measure.capacity, price: 0 });
        self.measures.push(measure);
    }

    /// Finds the prices and the bound for the rows as they are.
    async fn settle(&mut self, plain: &PlainProblem, meter: &mut Meter) -> Option<()> {
        let open = self.left_for_the_optional(plain)?;
        let prices = self.prices(plain, &open, meter).await;
        self.rate(plain, &open, &prices);
        (self.optional_bound >= 0).then_some(())
    }

    /// What each copy of a piece takes of each row but those of area.
    pub(crate) fn per_copy<'a>(
        plain: &'a PlainProblem,
        piece: &Piece,
    ) -> impl Iterator<Item = (usize, u64)> + use<'a> {
        let uses = plain.uses(piece.kind).map(|(limit, amount)| (FIRST_LIMIT + limit, amount));
        [(WEIGHT, piece.kind.weight)].into_iter().chain(uses)
    }

    /// What each spot of a piece takes of the rows of area and of the measures.
    pub(crate) fn per_spot(
        &self,
        plain: &PlainProblem,
        piece: usize,
    ) -> impl Iterator<Item = (usize, u64)> + use<'_> {
        let measured = (FIRST_LIMIT + plain.rules.limits.len()..)
            .zip(self.measures.iter().map(move |measure| measure.amounts[piece]));
        [(AREA, plain.pieces[piece].area())]
            .into_iter()
            .chain(measured.filter(|&(_, amount)| amount > 0))
    }

    /// The spots that so many copies of a piece need at least.
    pub(crate) fn spots_for(&self, plain: &PlainProblem, piece: usize, copies: u32) -> u64 {
        copies
            .saturating_sub(self.spare[piece])
            .div_ceil(plain.class(plain.pieces[piece].kind).stack)
            .into()
    }

    /// Whether all the copies together are far from filling the bins.
    pub(crate) fn has_room_to_spare(&self, plain: &PlainProblem) -> bool {
        self.rows[AREA].max <= plain.open_area() / 4 * 3
            || plain.pieces.iter().all(|piece| piece.area() == 1)
    }

    /// Also notes the pieces that no bin admits.
    fn find_rooms(&mut self, plain: &PlainProblem) -> Option<()> {
        let types = plain.bins.iter().dedup_with_count().collect_vec();
        if types.len() * plain.pieces.len() > ROOMS_WORK {
            return Some(());
        }
        let homes =
            |piece: &Piece| types.iter().map(|(_, bin)| bin.admits(piece.kind)).collect_vec();
        let homes = plain.pieces.iter().map(homes).collect_vec();
        for (index, piece) in
            plain.pieces.iter().enumerate().filter(|(index, _)| !homes[*index].contains(&true))
        {
            self.most_copies[index] = piece.copies.min(self.spare[index]);
            (!piece.required || self.most_copies[index] == piece.copies).then_some(())?;
        }
        measures::rooms(plain, &types, &homes).take(MOST_ROOMS).for_each(|room| self.add(room));
        Some(())
    }

    /// The least and the most of each row for the optional copies, if their area counts in fractions of a stack.
    fn left_for_the_optional(&mut self, plain: &PlainProblem) -> Option<Vec<(i128, i128)>> {
        let (mut required, mut optional, mut pinned) = (
            vec![0i128; self.rows.len()],
            vec![0i128; self.rows.len()],
            vec![0i128; self.rows.len()],
        );
        for (index, piece) in plain.pieces.iter().enumerate() {
            let (totals, copies) = (
                if piece.required { &mut required } else { &mut optional },
                self.most_copies[index],
            );
            Self::per_copy(plain, piece)
                .for_each(|(row, amount)| totals[row] += i128::from(amount) * i128::from(copies));
            for (row, amount) in self.per_spot(plain, index) {
                totals[row] +=
                    i128::from(amount) * i128::from(self.spots_for(plain, index, copies));
                let on_pins = if piece.required {
                    0
                } else {
                    self.spare[index].div_ceil(plain.class(piece.kind).stack)
                };
                pinned[row] += i128::from(amount) * i128::from(on_pins);
            }
        }
        let mut open = Vec::new();
        for (index, row) in self.rows.iter_mut().enumerate() {
            let total = required[index] + optional[index];
            (required[index] <= row.max.into() && total >= row.min.into()).then_some(())?;
            row.max = total.min(row.max.into()) as u64;
            open.push((
                i128::from(row.min) - required[index],
                i128::from(row.max) - required[index] + pinned[index],
            ));
        }
        Some(open)
    }

    /// What a copy takes of each row, with a stack's area shared among its copies.
    fn amounts(
        &self,
        plain: &PlainProblem,
        index: usize,
    ) -> impl Iterator<Item = (usize, u64, u32)> {
        let piece = &plain.pieces[index];
        let areas = self
            .per_spot(plain, index)
            .map(move |(row, amount)| (row, amount, plain.class(piece.kind).stack));
        areas.chain(Self::per_copy(plain, piece).map(|(row, amount)| (row, amount, 1)))
    }

    async fn prices(
        &mut self,
        plain: &PlainProblem,
        open: &[(i128, i128)],
        meter: &mut Meter,
    ) -> Vec<f64> {
        // Each row is scaled to about 1, so that one tolerance suits them all.
        let scales = open
            .iter()
            .map(|&(min, max)| if min > 0 { min } else { max.max(1) } as f64)
            .collect_vec();
        // Of very many pieces, an even sample gives nearly the same prices. It might miss what a minimum needs.
        let has_minimums = open.iter().any(|&(min, _)| min > 0);
        let optional = plain.pieces.iter().enumerate().filter(|(_, piece)| !piece.required);
        let stride =
            if has_minimums { 1 } else { optional.clone().count().div_ceil(SAMPLED_PIECES).max(1) };
        let column = |(index, piece): (usize, &Piece)| {
            let copies = f64::from(self.most_copies[index]) * stride as f64;
            let entry = |(row, amount, shared): (usize, u64, u32)| {
                (row, amount as f64 / f64::from(shared) * copies / scales[row])
            };
            Column {
                profit: piece.profit as f64 * copies,
                entries: self.amounts(plain, index).map(entry).collect(),
            }
        };
        let columns = optional.step_by(stride).map(column).collect_vec();
        let ranges = open
            .iter()
            .zip(&scales)
            .map(|(&(min, max), scale)| (min.max(0) as f64 / scale, max as f64 / scale))
            .collect_vec();
        let pivots = (SIMPLEX_WORK / (columns.len() + ranges.len().pow(2) / 20 + 1))
            .clamp(3, 20 + 8 * ranges.len());
        let (duals, values) = simplex::solve(columns, &ranges, pivots, meter).await;
        let mut values = values.into_iter();
        let share = |piece: &Piece| if piece.required { 1.0 } else { values.next().unwrap_or(0.0) };
        self.usage = plain
            .pieces
            .iter()
            .map(share)
            .zip(&self.most_copies)
            .map(|(share, &copies)| share * f64::from(copies))
            .collect();
        duals.iter().zip(scales).map(|(dual, scale)| dual / scale).collect()
    }

    fn rate(&mut self, plain: &PlainProblem, open: &[(i128, i128)], prices: &[f64]) {
        self.optional_bound = 0;
        let mut largest = open
            .iter()
            .zip(&self.rows)
            .map(|(&(_, max), row)| max.max(row.max.into()).max(1))
            .collect_vec();
        for (row, amount, _) in
            (0..plain.pieces.len()).flat_map(|index| self.amounts(plain, index)).collect_vec()
        {
            largest[row] = largest[row].max(amount.into());
        }
        for (((row, &price), &(min, max)), largest) in
            self.rows.iter_mut().zip(prices).zip(open).zip(largest)
        {
            let most = MOST_CHARGE / largest;
            row.price = from_float(price).clamp(if min > 0 { -most } else { 0 }, most);
            self.optional_bound += row.price * if row.price < 0 { min } else { max };
        }
        let charges = |index: usize| {
            self.amounts(plain, index).map(|(row, amount, shared)| {
                self.rows[row].price * i128::from(amount) / i128::from(shared)
            })
        };
        let reduced = plain
            .pieces
            .iter()
            .enumerate()
            .map(|(index, piece)| to_fixed(piece.profit) - charges(index).sum::<i128>())
            .collect_vec();
        let optional = plain
            .pieces
            .iter()
            .zip(&reduced)
            .zip(&self.most_copies)
            .filter(|((piece, _), _)| !piece.required);
        let gains =
            optional.map(|((_, &reduced), &copies)| reduced.max(0).saturating_mul(copies.into()));
        let bound = gains.fold(self.optional_bound, i128::saturating_add);
        // What has no price now may still run out in a real packing.
        let unpriced = UNPRICED_SHARE * (to_float(bound) + 1.0) / self.rows.len() as f64;
        let size = |index: usize| {
            let share = |(row, amount, shared): (usize, u64, u32)| {
                let Row { max, price, .. } = self.rows[row];
                (to_float(price.max(0)) + unpriced / max.max(1) as f64) * amount as f64
                    / f64::from(shared)
            };
            (self.amounts(plain, index).map(share).sum::<f64>() as f32).max(f32::MIN_POSITIVE)
        };
        (self.sizes, self.reduced, self.optional_bound) =
            ((0..plain.pieces.len()).map(size).collect(), reduced, bound);
    }
}

/// For each piece, how many more copies the pinned stacks of all the bins can take.
fn spare_copies(plain: &PlainProblem) -> Vec<u32> {
    let mut by_class = vec![0u32; plain.rules.classes.len()];
    for &(class, spare) in plain
        .bins
        .iter()
        .filter_map(|bin| bin.admission.as_ref())
        .flat_map(|admission| &admission.spare)
    {
        by_class[class as usize] = by_class[class as usize].saturating_add(spare);
    }
    plain.pieces.iter().map(|piece| by_class[piece.kind.class as usize]).collect()
}
