//! Finds a sheet's header, and with it the separator and what each heading may mean.

use itertools::Itertools;

use super::cells::{Cell, Rows};
use super::columns::{Column, Kind, Vocabulary};
use super::heading::{Heading, Meaning, is_like_a_side, is_named_by};
use crate::formats::{ColumnChoice, Length};

/// The header must be among this many rows that are not empty.
pub(crate) const MAX_TITLE_ROWS: usize = 50;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

pub(super) struct Header<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    pub(super) meanings: Vec<Option<Meaning>>,
    pub(super) separator: char,
    /// The text below it.
    body: &'a str,
    /// The first cell of a row above it that holds numbers, and so may be an item and not a title.
    pub(super) stray: Option<&'a str>,
    /// Whether the sheet has none, and is taken as a width and a height in each row.
    pub(super) is_assumed: bool,
}

impl<'a> Header<'a> {
    /// The first row that names two sides under some separator. Failing that, the row with the most
    /// known headings, so that the error can say what it lacks.
    pub(super) fn find(
        text: &'a str,
        vocabulary: Vocabulary,
        choices: &[ColumnChoice],
    ) -> Option<Self> {
        let order = |header: &Self| {
            (header.cells[0].0.as_ptr(), SEPARATORS.iter().position(|&own| own == header.separator))
        };
        let rows = (SEPARATORS.map(|separator| top_rows(text, separator)).into_iter())
            .kmerge_by(|one, other| order(one) < order(other));
        let mut nearest: Option<(usize, Self)> = None;
        for mut header in rows {
            let meaning = |cell: &Cell<'_>| Heading::new(cell.inside()).meaning(vocabulary);
            header.meanings = header.cells.iter().map(meaning).collect();
            choices.iter().for_each(|choice| header.choose(choice, vocabulary));
            if header.is_whole() {
                return Some(header);
            }
            let known = header.known();
            if known > nearest.as_ref().map_or(0, |nearest| nearest.0) {
                nearest = Some((known, header));
            }
        }
        let is_list = matches!(vocabulary.kind, Kind::Items | Kind::Parts);
        nearest.map(|(_, header)| header).or_else(|| Self::assumed(text).filter(|_| is_list))
    }

    /// For a sheet that starts with two lengths and nothing else.
    pub(super) fn assumed(text: &'a str) -> Option<Self> {
        let is_length = |cell: &Cell<'_>| cell.inside().replace(',', ".").parse::<Length>().is_ok();
        // Commas come last, as they may be decimal marks.
        SEPARATORS.into_iter().rev().find_map(|separator| {
            let mut cells = Vec::new();
            Rows::new(text, separator).next_into(&mut cells).ok()?;
            (cells.len() == 2 && cells.iter().all(is_length)).then(|| Self {
                cells: vec![Cell("width"), Cell("height")],
                meanings: [Column::Width, Column::Height]
                    .map(|side| Some(Meaning::chosen(side)))
                    .into(),
                separator,
                body: text,
                stray: None,
                is_assumed: true,
            })
        })
    }

    fn choose(&mut self, choice: &ColumnChoice, vocabulary: Vocabulary) {
        let column = match choice.field {
            "ignore" => Some(Column::Unused),
            field => vocabulary.column_for(field),
        };
        if let Some((index, column)) = self.position_of(&choice.heading).zip(column) {
            self.meanings[index] = Some(Meaning::chosen(column));
        }
    }

    /// The column that the user's words name.
    pub(super) fn position_of(&self, name: &str) -> Option<usize> {
        [true, false].into_iter().find_map(|exactly| {
            self.cells.iter().position(|cell| is_named_by(cell.inside(), name, exactly))
        })
    }

    pub(super) fn rows_below(&self) -> Rows<'a> {
        Rows::new(self.body, self.separator)
    }

    /// Whether it names two sides.
    pub(super) fn is_whole(&self) -> bool {
        self.meanings.iter().flatten().filter(|meaning| meaning.column.is_side()).count() >= 2
    }

    /// How many headings are known, or come near to a side's.
    fn known(&self) -> usize {
        let is_known = |(cell, meaning): &(&Cell<'_>, &Option<Meaning>)| {
            meaning.is_some() || (self.cells.len() > 1 && is_like_a_side(cell.inside()))
        };
        self.cells.iter().zip(&self.meanings).filter(is_known).count()
    }
}

/// The rows at the top of a text, as headers with no meanings yet.
fn top_rows(text: &str, separator: char) -> impl Iterator<Item = Header<'_>> {
    let (mut rows, mut stray) = (Rows::new(text, separator), None);
    (0..MAX_TITLE_ROWS).map_while(move |_| {
        let mut cells = Vec::new();
        rows.next_into(&mut cells).ok().filter(|&found| found)?;
        let numbers = cells.iter().filter(|cell| cell.inside().parse::<u64>().is_ok());
        let stray_above = stray;
        stray = stray.or(numbers.take(2).collect_tuple().map(|(_, _)| cells[0].0));
        let (meanings, body) = (Vec::new(), rows.rest);
        Some(Header { cells, meanings, separator, body, stray: stray_above, is_assumed: false })
    })
}
