//! A sheet's rows, with each cell read as its column's type.

use std::cell::{Cell as Shared, OnceCell};

use itertools::Itertools;

use super::cells::Cell;
use super::columns::{Column, STOCK, Vocabulary};
use super::header::Header;
use super::numbers::{Reading, reading, without_currency};
use crate::formats::copies::UNLIMITED;
use crate::formats::flaw::{Flaw, Outcome, bad_number, quoted};
use crate::formats::{Copies, DecimalMark, Number, ReadOptions, Setting};

pub(super) struct Table<'a> {
    header: Header<'a>,
    /// Where each used column is. The header may have thousands of others.
    positions: Vec<(Column, usize)>,
    options: ReadOptions,
    /// The marks that the sheet's unambiguous numbers use, found when first needed.
    used_marks: OnceCell<Vec<DecimalMark>>,
    /// The first number whose point was taken as decimal with nothing in the sheet to confirm it.
    guess: Shared<Option<&'a str>>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a, 'table> {
    table: &'table Table<'a>,
    cells: &'table [Cell<'a>],
    /// One bit for each [`Column`] that counts as empty, whatever it holds.
    blanked: u32,
}

impl<'a> Table<'a> {
    pub(super) fn open(
        text: &'a str,
        vocabulary: Vocabulary,
        options: &ReadOptions,
    ) -> Outcome<'a, Self> {
        let mut header = Header::find(text, vocabulary).ok_or_else(|| {
            let first_line = text.trim_start().lines().next().unwrap_or(text);
            let expected = if vocabulary == STOCK {
                "a list of containers with a header such as `width,height,copies,cost`"
            } else {
                "a problem: JSON, a benchmark file, or an item list with a header such as `name,width,height`"
            };
            Flaw::syntax(first_line, format!("expected {expected}, split by commas, semicolons or tabs"))
        })?;
        header.settle(vocabulary)?;
        let columns = header.columns.iter().enumerate();
        let positions = columns.filter_map(|(index, column)| Some(((*column)?, index))).collect();
        Ok(Self {
            header,
            positions,
            options: options.clone(),
            used_marks: OnceCell::new(),
            guess: Shared::new(None),
        })
    }

    /// Makes a value of each row. More than `most` rows are an error.
    pub(super) fn read<T>(
        &self,
        most: usize,
        warnings: &mut Vec<String>,
        mut read: impl FnMut(Row<'a, '_>) -> Outcome<'a, T>,
    ) -> Outcome<'a, Vec<T>> {
        let headings = &self.header.cells;
        let last_used = self.header.columns.iter().rposition(Option::is_some).unwrap_or(0);
        let (mut rows, mut cells, mut values) = (self.header.rows_below(), Vec::new(), Vec::new());
        let named = headings.iter().rposition(|heading| !heading.is_empty()).unwrap_or(0) + 1;
        let mut short = None;
        while rows.next_into(&mut cells)? {
            if values.len() == most {
                return Err(Flaw::limit(
                    cells[0].0,
                    format!("the list is past the limit of {most} rows"),
                ));
            }
            if let Some(extra) = cells.iter().skip(named).find(|cell| !cell.is_empty()) {
                let message = format!(
                    "this cell is past the header's last column; a cell that holds {:?} needs quotes",
                    self.header.separator
                );
                return Err(Flaw::syntax(extra.0, message));
            }
            short = short.or((cells.len() <= last_used).then_some(cells[0]));
            values.push(read(Row { table: self, cells: &cells, blanked: 0 })?);
        }
        warnings.extend(self.header.warnings());
        warnings.extend(short.map(|first| {
            format!("some rows are shorter than the header, first the one that starts with {}; the missing cells take their defaults", quoted(first.inside()))
        }));
        warnings.extend(self.guess.get().map(|number| {
            let comma = self.options.name_of(Setting::DecimalMark(DecimalMark::Comma));
            format!(
                "the point in {} is read as a decimal point; {comma} reads it as thousands",
                quoted(number)
            )
        }));
        Ok(values)
    }

    /// The first heading that names the sides' unit, and that unit.
    pub(super) fn length_unit(&self) -> Option<(Cell<'a>, String)> {
        self.header.length_units().next()
    }

    pub(super) fn position(&self, column: Column) -> Option<usize> {
        self.positions.iter().find(|entry| entry.0 == column).map(|entry| entry.1)
    }

    fn used_marks(&self) -> &[DecimalMark] {
        self.used_marks.get_or_init(|| {
            let (mut rows, mut cells, mut marks) =
                (self.header.rows_below(), Vec::new(), Vec::new());
            while let Ok(true) = rows.next_into(&mut cells) {
                let numeric = cells
                    .iter()
                    .zip(&self.header.columns)
                    .filter(|(_, column)| column.is_some_and(Column::is_numeric));
                for (cell, _) in numeric {
                    match reading(without_currency(cell.inside())) {
                        Reading::Only(mark, _) if !marks.contains(&mark) => marks.push(mark),
                        _ => {}
                    }
                }
            }
            marks
        })
    }

    /// The decimal mark of an ambiguous number: the one that was given, or else the one that the
    /// sheet's other numbers use, or else the one that is usual with its separator.
    fn mark_for(&self, number: &'a str) -> Option<DecimalMark> {
        if self.options.decimal_mark.is_some() {
            return self.options.decimal_mark;
        }
        match (self.used_marks(), self.header.separator) {
            (&[mark], _) => Some(mark),
            // Where the comma is the decimal mark, spreadsheets separate by semicolons.
            ([], ',') if number.contains('.') => Some(DecimalMark::Point),
            ([], '\t' | '|') if number.contains('.') => {
                self.guess.set(self.guess.get().or(Some(number)));
                Some(DecimalMark::Point)
            }
            _ => None,
        }
    }
}

