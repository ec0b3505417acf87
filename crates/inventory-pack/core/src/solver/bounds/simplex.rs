//! A linear program with few rows and many bounded columns, solved for its duals by the dual simplex method
//! with long steps (Kostina 2002). It is in floats: its duals only say which prices to try.

use itertools::Itertools;

use crate::solver::coroutine::Meter;

const TOLERANCE: f64 = 1e-9;

/// A variable from 0 to 1, with what it earns and its coefficients by row.
pub(super) struct Column {
    pub profit: f64,
    pub entries: Vec<(usize, f64)>,
}

struct Variable {
    column: Column,
    range: (f64, f64),
    is_basic: bool,
    is_at_top: bool,
}

/// The price of each row and the value of each column, when each row's sum must lie in its range and the profit is to
/// be greatest. After too few
/// `pivots` the prices are not the best. If the ranges cannot be met, the prices make the bound negative.
pub(super) async fn solve(
    columns: Vec<Column>,
    ranges: &[(f64, f64)],
    pivots: usize,
    meter: &mut Meter,
) -> (Vec<f64>, Vec<f64>) {
    let (rows, most_profit) =
        (ranges.len(), columns.iter().map(|column| column.profit).sum::<f64>());
    let work: usize =
        columns.iter().map(|column| 10 + 2 * column.entries.len()).sum::<usize>() + rows * rows;
    // Each row has a variable for its sum, and those are the first basis.
    let sums = ranges.iter().enumerate().map(|(row, &range)| Variable {
        column: Column { profit: 0.0, entries: vec![(row, -1.0)] },
        range,
        is_basic: true,
        is_at_top: false,
    });
    let own = columns.into_iter().map(|column| Variable {
        is_at_top: column.profit > 0.0,
        column,
        range: (0.0, 1.0),
        is_basic: false,
    });
    let mut variables = sums.chain(own).collect_vec();
    let (mut basis, mut duals) = ((0..rows).collect_vec(), vec![0.0; rows]);
    let mut inverse = (0..rows)
        .map(|row| (0..rows).map(|other| -f64::from(u8::from(other == row))).collect_vec())
        .collect_vec();
    for _ in 0..pivots {
        meter.spend(work).await;
        let Some((row, excess)) = worst_row(&variables, &basis, &inverse) else { break };
        let (entering, step) = match long_step(&mut variables, &inverse[row], &duals, excess) {
            Ok((entering, step)) => (Some(entering), step),
            Err((step, slope)) => (None, step + (2.0 * most_profit + 1.0) / slope),
        };
        duals
            .iter_mut()
            .zip(&inverse[row])
            .for_each(|(dual, entry)| *dual -= excess.signum() * step * entry);
        let Some(entering) = entering else { break };
        let leaving = std::mem::replace(&mut basis[row], entering);
        (variables[leaving].is_basic, variables[leaving].is_at_top, variables[entering].is_basic) =
            (false, excess > 0.0, true);
        let column = &variables[entering].column;
        let pivot_row =
            inverse[row].iter().map(|entry| entry / product(&inverse[row], column)).collect_vec();
        for other in &mut inverse {
            let factor = product(other, column);
            other.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        inverse[row] = pivot_row;
    }
    let mut values =
        variables.iter().map(|variable| f64::from(u8::from(variable.is_at_top))).collect_vec();
    basis
        .iter()
        .zip(basic_values(&variables, &inverse))
        .for_each(|(&basic, value)| values[basic] = value);
    (duals, values.split_off(rows))
}

fn product(row: &[f64], column: &Column) -> f64 {
    column.entries.iter().map(|&(index, value)| row[index] * value).sum()
}

/// The value of each row's basic variable.
fn basic_values(variables: &[Variable], inverse: &[Vec<f64>]) -> Vec<f64> {
    let mut totals = vec![0.0; inverse.len()];
    for variable in variables.iter().filter(|variable| !variable.is_basic) {
        let value = if variable.is_at_top { variable.range.1 } else { variable.range.0 };
        variable.column.entries.iter().for_each(|&(row, entry)| totals[row] -= entry * value);
    }
    inverse.iter().map(|row| row.iter().zip(&totals).map(|(a, b)| a * b).sum()).collect()
}

/// The row whose basic variable is farthest out of its range, and how far above it. Below is negative.
fn worst_row(
    variables: &[Variable],
    basis: &[usize],
    inverse: &[Vec<f64>],
) -> Option<(usize, f64)> {
    let excess = |(&basic, value): (&usize, f64)| {
        value - value.max(variables[basic].range.0).min(variables[basic].range.1)
    };
    let excesses = basis.iter().zip(basic_values(variables, inverse)).map(excess).enumerate();
    excesses
        .filter(|(_, excess)| excess.abs() > TOLERANCE)
        .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
}

/// Moves variables to their other ends, the cheapest first, until one would mend the row's whole `excess`. Gives
/// that one and the length of the step. If none would, the error has the step so far and the excess that is left.
fn long_step(
    variables: &mut [Variable],
    row: &[f64],
    duals: &[f64],
    excess: f64,
) -> Result<(usize, f64), (f64, f64)> {
    let helpful = variables
        .iter()
        .enumerate()
        .filter(|(_, variable)| !variable.is_basic)
        .filter_map(|(index, variable)| {
            let effect = product(row, &variable.column)
                * if variable.is_at_top { -excess.signum() } else { excess.signum() };
            let reduced = (variable.column.profit - product(duals, &variable.column)).abs();
            (effect > 1e-12)
                .then(|| (reduced / effect, index, effect * (variable.range.1 - variable.range.0)))
        });
    let (mut slope, mut last) = (excess.abs(), 0.0);
    for (step, index, mended) in
        helpful.sorted_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    {
        if mended + TOLERANCE >= slope {
            return Ok((index, step));
        }
        (slope, last) = (slope - mended, step);
        variables[index].is_at_top ^= true;
    }
    Err((last, slope))
}
