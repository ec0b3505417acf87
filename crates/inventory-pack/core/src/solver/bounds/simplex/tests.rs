//! Each solution is checked against the bound that its own duals give, which only an optimum meets.

use itertools::Itertools;

use super::{Column, Simplex};
use crate::random::Random;
use crate::solver::coroutine::complete;

fn random_columns(rows: usize, random: &mut Random) -> Vec<Column> {
    let column = |_| {
        let entries = (0..rows).map(|row| (row, random.below(5) as f64));
        let entries = entries.filter(|&(_, entry)| entry > 0.0).collect();
        Column { cost: -(random.below(20) as f64), entries }
    };
    (0..30).map(column).collect()
}

fn with_columns(ranges: &[(f64, f64)], columns: &[Column]) -> Simplex {
    let mut program = Simplex::new(ranges.iter().copied());
    columns.iter().for_each(|column| program.add(column.clone(), 1.0));
    program
}

/// No amounts from 0 to 1 that meet the ranges cost less.
fn bound(program: &Simplex, ranges: &[(f64, f64)], columns: &[Column]) -> f64 {
    let rows = program.duals().iter().zip(ranges);
    rows.map(|(dual, (low, high))| (dual * low).min(dual * high)).sum::<f64>()
        + columns.iter().map(|column| program.reduced_cost(column).min(0.0)).sum::<f64>()
}

fn assert_optimal(program: &Simplex, ranges: &[(f64, f64)], columns: &[Column]) {
    let mut sums = vec![0.0; ranges.len()];
    for (column, amount) in columns.iter().zip(program.solution()) {
        assert!((-1e-6..1.0 + 1e-6).contains(&amount));
        column.entries.iter().for_each(|&(row, entry)| sums[row] += entry * amount);
    }
    assert!(
        sums.iter().zip(ranges).all(|(sum, (low, high))| (low - 1e-6..high + 1e-6).contains(sum))
    );
    assert!((program.cost() - bound(program, ranges, columns)).abs() < 1e-4);
}

#[test]
fn both_rules_solve_a_knapsack() {
    let random = &mut Random::new(1);
    for rows in (1..8).cycle().take(200) {
        let ranges = (0..rows).map(|_| (0.0, 1.0 + 40.0 * random.unit())).collect_vec();
        let columns = random_columns(rows, random);
        let [mut primal, mut dual] = [(); 2].map(|()| with_columns(&ranges, &columns));
        complete(async |meter| {
            // One call makes a limited number of pivots.
            for _ in 0..10 {
                primal.lower_the_cost(meter).await;
            }
            dual.meet_the_ranges(1000, meter).await;
        });
        assert_optimal(&primal, &ranges, &columns);
        assert_optimal(&dual, &ranges, &columns);
    }
}

#[test]
fn the_dual_rule_meets_minimums_or_shows_that_nothing_does() {
    let (random, mut refuted) = (&mut Random::new(2), 0);
    for rows in (1..8).cycle().take(300) {
        let lows = (0..rows).map(|_| 45.0 * random.unit());
        let ranges = lows.map(|low| (low, low + 5.0)).collect_vec();
        let columns = random_columns(rows, random);
        let mut program = with_columns(&ranges, &columns);
        complete(async |meter| program.meet_the_ranges(1000, meter).await);
        // No cost is above zero, so such a bound is a refutation.
        if bound(&program, &ranges, &columns) > 0.5 {
            refuted += 1;
        } else {
            assert_optimal(&program, &ranges, &columns);
        }
    }
    assert!((30..270).contains(&refuted), "{refuted}");
}

#[test]
fn a_covering_goes_on_when_patterns_are_added() {
    let mut program = Simplex::covering(&[4.0, 6.0], &[2.0], 10.0, &mut Random::new(3));
    assert!((program.cost() - 100.0).abs() < 1e-2);
    let patterns = [
        (Column { cost: 1.0, entries: vec![(0, 2.0), (1, 1.0), (2, 1.0)] }, 42.0),
        (Column { cost: 3.0, entries: vec![(1, 2.0)] }, 8.0),
    ];
    for (pattern, cost) in patterns {
        program.add(pattern, f64::INFINITY);
        complete(async |meter| program.lower_the_cost(meter).await);
        assert!((program.cost() - cost).abs() < 1e-2, "{}", program.cost());
    }
    assert!(program.solution().iter().all(|amount| (amount - 2.0).abs() < 1e-2));
}
