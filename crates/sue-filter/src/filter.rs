//! Readings, and how Sues are compared with them.
//!
//! Little is known of each Sue, so she matches unless one of her facts contradicts a reading.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::comparison::Values;
use crate::names::{Names, normalised};
use crate::{Aunts, Comparison, Sue};

/// A reading for each attribute, and how to compare with it: by equality, unless set otherwise.
///
/// An attribute that a Sue lacks, or that has no reading, rules nobody out. Letter case and
/// spacing in names do not matter.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    names: Names,
    /// One for each name.
    rules: Vec<Rule>,
}

#[derive(Debug, Clone)]
struct Rule {
    reading: Option<u64>,
    test: Test,
}

#[derive(Clone)]
enum Test {
    Ready(Comparison),
    Custom(Arc<dyn Fn(u64, u64) -> bool + Send + Sync>),
}

/// One attribute of one Sue, held against its reading.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check<'a> {
    /// The attribute's name, in lower case.
    pub attribute: &'a str,
    /// Her value.
    pub value: u64,
    /// The reading, if there is one.
    pub reading: Option<u64>,
    /// The comparison, unless it is a closure.
    pub comparison: Option<Comparison>,
    /// Whether this attribute rules her out.
    pub rules_out: bool,
}

static NO_RULE: Rule = Rule { reading: None, test: Test::Ready(Comparison::Equal) };

impl Filter {
    /// A filter with no readings, which every Sue passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// The puzzle's ten readings, as part 1 takes them.
    pub fn puzzle() -> Self {
        let readings = [
            ("children", 3),
            ("cats", 7),
            ("samoyeds", 2),
            ("pomeranians", 3),
            ("akitas", 0),
            ("vizslas", 0),
            ("goldfish", 5),
            ("trees", 3),
            ("cars", 2),
            ("perfumes", 1),
        ];
        readings
            .into_iter()
            .fold(Self::new(), |filter, (name, value)| filter.with_reading(name, value))
    }

    /// Sets part 2's comparisons: more cats and trees than read, fewer pomeranians and goldfish.
    #[must_use]
    pub fn with_puzzle_ranges(self) -> Self {
        self.with_comparison("cats", Comparison::Greater)
            .with_comparison("trees", Comparison::Greater)
            .with_comparison("pomeranians", Comparison::Less)
            .with_comparison("goldfish", Comparison::Less)
    }

    /// Sets an attribute's reading.
    #[must_use]
    pub fn with_reading(mut self, attribute: &str, reading: u64) -> Self {
        self.rule_mut(attribute).reading = Some(reading);
        self
    }

    /// Sets an attribute's comparison.
    #[must_use]
    pub fn with_comparison(mut self, attribute: &str, comparison: Comparison) -> Self {
        self.rule_mut(attribute).test = Test::Ready(comparison);
        self
    }

    /// Sets an attribute's comparison to a closure of a Sue's value and the reading, in that order.
    #[must_use]
    pub fn with_test(
        mut self,
        attribute: &str,
        agrees: impl Fn(u64, u64) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.rule_mut(attribute).test = Test::Custom(Arc::new(agrees));
        self
    }

    /// An attribute's reading.
    pub fn reading(&self, attribute: &str) -> Option<u64> {
        self.rule(&normalised(attribute)).reading
    }

    /// Every reading with its attribute's name, in lower case, in the order that they were named.
    pub fn readings(&self) -> impl Iterator<Item = (&str, u64)> {
        let rules = self.names.list.iter().zip(&self.rules);
        rules.filter_map(|(name, rule)| Some((name.as_str(), rule.reading?)))
    }

    /// Every Sue whom nothing rules out, in order.
    pub fn matches<'a>(&self, aunts: &'a Aunts) -> impl Iterator<Item = Sue<'a>> {
        let rules = self.rules_for(aunts);
        let sieve = rules.iter().map(|rule| rule.sieve()).collect_vec();
        // The sieve, one subtraction for each fact, rules out nearly everyone; the full rules see only the rest.
        aunts.passing(move |fact| sieve[fact.attribute].contains(fact.value)).filter(move |sue| {
            !sue.facts.iter().any(|fact| rules[fact.attribute].rules_out(fact.value))
        })
    }

    /// Up to `count` Sues with the fewest attributes against them. Ties go to the smaller total
    /// distance of those from their readings, then to the earlier Sue.
    pub fn nearest<'a>(&self, aunts: &'a Aunts, count: usize) -> Vec<Sue<'a>> {
        let rules = self.rules_for(aunts);
        let misses_and_distance = |sue: Sue<'_>| {
            let misses =
                sue.facts.iter().filter(|fact| rules[fact.attribute].rules_out(fact.value));
            misses.fold((0usize, 0u128), |(count, total), fact| {
                let reading = rules[fact.attribute].reading.unwrap_or(fact.value);
                (count + 1, total + u128::from(reading.abs_diff(fact.value)))
            })
        };
        let ranked = aunts
            .iter()
            .enumerate()
            .map(|(position, sue)| ((misses_and_distance(sue), position), sue));
        ranked
            .k_smallest_by_key(count.min(aunts.len()), |&(rank, _)| rank)
            .map(|(_, sue)| sue)
            .collect()
    }

    /// How each of a Sue's attributes fares.
    pub fn explain<'a>(&self, sue: Sue<'a>) -> impl Iterator<Item = Check<'a>> {
        sue.facts().map(|(attribute, value)| {
            let rule = self.rule(attribute);
            let comparison = match rule.test {
                Test::Ready(comparison) => Some(comparison),
                Test::Custom(_) => None,
            };
            Check {
                attribute,
                value,
                reading: rule.reading,
                comparison,
                rules_out: rule.rules_out(value),
            }
        })
    }

    /// The rule for each of the list's attributes, by position, to save a look-up for every fact.
    fn rules_for(&self, aunts: &Aunts) -> Vec<&Rule> {
        aunts.attributes().map(|name| self.rule(name)).collect()
    }

    fn rule(&self, normalised: &str) -> &Rule {
        self.names.position(normalised).map_or(&NO_RULE, |position| &self.rules[position])
    }

    fn rule_mut(&mut self, attribute: &str) -> &mut Rule {
        let position = self.names.intern(&normalised(attribute));
        self.rules.resize(self.names.list.len(), NO_RULE.clone());
        &mut self.rules[position]
    }
}

impl Rule {
    /// The values that may agree, for a first pass that calls no closure.
    fn sieve(&self) -> Values {
        match (&self.test, self.reading) {
            (Test::Ready(comparison), Some(reading)) => {
                comparison.agreeing(reading).unwrap_or(Values::ALL)
            }
            _ => Values::ALL,
        }
    }

    fn rules_out(&self, value: u64) -> bool {
        self.reading.is_some_and(|reading| match &self.test {
            Test::Ready(comparison) => !comparison.holds(value, reading),
            Test::Custom(agrees) => !agrees(value, reading),
        })
    }
}

impl fmt::Debug for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ready(comparison) => comparison.fmt(f),
            Self::Custom(_) => f.write_str("Custom"),
        }
    }
}
