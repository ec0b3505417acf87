//! A solution for the most profit, or for the most copies of one item.

use super::causes::causes;
use super::rules::rules;
use super::{fill, gap, lines, rotation, weight};
use crate::model::{Problem, Reason, Solution, Status};
use crate::words::{agreeing, common_name, counted_as, counted_containers};

/// Says what is packed, which rotation rule held, and what is proven.
///
/// When the problem is one item with unlimited copies, the answer is a count: "10 fit, proven most".
pub fn summary(problem: &Problem, solution: &Solution) -> String {
    let facts = if solution.status().has_layout() {
        [packed(problem, solution)].into_iter().chain(rules(problem, solution.layout())).collect()
    } else {
        causes(problem)
    };
    let may_turn = problem.items.iter().any(|item| problem.may_rotate(item));
    let rotation = if may_turn && is_from_textbook_method(solution) {
        "The problem allows turns, but this method makes none.".to_owned()
    } else {
        rotation(problem)
    };
    let verdict = match &problem.items[..] {
        // With no profit to earn, the bound on it says nothing of the count.
        [item] if item.is_unlimited && item.profit > 0 && solution.status().has_layout() => {
            count_verdict(problem, solution, item.profit)
        }
        _ => profit_verdict(problem, solution),
    };
    lines(facts.into_iter().chain([rotation, verdict]))
}

fn profit_verdict(problem: &Problem, solution: &Solution) -> String {
    let units = problem.units;
    let profit = units.profit(solution.profit());
    match (solution.status(), solution.upper_bound()) {
        (Status::Optimal, _) => format!("Profit {profit}: optimal (proven)."),
        (Status::Feasible, None) => format!("Profit {profit}: feasible. This method proves no bound."),
        (Status::Feasible, Some(bound)) => {
            let gap = gap(solution.profit(), bound);
            format!("Profit {profit}: feasible. No layout earns more than {}, {gap}.", units.profit(bound))
        }
        (Status::Infeasible, _) if !problem.limits.is_empty() => {
            "Infeasible (proven): no layout holds every required copy and keeps the limits on resources.".into()
        }
        (Status::Infeasible, _) => "Infeasible (proven): no layout holds every required copy.".into(),
        (Status::Unknown, _) => "Unknown: the search stopped before it found a legal layout, or a proof that there is none.".into(),
    }
}

fn count_verdict(problem: &Problem, solution: &Solution, profit_of_one: u64) -> String {
    let count = solution.layout().copies();
    let most = solution.upper_bound().map(|bound| bound / profit_of_one);
    let (fit, fill) = (agreeing(count, "fits", "fit"), fill(problem, solution.layout()));
    match most {
        Some(0) => match solution.layout().left_out(problem).first().map(|left| left.reason()) {
            Some(reason @ (Reason::TooLarge | Reason::TooHeavy)) => {
                format!("None fits (proven): it is {reason}.")
            }
            _ => "None fits (proven).".to_owned(),
        },
        Some(most) if most <= count => format!("{count} {fit}, proven most{fill}."),
        Some(most) => format!("{count} {fit}, and no more than {most} can{fill}."),
        None => format!("{count} {fit}{fill}. This method proves no bound."),
    }
}

/// Only the full solver gives a bound. A turned copy can only have come from a starting layout.
fn is_from_textbook_method(solution: &Solution) -> bool {
    solution.status().has_layout()
        && solution.upper_bound().is_none()
        && !solution.placements().iter().any(|placement| placement.rotated)
}

fn packed(problem: &Problem, solution: &Solution) -> String {
    let count = solution.layout().copies();
    let copies = if problem.items.iter().any(|item| item.is_unlimited) {
        counted_as(count, "copy", "copies")
    } else {
        let all: u128 = problem.items.iter().map(|item| u128::from(item.copies)).sum();
        format!("{count} of {all} copies")
    };
    format!("Packed {copies}{}{}.", spread(problem, solution), weight(problem, solution.layout()))
}

/// How many containers are used, where the problem has a stock of copies.
fn spread(problem: &Problem, solution: &Solution) -> String {
    if problem.containers.iter().all(|container| container.copies == Some(1)) {
        return String::new();
    }
    match solution.layout().used_copies(problem).iter().sum() {
        0 => String::new(),
        used => format!(
            " in {}",
            counted_containers(used, common_name(problem.containers.iter()).as_deref())
        ),
    }
}