impl<'a> Row<'a, '_> {
    pub(super) fn at(&self) -> &'a str {
        self.cells[0].0
    }

    /// Refuses a row whose first filled cell marks a sum of the rows above. `noun` is what other rows are.
    pub(super) fn refuse_total(&self, noun: &str) -> Outcome<'a, ()> {
        let Some(first) = self.cells.iter().find(|cell| !cell.is_empty()) else { return Ok(()) };
        let labels = ["total", "totals", "subtotal", "grand total", "sum"];
        let text = first.inside().trim_end_matches(':');
        if labels.iter().any(|label| text.eq_ignore_ascii_case(label)) {
            let message =
                format!("this row looks like a total; remove it, or rename it if it is {noun}");
            return Err(Flaw::invalid(first.0, message));
        }
        Ok(())
    }

    /// The same row, with this column's cell taken as empty.
    pub(super) fn without(self, column: Column) -> Self {
        Self { blanked: self.blanked | 1 << column as u32, ..self }
    }

    /// The cell of this column, unless it is absent or empty.
    pub(super) fn cell(&self, column: Column) -> Option<Cell<'a>> {
        let cell = *self.cells.get(self.table.position(column)?)?;
        (!cell.is_empty() && self.blanked & 1 << column as u32 == 0).then_some(cell)
    }

    pub(super) fn required<T>(
        &self,
        column: Column,
        read: fn(&Self, Column) -> Outcome<'a, Option<T>>,
    ) -> Outcome<'a, T> {
        read(self, column)?.ok_or_else(|| {
            let empty = self.table.position(column).and_then(|index| self.cells.get(index));
            let message = format!(
                "this row has no `{}`; fill it in, or remove the row if it is a note",
                column.field()
            );
            Flaw::missing(empty.map_or(self.at(), |cell| cell.0), message)
        })
    }

    pub(super) fn number(&self, column: Column) -> Outcome<'a, Option<Number>> {
        let Some(cell) = self.cell(column) else { return Ok(None) };
        let text = if matches!(column, Column::Profit | Column::Cost) {
            without_currency(cell.inside())
        } else {
            cell.inside()
        };
        let flaw = |cause: &str| {
            Flaw::invalid(cell.0, format!("the {} {} {cause}", column.field(), quoted(text)))
        };
        let number = match reading(text) {
            Reading::Only(mark, _)
                if self.table.options.decimal_mark.is_some_and(|given| given != mark) =>
            {
                return Err(flaw("does not use the decimal mark that was given"));
            }
            Reading::Plain(number) | Reading::Only(_, number) => number,
            Reading::Ambiguous { point, comma } => match self.table.mark_for(text) {
                Some(DecimalMark::Point) => point,
                Some(DecimalMark::Comma) => comma,
                None => {
                    let meanings = [point, comma].into_iter().flatten().join(" or ");
                    let [point, comma] = [DecimalMark::Point, DecimalMark::Comma]
                        .map(|mark| self.table.options.name_of(Setting::DecimalMark(mark)));
                    return Err(flaw(&format!(
                        "is ambiguous: it may mean {meanings}; give {point} or {comma}"
                    )));
                }
            },
        };
        number.map(Some).map_err(|error| bad_number(cell.inside(), column.field(), error))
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
        let Some(cell) = self.cell(column) else { return Ok(None) };
        let is_any =
            |words: &[&str]| words.iter().any(|word| cell.inside().eq_ignore_ascii_case(word));
        if is_any(&["yes", "y", "true", "t", "1", "1.0", "on"]) {
            Ok(Some(true))
        } else if is_any(&["no", "n", "false", "f", "0", "0.0", "off"]) {
            Ok(Some(false))
        } else {
            Err(Flaw::syntax(
                cell.0,
                format!("expected yes, no, true, false, 1 or 0, not {}", quoted(cell.inside())),
            ))
        }
    }

    pub(super) fn text(&self, column: Column) -> Option<Box<str>> {
        self.cell(column).map(|cell| cell.text().into())
    }
}
