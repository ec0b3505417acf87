//! The dual rule with long steps (Kostina 2002): take all that pays, and then mend one row after another at the
//! least loss. Its duals give a better bound with each pivot.

use itertools::Itertools;

use super::{NEGLIGIBLE, Place, Simplex, Variable};
use crate::solver::coroutine::Meter;

/// An amount that is no farther out of its range than this is within it.
const TOLERANCE: f64 = 1e-9;

/// A variable that could move so as to mend a row.
struct Remedy {
    variable: usize,
    /// What that costs for each unit mended, and the most that it mends.
    rate: f64,
    reach: f64,
}

impl Simplex {
    /// Brings the rows within their ranges, or nearer in so many `pivots`. Every range must be finite. If they cannot
    /// be met, the duals show that: they go far enough to outweigh all the costs.
    pub(crate) async fn meet_the_ranges(&mut self, pivots: usize, meter: &mut Meter) {
        let (rows, mut most_cost) = (self.basis.len(), 0.0);
        let mut work = rows * rows;
        for variable in &mut self.variables[rows..] {
            let reduced_cost = variable.column.cost - variable.column.times(&self.duals);
            if variable.freedom() * reduced_cost < 0.0 {
                variable.move_to_other_end();
            }
            most_cost += variable.column.cost.abs() * variable.high;
            work += 10 + 2 * variable.column.entries.len();
        }
        self.update_amounts();
        for _ in 0..pivots {
            meter.spend(work).await;
            let Some((row, excess)) = self.worst_row() else { return };
            let can_be_met = self.mend(row, excess, most_cost);
            self.update_amounts();
            if !can_be_met {
                return;
            }
        }
    }

    /// Works out the basic amounts from those that rest.
    fn update_amounts(&mut self) {
        let mut lacking = vec![0.0; self.basis.len()];
        for variable in &self.variables {
            let amount = variable.resting_amount();
            variable.column.entries.iter().for_each(|&(row, entry)| lacking[row] -= entry * amount);
        }
        self.amounts = self.in_basis(lacking.into_iter().enumerate());
    }

    /// The row whose basic variable is farthest out of its range, and how far above it. Below is negative.
    fn worst_row(&self) -> Option<(usize, f64)> {
        let excess = |(&basic, amount): (&usize, &f64)| {
            let Variable { low, high, .. } = self.variables[basic];
            amount - amount.max(low).min(high)
        };
        let excesses = self.basis.iter().zip(&self.amounts).map(excess).enumerate();
        excesses
            .filter(|(_, excess)| excess.abs() > TOLERANCE)
            .max_by(|(_, a), (_, b)| a.abs().total_cmp(&b.abs()))
    }

    /// Moves variables to their other ends, the cheapest first, and pivots on the one that mends the last of the
    /// row's `excess`. Says whether any could.
    fn mend(&mut self, row: usize, excess: f64, most_cost: f64) -> bool {
        let by_row = self.inverse[row..].iter().step_by(self.basis.len());
        let by_row = by_row.map(|entry| entry * excess.signum()).collect_vec();
        let remedies = self.variables.iter().enumerate().filter_map(|(index, variable)| {
            let effect = variable.freedom() * variable.column.times(&by_row);
            (effect > NEGLIGIBLE).then(|| Remedy {
                variable: index,
                rate: self.reduced_cost(&variable.column).abs() / effect,
                reach: effect * (variable.high - variable.low),
            })
        });
        let (mut left, mut last_rate) = (excess.abs(), 0.0);
        for Remedy { variable, rate, reach } in remedies.sorted_by(|a, b| a.rate.total_cmp(&b.rate))
        {
            if reach + TOLERANCE >= left {
                let rest = if excess > 0.0 { Place::High } else { Place::Low };
                self.pivot(variable, &self.direction(variable), row, rest);
                return true;
            }
            self.variables[variable].move_to_other_end();
            (left, last_rate) = (left - reach, rate);
        }
        let step = last_rate + (2.0 * most_cost + 1.0) / left;
        self.duals.iter_mut().zip(by_row).for_each(|(dual, entry)| *dual += step * entry);
        false
    }
}
