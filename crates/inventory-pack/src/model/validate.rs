//! The checks that a problem passes once, so that nothing after them overflows or panics.

use std::collections::HashSet;

use itertools::Itertools;

use super::ProblemErrorKind as Kind;
use super::check::geometry_faults;
use super::fractional::fill_fractionally;
use super::geometry::slice_count;
use super::limits::*;
use super::{Fault, Item, Problem, ProblemError, Rect, Subject};

type Outcome = Result<(), ProblemError>;

/// Checks every part, and clips the blocked areas to their containers.
pub(super) fn validate(problem: &mut Problem) -> Outcome {
    require(!problem.containers.is_empty(), Subject::Problem, Kind::NoContainers)?;
    check_counts(problem)?;
    check_containers(problem)?;
    for (index, item) in problem.items.iter().enumerate() {
        check_item(item, Subject::Item(index))?;
    }
    check_ids(problem.containers.iter().map(|container| container.id()), Subject::Container)?;
    check_ids(problem.items.iter().map(Item::id), Subject::Item)?;
    check_pins(problem)?;
    check_totals(problem)
}

fn require(holds: bool, subject: Subject, kind: Kind) -> Outcome {
    if holds { Ok(()) } else { Err(ProblemError::new(subject, kind)) }
}

fn within(
    value: impl Into<u128>,
    limit: impl Into<u64>,
    quantity: &'static str,
    subject: Subject,
) -> Outcome {
    let limit = limit.into();
    require(value.into() <= limit.into(), subject, Kind::PastLimit { quantity, limit })
}

fn check_sides(width: u32, height: u32, subject: Subject) -> Outcome {
    require(width > 0 && height > 0, subject, Kind::ZeroSide)?;
    within(width.max(height), MAX_LENGTH, "the length of a side", subject)
}

fn check_counts(problem: &Problem) -> Outcome {
    let blocked: usize = problem.containers.iter().map(|container| container.blocked.len()).sum();
    let pins: usize = problem.items.iter().map(|item| item.pins.len()).sum();
    let count = |value: usize, limit: usize, quantity| {
        within(value as u64, limit as u64, quantity, Subject::Problem)
    };
    count(problem.containers.len(), MAX_CONTAINERS, "the number of containers")?;
    count(problem.items.len(), MAX_ITEMS, "the number of item types")?;
    count(blocked + pins, MAX_OBSTACLES, "the number of blocked areas and pins")?;
    within(problem.spacing, MAX_LENGTH, "the spacing", Subject::Problem)
}

fn check_containers(problem: &mut Problem) -> Outcome {
    let mut slices = 0;
    for (index, container) in problem.containers.iter_mut().enumerate() {
        check_sides(container.width, container.height, Subject::Container(index))?;
        within(container.margin, MAX_LENGTH, "the margin", Subject::Container(index))?;
        let walls = Rect::new(0, 0, container.width, container.height);
        for (position, area) in container.blocked.iter_mut().enumerate() {
            let subject = Subject::Blocked(index, position);
            check_sides(area.width, area.height, subject)?;
            *area = area
                .intersection(&walls)
                .ok_or(ProblemError::new(subject, Kind::BlockedOutside))?;
        }
        let grown = container.blocked.iter().map(|area| area.grown(problem.spacing)).collect_vec();
        slices += slice_count(&container.blocked).max(slice_count(&grown));
        within(
            slices,
            MAX_BLOCKED_SLICES,
            "the slices that blocked areas cut each other into",
            Subject::Container(index),
        )?;
    }
    Ok(())
}

fn check_item(item: &Item, subject: Subject) -> Outcome {
    check_sides(item.width, item.height, subject)?;
    within(item.weight, MAX_ITEM_WEIGHT, "the weight of a copy", subject)?;
    within(item.profit, MAX_TOTAL_PROFIT, "the total profit", subject)?;
    require(item.min_copies <= item.copies, subject, Kind::MinimumAboveCopies)?;
    require(item.pins.len() as u64 <= item.copies, subject, Kind::PinsAboveCopies)
}

