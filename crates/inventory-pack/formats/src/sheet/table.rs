//! A sheet whose header is settled, and the walk over its rows.

use std::array;
use std::cell::{OnceCell, RefCell};

use super::cells::Cell;
use super::columns::{Column, Kind, Vocabulary};
use super::header::Header;
use super::heading::Meaning;
use super::numbers::{Reading, figures, reading};
pub(super) use super::row::Row;
use super::selection::{Selected, select};
use super::skipping::{self, Verdict};
use super::unread::header_warnings;
use crate::formats::flaw::{Flaw, Outcome, quoted};
use crate::formats::source::Source;
use crate::formats::{DecimalMark, ReadOptions, Setting};

pub(super) struct Table<'a> {
    pub(super) header: Header<'a>,
    pub(super) vocabulary: Vocabulary,
    /// The columns that are read. The header may have thousands of others.
    pub(super) selected: Vec<Selected>,
    /// For each [`Column`], its place in `selected`. Every cell of every row is looked up by it.
    places: [Option<usize>; Column::COUNT],
    pub(super) options: ReadOptions,
    /// Whether it came from a workbook, whose numbers are exact and whose rows cannot slip.
    pub(super) is_worksheet: bool,
    /// The marks that the sheet's unambiguous numbers use, found when first needed.
    used_marks: OnceCell<Vec<DecimalMark>>,
    /// The warnings that rows gave, one for each topic.
    notes: RefCell<Vec<(&'static str, String)>>,
}

