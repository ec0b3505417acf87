//! The covering linear program of Gilmore and Gomory (1961): use patterns, in fractions, so that every piece
//! is covered at the least cost and no type of bin is used more often than it is in stock.
//!
//! It is solved by the revised simplex method with a dense inverse, in floats. Its results only guide: the
//! bound that comes of them is checked in integers.

use itertools::Itertools;

use crate::random::Random;
use crate::solver::coroutine::Meter;

/// A reduced cost or a pivot nearer to zero than this is rounding error.
pub(super) const TOLERANCE: f64 = 1e-6;

/// A variable: its cost, and its coefficients by row.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub cost: f64,
    pub entries: Vec<(u32, f64)>,
}

pub(super) struct Covering {
    /// Each row's slack and its penalty for falling short, and then the patterns.
    columns: Vec<Column>,
    rows: usize,
    /// The column that each row of the inverse stands for, and its amount.
    basis: Vec<usize>,
    amounts: Vec<f64>,
    /// By column, so that a pattern's few entries pick out whole runs.
    inverse: Vec<f64>,
    duals: Vec<f64>,
}

impl Covering {
    /// The first rows must reach their `demands`, or pay `penalty` for each unit short. The rest must stay within their `limits`.
    pub(super) fn new(demands: &[f64], limits: &[f64], penalty: f64, random: &mut Random) -> Self {
        let rows = demands.len() + limits.len();
        let is_demand = |row: usize| row < demands.len();
        let unit = |row: usize, cost, sign| Column { cost, entries: vec![(row as u32, sign)] };
        let first = (0..rows).map(|row| unit(row, if is_demand(row) { penalty } else { 0.0 }, 1.0));
        let surpluses =
            (0..rows).map(|row| unit(row, 0.0, if is_demand(row) { -1.0 } else { 1.0 }));
        let columns = first.chain(surpluses).collect_vec();
        let mut inverse = vec![0.0; rows * rows];
        inverse.iter_mut().step_by(rows + 1).for_each(|diagonal| *diagonal = 1.0);
        // A little noise keeps ties out of the ratio test, where they could make the method go round in circles.
        let amounts = demands
            .iter()
            .chain(limits)
            .map(|amount| amount + 1e-5 * (1.0 + random.unit()))
            .collect();
        let duals = columns[..rows].iter().map(|column| column.cost).collect();
        Self { columns, rows, basis: (0..rows).collect(), amounts, inverse, duals }
    }

    pub(super) fn add(&mut self, pattern: Column) {
        self.columns.push(pattern);
    }

    pub(super) fn duals(&self) -> &[f64] {
        &self.duals
    }

    pub(super) fn cost(&self) -> f64 {
        self.basis
            .iter()
            .zip(&self.amounts)
            .map(|(&column, amount)| self.columns[column].cost * amount)
            .sum()
    }

    /// The patterns in use, by the order in which they were added, with their amounts.
    pub(super) fn in_use(&self) -> impl Iterator<Item = (usize, f64)> {
        let basics = self.basis.iter().zip(&self.amounts);
        basics.filter_map(|(column, &amount)| Some((column.checked_sub(2 * self.rows)?, amount)))
    }

    pub(super) fn reduced_cost(&self, column: &Column) -> f64 {
        column.cost
            - column
                .entries
                .iter()
                .map(|&(row, value)| self.duals[row as usize] * value)
                .sum::<f64>()
    }

    /// Pivots until no column improves the solution.
    pub(super) async fn solve(&mut self, meter: &mut Meter) {
        // Rounding errors could keep it going for ever.
        for _ in 0..20 + self.rows {
            let costs = self.columns.iter().map(|column| self.reduced_cost(column)).zip(0..);
            let mut candidates = costs.filter(|&(cost, _)| cost < -TOLERANCE).collect_vec();
            meter.spend(self.columns.iter().map(|column| 1 + column.entries.len() / 2).sum()).await;
            if candidates.is_empty() {
                return;
            }
            // Pricing every column costs more than a pivot, so the best few serve for several.
            candidates
                .sort_unstable_by(|a: &(f64, usize), b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            candidates.truncate(self.rows);
            for _ in 0..self.rows / 4 + 1 {
                let costs = candidates
                    .iter()
                    .map(|&(_, column)| (self.reduced_cost(&self.columns[column]), column));
                match costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
                    Some((cost, column)) if cost < -TOLERANCE => self.pivot(column, cost),
                    _ => break,
                }
                meter.spend(self.rows * self.rows / 16 + 6 * self.rows).await;
            }
        }
    }

    fn pivot(&mut self, entering: usize, reduced_cost: f64) {
        let rows = self.rows;
        let mut direction = vec![0.0; rows];
        for &(row, value) in &self.columns[entering].entries {
            let run = &self.inverse[row as usize * rows..][..rows];
            direction.iter_mut().zip(run).for_each(|(sum, entry)| *sum += value * entry);
        }
        let ratios = (0..rows)
            .filter(|&row| direction[row] > TOLERANCE)
            .map(|row| (self.amounts[row] / direction[row], row));
        let Some((amount, leaving)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        for (run, dual) in self.inverse.chunks_exact_mut(rows).zip(&mut self.duals) {
            let factor = run[leaving] / direction[leaving];
            if factor.abs() > 1e-12 {
                run.iter_mut().zip(&direction).for_each(|(entry, step)| *entry -= factor * step);
                *dual += factor * reduced_cost;
            }
            run[leaving] = factor;
        }
        self.amounts
            .iter_mut()
            .zip(&direction)
            .for_each(|(own, step)| *own = (*own - amount * step).max(0.0));
        (self.amounts[leaving], self.basis[leaving]) = (amount, entering);
    }
}
