//! The attributes' names. Each is stored once, and facts and rules refer to it by position.

use std::collections::BTreeMap;

use common_parse::grammar::is_space;
use itertools::Itertools;

/// So many names are found sooner by a scan than an index is built.
const FEW: usize = 16;

#[derive(Debug, Clone, Default)]
pub(crate) struct Names {
    pub(crate) list: Vec<String>,
    /// The positions of the names after the first few.
    index: BTreeMap<String, usize>,
}

/// The one spelling of a name: lower case, with single spaces.
pub(crate) fn normalised(name: &str) -> String {
    name.split(is_space).filter(|word| !word.is_empty()).join(" ").to_lowercase()
}

impl Names {
    /// The position of a normalised name.
    #[inline]
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        let few = &self.list[..self.list.len().min(FEW)];
        few.iter().position(|known| known == name).or_else(|| self.index.get(name).copied())
    }

    /// As [`position`](Self::position), but a new name is added.
    pub(crate) fn intern(&mut self, name: &str) -> usize {
        self.position(name).unwrap_or_else(|| {
            if self.list.len() >= FEW {
                self.index.insert(name.to_owned(), self.list.len());
            }
            self.list.push(name.to_owned());
            self.list.len() - 1
        })
    }

    /// Forgets all but the first `count`.
    pub(crate) fn truncate(&mut self, count: usize) {
        for name in self.list.drain(count..) {
            self.index.remove(&name);
        }
    }
}
