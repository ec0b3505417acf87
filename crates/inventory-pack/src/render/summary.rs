//! A solution in a few plain sentences.

use itertools::Itertools;

use super::scene::item_title;
use crate::model::{Problem, Reason, Solution, Status};

/// The most items that are named as a cause.
const MAX_NAMED: usize = 5;

/// Says what is packed, which rotation rule held, and what is proven.
pub fn summary(problem: &Problem, solution: &Solution) -> String {
    let units = problem.units;
    let profit = units.profit(solution.profit());
    let verdict = match (solution.status(), solution.upper_bound()) {
        (Status::Optimal, _) => format!("Profit {profit}: optimal (proven)."),
        (Status::Feasible, None) => format!("Profit {profit}: feasible. This method proves no bound."),
        (Status::Feasible, Some(bound)) => {
            let gap = 100.0 * (bound - solution.profit()) as f64 / bound as f64;
            let gap = if gap < 0.01 { "under 0.01".to_owned() } else { format!("{gap:.2}") };
            format!("Profit {profit}: feasible. No layout earns more than {}, a gap of {gap}%.", units.profit(bound))
        }
        (Status::Infeasible, _) => "Infeasible (proven): no layout holds every required copy.".into(),
        (Status::Unknown, _) => "Unknown: the search stopped before it found a legal layout, or a proof that there is none.".into(),
    };
    let facts = if solution.status().has_layout() {
        vec![packed(problem, solution)]
    } else {
        causes(problem, solution)
    };
    let rotation = match problem.items.iter().filter(|item| problem.may_rotate(item)).count() {
        0 => "No item may be turned.".to_owned(),
        _ if is_from_textbook_method(solution) => {
            "The problem allows turns, but this method makes none.".to_owned()
        }
        count if count == problem.items.len() => "Every item may be turned.".to_owned(),
        count => format!("{count} of the {} items may be turned.", problem.items.len()),
    };
    facts.into_iter().chain([rotation, verdict]).map(|line| line + "\n").collect()
}

/// Only the full solver gives a bound. A turned copy can only have come from a starting layout.
fn is_from_textbook_method(solution: &Solution) -> bool {
    solution.status().has_layout()
        && solution.upper_bound().is_none()
        && !solution.placements().iter().any(|placement| placement.rotated)
}

fn packed(problem: &Problem, solution: &Solution) -> String {
    let units = problem.units;
    let copies: u128 = problem.items.iter().map(|item| u128::from(item.copies)).sum();
    let items =
        solution.placements().iter().filter_map(|placement| problem.items.get(placement.item));
    let weight = items.map(|item| item.weight).sum();
    let weight = match problem.max_weight {
        Some(limit) => format!(", weight {} of {}", units.weight(weight), units.weight(limit)),
        None if weight > 0 => format!(", weight {}", units.weight(weight)),
        None => String::new(),
    };
    format!("Packed {} of {copies} copies{weight}.", solution.placements().len())
}

/// The reasons for having no layout that can be seen without a search.
fn causes(problem: &Problem, solution: &Solution) -> Vec<String> {
    let left_out = solution.layout().left_out(problem).into_iter();
    let hopeless = left_out.filter(|left| {
        matches!(left.reason(), Reason::TooLarge | Reason::TooHeavy)
            && problem.items[left.item()].min_copies > 0
    });
    let mut causes = (hopeless.take(MAX_NAMED))
        .map(|left| {
            format!(
                "Required, but {}: {}.",
                left.reason(),
                item_title(&problem.items[left.item()], left.item())
            )
        })
        .collect_vec();
    let required = |each: fn(&crate::model::Item) -> u64| {
        let amounts = problem
            .items
            .iter()
            .map(|item| each(item).saturating_mul(item.min_copies.max(item.pins.len() as u64)));
        amounts.fold(0, u64::saturating_add)
    };
    let (area, weight, units) =
        (required(|item| item.area()), required(|item| item.weight), problem.units);
    let room: u64 = problem.containers.iter().map(|container| container.open_area()).sum();
    if area > room && area < u64::MAX {
        causes.push(format!(
            "The required copies have an area of {}, and there is room for {}.",
            units.area(area),
            units.area(room)
        ));
    }
    if let Some(limit) = problem.max_weight.filter(|&limit| weight > limit && weight < u64::MAX) {
        causes.push(format!(
            "The required copies weigh {}, and the limit is {}.",
            units.weight(weight),
            units.weight(limit)
        ));
    }
    causes
}
