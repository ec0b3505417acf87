//! Linear programs of few rows, by the revised simplex method with a dense inverse. A program asks for the amount of
//! each column that costs least in all, while each row's sum lies in its range.
//!
//! Two rules choose the pivots. The [`primal`] rule keeps the amounts within their ranges, so it goes on from where
//! it was when columns are added. The [`dual`] rule moves many columns to their other ends at once, which suits a
//! knapsack with thousands of them.
//!
//! It is all in floats, so its results only guide: each bound that comes of them is checked in integers.

mod dual;
mod primal;
#[cfg(test)]
mod tests;

pub(crate) use self::primal::NOISE;

/// A factor nearer to zero than this is rounding error.
const NEGLIGIBLE: f64 = 1e-12;

/// Something to take an amount of: what a unit costs, and what it adds to each row.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub cost: f64,
    pub entries: Vec<(usize, f64)>,
}

impl Column {
    #[inline]
    fn times(&self, by_row: &[f64]) -> f64 {
        self.entries.iter().map(|&(row, entry)| by_row[row] * entry).sum()
    }
}

struct Variable {
    column: Column,
    low: f64,
    high: f64,
    place: Place,
}

/// A variable that is not in the basis rests at one end of its range.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Basis,
    Low,
    High,
}

impl Variable {
    /// Its amount if it rests, and else 0.
    fn resting_amount(&self) -> f64 {
        match self.place {
            Place::Basis => 0.0,
            Place::Low => self.low,
            Place::High => self.high,
        }
    }

    /// The sign of the change that it can make from where it rests, and else 0.
    #[inline]
    fn freedom(&self) -> f64 {
        match self.place {
            Place::Basis => 0.0,
            Place::Low => 1.0,
            Place::High => -1.0,
        }
    }

    fn move_to_other_end(&mut self) {
        self.place = if self.place == Place::Low { Place::High } else { Place::Low };
    }
}

pub(crate) struct Simplex {
    /// The sum of each row comes first. The columns that were added begin at `first_added`.
    variables: Vec<Variable>,
    first_added: usize,
    /// The variable that each row of the inverse stands for, and its amount.
    basis: Vec<usize>,
    amounts: Vec<f64>,
    /// By column, so that the few entries of a variable pick out whole runs.
    inverse: Vec<f64>,
    duals: Vec<f64>,
}

impl Simplex {
    /// A program with no columns yet, and the least and the most for each row.
    pub(crate) fn new(ranges: impl Iterator<Item = (f64, f64)>) -> Self {
        let sum = |(row, (low, high))| {
            let column = Column { cost: 0.0, entries: vec![(row, -1.0)] };
            Variable { column, low, high, place: Place::Basis }
        };
        let variables: Vec<_> = ranges.enumerate().map(sum).collect();
        let rows = variables.len();
        let mut inverse = vec![0.0; rows * rows];
        inverse.iter_mut().step_by(rows + 1).for_each(|diagonal| *diagonal = -1.0);
        let (basis, zeros) = ((0..rows).collect(), vec![0.0; rows]);
        Self { variables, first_added: rows, basis, amounts: zeros.clone(), inverse, duals: zeros }
    }

    /// Adds a column whose amount may be from 0 to `most`.
    pub(crate) fn add(&mut self, column: Column, most: f64) {
        self.variables.push(Variable { column, low: 0.0, high: most, place: Place::Low });
    }

    /// What a unit more in each row's sum would cost.
    pub(crate) fn duals(&self) -> &[f64] {
        &self.duals
    }

    #[inline]
    pub(crate) fn reduced_cost(&self, column: &Column) -> f64 {
        column.cost - column.times(&self.duals)
    }

    /// The amount of each column, in the order in which they were added.
    pub(crate) fn solution(&self) -> Vec<f64> {
        self.all_amounts().split_off(self.first_added)
    }

    pub(crate) fn cost(&self) -> f64 {
        let amounts = self.variables.iter().zip(self.all_amounts());
        amounts.map(|(variable, amount)| variable.column.cost * amount).sum()
    }

    fn all_amounts(&self) -> Vec<f64> {
        let mut all: Vec<_> = self.variables.iter().map(Variable::resting_amount).collect();
        self.basis.iter().zip(&self.amounts).for_each(|(&basic, &amount)| all[basic] = amount);
        all
    }

    /// The amounts of the basic variables that would add these entries to the rows.
    fn in_basis(&self, entries: impl Iterator<Item = (usize, f64)>) -> Vec<f64> {
        let rows = self.basis.len();
        let mut amounts = vec![0.0; rows];
        for (row, entry) in entries {
            let run = &self.inverse[row * rows..][..rows];
            amounts.iter_mut().zip(run).for_each(|(amount, factor)| *amount += entry * factor);
        }
        amounts
    }

    /// How much of each basic variable a unit of this one stands in for.
    fn direction(&self, variable: usize) -> Vec<f64> {
        self.in_basis(self.variables[variable].column.entries.iter().copied())
    }

    /// Puts a variable, with its `direction`, into the basis at `row`. The one that was there goes to `rest`.
    fn pivot(&mut self, entering: usize, direction: &[f64], row: usize, rest: Place) {
        let reduced_cost = self.reduced_cost(&self.variables[entering].column);
        for (run, dual) in self.inverse.chunks_exact_mut(direction.len()).zip(&mut self.duals) {
            let factor = run[row] / direction[row];
            if factor.abs() > NEGLIGIBLE {
                run.iter_mut().zip(direction).for_each(|(entry, step)| *entry -= factor * step);
                *dual += factor * reduced_cost;
            }
            run[row] = factor;
        }
        let leaving = std::mem::replace(&mut self.basis[row], entering);
        (self.variables[leaving].place, self.variables[entering].place) = (rest, Place::Basis);
    }
}
