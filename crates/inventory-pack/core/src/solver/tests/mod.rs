//! The solver as a whole, against brute force and on known traps.

mod budgets;
mod climber;
mod extremes;
mod games;
mod guillotine;
mod measures;
mod minimums;
mod pausing;
mod pinned;
mod planted;
mod properties;
mod scales;
mod stock;
mod traps;

use crate::{Options, Problem, Solution, Status, check, solve};

fn solved(problem: &Problem, steps: u64) -> Solution {
    let solution = solve(problem, &Options::default().with_steps(steps)).unwrap();
    if solution.status().has_layout() {
        assert_eq!(check(problem, solution.layout()), [], "{problem:?}");
    }
    solution
}

/// The proven optimum, or `None` for a proof that there is no layout.
fn proven(problem: &Problem) -> Option<u64> {
    let solution = solved(problem, 2_000_000);
    assert!(
        matches!(solution.status(), Status::Optimal | Status::Infeasible),
        "{solution:?} for {problem:?}"
    );
    solution.upper_bound()
}
