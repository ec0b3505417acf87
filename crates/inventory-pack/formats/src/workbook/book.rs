//! An open workbook of any kind, and the cells of its worksheets.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{
    Data, DataRef, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, XlsOptions, Xlsx,
    XlsxError,
};

use super::guard::{MAX_CELLS, check_archive, damaged, has_password, too_many_cells};
use super::text::Text;
use super::xls_guard::check_xls;
use crate::formats::ReadError;

/// Stands for a formula that the saving program never worked out, so that it is not taken as empty.
const NO_RESULT: &str = "=(a formula with no saved result)";

pub(super) struct Book<'a>(Sheets<Cursor<&'a [u8]>>);

impl<'a> Book<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        catching_panics(|| Self::load(bytes))
    }

    fn load(bytes: &'a [u8]) -> Result<Self, ReadError> {
        Ok(Self(if !bytes.starts_with(b"PK") {
            Sheets::Xls(open_xls(bytes)?)
        } else if check_archive(bytes)? {
            Sheets::Ods(Ods::new(Cursor::new(bytes)).map_err(damaged)?)
        } else {
            Sheets::Xlsx(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)
        }))
    }

    /// The names of its worksheets, in order.
    pub(super) fn names(&self, only_visible: bool) -> Vec<String> {
        (self.0.sheets_metadata().iter())
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .filter(|sheet| !only_visible || sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// The text of a worksheet, down to this many filled rows.
    pub(super) fn text(&mut self, name: &str, most_rows: usize) -> Result<String, ReadError> {
        catching_panics(|| self.read_cells(name, most_rows))
    }

    fn read_cells(&mut self, name: &str, most_rows: usize) -> Result<String, ReadError> {
        let mut text = Text::new(most_rows);
        if let Sheets::Xlsx(book) = &mut self.0 {
            // Cell by cell, since a range would hold every empty cell too.
            let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
                let value = match cell.value {
                    DataRef::Empty if cell.formula.is_some() => Data::String(NO_RESULT.into()),
                    value => value.into(),
                };
                if !text.push(cell.pos, &value)? {
                    break;
                }
            }
        } else {
            let range = self.0.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                if !text.push((top + row as u32, left + column as u32), value)? {
                    break;
                }
            }
        }
        Ok(text.into_string())
    }
}

/// The guards refuse the damage that is known to make `calamine` panic. Any other is an error too.
fn catching_panics<T>(read: impl FnOnce() -> Result<T, ReadError>) -> Result<T, ReadError> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged("its parts do not agree")))
}

fn open_xls(bytes: &[u8]) -> Result<Xls<Cursor<&[u8]>>, ReadError> {
    check_xls(bytes)?;
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS as usize;
    // An xlsx with a password is wrapped as an xls is.
    let is_locked_xlsx = || matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password));
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => too_many_cells(),
        _ if matches!(error, XlsError::Password) || is_locked_xlsx() => has_password(),
        _ => damaged(error),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_that_no_guard_foresaw_is_an_error() {
        let error = catching_panics::<()>(|| panic!("out of range")).unwrap_err();
        assert!(error.message().contains("the workbook is damaged"), "{error}");
    }
}
