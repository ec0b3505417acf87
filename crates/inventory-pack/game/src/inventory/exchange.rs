//! Every change to an inventory's stacks is an exchange: some are lifted, and then some are put down.
//! It is checked whole before anything is touched, which makes each call all or nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::bag::Bag;
use super::{Inventory, Refusal, Stack};
use crate::model::Item;

impl<K: Ord + Clone> Inventory<K> {
    pub(super) fn stack(&self, key: &K) -> Result<&Stack, Refusal<K>> {
        self.stacks.get(key).ok_or_else(|| Refusal::UnknownKey(key.clone()))
    }

    /// Takes the `lifted` stacks out and puts the others down, or changes nothing.
    pub(super) fn exchange(
        &mut self,
        lifted: &[&K],
        put: Vec<(K, Stack)>,
    ) -> Result<(), Refusal<K>> {
        let (freed, mut keys) = (BTreeSet::from_iter(lifted), BTreeSet::new());
        for (key, _) in &put {
            if !keys.insert(key) || (self.stacks.contains_key(key) && !freed.contains(&key)) {
                return Err(Refusal::KeyInUse(key.clone()));
            }
        }
        self.check_places(
            lifted,
            &put.iter().map(|own| (Some(&own.0), &own.1)).collect::<Vec<_>>(),
        )?;
        for key in lifted {
            self.lift(key);
        }
        for (key, stack) in put {
            self.bags.entry(stack.position.container()).and_modify(|bag| bag.put(&key, &stack));
            for (resource, amount) in stack.item.uses().filter(|own| own.1 > 0) {
                *self.used.entry(resource.to_owned()).or_default() += amount * stack.item.copies;
            }
            self.stacks.insert(key, stack);
        }
        Ok(())
    }

    pub(super) fn lift(&mut self, key: &K) -> Option<Stack> {
        let stack = self.stacks.remove(key)?;
        self.bags.get_mut(&stack.position.container())?.lift(&stack);
        for (resource, amount) in stack.item.uses() {
            self.used
                .get_mut(resource)
                .into_iter()
                .for_each(|used| *used -= amount * stack.item.copies);
        }
        self.used.retain(|_, used| *used > 0);
        Some(stack)
    }

    /// Whether an exchange would break a rule on places, weights or resources. It does not check that new keys
    /// are unused. A stack has no key when it is only being tried.
    pub(super) fn check_places(
        &self,
        lifted: &[&K],
        put: &[(Option<&K>, &Stack)],
    ) -> Result<(), Refusal<K>> {
        let lifted: BTreeMap<&K, &Stack> =
            lifted.iter().map(|&key| Ok((key, self.stack(key)?))).collect::<Result<_, _>>()?;
        let (mut covered, mut in_the_way) = (HashMap::new(), BTreeSet::new());
        for &(key, stack) in put {
            let (item, at) = (stack.item(), stack.position);
            let bag =
                self.bags.get(&at.container()).ok_or(Refusal::UnknownContainer(at.container()))?;
            if (at.turns() > 0 && item.rotate != Some(true)) || (at.flipped() && !item.may_flip()) {
                return Err(Refusal::CannotTurn);
            }
            bag.has_place_for(stack)?;
            for (x, y) in stack.cells() {
                in_the_way.extend(bag.key_at(x, y).filter(|other| !lifted.contains_key(other)));
                if put.len() > 1 {
                    in_the_way.extend(covered.insert((at.container(), x, y), key).flatten());
                }
            }
        }
        if !in_the_way.is_empty() {
            return Err(Refusal::InTheWay(in_the_way.into_iter().cloned().collect()));
        }
        let signed =
            || lifted.values().map(|&own| (own, -1)).chain(put.iter().map(|own| (own.1, 1)));
        let mut gains = BTreeMap::<u32, i128>::new();
        for (stack, sign) in signed() {
            *gains.entry(stack.position.container()).or_default() +=
                sign * i128::from(stack.weight());
        }
        let is_too_heavy = |(number, &gain)| {
            let bag: &Bag<K> = &self.bags[number];
            would_exceed(bag.weight, gain, bag.container.max_weight)
        };
        if gains.iter().any(is_too_heavy) {
            return Err(Refusal::TooHeavy);
        }
        self.check_totals(|each| {
            signed().map(|(own, sign)| sign * i128::from(each(&own.item) * own.item.copies)).sum()
        })
    }

    /// Checks the overall weight and the resources, given how a sum over the copies would change.
    pub(super) fn check_totals(
        &self,
        gain: impl Fn(&dyn Fn(&Item) -> u64) -> i128,
    ) -> Result<(), Refusal<K>> {
        if self.max_weight.is_some()
            && would_exceed(self.weight(), gain(&Item::weight), self.max_weight)
        {
            return Err(Refusal::TooHeavy);
        }
        let passed = self.limits.iter().find(|limit| {
            would_exceed(
                self.used(&limit.resource),
                gain(&|item| item.amount_of(&limit.resource)),
                limit.max,
            )
        });
        passed.map_or(Ok(()), |limit| Err(Refusal::OverLimit(limit.resource.clone())))
    }
}

/// Whether a load would rise and end above its limit. One that is above it already may stay so.
fn would_exceed(load: u64, gain: i128, max: Option<u64>) -> bool {
    gain > 0 && max.is_some_and(|max| i128::from(load) + gain > max.into())
}
