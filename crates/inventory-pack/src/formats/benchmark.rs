//! The research formats: lines of numbers, told apart by how many stand on each line.

use itertools::Itertools;
use nom::bytes::complete::{take_while, take_while1};
use nom::combinator::iterator;
use nom::error::Error as NomError;
use nom::sequence::preceded;

use super::draft::{Draft, DraftContainer, DraftItem};
use super::flaw::{Flaw, Outcome, bad_number, quoted};
use super::{Format, Number};
use crate::model::limits::MAX_ITEMS;

/// The most instances in one file.
const MAX_INSTANCES: u64 = 10_000;

const DIM: &[&str] = &["dim", "width", "height"];
const RECT: &[&str] = &["rect", "id", "width", "height", "profit", "copies"];
const NGCUT: &[&str] = &["width", "height", "min_copies", "copies", "profit"];
const CGCUT: &[&str] = &["width", "height", "copies", "profit"];
const GCUT: &[&str] = &["width", "height", "profit"];
const OKP: &[&str] = &["width", "height", "profit", "copies"];
const PACKLIB: &[&str] = &["id", "width", "height", "demand", "copies", "profit"];
const PACKLIB_SHORT: &[&str] = &["id", "width", "height", "copies", "profit"];

/// The lines that are not blank, trimmed.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

/// Only `.2kp` separates by commas. Elsewhere one is a damaged number, not a gap.
fn words(line: &str, commas: bool) -> impl Iterator<Item = &str> {
    let is_gap = move |character: char| character.is_whitespace() || (commas && character == ',');
    let word = preceded(take_while::<_, _, NomError<_>>(is_gap), take_while1(move |c| !is_gap(c)));
    iterator(line, word)
}

/// The format, when the text starts as one of these do.
pub(super) fn detect(text: &str, is_named_ins2d: bool) -> Outcome<'_, Option<Format>> {
    let Some(first) = lines(text).next() else { return Ok(None) };
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    if let Some((dim, width)) = words(first, true).next_tuple()
        && dim.eq_ignore_ascii_case("dim")
        && is_number(width)
    {
        return Ok(Some(Format::TwoKp));
    }
    // A sheet's title may be a number, such as a year, but then its header follows.
    let is_numeric =
        |line: &str| words(line, false).all(|word| is_number(word) && !word.contains([',', ';']));
    if !lines(text).take(2).all(is_numeric) {
        return Ok(None);
    }
    let widths = lines(text).take(4).map(|line| words(line, false).count()).collect_vec();
    Ok(Some(match widths[..] {
        [2, 1, ..] => Format::Okp,
        [1, 2, 3, ..] | [1, 1, 2, 3] | [1, 2] => Format::Gcut,
        [1, 2, 4, ..] | [1, 1, 2, 4] => Format::Cgcut,
        [1, 1, 2, ..] => Format::Ngcut,
        [1, 2, 5, ..] => five_columns(text, is_named_ins2d)?,
        [1, 2, 6, ..] => Format::PackLib,
        [3, 4, ..] => return Err(ambiguous(first, "header", Format::Cgcut, Format::Okp)),
        _ => {
            let message = "these lines of numbers fit no known format. An item list needs a header \
                           such as `name,width,height`; for a benchmark file, give `--format`";
            return Err(Flaw::syntax(first, message));
        }
    }))
}

/// Rows of 2DPackLib start with a running number, and those of ngcut have a minimum below their maximum.
fn five_columns(text: &str, is_named_ins2d: bool) -> Outcome<'_, Format> {
    let rows = lines(text).skip(2);
    let cell =
        |row, column| words(row, false).nth(column).and_then(|word| word.parse::<u64>().ok());
    let counts_from =
        |start| rows.clone().zip(start..=u64::MAX).all(|(row, id)| cell(row, 0) == Some(id));
    if is_named_ins2d || counts_from(0) {
        Ok(Format::PackLib)
    } else if !counts_from(1) {
        Ok(Format::Ngcut)
    } else if rows.clone().any(|row| cell(row, 2) > cell(row, 3)) {
        Ok(Format::PackLib)
    } else {
        Err(ambiguous(rows.clone().next().unwrap_or(text), "rows", Format::Ngcut, Format::PackLib))
    }
}

fn ambiguous<'a>(at: &'a str, part: &str, first: Format, second: Format) -> Flaw<'a> {
    let choice = format!("`--format {first}` or `--format {second}`");
    Flaw::invalid(at, format!("the format is ambiguous, as two fit the {part}; give {choice}"))
}

pub(super) fn read_two_kp(text: &str) -> Outcome<'_, Draft<'_>> {
    let mut lines = lines(text);
    let size = row(lines.next().unwrap_or(text), DIM)?;
    let items = lines.take(MAX_ITEMS + 1).map(|line| row(line, RECT)).try_collect()?;
    let containers = vec![DraftContainer::new(size.at, size.width, size.height)];
    Ok(Draft { containers, items, ..Draft::default() })
}

