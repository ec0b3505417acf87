//! An answer in a few plain sentences.

mod causes;
mod plan;
mod profit;
mod rules;
mod turned;

pub use plan::plan_summary;
pub use profit::summary;

use super::words::percent;
use crate::answer::Answer;
use crate::model::{Layout, Problem};

/// The [`summary`] or the [`plan_summary`], whichever the answer calls for.
pub fn answer_summary(problem: &Problem, answer: &Answer) -> String {
    match answer {
        Answer::MostProfit(solution) => summary(problem, solution),
        Answer::Least(plan) => plan_summary(problem, plan),
    }
}

fn lines(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().map(|line| line + "\n").collect()
}

fn rotation(problem: &Problem) -> String {
    let rule = match problem.items.iter().filter(|item| problem.may_rotate(item)).count() {
        0 => "No item may be turned.".to_owned(),
        count if count == problem.items.len() => "Every item may be turned.".to_owned(),
        count => format!("{count} of the {} items may be turned.", problem.items.len()),
    };
    turned::would_fit_turned(problem).into_iter().fold(rule, |rule, hint| format!("{rule} {hint}"))
}

/// The layout's weight, as the end of a sentence, where that matters.
fn weight(problem: &Problem, layout: &Layout) -> String {
    let units = problem.units;
    let weight = layout.weight(problem);
    match problem.max_weight {
        Some(limit) => format!(", weight {} of {}", units.weight(weight), units.weight(limit)),
        None if weight > 0 => format!(", weight {}", units.weight(weight)),
        None => String::new(),
    }
}

/// How much is covered of the containers that hold anything, as the end of a sentence.
fn fill(problem: &Problem, layout: &Layout) -> String {
    let in_use = layout.usage(problem).into_iter().filter(|usage| usage.copies() > 0);
    let (used, open) = in_use.fold((0, 0), |(used, open), usage| {
        (used + u128::from(usage.used_area()), open + u128::from(usage.open_area()))
    });
    if used == 0 { String::new() } else { format!("; {} used", percent(used, open)) }
}

/// How far the lesser figure is below the greater.
fn gap(lesser: u64, greater: u64) -> String {
    let gap = 100.0 * greater.saturating_sub(lesser) as f64 / greater.max(1) as f64;
    if gap < 0.01 { "a gap of under 0.01%".to_owned() } else { format!("a gap of {gap:.2}%") }
}
