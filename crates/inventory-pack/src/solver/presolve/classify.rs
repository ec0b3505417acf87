//! Sorts the user's items into classes, figures and accesses, and keeps the limits that could bind.

use std::collections::HashMap;

use itertools::Itertools;

use super::rules::{Class, Limit, PLAIN_CLASS, RECTANGLE, Rules};
use super::stacks::Stacking;
use crate::model::{Cells, Item, Layout, Placement, Pose, Problem};

pub(super) struct Classifier<'a> {
    problem: &'a Problem,
    pub rules: Rules,
    /// The position in the rules of each of the problem's limits that is kept.
    kept: Vec<Option<u32>>,
    classes: HashMap<Class, u32>,
    figures: HashMap<Vec<Cells>, u32>,
}

impl<'a> Classifier<'a> {
    /// `None` proves that a limit cannot be met.
    pub(super) fn new(
        problem: &'a Problem,
        stacking: &Stacking,
        pins: &[Placement],
    ) -> Option<Self> {
        let (mut rules, mut kept) = (Rules::default(), Vec::new());
        if !problem.limits.is_empty() {
            let pinned = Layout { placements: pins.to_vec() }.counts(problem);
            let least = problem
                .items
                .iter()
                .zip(&pinned)
                .map(|(item, &pinned)| problem.least_copies(item).max(pinned));
            let [least, most, pinned] =
                [least.collect(), problem.items.iter().map(|item| item.copies).collect(), pinned]
                    .map(|counts: Vec<u64>| problem.resources_taken(counts));
            for (index, limit) in problem.limits.iter().enumerate() {
                let max = limit.max.unwrap_or(u64::MAX);
                if least[index] > max || most[index] < limit.min {
                    return None;
                }
                let min = if least[index] < limit.min { limit.min - pinned[index] } else { 0 };
                kept.push((min > 0 || stacking.maximum_binds[index]).then(|| {
                    rules.limits.push(Limit { min, max: max - pinned[index] });
                    rules.limits.len() as u32 - 1
                }));
            }
        }
        let classes = HashMap::from([(rules.classes[0].clone(), PLAIN_CLASS)]);
        Some(Self { problem, rules, kept, classes, figures: HashMap::new() })
    }

    /// An item's figure, and the user's pose for each of its looks.
    pub(super) fn figure(&mut self, item: &Item) -> (u32, Vec<Pose>) {
        let Some(cells) = item.irregular() else { return (RECTANGLE, Vec::new()) };
        let looks =
            self.problem.poses(item).map(|pose| (self.problem.as_placed(cells, pose), pose));
        let (looks, poses): (Vec<_>, _) = looks.sorted().unzip();
        let figure = self.figures.entry(looks).or_insert_with_key(|looks| {
            self.rules.figures.push(looks.clone());
            self.rules.figures.len() as u32 - 1
        });
        (*figure, poses)
    }

    /// The class of `each` copies of an item that go as one.
    pub(super) fn class(&mut self, item: &Item, figure: u32, each: u32) -> u32 {
        if figure == RECTANGLE && self.rules.limits.is_empty() {
            return PLAIN_CLASS;
        }
        let class = Class { figure, stack: 1, uses: self.uses(item, each) };
        *self.classes.entry(class).or_insert_with_key(|class| {
            self.rules.classes.push(class.clone());
            self.rules.classes.len() as u32 - 1
        })
    }

    /// A new class for a divisible item. Its copies also count toward the limit `counter`, if there is one.
    pub(super) fn stacking_class(&mut self, item: &Item, figure: u32, counter: Option<u32>) -> u32 {
        let mut uses = self.uses(item, 1);
        uses.extend(counter.map(|limit| (limit, 1)));
        self.rules.classes.push(Class { figure, stack: item.stack(), uses });
        self.rules.has_stacks = true;
        self.rules.classes.len() as u32 - 1
    }

    /// A new limit, which asks for at least so many of what counts toward it.
    pub(super) fn counter(&mut self, min: u64) -> u32 {
        self.rules.limits.push(Limit { min, max: u64::MAX });
        self.rules.limits.len() as u32 - 1
    }

    fn uses(&self, item: &Item, each: u32) -> Vec<(u32, u64)> {
        let uses = self.problem.limited_uses(item);
        uses.filter_map(|(limit, amount)| {
            Some((self.kept[limit]?, amount.saturating_mul(each.into())))
        })
        .collect()
    }
}

/// Gives items one `access` when the same containers accept them. Access 0 is accepted only where anything is.
pub(super) struct Accesses<'a> {
    /// The distinct lists of accepted tags.
    lists: HashMap<&'a [String], usize>,
    lists_by_tag: HashMap<&'a str, Vec<usize>>,
    /// The access of each set of lists, and the accesses of each list.
    known: HashMap<Vec<usize>, u32>,
    accepted: Vec<Vec<u32>>,
}

impl<'a> Accesses<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let lists = problem
            .containers
            .iter()
            .filter_map(|container| container.accepts())
            .unique()
            .collect_vec();
        let tags = lists
            .iter()
            .enumerate()
            .flat_map(|(index, list)| list.iter().map(move |tag| (tag.as_str(), index)));
        let mut accesses = Self {
            lists_by_tag: tags.into_group_map(),
            known: HashMap::from([(Vec::new(), 0)]),
            accepted: vec![Vec::new(); lists.len()],
            lists: lists.into_iter().zip(0..).collect(),
        };
        for item in problem.items.iter().take_while(|_| !accesses.lists.is_empty()).collect_vec() {
            let (lists, next) = (accesses.lists_of(item), accesses.known.len() as u32);
            accesses.known.entry(lists).or_insert_with_key(|lists| {
                lists.iter().for_each(|&list| accesses.accepted[list].push(next));
                next
            });
        }
        accesses
    }

    pub(super) fn of(&self, item: &Item) -> u32 {
        if self.lists.is_empty() { 0 } else { self.known[&self.lists_of(item)] }
    }

    /// The accesses that a container with this list of tags accepts, rising.
    pub(super) fn accepted_by(&self, list: &[String]) -> &[u32] {
        &self.accepted[self.lists[list]]
    }

    fn lists_of(&self, item: &Item) -> Vec<usize> {
        let lists = item.tags().iter().filter_map(|tag| self.lists_by_tag.get(tag.as_str()));
        lists.flatten().copied().sorted_unstable().dedup().collect()
    }
}
