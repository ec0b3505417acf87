//! Workbooks: xlsx, xls and ods. One worksheet is turned into text, for the readers of spreadsheets.

mod book;
mod guard;
mod text;
mod xls_guard;

use std::io::Read;

use book::Book;

use super::flaw::{listed, quoted};
use super::sheet::{MAX_TITLE_ROWS, Vocabulary, has_header_of};
use super::source::{Source, Worksheet};
use super::{ReadError, ReadErrorKind, ReadOptions, Setting};

/// Words in the name of a worksheet that holds the stock.
const STOCK_WORDS: [&str; 4] = ["stock", "offcut", "boards", "sheets"];

/// Reads the worksheet with this name or number, or else the likeliest to hold such a list.
pub(super) fn read(
    input: impl Read,
    list: Vocabulary,
    name: Option<&str>,
    options: &ReadOptions,
) -> Result<Source, ReadError> {
    let bytes = guard::read_bytes(input)?;
    let mut book = Book::open(&bytes)?;
    let (text, worksheet) = match name {
        Some(name) => {
            let name = find(&book, name)?;
            (book.text(&name, usize::MAX)?, Worksheet { name, warning: None })
        }
        None => choose(&mut book, list, options)?,
    };
    if text.is_empty() {
        let message = format!("the worksheet {} is empty", quoted(&worksheet.name));
        return Err(ReadError::new(ReadErrorKind::Missing, message));
    }
    Ok(Source::of_worksheet(text, worksheet))
}

fn find(book: &Book<'_>, wanted: &str) -> Result<String, ReadError> {
    let names = book.names(false);
    let by_name =
        names.iter().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
    let by_number = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    by_name.or_else(by_number).cloned().ok_or_else(|| {
        let (wanted, names) = (quoted(wanted), listed(&names));
        let message = format!("there is no worksheet {wanted}; the workbook has {names}");
        ReadError::new(ReadErrorKind::Missing, message)
    })
}

/// Of the visible worksheets that have the list's header, the first whose name suits the list.
fn choose(
    book: &mut Book<'_>,
    list: Vocabulary,
    options: &ReadOptions,
) -> Result<(String, Worksheet), ReadError> {
    let suits = |name: &str| {
        STOCK_WORDS.iter().any(|word| name.to_lowercase().contains(word)) == list.is_stock()
    };
    let mut names = book.names(true);
    names.sort_by_key(|name| !suits(name));
    let (mut lists, mut filled) = (Vec::new(), Vec::new());
    for name in names {
        match book.text(&name, MAX_TITLE_ROWS) {
            Ok(top) if top.is_empty() => {}
            Ok(top) if !has_header_of(&top, list, options) => filled.push(name),
            // One that cannot be read may hold the list. It is refused only if it is chosen.
            _ => lists.push(name),
        }
    }
    // With no header anywhere, reading a worksheet will say what it lacks.
    let mut candidates = if lists.is_empty() { filled } else { lists };
    if candidates.is_empty() {
        return Err(ReadError::new(ReadErrorKind::Missing, "every visible worksheet is empty"));
    }
    let name = candidates.remove(0);
    candidates.retain(|other| suits(other) == suits(&name));
    let warning = (!candidates.is_empty()).then(|| {
        let setting = if list.is_stock() { Setting::StockWorksheet } else { Setting::Worksheet };
        let (name, others, setting) =
            (quoted(&name), listed(&candidates), options.name_of(setting));
        format!("the worksheet {name} is read, and not {others}; {setting} picks another")
    });
    Ok((book.text(&name, usize::MAX)?, Worksheet { name, warning }))
}
