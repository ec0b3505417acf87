//! The reasons for having no layout that can be seen without a search.

use itertools::{Itertools, izip};

use crate::model::{Container, Item, Layout, Problem, Reason};
use crate::words::{agreeing, item_title, resource_name, size};

/// The most items that are named as a cause.
const MAX_NAMED: usize = 5;

pub(super) fn causes(problem: &Problem) -> Vec<String> {
    let mut causes = hopeless_items(problem);
    let least = |item: &Item| problem.least_copies(item).max(item.pinned_copies());
    let required =
        |all: &dyn Fn(&Item) -> u64| problem.items.iter().map(all).fold(0, u64::saturating_add);
    let area =
        required(&|item| item.area().saturating_mul(least(item).div_ceil(item.stack().into())));
    let (weight, units) =
        (required(&|item| item.weight.saturating_mul(least(item))), problem.units);
    let room = in_stock(problem, Container::open_area);
    if area > room && area < u64::MAX {
        causes.push(format!(
            "The required copies have an area of {}, and there is room for {}.",
            units.area(area),
            units.area(room)
        ));
    }
    let bearable = in_stock(problem, |container| container.max_weight.unwrap_or(u64::MAX));
    let excess = match problem.max_weight {
        Some(limit) if weight > limit => Some(("the limit is", limit)),
        _ => (weight > bearable).then_some(("the containers bear", bearable)),
    };
    if let Some((words, limit)) = excess.filter(|_| weight < u64::MAX) {
        causes.push(format!(
            "The required copies weigh {}, and {words} {}.",
            units.weight(weight),
            units.weight(limit)
        ));
    }
    causes.extend(unmet_limits(problem, least).take(MAX_NAMED));
    causes
}

/// The limits on resources that the required copies pass, or that all copies together do not reach.
fn unmet_limits(problem: &Problem, least: impl Fn(&Item) -> u64) -> impl Iterator<Item = String> {
    let required = problem.resources_taken(problem.items.iter().map(least));
    let all = problem.resources_taken(problem.items.iter().map(Item::copies));
    izip!(&problem.limits, required, all).filter_map(|(limit, required, all)| {
        let (name, amount) = (resource_name(limit), |value| problem.units.amount(value));
        match limit.max {
            Some(max) if required > max && required < u64::MAX => Some(format!(
                "The required copies use {} of {name}, and the most is {}.",
                amount(required),
                amount(max)
            )),
            _ => (all < limit.min).then(|| {
                format!(
                    "All copies together use {} of {name}, and the least is {}.",
                    amount(all),
                    amount(limit.min)
                )
            }),
        }
    })
}

/// The sum over every copy of every container, which stops at `u64::MAX`.
fn in_stock(problem: &Problem, each: impl Fn(&Container) -> u64) -> u64 {
    (problem.containers.iter())
        .map(|container| each(container).saturating_mul(container.copies.unwrap_or(u64::MAX)))
        .fold(0, u64::saturating_add)
}

/// The required items that no empty container takes.
fn hopeless_items(problem: &Problem) -> Vec<String> {
    let mut hopeless = Layout::default().left_out(problem).into_iter().filter(|left| {
        matches!(left.reason(), Reason::TooLarge | Reason::TooHeavy | Reason::NotAccepted)
            && problem.least_copies(&problem.items[left.item()]) > 0
    });
    let named = hopeless.by_ref().take(MAX_NAMED).map(|left| {
        let item = &problem.items[left.item()];
        let title = item_title(item, left.item());
        match left.reason() {
            reason if problem.objective.is_none() => format!("Required, but {reason}: {title}."),
            Reason::NotAccepted => format!("Accepted by no container that it fits: {title}."),
            Reason::TooHeavy => format!(
                "Too heavy for any container: {title}, weight {}.",
                problem.units.weight(item.weight)
            ),
            _ => format!(
                "Too large for any container: {title}, {}.",
                size(problem, item.width, item.height)
            ),
        }
    });
    let mut lines = named.collect_vec();
    if let more @ 1.. = hopeless.count() as u64 {
        lines.push(format!("{more} more {} nowhere.", agreeing(more, "item fits", "items fit")));
    }
    lines
}
