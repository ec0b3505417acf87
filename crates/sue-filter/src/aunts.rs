//! The list of Sues.
//!
//! So that a Sue costs no allocation, each attribute's name is stored once and all facts share one
//! array. A Sue is added in steps: `add_fact` for each fact, then `close_sue` or `abandon_sue`.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use common_parse::grammar::is_space;
use common_parse::{Error, ErrorKind};
use itertools::Itertools;

/// Sues with distinct numbers, in the order given.
#[derive(Debug, Clone, Default)]
pub struct Aunts {
    pub(crate) attributes: Vec<Attribute>,
    /// Where each name is in `attributes`.
    positions: BTreeMap<String, usize>,
    pub(crate) facts: Vec<Fact>,
    /// Each Sue's number, and where her facts end.
    entries: Vec<(u64, usize)>,
    /// The numbers taken. It stays empty as long as they rise, since they cannot repeat then.
    numbers: HashSet<u64>,
}

#[derive(Debug, Clone)]
pub(crate) struct Attribute {
    pub(crate) name: String,
    /// The position, from 1, of the latest Sue who has it, or 0. It shows when a Sue has it twice.
    last_holder: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Fact {
    pub(crate) attribute: usize,
    pub(crate) value: u64,
}

/// One Sue of a list.
#[derive(Clone, Copy)]
pub struct Sue<'a> {
    number: u64,
    pub(crate) facts: &'a [Fact],
    attributes: &'a [Attribute],
}

/// The one spelling of a name: lower case, with single spaces.
pub(crate) fn normalised(name: &str) -> String {
    name.split(is_space).filter(|word| !word.is_empty()).join(" ").to_lowercase()
}

pub(crate) fn repeated(what: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Repeated, format_args!("{what} is given twice"))
}

impl Aunts {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a Sue with what is known of her. Letter case and spacing in names do not matter.
    ///
    /// # Errors
    /// If her number is taken or an attribute is repeated. The list then stays as it was.
    pub fn push<'a>(
        &mut self,
        number: u64,
        facts: impl IntoIterator<Item = (&'a str, u64)>,
    ) -> Result<(), Error> {
        self.push_naming_fault(number, facts).map_err(|(_, error)| error)
    }

    /// As [`push`](Self::push). If an attribute is repeated, the error comes with its name.
    pub(crate) fn push_naming_fault<'a>(
        &mut self,
        number: u64,
        facts: impl IntoIterator<Item = (&'a str, u64)>,
    ) -> Result<(), (Option<&'a str>, Error)> {
        let known = self.attributes.len();
        let twice = facts.into_iter().find(|&(name, value)| {
            let attribute = self.intern(&normalised(name));
            !self.add_fact(attribute, value)
        });
        if twice.is_none() && self.close_sue(number) {
            return Ok(());
        }
        self.abandon_sue();
        for attribute in self.attributes.drain(known..) {
            self.positions.remove(&attribute.name);
        }
        Err(match twice {
            Some((name, _)) => (Some(name), repeated(format_args!("`{name}`"))),
            None => (None, repeated(format_args!("Sue {number}"))),
        })
    }

    /// The number of Sues.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no Sues.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The Sues, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Sue<'_>> {
        let mut start = 0;
        self.entries.iter().map(move |&(number, end)| {
            let facts = &self.facts[std::mem::replace(&mut start, end)..end];
            Sue { number, facts, attributes: &self.attributes }
        })
    }

    /// The Sue with this number.
    pub fn get(&self, number: u64) -> Option<Sue<'_>> {
        self.iter().find(|sue| sue.number == number)
    }

    /// Every attribute's name, in lower case, in order of first appearance.
    pub fn attributes(&self) -> impl Iterator<Item = &str> {
        self.attributes.iter().map(|attribute| attribute.name.as_str())
    }

    pub(crate) fn with_capacity(sues: usize, facts: usize) -> Self {
        Self {
            entries: Vec::with_capacity(sues),
            facts: Vec::with_capacity(facts),
            ..Self::default()
        }
    }

    /// The position of a normalised name, which is added if it is new.
    pub(crate) fn intern(&mut self, name: &str) -> usize {
        self.positions.get(name).copied().unwrap_or_else(|| {
            self.positions.insert(name.to_owned(), self.attributes.len());
            self.attributes.push(Attribute { name: name.to_owned(), last_holder: 0 });
            self.attributes.len() - 1
        })
    }

    /// Gives a fact to the Sue being added. Returns `false` if she has that attribute already.
    #[inline]
    pub(crate) fn add_fact(&mut self, attribute: usize, value: u64) -> bool {
        let holder = self.entries.len() + 1;
        self.facts.push(Fact { attribute, value });
        std::mem::replace(&mut self.attributes[attribute].last_holder, holder) != holder
    }

    /// Ends the Sue being added. Returns `false`, and leaves her open, if her number is taken.
    #[inline]
    pub(crate) fn close_sue(&mut self, number: u64) -> bool {
        let rising =
            self.numbers.is_empty() && self.entries.last().is_none_or(|&(last, _)| last < number);
        let free = rising || self.take_number(number);
        if free {
            self.entries.push((number, self.facts.len()));
        }
        free
    }

    #[cold]
    fn take_number(&mut self, number: u64) -> bool {
        if self.numbers.is_empty() {
            self.numbers.reserve(self.entries.capacity());
            self.numbers.extend(self.entries.iter().map(|&(number, _)| number));
        }
        self.numbers.insert(number)
    }

    /// Drops the facts of the Sue being added.
    pub(crate) fn abandon_sue(&mut self) {
        let start = self.entries.last().map_or(0, |&(_, end)| end);
        for fact in self.facts.drain(start..) {
            self.attributes[fact.attribute].last_holder = 0;
        }
    }
}

impl<'a> Sue<'a> {
    /// Her number.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What is known of her, in the order given, with names in lower case.
    pub fn facts(&self) -> impl Iterator<Item = (&'a str, u64)> + use<'a> {
        let attributes = self.attributes;
        self.facts.iter().map(move |fact| (attributes[fact.attribute].name.as_str(), fact.value))
    }
}

impl fmt::Debug for Sue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sue {} ", self.number)?;
        f.debug_map().entries(self.facts()).finish()
    }
}
