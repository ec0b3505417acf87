//! The checks that a problem passes once, so that nothing after them overflows or panics.

use std::collections::HashSet;

use itertools::Itertools;

use super::ProblemErrorKind as Kind;
use super::check::geometry_faults;
use super::geometry::slice_count;
use super::limits::*;
use super::{Container, Fault, Item, Objective, Problem, ProblemError, Rect, Subject, totals};

type Outcome = Result<(), ProblemError>;

const TOTAL_COST: &str = "the total cost of the containers";

/// Checks every part, and clips the blocked areas to their containers.
pub(super) fn validate(problem: &mut Problem) -> Outcome {
    require(!problem.containers.is_empty(), Subject::Problem, Kind::NoContainers)?;
    check_counts(problem)?;
    require(problem.stages != Some(0), Subject::Problem, Kind::NoStages)?;
    check_objective(problem)?;
    check_containers(problem)?;
    for (index, item) in problem.items.iter().enumerate() {
        check_item(item, Subject::Item(index))?;
    }
    check_unlimited_items(problem)?;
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

fn check_objective(problem: &Problem) -> Outcome {
    let measuring = problem.objective.filter(|&objective| objective != Objective::Containers);
    if let Some(objective) = measuring {
        let is_one = matches!(problem.containers[..], [Container { copies: Some(1), .. }]);
        require(is_one, Subject::Problem, Kind::NotOneContainer(objective))?;
    }
    for (index, container) in problem.containers.iter().enumerate() {
        let subject = Subject::Container(index);
        require(
            !container.is_width_open || measuring == Some(Objective::Area),
            subject,
            Kind::OpenWidth,
        )?;
        require(!container.is_height_open || measuring.is_some(), subject, Kind::OpenHeight)?;
    }
    Ok(())
}

fn check_containers(problem: &mut Problem) -> Outcome {
    let mut slices = 0;
    for (index, container) in problem.containers.iter_mut().enumerate() {
        check_sides(container.width, container.height, Subject::Container(index))?;
        within(container.margin, MAX_LENGTH, "the margin", Subject::Container(index))?;
        within(container.cost(), MAX_TOTAL_COST, TOTAL_COST, Subject::Container(index))?;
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

fn check_unlimited_items(problem: &Problem) -> Outcome {
    let endless = problem.containers.iter().position(|container| container.copies.is_none());
    for (index, item) in problem.items.iter().enumerate().filter(|(_, item)| item.is_unlimited) {
        let subject = Subject::Item(index);
        require(problem.least_copies(item) < item.copies, subject, Kind::UnlimitedRequired)?;
        if let Some(container) = endless {
            return Err(ProblemError::new(
                subject,
                Kind::BothUnlimited(Subject::Container(container)),
            ));
        }
    }
    Ok(())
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
        Some(&Fault::UnknownContainerCopy { placement }) => (placement, Kind::PinOutOfStock),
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
    let total = |value: u128, limit, quantity| within(value, limit, quantity, Subject::Problem);
    let placements = totals::most_placements(problem);
    total(placements, MAX_PLACEMENTS, "the number of placements that a layout could hold")?;
    let usable = totals::usable_copies(problem, placements);
    let room = totals::room(problem, &usable);
    total(room, MAX_TOTAL_AREA, "the total area of the containers")?;
    total(totals::cost(problem, &usable), MAX_TOTAL_COST, TOTAL_COST)?;
    total(totals::most_profit(problem, room), MAX_TOTAL_PROFIT, "the total profit")
}
