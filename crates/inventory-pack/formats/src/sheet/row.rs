//! One row of a sheet, with each cell read as its column's type.

use itertools::Itertools;

use super::cells::Cell;
use super::columns::Column;
use super::heading::Remark;
use super::numbers::{Reading, is_nothing, reading, without_currency};
use super::table::Table;
use crate::formats::copies::UNLIMITED;
use crate::formats::flaw::{Flaw, Outcome, bad_number, quoted};
use crate::formats::length::Written;
use crate::formats::{Copies, DecimalMark, Length, Number, NumberError, Setting};

const YES: &[&str] = &[
    "yes", "y", "true", "t", "1", "1.0", "on", "x", "✓", "✔", "ja", "j", "wahr", "oui", "vrai",
    "si", "sí", "sì", "tak", "да",
];
const NO: &[&str] = &[
    "no", "n", "false", "f", "0", "0.0", "off", "nein", "falsch", "non", "faux", "nee", "nie",
    "нет",
];

#[derive(Clone, Copy)]
pub(super) struct Row<'a, 'table> {
    pub(super) table: &'table Table<'a>,
    pub(super) cells: &'table [Cell<'a>],
    /// One bit for each [`Column`] that counts as empty, whatever it holds.
    blanked: u64,
}

/// What a word for yes or no means.
pub(super) fn yes_or_no(text: &str) -> Option<bool> {
    let lower_case = (!text.is_ascii()).then(|| text.to_lowercase());
    let text = lower_case.as_deref().unwrap_or(text);
    let is_any = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_any(YES) { Some(true) } else { is_any(NO).then_some(false) }
}

