//! The research formats: a header of sizes and counts, then a line of numbers for each item.

mod detect;

use itertools::Itertools;

pub(super) use self::detect::{detect, review};
use super::draft::{Draft, DraftContainer, DraftItem};
use super::flaw::{Flaw, Outcome, bad_number, quoted};
use super::{Copies, Format, Number};
use crate::model::Objective;
use crate::model::limits::MAX_ITEMS;

/// The most instances in one file.
const MAX_INSTANCES: u64 = 10_000;

const DIM: &[&str] = &["dim", "width", "height"];
const RECT: &[&str] = &["rect", "id", "width", "height", "profit", "copies"];
const NGCUT: &[&str] = &["width", "height", "min_copies", "copies", "profit"];
const CGCUT: &[&str] = &["width", "height", "copies", "profit"];
const GCUT: &[&str] = &["width", "height", "profit"];
const OKP: &[&str] = &["width", "height", "profit", "copies"];
const NUMBERED: &[&str] = &["id", "width", "height"];
const PACKLIB: &[&str] = &["id", "width", "height", "demand", "copies", "profit"];
/// Under an objective the demand is what must be packed.
const PACKLIB_DEMANDED: &[&str] = &["id", "width", "height", "copies", "max", "profit"];
const PACKLIB_SHORT: &[&str] = &["id", "width", "height", "copies", "profit"];

/// The lines that are not blank, trimmed.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

/// Only `.2kp` separates by commas. Elsewhere one is a damaged number, not a gap.
fn words(line: &str, commas: bool) -> impl Iterator<Item = &str> {
    let is_gap = move |character: char| character.is_whitespace() || (commas && character == ',');
    line.split(is_gap).filter(|word| !word.is_empty())
}

pub(super) fn read_two_kp(text: &str, objective: Option<Objective>) -> Outcome<'_, Draft<'_>> {
    let mut lines = lines(text);
    let size = row(lines.next().unwrap_or(text), DIM)?;
    let items = lines.take(MAX_ITEMS + 1).map(|line| row(line, RECT)).try_collect()?;
    let containers = vec![posed(DraftContainer::new(size.at, size.width, size.height), objective)];
    Ok(Draft { containers, items, ..Draft::default() })
}

/// The container as the literature takes it under an objective: there are as many as are needed,
/// and a side that is being minimized is no limit.
fn posed(container: DraftContainer<'_>, objective: Option<Objective>) -> DraftContainer<'_> {
    match objective {
        None => container,
        Some(Objective::Containers) => DraftContainer { copies: Copies::Unlimited, ..container },
        Some(Objective::Height) => DraftContainer { height: None, ..container },
        Some(Objective::Area | _) => DraftContainer::open(container.at),
    }
}

/// Reads a format that states its number of rows. A count of instances may come first.
pub(super) fn read_counted(
    text: &str,
    format: Format,
    objective: Option<Objective>,
) -> Outcome<'_, Vec<Draft<'_>>> {
    let end = text.trim_end().len();
    let mut reader =
        Reader { lines: lines(text), header: Vec::new(), end: &text[end..end], objective };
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
    objective: Option<Objective>,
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
        // Files that are made for strip packing write -1 for the height.
        let is_open =
            height == "-1" && matches!(self.objective, Some(Objective::Height | Objective::Area));
        let container = DraftContainer {
            width: Some(number(width, "width")?),
            height: (!is_open).then(|| number(height, "height")).transpose()?,
            ..DraftContainer::open(width)
        };
        Ok(posed(container, self.objective))
    }

    fn instance(&mut self, format: Format) -> Outcome<'a, Draft<'a>> {
        let starts_with_container = matches!(format, Format::Okp | Format::Hccut);
        let early = starts_with_container.then(|| self.container()).transpose()?;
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
            Format::Cgcut | Format::Hccut => CGCUT,
            Format::Numbered => NUMBERED,
            Format::Gcut => GCUT,
            Format::Okp => OKP,
            _ if width == Some(PACKLIB_SHORT.len()) => PACKLIB_SHORT,
            _ if self.objective.is_some() => PACKLIB_DEMANDED,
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
        if columns == PACKLIB_DEMANDED
            && let Some(first) = items.first()
            && items.iter().all(|item| item.copies == Copies::Count(0))
        {
            let message = "every demand is 0, so an objective has nothing to pack";
            return Err(Flaw::invalid(first.at, message));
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
            "copies" => item.copies = Copies::Count(count()?),
            "min_copies" => item.min_copies = count()?,
            "id" | "demand" | "max" => _ = count()?,
            keyword if word.eq_ignore_ascii_case(keyword) => {}
            _ => return Err(misshapen(word)),
        }
    }
    words.next().map_or(Ok(item), |extra| Err(misshapen(extra)))
}