fn check_ids<'a>(
    ids: impl Iterator<Item = Option<&'a str>>,
    subject: fn(usize) -> Subject,
) -> Outcome {
    let mut seen = HashSet::new();
    match ids
        .enumerate()
        .filter_map(|(index, id)| Some((index, id?)))
        .find(|(_, id)| !seen.insert(*id))
    {
        Some((index, id)) => {
            Err(ProblemError::new(subject(index), Kind::RepeatedId(id.to_owned())))
        }
        None => Ok(()),
    }
}

fn check_pins(problem: &Problem) -> Outcome {
    let pinned = problem.pinned().collect_vec();
    let subject = |placement: usize| {
        let item = pinned[placement].item;
        Subject::Pin(item, placement - pinned.partition_point(|other| other.item < item))
    };
    let (placement, kind) = match geometry_faults(problem, &pinned).first() {
        Some(&Fault::UnknownContainer { placement }) => (placement, Kind::PinInUnknownContainer),
        Some(&Fault::Rotated { placement }) => (placement, Kind::PinRotated),
        Some(&(Fault::Outside { placement } | Fault::InMargin { placement })) => {
            (placement, Kind::PinOutside)
        }
        Some(&(Fault::CoversBlocked { placement } | Fault::NearBlocked { placement })) => {
            (placement, Kind::PinOnBlocked)
        }
        Some(&(Fault::Overlap { first, second } | Fault::TooClose { first, second })) => {
            (second, Kind::PinsClash(subject(first)))
        }
        _ => return Ok(()),
    };
    Err(ProblemError::new(subject(placement), kind))
}

fn check_totals(problem: &Problem) -> Outcome {
    let grown_area =
        |width, height| u128::from(Rect::new(0, 0, width, height).grown(problem.spacing).area());
    let room: u128 = problem
        .containers
        .iter()
        .map(|container| grown_area(container.width, container.height))
        .sum();
    within(room, MAX_TOTAL_AREA, "the total area of the containers", Subject::Problem)?;

    let own_limits = problem
        .containers
        .iter()
        .map(|container| container.max_weight.map(u128::from))
        .sum::<Option<u128>>();
    let weight_limit = own_limits.into_iter().chain(problem.max_weight.map(u128::from)).min();
    let area = |item: &Item| grown_area(item.width, item.height);
    let count = most_value(problem, |_| 1, area, room, MAX_PLACEMENTS);
    let count = weight_limit.map_or(count, |limit| {
        count.min(most_value(problem, |_| 1, |item| item.weight.into(), limit, MAX_PLACEMENTS))
    });
    within(
        count,
        MAX_PLACEMENTS,
        "the number of placements that a layout could hold",
        Subject::Problem,
    )?;
    let profit = most_value(problem, |item| item.profit.into(), area, room, MAX_TOTAL_PROFIT);
    within(profit, MAX_TOTAL_PROFIT, "the total profit", Subject::Problem)
}

/// A bound on the value of any copies whose costs sum to at most `capacity`: the fractional knapsack,
/// unless a looser bound is within `limit` already.
fn most_value(
    problem: &Problem,
    value: impl Fn(&Item) -> u128,
    cost: impl Fn(&Item) -> u128,
    capacity: u128,
    limit: u64,
) -> u128 {
    let affordable = problem.items.iter().filter(|item| cost(item) <= capacity);
    let mut offers =
        affordable.map(|item| (value(item), cost(item), u128::from(item.copies))).collect_vec();
    let everything =
        offers.iter().fold(0u128, |sum, (value, _, copies)| sum.saturating_add(value * copies));
    if everything <= limit.into() {
        return everything;
    }
    let best_first = |a: &(u128, u128, u128), b: &(u128, u128, u128)| (b.0 * a.1).cmp(&(a.0 * b.1));
    let filling =
        fill_fractionally(&mut offers, best_first, |(_, cost, copies)| cost * copies, capacity);
    let part =
        filling.critical.map_or(0, |(value, cost, _)| value.saturating_mul(filling.room) / cost);
    filling.whole.iter().fold(part, |sum, (value, _, copies)| sum.saturating_add(value * copies))
}