impl<'a, 'table> Row<'a, 'table> {
    pub(super) fn new(table: &'table Table<'a>, cells: &'table [Cell<'a>]) -> Self {
        Self { table, cells, blanked: 0 }
    }

    pub(super) fn at(&self) -> &'a str {
        self.cells[0].0
    }

    /// What a message calls the row: its name, or else its first filled cell.
    pub(super) fn title(&self) -> String {
        let first = || self.cells.iter().copied().find(|cell| !cell.is_empty());
        quoted(self.cell(Column::Name).or_else(first).map_or("", Cell::inside))
    }

    /// The same row, with this column's cell taken as empty.
    pub(super) fn without(self, column: Column) -> Self {
        Self { blanked: self.blanked | 1 << column as u32, ..self }
    }

    /// The cell of this column, unless it is absent or empty.
    pub(super) fn cell(&self, column: Column) -> Option<Cell<'a>> {
        let cell = *self.cells.get(self.table.find(column)?.index)?;
        (!cell.is_empty() && self.blanked & 1 << column as u32 == 0).then_some(cell)
    }

    /// What a message calls a column: a side goes by the word in its heading, not by its axis.
    fn field(&self, column: Column) -> &'static str {
        self.table.find(column).map_or(column, |own| own.meaning.column).field()
    }

    pub(super) fn required<T>(
        &self,
        column: Column,
        read: fn(&Self, Column) -> Outcome<'a, Option<T>>,
    ) -> Outcome<'a, T> {
        read(self, column)?.ok_or_else(|| {
            let empty = self.table.find(column).and_then(|own| self.cells.get(own.index));
            let message = format!("this row has no `{}`", self.field(column));
            Flaw::missing(empty.map_or(self.at(), |cell| cell.0), message)
        })
    }

    /// Its width and its height, which every row needs.
    pub(super) fn sides(&self) -> Outcome<'a, [Length; 2]> {
        Ok([
            self.required(Column::Width, Self::length)?,
            self.required(Column::Height, Self::length)?,
        ])
    }

    pub(super) fn number(&self, column: Column) -> Outcome<'a, Option<Number>> {
        self.cell(column).map(|cell| self.number_in(cell, column)).transpose()
    }

    pub(super) fn number_in(&self, cell: Cell<'a>, column: Column) -> Outcome<'a, Number> {
        let is_money = matches!(column, Column::Profit | Column::Cost | Column::Use);
        let text = if is_money { without_currency(cell.inside()) } else { cell.inside() };
        if is_money && is_nothing(text) {
            return Ok(Number::default());
        }
        let number = self.decimal(column, cell, text)?;
        number.map_err(|error| bad_number(cell.inside(), self.field(column), error))
    }

    /// A length, in the unit of its cell or else of its heading.
    pub(super) fn length(&self, column: Column) -> Outcome<'a, Option<Length>> {
        let Some(cell) = self.cell(column) else { return Ok(None) };
        let length = match self.decimal(column, cell, cell.inside())? {
            Err(NumberError::Malformed) => {
                // OpenCutList marks a length that it has rounded.
                let text = cell.inside().trim_start_matches('~').trim_start();
                if text.len() < cell.inside().len() && column.is_side() {
                    let cell = || quoted(cell.inside());
                    self.table.note("~", || {
                        format!("rounded sizes, such as {}, are taken as exact", cell())
                    });
                }
                let written = Written::split(text);
                self.decimal(column, cell, written.decimal)?
                    .and_then(|decimal| written.with(decimal))
            }
            plain => plain.map(Length::from),
        };
        let length =
            length.map_err(|error| bad_number(cell.inside(), self.field(column), error))?;
        Ok(Some(length.or_unit(self.table.find(column).and_then(|own| own.unit))))
    }

    /// Reads `text`, a part of the cell, with the sheet's decimal mark. Only doubt of the mark is a flaw.
    fn decimal(
        &self,
        column: Column,
        cell: Cell<'a>,
        text: &str,
    ) -> Outcome<'a, Result<Number, NumberError>> {
        if self.table.is_exact(cell) {
            return Ok(text.parse());
        }
        let options = &self.table.options;
        let flaw = |cause: &str| {
            Flaw::invalid(cell.0, format!("the {} {} {cause}", self.field(column), quoted(text)))
        };
        match reading(text) {
            Reading::Only(mark, _) if options.decimal_mark.is_some_and(|given| given != mark) => {
                Err(flaw("does not use the decimal mark that was given"))
            }
            Reading::Plain(number) | Reading::Only(_, number) => Ok(number),
            Reading::Ambiguous { point, comma } => match self.table.mark_for(text) {
                Some(DecimalMark::Point) => Ok(point),
                Some(DecimalMark::Comma) => Ok(comma),
                None => {
                    let meanings = [point, comma].into_iter().flatten().join(" or ");
                    let [point, comma] = [DecimalMark::Point, DecimalMark::Comma]
                        .map(|mark| options.name_of(Setting::DecimalMark(mark)));
                    Err(flaw(&format!(
                        "is ambiguous: it may mean {meanings}; give {point} or {comma}"
                    )))
                }
            },
        }
    }

    /// The profit, weight or cost of one of the row's copies, also where the column gives their total.
    pub(super) fn amount(&self, column: Column, copies: Copies) -> Outcome<'a, Option<Number>> {
        let Some((number, cell)) = self.number(column)?.zip(self.cell(column)) else {
            return Ok(None);
        };
        if self.table.find(column).is_none_or(|own| own.meaning.remark != Remark::Total) {
            return Ok(Some(number));
        }
        let heading = || self.table.heading(column);
        if copies != Copies::ONE {
            self.table.note(column.field(), || {
                format!("the column {} is divided by each row's copies", heading())
            });
        }
        let share = copies.count().and_then(|count| number.times(1, count.max(1)).ok());
        share.map(Some).ok_or_else(|| {
            let message = format!(
                "the column {} gives totals, and {number} does not divide exactly among this row's copies; give the {} of one copy",
                heading(),
                column.field()
            );
            Flaw::invalid(cell.0, message)
        })
    }

    pub(super) fn count(&self, column: Column) -> Outcome<'a, Option<u64>> {
        let Some((number, cell)) = self.number(column)?.zip(self.cell(column)) else {
            return Ok(None);
        };
        number.whole().map(Some).map_err(|error| bad_number(cell.inside(), column.field(), error))
    }

    /// Whether the cell has a word for "no limit".
    pub(super) fn is_unlimited(&self, column: Column) -> bool {
        let words = [UNLIMITED, "inf", "+inf", "infinite", "infinity", "∞"];
        let text = self.cell(column).map_or("", Cell::inside);
        words.iter().any(|word| text.eq_ignore_ascii_case(word))
    }

    pub(super) fn copies(&self) -> Outcome<'a, Copies> {
        if self.is_unlimited(Column::Copies) {
            return Ok(Copies::Unlimited);
        }
        Ok(self.count(Column::Copies)?.map_or(Copies::ONE, Copies::Count))
    }

    pub(super) fn max_weight(&self) -> Outcome<'a, Option<Number>> {
        if self.is_unlimited(Column::MaxWeight) { Ok(None) } else { self.number(Column::MaxWeight) }
    }

    pub(super) fn flag(&self, column: Column) -> Outcome<'a, Option<bool>> {
        let read = |cell: Cell<'a>| {
            yes_or_no(cell.inside())
                .ok_or_else(|| self.unknown_word(column, cell, "yes, no, true, false, 1 or 0"))
        };
        self.cell(column).map(read).transpose()
    }

    pub(super) fn unknown_word(&self, column: Column, cell: Cell<'a>, expected: &str) -> Flaw<'a> {
        let (heading, found) = (self.table.heading(column), quoted(cell.inside()));
        Flaw::syntax(cell.0, format!("in the column {heading}, expected {expected}, not {found}"))
    }

    pub(super) fn text(&self, column: Column) -> Option<Box<str>> {
        self.cell(column).map(|cell| cell.text().into())
    }
}
