//! The most that any layout of a problem could hold, cover, cost and earn.
//!
//! Wherever containers are summed, `copies` says how often each one counts.

use itertools::Itertools;

use super::fractional::fill_fractionally;
use super::limits::{MAX_PLACEMENTS, MAX_TOTAL_PROFIT};
use super::{Item, Problem, Rect};

/// A bound on the placements of a legal layout, if that is within [`MAX_PLACEMENTS`].
pub(super) fn most_placements(problem: &Problem) -> u128 {
    if problem.objective.is_some() {
        return problem.items.iter().map(|item| u128::from(item.copies)).sum();
    }
    // A layout past the limit is still past it when cut down to this many copies of each container.
    let copies = stock_up_to(problem, MAX_PLACEMENTS + 1);
    let own_limits = (problem.containers.iter().zip(&copies))
        .filter(|&(_, &copies)| copies > 0)
        .map(|(container, &copies)| Some(u128::from(container.max_weight?) * u128::from(copies)))
        .sum::<Option<u128>>();
    let weight_limit = own_limits.into_iter().chain(problem.max_weight.map(u128::from)).min();
    let area = |item: &Item| grown_area(problem, item.width, item.height);
    let count = most_value(problem, |_| 1, area, room(problem, &copies), MAX_PLACEMENTS);
    weight_limit.map_or(count, |limit| {
        count.min(most_value(problem, |_| 1, |item| item.weight.into(), limit, MAX_PLACEMENTS))
    })
}

/// The copies of each container that a layout of so many placements could use.
pub(super) fn usable_copies(problem: &Problem, placements: u128) -> Vec<u32> {
    stock_up_to(problem, placements.clamp(1, MAX_PLACEMENTS.into()) as u64)
}

fn stock_up_to(problem: &Problem, most: u64) -> Vec<u32> {
    problem.containers.iter().map(|own| own.copies.unwrap_or(most).min(most) as u32).collect()
}

/// The area of the containers, each side grown by the spacing.
pub(super) fn room(problem: &Problem, copies: &[u32]) -> u128 {
    (problem.containers.iter().zip(copies))
        .map(|(own, &copies)| grown_area(problem, own.width, own.height) * u128::from(copies))
        .sum()
}

pub(super) fn cost(problem: &Problem, copies: &[u32]) -> u128 {
    (problem.containers.iter().zip(copies))
        .map(|(own, &copies)| u128::from(own.cost()) * u128::from(copies))
        .sum()
}

/// A bound on the profit in so much [`room`]. Under an objective, the profit of every copy.
pub(super) fn most_profit(problem: &Problem, room: u128) -> u128 {
    let capacity = if problem.objective.is_some() { u128::MAX } else { room };
    let area = |item: &Item| grown_area(problem, item.width, item.height);
    most_value(problem, |item| item.profit.into(), area, capacity, MAX_TOTAL_PROFIT)
}

fn grown_area(problem: &Problem, width: u32, height: u32) -> u128 {
    Rect::new(0, 0, width, height).grown(problem.spacing).area().into()
}

/// A bound on the value of any copies whose sizes sum to at most `capacity`: the fractional knapsack,
/// unless a looser bound is within `limit` already.
fn most_value(
    problem: &Problem,
    value: impl Fn(&Item) -> u128,
    size: impl Fn(&Item) -> u128,
    capacity: u128,
    limit: u64,
) -> u128 {
    let affordable = problem.items.iter().filter(|item| size(item) <= capacity);
    let mut offers =
        affordable.map(|item| (value(item), size(item), u128::from(item.copies))).collect_vec();
    let everything =
        offers.iter().fold(0u128, |sum, (value, _, copies)| sum.saturating_add(value * copies));
    if everything <= limit.into() {
        return everything;
    }
    let best_first = |a: &(u128, u128, u128), b: &(u128, u128, u128)| (b.0 * a.1).cmp(&(a.0 * b.1));
    let filling =
        fill_fractionally(&mut offers, best_first, |(_, size, copies)| size * copies, capacity);
    let part =
        filling.critical.map_or(0, |(value, size, _)| value.saturating_mul(filling.room) / size);
    filling.whole.iter().fold(part, |sum, (value, _, copies)| sum.saturating_add(value * copies))
}
