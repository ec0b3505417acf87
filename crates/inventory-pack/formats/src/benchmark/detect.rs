//! Tells the research formats apart.
//!
//! How many numbers stand on the first lines leaves one format or two. Of two, one is chosen only
//! when the file's numbers rule the other out.

use itertools::Itertools;

use super::{lines, words};
use crate::doubt::Findings;
use crate::draft::Draft;
use crate::flaw::{Flaw, Outcome};
use crate::source::Source;
use crate::{Decision, Format, Number, Question, Setting};

/// A first column that counts 1, 2, 3 for this many rows may only number them.
const MIN_NUMBERED_ROWS: usize = 3;

/// For this many rows, it is no coincidence.
const SURELY_NUMBERED_ROWS: usize = 10;

/// A column is not the copies if it would overfill the container, and with this many times the
/// area that the other column gives.
const IMPLAUSIBLE_AREA_FACTOR: f64 = 5.0;

/// Enough rows to show which column is the copies, without reading a long file twice.
const MAX_WEIGHED_ROWS: usize = 10_000;

/// A format, or the two that are both possible.
type Choice = Result<Format, [Format; 2]>;

/// The format, when the text starts as one of these do.
pub(crate) fn detect<'a>(
    source: &'a Source,
    is_named_ins2d: bool,
    findings: &Findings<'_>,
) -> Outcome<'a, Option<Format>> {
    let (text, options) = (source.text(), findings.options);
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
    let lengths = lines(text).take(4).map(|line| words(line, false).count()).collect_vec();
    let below = |header_lines| Body { text, header_lines };
    let (header_lines, choice) = match lengths[..] {
        [2, 1, ..] => (2, below(2).okp_or_hccut()),
        [1, 2] => (2, Ok(Format::Gcut)),
        [1, 2, 3, ..] => (2, below(2).gcut_or_numbered()),
        [1, 1, 2, 3] => (3, below(3).gcut_or_numbered()),
        [1, 2, 4, ..] | [1, 1, 2, 4] => (2, Ok(Format::Cgcut)),
        [1, 1, 2, ..] => (3, Ok(Format::Ngcut)),
        [1, 2, 5, ..] if !is_named_ins2d => (2, below(2).ngcut_or_packlib()),
        [1, 2, 5 | 6, ..] => (2, Ok(Format::PackLib)),
        [3, 4, ..] => (0, below(1).by_count_of_rows()),
        _ => {
            let message = format!(
                "these lines of numbers fit no known format. An item list needs a header such as \
                 `name,width,height`; for a benchmark file, give {}",
                options.name_of(Setting::Format(None))
            );
            return Err(Flaw::syntax(first, message));
        }
    };
    if let Err(formats) = choice {
        let place = source.line_of(lines(text).nth(header_lines).unwrap_or(first));
        findings.doubt(
            Question::Format { formats: formats.map(Format::name).into() },
            place,
            formats.map(Decision::Format),
        );
    }
    Ok(choice.ok())
}

/// Notes what is assumed of a format that was detected and not named, or what is still in doubt.
pub(crate) fn review(format: Format, drafts: &[Draft<'_>], findings: &Findings<'_>) {
    let options = findings.options;
    let widths_count_up = |draft: &Draft<'_>| {
        draft.items.len() >= MIN_NUMBERED_ROWS
            && draft.items.iter().zip(1..).all(|(item, row)| item.width == Number::from(row))
    };
    match format {
        Format::Gcut if options.copies.is_none() && options.objective.is_none() => {
            findings.assume(format!(
                "The file is read as gcut, with one copy of each piece as most papers have it; \
             the OR-Library's own problem allows any number, as {} does.",
                options.name_of(Setting::UnlimitedCopies)
            ))
        }
        Format::Numbered => findings.assume("The rows are read as `id width height`."),
        Format::Cgcut | Format::Okp if drafts.iter().any(widths_count_up) => {
            findings.doubt(
                Question::Format { formats: vec![format.name()] },
                None,
                [Decision::Format(format)],
            );
        }
        _ => {}
    }
}

/// The lines below a file's header. Floats serve here, as the numbers only choose a reader.
#[derive(Clone, Copy)]
struct Body<'a> {
    text: &'a str,
    header_lines: usize,
}

/// NaN for a word that is no number, which the reader then reports.
fn value(word: &str) -> f64 {
    word.parse().unwrap_or(f64::NAN)
}

