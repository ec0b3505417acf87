//! Finds a sheet's header, and with it the separator and the meaning of each column.

use itertools::Itertools;

use super::cells::{Cell, Rows};
use super::columns::{Column, Heading, Vocabulary};
use crate::formats::flaw::{Flaw, Outcome, quoted};

/// The header must be among this many rows that are not empty.
const MAX_TITLE_ROWS: usize = 50;

/// The most names that one warning lists.
const MAX_LISTED: usize = 12;

pub(super) struct Header<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    pub(super) columns: Vec<Option<Column>>,
    pub(super) separator: char,
    /// The text below it.
    body: &'a str,
    /// The first cell of a row above it that holds numbers, and so may be an item and not a title.
    stray: Option<&'a str>,
}

impl<'a> Header<'a> {
    /// The first row that names two sides under some separator. Failing that, the row with the most
    /// known headings, so that the error can say what it lacks.
    pub(super) fn find(text: &'a str, vocabulary: Vocabulary) -> Option<Self> {
        let candidates = [',', ';', '\t', '|'].into_iter().flat_map(|separator| {
            let (mut rows, mut stray) = (Rows::new(text, separator), None);
            (0..MAX_TITLE_ROWS).map_while(move |_| {
                let mut cells = Vec::new();
                rows.next_into(&mut cells).ok().filter(|&found| found)?;
                let column = |cell: &Cell<'_>| Heading::new(cell.inside()).column(vocabulary);
                let columns = cells.iter().map(column).collect();
                let header = Self { cells, columns, separator, body: rows.rest, stray };
                stray = stray.or(header.holds_numbers().then(|| header.cells[0].0));
                Some(header)
            })
        });
        candidates.filter(|header| header.known().count() > 0).min_by_key(|header| {
            let is_whole = header.known().filter(|column| column.is_side()).count() >= 2;
            let shortfall = if is_whole { 0 } else { usize::MAX - header.known().count() };
            (shortfall, header.cells[0].0.as_ptr())
        })
    }

    pub(super) fn rows_below(&self) -> Rows<'a> {
        Rows::new(self.body, self.separator)
    }

    fn known(&self) -> impl Iterator<Item = Column> {
        self.columns.iter().flatten().copied()
    }

    fn holds_numbers(&self) -> bool {
        self.cells.iter().filter(|cell| cell.inside().parse::<u64>().is_ok()).count() >= 2
    }

    fn position(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|&other| other == Some(column))
    }

    /// The units that the headings of the sides name, each in one spelling.
    pub(super) fn length_units(&self) -> impl Iterator<Item = (Cell<'a>, String)> {
        let sides = self
            .cells
            .iter()
            .zip(&self.columns)
            .filter(|(_, column)| column.is_some_and(Column::is_side));
        sides.filter_map(|(&cell, _)| match &*Heading::new(cell.inside()).unit {
            "in" | "inch" | "inches" => Some((cell, "in".into())),
            unit @ ("mm" | "cm" | "m" | "ft") => Some((cell, unit.into())),
            _ => None,
        })
    }

    /// Refuses columns that clash or are missing, and makes a `length` column the side that has none.
    pub(super) fn settle(&mut self, vocabulary: Vocabulary) -> Outcome<'a, ()> {
        let named = || {
            self.cells
                .iter()
                .zip(&self.columns)
                .filter_map(|(cell, column)| Some((*cell, (*column)?)))
                .filter(|&(_, column)| column != Column::Unused)
        };
        if let Some((second, column)) = named().duplicates_by(|(_, column)| column.field()).next() {
            let first = named()
                .find(|other| other.1.field() == column.field())
                .map_or(second, |other| other.0);
            let (first, field) = (quoted(first.inside()), column.field());
            let message = format!(
                "the columns {first} and {} both give `{field}`; remove or rename one",
                quoted(second.inside())
            );
            return Err(Flaw::repeated(second.0, message));
        }
        if !vocabulary.iter().any(|(column, _)| column.is_side()) {
            return Ok(());
        }
        if let Some((cell, _)) = self.length_units().unique_by(|(_, unit)| unit.clone()).nth(1) {
            return Err(Flaw::invalid(
                cell.0,
                "the sides are in different units; convert them to one",
            ));
        }
        let sides = [Column::Width, Column::Height, Column::Length].map(|side| self.position(side));
        match sides {
            [Some(_), Some(_), None] => Ok(()),
            [Some(_), Some(_), Some(length)] => {
                let message = "width, height and length are all given, but a rectangle has two sides; remove or rename one";
                Err(Flaw::repeated(self.cells[length].0, message))
            }
            [Some(_), None, Some(length)] | [None, Some(_), Some(length)] => {
                self.columns[length] =
                    Some(if sides[0].is_some() { Column::Height } else { Column::Width });
                Ok(())
            }
            _ => {
                let missing = if sides[0].is_none() { "width" } else { "height" };
                Err(Flaw::missing(self.cells[0].0, format!("the header has no `{missing}` column")))
            }
        }
    }

    /// Warnings about the columns and rows that are ignored.
    pub(super) fn warnings(&self) -> Vec<String> {
        let ignored = self
            .cells
            .iter()
            .zip(&self.columns)
            .filter(|(cell, column)| column.is_none() && !cell.is_empty());
        let mut names = ignored.map(|(cell, _)| quoted(cell.inside())).collect_vec();
        if names.len() > MAX_LISTED {
            let more = names.drain(MAX_LISTED..).count();
            names.push(format!("and {more} more"));
        }
        let columns =
            (!names.is_empty()).then(|| format!("these columns are ignored: {}", names.join(", ")));
        let stray = self.stray.map(|first| {
            format!(
                "the row that starts with {} is above the header, so it is ignored",
                quoted(first)
            )
        });
        columns.into_iter().chain(stray).collect()
    }
}