/// Reads a format that states its number of rows. A count of instances may come first.
pub(super) fn read_counted(text: &str, format: Format) -> Outcome<'_, Vec<Draft<'_>>> {
    let end = text.trim_end().len();
    let mut reader = Reader { lines: lines(text), header: Vec::new(), end: &text[end..end] };
    let widths = lines(text).take(3).map(|line| words(line, false).count()).collect_vec();
    let is_collection = widths == [1, 1, 2];
    let count =
        if is_collection { reader.count("the number of instances", MAX_INSTANCES)? } else { 1 };
    if count == 0 {
        return Err(Flaw::missing(text.trim_start(), "the file states that it holds no instances"));
    }
    let drafts = (1..=count)
        .map(|number| {
            let name = is_collection.then(|| format!("instance {number}").into());
            Ok(Draft { name, ..reader.instance(format)? })
        })
        .try_collect()?;
    match reader.lines.next() {
        Some(extra) => Err(Flaw::syntax(extra, "there are more rows than the header states")),
        None => Ok(drafts),
    }
}

struct Reader<'a, Lines> {
    lines: Lines,
    /// The unread words of the current header line, last first.
    header: Vec<&'a str>,
    end: &'a str,
}

impl<'a, Lines: Iterator<Item = &'a str> + Clone> Reader<'a, Lines> {
    fn line(&mut self, what: impl FnOnce() -> String) -> Outcome<'a, &'a str> {
        let ends = || Flaw::missing(self.end, format!("the file ends before {}", what()));
        self.lines.next().ok_or_else(ends)
    }

    fn word(&mut self, what: &str) -> Outcome<'a, &'a str> {
        if self.header.is_empty() {
            self.header = words(self.line(|| what.into())?, false).take(4).collect();
            self.header.reverse();
        }
        Ok(self.header.pop().unwrap_or(self.end))
    }

    fn count(&mut self, what: &str, limit: u64) -> Outcome<'a, u64> {
        let word = self.word(what)?;
        match word.parse().and_then(Number::whole) {
            Ok(count) if count <= limit => Ok(count),
            Ok(_) => Err(Flaw::limit(word, format!("{what} is past the limit of {limit}"))),
            Err(error) => {
                Err(Flaw::syntax(word, format!("expected {what}, but {} {error}", quoted(word))))
            }
        }
    }

    fn container(&mut self) -> Outcome<'a, DraftContainer<'a>> {
        let width = self.word("the container's width")?;
        let height = self.word("the container's height")?;
        Ok(DraftContainer::new(width, number(width, "width")?, number(height, "height")?))
    }

    fn instance(&mut self, format: Format) -> Outcome<'a, Draft<'a>> {
        let early = (format == Format::Okp).then(|| self.container()).transpose()?;
        let count = self.count("the number of item types", MAX_ITEMS as u64)?;
        let container = early.map_or_else(|| self.container(), Ok)?;
        if let Some(extra) = self.header.last() {
            return Err(Flaw::syntax(
                extra,
                format!("the header is longer than {format}'s; is a row count wrong?"),
            ));
        }
        let width = self.lines.clone().next().map(|line| words(line, false).count());
        let columns = match format {
            Format::Ngcut => NGCUT,
            Format::Cgcut => CGCUT,
            Format::Gcut => GCUT,
            Format::Okp => OKP,
            _ if width == Some(PACKLIB_SHORT.len()) => PACKLIB_SHORT,
            _ => PACKLIB,
        };
        let mut items: Vec<_> = (1..=count)
            .map(|index| {
                row(self.line(|| format!("row {index} of the {count} that it states"))?, columns)
            })
            .try_collect()?;
        if format == Format::PackLib && items.iter().all(|item| item.profit == Some(0.into())) {
            items.iter_mut().for_each(|item| item.profit = None);
        }
        Ok(Draft { containers: vec![container], items, ..Draft::default() })
    }
}

fn number<'a>(word: &'a str, column: &str) -> Outcome<'a, Number> {
    word.parse().map_err(|error| bad_number(word, column, error))
}

fn row<'a>(line: &'a str, columns: &[&str]) -> Outcome<'a, DraftItem<'a>> {
    let has_keyword = matches!(columns[0], "dim" | "rect");
    let misshapen = |at| Flaw::syntax(at, format!("expected a row of `{}`", columns.join(" ")));
    let mut item = DraftItem::new(line, Number::default(), Number::default());
    let mut words = words(line, has_keyword);
    for &column in columns {
        let word = words.next().ok_or_else(|| misshapen(line))?;
        let count =
            || number(word, column)?.whole().map_err(|error| bad_number(word, column, error));
        match column {
            "width" => item.width = number(word, column)?,
            "height" => item.height = number(word, column)?,
            "profit" => item.profit = Some(number(word, column)?),
            "copies" => item.copies = count()?,
            "min_copies" => item.min_copies = count()?,
            "id" | "demand" => _ = count()?,
            keyword if word.eq_ignore_ascii_case(keyword) => {}
            _ => return Err(misshapen(word)),
        }
    }
    words.next().map_or(Ok(item), |extra| Err(misshapen(extra)))
}