impl<'a> Table<'a> {
    /// Opens a program's own file.
    pub(super) fn open(
        text: &'a str,
        vocabulary: Vocabulary,
        options: &ReadOptions,
    ) -> Outcome<'a, Self> {
        let choices = if vocabulary.kind == Kind::Exact { &[][..] } else { &options.columns };
        let header = Header::find(text, vocabulary, choices)
            .ok_or_else(|| no_header(text, vocabulary, options))?;
        let selected = select(&header, vocabulary, options)?;
        Ok(Self {
            places: places(&selected),
            selected,
            header,
            vocabulary,
            options: options.clone(),
            is_worksheet: false,
            used_marks: OnceCell::new(),
            notes: RefCell::default(),
        })
    }

    /// Opens a file that may have been a workbook.
    pub(super) fn of(
        source: &'a Source,
        vocabulary: Vocabulary,
        options: &ReadOptions,
    ) -> Outcome<'a, Self> {
        Ok(Self {
            is_worksheet: source.is_worksheet(),
            ..Self::open(source.text(), vocabulary, options)?
        })
    }

    /// Makes a value of each row that counts. More than `most` of them are an error.
    pub(super) fn read<T>(
        &self,
        most: usize,
        warnings: &mut Vec<String>,
        mut read: impl FnMut(Row<'a, '_>) -> Outcome<'a, T>,
    ) -> Outcome<'a, Vec<T>> {
        let last_used = self.selected.iter().map(|own| own.index).max().unwrap_or(0);
        let named =
            self.header.cells.iter().rposition(|heading| !heading.is_empty()).unwrap_or(0) + 1;
        let (mut values, mut skipped) = (Vec::new(), skipping::Tally::default());
        self.each_row(|row| {
            let verdict = skipping::judge(&row)?;
            if verdict != Verdict::Counts {
                return skipped.add(verdict, &row);
            }
            if values.len() == most {
                return Err(Flaw::limit(
                    row.at(),
                    format!("the list is past the limit of {most} rows"),
                ));
            }
            self.check_length(row.cells, named, last_used)?;
            values.push(read(row)?);
            Ok(())
        })?;
        warnings.extend(header_warnings(self));
        warnings.extend(skipped.warnings());
        warnings.extend(self.notes.take().into_iter().map(|(_, note)| note));
        Ok(values)
    }

    /// Visits every row below the header, until one is refused.
    pub(super) fn each_row(
        &self,
        mut visit: impl FnMut(Row<'a, '_>) -> Outcome<'a, ()>,
    ) -> Outcome<'a, ()> {
        let (mut rows, mut cells) = (self.header.rows_below(), Vec::new());
        while rows.next_into(&mut cells)? {
            visit(Row::new(self, &cells))?;
        }
        Ok(())
    }

    /// A row with too many cells may have slipped at an unquoted separator, as `2,5` does between commas.
    fn check_length(&self, cells: &[Cell<'a>], named: usize, last_used: usize) -> Outcome<'a, ()> {
        let separator = self.header.separator;
        for (index, extra) in
            cells.iter().enumerate().skip(named).filter(|(_, cell)| !cell.is_empty())
        {
            let may_be_decimals = separator == ',' && extra.inside().starts_with(char::is_numeric);
            if !self.is_worksheet && (index >= self.header.cells.len() || may_be_decimals) {
                let message = format!(
                    "this cell is past the header's last column; a cell that holds {separator:?} needs quotes"
                );
                return Err(Flaw::syntax(extra.0, message));
            }
            self.note("no heading", || {
                format!("cells under no heading are ignored, such as {}", quoted(extra.inside()))
            });
        }
        if cells.len() <= last_used && !self.is_worksheet {
            self.note("short", || {
                format!("some rows are shorter than the header, first the one that starts with {}; the missing cells take their defaults", quoted(cells[0].inside()))
            });
        }
        Ok(())
    }

    /// Adds a warning, unless there is one on this topic already.
    pub(super) fn note(&self, topic: &'static str, warning: impl FnOnce() -> String) {
        if self.notes.borrow().iter().all(|note| note.0 != topic) {
            let note = (topic, warning());
            self.notes.borrow_mut().push(note);
        }
    }

    pub(super) fn find(&self, column: Column) -> Option<&Selected> {
        Some(&self.selected[self.places[column as usize]?])
    }

    /// Stops reading a column, with no further word of it.
    pub(super) fn leave_unread(&mut self, column: Column) {
        if let Some(index) = self.find(column).map(|own| own.index) {
            self.header.meanings[index] = Some(Meaning::chosen(Column::Unused));
            self.selected.retain(|own| own.index != index);
            self.places = places(&self.selected);
        }
    }

    /// The heading of a column that is read, quoted for a message.
    pub(super) fn heading(&self, column: Column) -> String {
        quoted(
            self.find(column).map_or(column.field(), |own| self.header.cells[own.index].inside()),
        )
    }

    /// The position and heading of each column that has a heading and is not read.
    pub(super) fn unread_columns(&self) -> impl Iterator<Item = (usize, Cell<'a>)> {
        let is_read = |index| self.selected.iter().any(|own| own.index == index);
        let columns = self.header.cells.iter().copied().enumerate();
        columns.filter(move |&(index, cell)| !cell.is_empty() && !is_read(index))
    }

    fn used_marks(&self) -> &[DecimalMark] {
        self.used_marks.get_or_init(|| {
            let mut marks = Vec::new();
            // A row that cannot be split is refused when its turn comes.
            let _ = self.each_row(|row| {
                let numeric = self.selected.iter().filter(|own| own.column.is_numeric());
                for cell in numeric.filter_map(|own| row.cell(own.column)) {
                    match reading(figures(cell.inside())) {
                        Reading::Only(mark, _)
                            if !self.is_exact(cell) && !marks.contains(&mark) =>
                        {
                            marks.push(mark)
                        }
                        _ => {}
                    }
                }
                Ok(())
            });
            marks
        })
    }

    /// Whether a cell is a workbook's number, whose decimal mark is always a point.
    pub(super) fn is_exact(&self, cell: Cell<'_>) -> bool {
        self.is_worksheet && !cell.0.starts_with('"')
    }

    /// The decimal mark of an ambiguous number: the one that was given, or else the one that the
    /// sheet's other numbers use, or else the one that is usual with its separator.
    pub(super) fn mark_for(&self, number: &str) -> Option<DecimalMark> {
        if self.options.decimal_mark.is_some() {
            return self.options.decimal_mark;
        }
        match (self.used_marks(), self.header.separator) {
            (&[mark], _) => Some(mark),
            // Where the comma is the decimal mark, spreadsheets separate by semicolons.
            ([], ',') if number.contains('.') && !self.is_worksheet => Some(DecimalMark::Point),
            ([], ',' | '\t' | '|') if number.contains('.') => {
                self.note("point", || {
                    let comma = self.options.name_of(Setting::DecimalMark(DecimalMark::Comma));
                    let number = quoted(number);
                    format!("the point in {number} is read as a decimal point; {comma} reads it as thousands")
                });
                Some(DecimalMark::Point)
            }
            _ => None,
        }
    }
}

fn places(selected: &[Selected]) -> [Option<usize>; Column::COUNT] {
    array::from_fn(|column| selected.iter().position(|own| own.column as usize == column))
}

fn no_header<'a>(text: &'a str, vocabulary: Vocabulary, options: &ReadOptions) -> Flaw<'a> {
    let first_line = text.trim_start().lines().next().unwrap_or(text);
    let expected = match vocabulary.kind {
        Kind::Containers => "a list of containers with a header such as `width,height,copies,cost`",
        Kind::Parts => "a cut list with a header such as `name,length,width,quantity`",
        Kind::Sheets => "a list of sheets with a header such as `length,width,quantity,price`",
        Kind::Items | Kind::Exact => {
            "a problem: JSON, a benchmark file, or an item list with a header such as `name,width,height`"
        }
    };
    let setting = options.name_of(Setting::Column("width"));
    let message = format!(
        "expected {expected}, split by commas, semicolons or tabs; name other headings with {setting}"
    );
    Flaw::syntax(first_line, message)
}
