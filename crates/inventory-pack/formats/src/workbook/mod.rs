//! Workbooks: xlsx, xls and ods. `calamine` gives the cells, once the guards have measured the file.
//! What it does not tell, such as which rows are hidden, is read from the file's own records.

mod book;
mod cells;
mod guard;
mod marks;
mod ods;
mod xls;
mod xlsx;

use std::io::Read;

use book::Book;
use common_parse::Error;

use super::source::Source;

pub(super) fn read(input: impl Read) -> Result<Source, Error> {
    let bytes = guard::read_bytes(input)?;
    let mut text = String::new();
    let worksheets = Book::open(&bytes)?.worksheets(&mut text);
    if worksheets.is_empty() {
        return Err(guard::damaged("it has no worksheet"));
    }
    Ok(Source::of_workbook(text, worksheets))
}
