//! Limits on named resources, such as gold, volume or the number of weapons.

use super::{Item, Layout, Problem, ProblemBuilder};

/// The least and the most of a resource that all packed copies may take together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ResourceLimit {
    #[doc(hidden)]
    pub resource: String,
    #[doc(hidden)]
    pub min: u64,
    #[doc(hidden)]
    pub max: Option<u64>,
}

impl ResourceLimit {
    /// The name by which items [use](Item::with_use) it.
    pub fn resource(&self) -> &str {
        &self.resource
    }

    /// The least that a layout must take.
    pub fn min(&self) -> u64 {
        self.min
    }

    /// The most that a layout may take, if that is limited.
    pub fn max(&self) -> Option<u64> {
        self.max
    }
}

impl ProblemBuilder {
    /// Requires all packed copies together to take from `min` to `max` of a resource, in place of any
    /// earlier limit on it.
    pub fn limit(mut self, resource: impl Into<String>, min: u64, max: Option<u64>) -> Self {
        let limit = ResourceLimit { resource: resource.into(), min, max };
        match self.0.find_limit(&limit.resource) {
            Ok(index) => self.0.limits[index] = limit,
            Err(index) => self.0.limits.insert(index, limit),
        }
        self
    }
}

impl Problem {
    /// The limits on resources, sorted by name.
    pub fn limits(&self) -> &[ResourceLimit] {
        &self.limits
    }

    /// What a copy takes of each limited resource, by rising position in [`limits`](Self::limits).
    /// Amounts of 0 are left out.
    pub(crate) fn limited_uses(&self, item: &Item) -> impl Iterator<Item = (usize, u64)> {
        let uses = item.uses().filter(|&(_, amount)| amount > 0);
        uses.filter_map(|(resource, amount)| Some((self.find_limit(resource).ok()?, amount)))
    }

    /// What so many copies of each item take of each limited resource.
    #[doc(hidden)]
    pub fn resources_taken(&self, counts: impl IntoIterator<Item = u64>) -> Vec<u64> {
        let mut taken = vec![0u64; self.limits.len()];
        for (item, count) in self.items.iter().zip(counts).take_while(|_| !self.limits.is_empty()) {
            for (resource, amount) in self.limited_uses(item) {
                taken[resource] = taken[resource].saturating_add(amount.saturating_mul(count));
            }
        }
        taken
    }

    pub(crate) fn find_limit(&self, resource: &str) -> Result<usize, usize> {
        self.limits.binary_search_by(|limit| limit.resource.as_str().cmp(resource))
    }
}

impl Layout {
    /// How much its copies take of each of the problem's [limited resources](Problem::limits).
    pub fn resources(&self, problem: &Problem) -> Vec<u64> {
        if problem.limits.is_empty() {
            Vec::new()
        } else {
            problem.resources_taken(self.counts(problem))
        }
    }
}
