//! The list of Sues.
//!
//! So that a Sue costs no allocation, all facts share one array, and Sues who are alike in form share
//! one [`Run`]: the puzzle's 500 are a single run. A Sue is added in steps: her facts are pushed,
//! and then comes `close_sue` or `abandon_sue`.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use common_parse::{Error, ErrorKind};

use crate::names::{Names, normalised};

/// Sues with distinct numbers, in the order given.
#[derive(Debug, Clone, Default)]
pub struct Aunts {
    pub(crate) names: Names,
    pub(crate) facts: Vec<Fact>,
    runs: Vec<Run>,
    len: usize,
    /// The numbers taken. It stays empty as long as they rise, since they cannot repeat then.
    numbers: HashSet<u64>,
}

/// Sues whose numbers follow one another, and who have equally many facts.
#[derive(Debug, Clone, Copy)]
struct Run {
    first_number: u64,
    first_fact: usize,
    sues: usize,
    facts_each: usize,
}

impl Run {
    fn last_number(&self) -> u64 {
        self.first_number + (self.sues - 1) as u64
    }

    fn end(&self) -> usize {
        self.first_fact + self.sues * self.facts_each
    }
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
    names: &'a [String],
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
        let known = self.names.list.len();
        let mut held = BTreeSet::new();
        let twice = facts.into_iter().find(|&(name, value)| {
            let attribute = self.names.intern(&normalised(name));
            self.facts.push(Fact { attribute, value });
            !held.insert(attribute)
        });
        if twice.is_none() && self.close_sue(number) {
            return Ok(());
        }
        self.abandon_sue();
        self.names.truncate(known);
        Err(match twice {
            Some((name, _)) => (Some(name), repeated(format_args!("`{name}`"))),
            None => (None, repeated(format_args!("Sue {number}"))),
        })
    }

    /// The number of Sues.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no Sues.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The Sues, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Sue<'_>> {
        self.passing(|_| true)
    }

    /// The Sues whose facts all pass a test, in order.
    #[inline]
    pub(crate) fn passing(&self, test: impl Fn(&Fact) -> bool) -> impl Iterator<Item = Sue<'_>> {
        let (mut runs, mut done) = (&self.runs[..], 0);
        std::iter::from_fn(move || {
            while let [run, later @ ..] = runs {
                let rest = &self.facts[run.first_fact + done * run.facts_each..run.end()];
                let skipped = match run.facts_each {
                    0 => (done < run.sues).then_some(0),
                    // The puzzle's own count is spelled out, so that its loop is unrolled.
                    3 => rest.as_chunks::<3>().0.iter().position(|facts| facts.iter().all(&test)),
                    each => rest.chunks_exact(each).position(|facts| facts.iter().all(&test)),
                };
                if let Some(skipped) = skipped {
                    let number = run.first_number + (done + skipped) as u64;
                    let facts = &rest[skipped * run.facts_each..][..run.facts_each];
                    done += skipped + 1;
                    return Some(Sue { number, facts, names: &self.names.list });
                }
                (runs, done) = (later, 0);
            }
            None
        })
    }

    /// The Sue with this number.
    pub fn get(&self, number: u64) -> Option<Sue<'_>> {
        self.iter().find(|sue| sue.number == number)
    }

    /// Every attribute's name, in lower case, in order of first appearance.
    pub fn attributes(&self) -> impl Iterator<Item = &str> {
        self.names.list.iter().map(String::as_str)
    }

    /// The number after the last Sue's, as long as the numbers have only risen.
    pub(crate) fn next_number(&self) -> Option<u64> {
        self.runs.last()?.last_number().checked_add(1).filter(|_| self.numbers.is_empty())
    }

    /// Ends the Sue being added. Returns `false`, and leaves her open, if her number is taken.
    pub(crate) fn close_sue(&mut self, number: u64) -> bool {
        let rising = self.is_empty() || self.next_number().is_some_and(|next| next <= number);
        let free = rising || self.take_number(number);
        if free {
            self.close_run(number, 1, self.facts.len() - self.closed_facts());
        }
        free
    }

    /// Ends several Sues at once, whose numbers from `first_number` up are known to be free.
    pub(crate) fn close_run(&mut self, first_number: u64, sues: usize, facts_each: usize) {
        let first_fact = self.closed_facts();
        self.len += sues;
        match self.runs.last_mut() {
            _ if sues == 0 => {}
            Some(run)
                if run.facts_each == facts_each
                    && run.last_number().checked_add(1) == Some(first_number) =>
            {
                run.sues += sues;
            }
            _ => self.runs.push(Run { first_number, first_fact, sues, facts_each }),
        }
    }

    #[cold]
    fn take_number(&mut self, number: u64) -> bool {
        if self.numbers.is_empty() {
            self.numbers = self.iter().map(|sue| sue.number).collect();
        }
        self.numbers.insert(number)
    }

    /// Drops the facts of the Sue being added.
    pub(crate) fn abandon_sue(&mut self) {
        self.facts.truncate(self.closed_facts());
    }

    fn closed_facts(&self) -> usize {
        self.runs.last().map_or(0, Run::end)
    }
}

impl<'a> Sue<'a> {
    /// Her number.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What is known of her, in the order given, with names in lower case.
    pub fn facts(&self) -> impl Iterator<Item = (&'a str, u64)> + use<'a> {
        let names = self.names;
        self.facts.iter().map(move |fact| (names[fact.attribute].as_str(), fact.value))
    }
}

impl fmt::Debug for Sue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sue {} ", self.number)?;
        f.debug_map().entries(self.facts()).finish()
    }
}
