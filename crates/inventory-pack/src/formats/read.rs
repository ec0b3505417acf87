//! The entry points for reading: bytes to text, text to a format's reader, and drafts to problems.

use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::draft::{Draft, Meta, NOWHERE};
use super::flaw::{Flaw, Outcome};
use super::source::Source;
use super::{Format, ReadError, ReadOptions, SavedSolution, benchmark, json, scale, sheet};
use crate::model::Problem;

/// What a problem file holds.
#[derive(Clone, Debug)]
pub struct ProblemFile {
    format: Format,
    instances: Vec<Instance>,
    warnings: Vec<String>,
}

/// One problem of a file, with the `meta` that the model does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub(super) problem: Problem,
    pub(super) meta: Meta,
}

impl ProblemFile {
    /// The format that it was read as.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Its problems: at least one, and more only in an OR-Library collection.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// Takes its problems.
    pub fn into_instances(self) -> Vec<Instance> {
        self.instances
    }

    /// What the user should hear of, such as columns that were ignored.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Instance {
    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Takes the problem.
    pub fn into_problem(self) -> Problem {
        self.problem
    }
}

/// Reads one problem in the JSON format.
///
/// # Errors
/// When the input is not a valid problem, or is past a limit.
pub fn read_problem(input: impl Read) -> Result<Problem, ReadError> {
    let source = Source::read(input)?;
    let instance = json::read_problem(source.text()).and_then(scale::build);
    instance.map(Instance::into_problem).map_err(|flaw| source.locate(flaw, []))
}

/// Reads problems in any format but PackingSolver's, whose several files need [`read_path`].
///
/// # Errors
/// When the input is ambiguous, malformed or past a limit, or does not suit the options.
pub fn read(input: impl Read, options: &ReadOptions) -> Result<ProblemFile, ReadError> {
    let source = Source::read(input)?;
    read_text(source.text(), None, None, options).map_err(|flaw| source.locate(flaw, []))
}

/// Reads the problems of a file in any format. Errors name the file.
///
/// # Errors
/// As [`read`], and when the file cannot be opened.
pub fn read_path(path: impl AsRef<Path>, options: &ReadOptions) -> Result<ProblemFile, ReadError> {
    let path = path.as_ref();
    let source = Source::open(path)?;
    let beside = |kind| {
        let is_wanted = matches!(options.format, None | Some(Format::PackingSolver));
        sibling(path, kind)
            .filter(|other| is_wanted && other.exists())
            .map(|other| Source::open(&other))
    };
    let bins = beside("bins").transpose()?;
    let defects = bins.as_ref().and_then(|_| beside("defects")).transpose()?;
    let siblings = bins.as_ref().map(|bins| (bins.text(), defects.as_ref().map(Source::text)));
    read_text(source.text(), Some(path), siblings, options)
        .map_err(|flaw| source.locate(flaw, bins.iter().chain(&defects)))
}

/// Reads a solution in the JSON format. Only `placements` is needed, and unknown fields are ignored.
///
/// # Errors
/// When the input is malformed or past a limit. An illegal layout is no error.
pub fn read_solution(input: impl Read) -> Result<SavedSolution, ReadError> {
    let source = Source::read(input)?;
    json::read_solution(source.text()).map_err(|flaw| source.locate(flaw, []))
}

/// `X_bins.csv` or `X_defects.csv`, for `X_items.csv`.
fn sibling(items: &Path, kind: &str) -> Option<PathBuf> {
    let prefix = items.file_name()?.to_str()?.strip_suffix("items.csv")?;
    (prefix.is_empty() || prefix.ends_with('_'))
        .then(|| items.with_file_name(format!("{prefix}{kind}.csv")))
}

fn detect<'a>(text: &'a str, path: Option<&Path>) -> Outcome<'a, Format> {
    let mut start = text.chars().filter(|character| !character.is_whitespace());
    // A sheet's title may be in square brackets.
    if let (Some('{'), _) | (Some('['), None | Some('[' | ']' | '{' | '"')) =
        (start.next(), start.next())
    {
        return Ok(Format::Json);
    }
    let extension = path.and_then(Path::extension).unwrap_or_default();
    let is_named = |name| extension.eq_ignore_ascii_case(name);
    let otherwise =
        if is_named("json") && !sheet::has_header(text) { Format::Json } else { Format::Csv };
    Ok(benchmark::detect(text, is_named("ins2d"))?.unwrap_or(otherwise))
}

/// `siblings` are the texts of PackingSolver's bins and defects.
fn read_text<'a>(
    text: &'a str,
    path: Option<&Path>,
    siblings: Option<(&'a str, Option<&'a str>)>,
    options: &ReadOptions,
) -> Outcome<'a, ProblemFile> {
    let format = match options.format {
        Some(format) => format,
        None if siblings.is_some() => Format::PackingSolver,
        None => detect(text, path)?,
    };
    let mut warnings = Vec::new();
    let drafts = match format {
        Format::Json => vec![json::read_problem(text)?],
        Format::Csv => vec![sheet::read_item_list(text, options.decimal_mark, &mut warnings)?],
        Format::TwoKp => vec![benchmark::read_two_kp(text)?],
        Format::PackingSolver => {
            let message = "PackingSolver's format needs a file named `X_items.csv`, with `X_bins.csv` beside it";
            let (bins, defects) = siblings.ok_or_else(|| Flaw::missing(NOWHERE, message))?;
            vec![sheet::read_packing_solver(
                [text, bins],
                defects,
                options.decimal_mark,
                &mut warnings,
            )?]
        }
        Format::Ngcut | Format::Cgcut | Format::Gcut | Format::Okp | Format::PackLib => {
            benchmark::read_counted(text, format)?
        }
    };
    let build = |mut draft| options.apply(&mut draft).and_then(|()| scale::build(draft));
    let instances = chosen(drafts, options)?.into_iter().map(build).try_collect()?;
    Ok(ProblemFile { format, instances, warnings })
}

fn chosen<'a>(mut drafts: Vec<Draft<'a>>, options: &ReadOptions) -> Outcome<'a, Vec<Draft<'a>>> {
    match options.instance {
        None => Ok(drafts),
        Some(number) if number.get() <= drafts.len() => {
            Ok(vec![drafts.swap_remove(number.get() - 1)])
        }
        Some(number) => {
            let message = format!("there is no instance {number}: the file holds {}", drafts.len());
            Err(Flaw::missing(NOWHERE, message))
        }
    }
}