/// The first numbers of a line.
fn numbers<const N: usize>(line: &str) -> [f64; N] {
    let mut words = words(line, false);
    std::array::from_fn(|_| words.next().map_or(f64::NAN, value))
}

impl Body<'_> {
    fn header(self) -> Vec<f64> {
        let header = lines(self.text).take(self.header_lines);
        header.flat_map(|line| words(line, false)).map(value).collect()
    }

    fn rows<const N: usize>(self) -> impl Iterator<Item = [f64; N]> + Clone {
        lines(self.text).skip(self.header_lines).map(numbers)
    }

    /// Whether the first column of so many rows is a running number from `start`.
    fn counts_from(self, start: u32, rows: usize) -> bool {
        self.rows().take(rows).zip(start..).all(|([first], id)| first == f64::from(id))
    }

    /// A header on one line is `m W H` or `W H m`.
    fn by_count_of_rows(self) -> Choice {
        let (header, count) = (self.header(), self.rows::<0>().count() as f64);
        match (header[0] == count, header[2] == count) {
            (true, false) => Ok(Format::Cgcut),
            (false, true) => self.okp_or_hccut(),
            _ => Err([Format::Cgcut, self.okp_or_hccut().unwrap_or(Format::Okp)]),
        }
    }

    /// The rows are `w h profit copies` or `w h copies profit`.
    fn okp_or_hccut(self) -> Choice {
        let (mut okp_area, mut hccut_area, mut columns_agree) = (0.0, 0.0, true);
        for [width, height, third, fourth] in self.rows().take(MAX_WEIGHED_ROWS) {
            // Copies are whole. A damaged row is left to the reader, which names it.
            if third.fract() != 0.0 || (width + height + fourth).is_nan() {
                return Ok(Format::Okp);
            }
            okp_area += width * height * fourth;
            hccut_area += width * height * third;
            columns_agree &= third == fourth;
        }
        let header = self.header();
        let plausible_area = (header[0] * header[1]).max(IMPLAUSIBLE_AREA_FACTOR * okp_area);
        // The reverse does not show hccut, as okp files write "unlimited" as very many copies.
        if columns_agree || hccut_area > plausible_area {
            Ok(Format::Okp)
        } else {
            Err([Format::Okp, Format::Hccut])
        }
    }

    /// The rows are `w h profit` or `id w h`. Of a collection, the first instance tells.
    fn gcut_or_numbered(self) -> Choice {
        let [.., count, room_width, room_height] = self.header()[..] else {
            return Ok(Format::Gcut);
        };
        let count = count as usize;
        if count > 1 && self.counts_from(0, count) {
            // No width is 0.
            return Ok(Format::Numbered);
        }
        let mut rows = self.rows().take(count);
        // A file with rows missing or to spare goes to a reader, which says so.
        let is_damaged = || self.header_lines == 2 && self.rows::<0>().count() != count;
        let profits_are_areas =
            || rows.clone().all(|[width, height, third]| width * height == third);
        if !self.counts_from(1, count) || is_damaged() || profits_are_areas() {
            return Ok(Format::Gcut);
        }
        let fits = |width, height| width <= room_width && height <= room_height;
        let last_two_could_be_sides = rows.clone().all(|[_, a, b]| fits(a, b) || fits(b, a));
        let first_two_could_be_sides = rows.clone().all(|[a, b, _]| fits(a, b) || fits(b, a));
        // The squares from 1 up are a classic, whose widths count the rows too.
        let is_a_series = rows.all(|[first, second, _]| first == second);
        match last_two_could_be_sides {
            true if !first_two_could_be_sides
                || (count >= SURELY_NUMBERED_ROWS && !is_a_series) =>
            {
                Ok(Format::Numbered)
            }
            false if count < MIN_NUMBERED_ROWS => Ok(Format::Gcut),
            _ => Err([Format::Gcut, Format::Numbered]),
        }
    }

    /// Rows of 2DPackLib start with a running number, and those of ngcut have a minimum below their maximum.
    fn ngcut_or_packlib(self) -> Choice {
        if self.counts_from(0, usize::MAX) {
            Ok(Format::PackLib)
        } else if !self.counts_from(1, usize::MAX) {
            Ok(Format::Ngcut)
        } else if self.rows().any(|[_, _, minimum, maximum]| minimum > maximum) {
            Ok(Format::PackLib)
        } else {
            Err([Format::Ngcut, Format::PackLib])
        }
    }
}
