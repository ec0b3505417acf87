//! The entry points for reading: bytes to text, text to a format's reader, and drafts to problems.

use std::io::Read;
use std::path::Path;

use itertools::Itertools;

use super::companions::Companions;
use super::draft::{Draft, Meta, NOWHERE};
use super::flaw::{Flaw, Outcome};
use super::open::{self, Role};
use super::source::Source;
use super::{
    Format, ReadError, ReadOptions, SavedSolution, benchmark, json, overlay, scale, sheet,
};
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
    /// The format that it was read as. A problem [from options](from_options) counts as an item list.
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
    let source = Source::read(input, None)?;
    let instance = json::read_problem(source.text()).and_then(scale::build);
    instance.map(Instance::into_problem).map_err(|flaw| source.locate(flaw, &[]))
}

/// Reads problems in any format but PackingSolver's, whose several files need [`read_path`].
///
/// # Errors
/// When the input is ambiguous, malformed or past a limit, or does not suit the options.
pub fn read(input: impl Read, options: &ReadOptions) -> Result<ProblemFile, ReadError> {
    read_sources(&open::read(input, Role::Items, options)?, None, None, options)
}

/// Reads the problems of a file in any format. Errors name the file.
///
/// # Errors
/// As [`read`], and when the file cannot be opened.
pub fn read_path(path: impl AsRef<Path>, options: &ReadOptions) -> Result<ProblemFile, ReadError> {
    let path = path.as_ref();
    let source = open::path(path, Role::Items, options)?;
    let is_wanted = matches!(options.format, None | Some(Format::PackingSolver));
    let companions = if is_wanted { Companions::open(path, options)? } else { None };
    read_sources(&source, Some(path), companions.as_ref(), options)
}

/// Makes a problem with no file, from the options' own [items](ReadOptions::with_item) and containers.
///
/// ```
/// # mod inventory_pack { pub use inventory_pack_core::*; pub use inventory_pack_formats as formats; }
/// use inventory_pack::formats::{self, ReadOptions};
/// use inventory_pack::{Options, solve};
///
/// let options = ReadOptions::default().with_item(400, 300, None).with_container(1200, 1000);
/// let file = formats::from_options(&options.with_rotation(true))?;
/// assert_eq!(solve(file.instances()[0].problem(), &Options::default())?.profit(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the options do not make a valid problem, or the stock file is refused.
pub fn from_options(options: &ReadOptions) -> Result<ProblemFile, ReadError> {
    let stock = open::stock(options)?;
    let (mut draft, mut warnings) = (Draft::default(), Vec::new());
    let instance = sheet::check_choices(None, stock.as_ref(), options)
        .and_then(|()| overlay::apply(options, stock.as_ref(), &mut draft, &mut warnings))
        .and_then(|()| scale::build(draft))
        .map_err(|flaw| match &stock {
            Some(stock) if stock.holds(flaw.at) => stock.locate(flaw, &[]),
            _ => flaw.error,
        })?;
    warnings.extend(Source::warnings(None, stock.as_ref().as_slice()));
    Ok(ProblemFile { format: Format::Csv, instances: vec![instance], warnings })
}

/// Reads a solution in the JSON format. Only `placements` is needed, and unknown fields are ignored.
///
/// # Errors
/// When the input is malformed or past a limit. An illegal layout is no error.
pub fn read_solution(input: impl Read) -> Result<SavedSolution, ReadError> {
    let source = Source::read(input, None)?;
    super::saved::read_solution(source.text()).map_err(|flaw| source.locate(flaw, &[]))
}

fn detect<'a>(text: &'a str, path: Option<&Path>, options: &ReadOptions) -> Outcome<'a, Format> {
    let mut start = text.chars().filter(|character| !character.is_whitespace());
    // A `[` alone does not show JSON, as a sheet's title may be in square brackets.
    if let (Some('{'), _) | (Some('['), None | Some('[' | ']' | '{' | '"')) =
        (start.next(), start.next())
    {
        return Ok(Format::Json);
    }
    if sheet::is_bare_pairs(text) {
        return Ok(Format::Csv);
    }
    let extension = path.and_then(Path::extension).unwrap_or_default();
    let is_named = |name| extension.eq_ignore_ascii_case(name);
    let otherwise = if is_named("json") && !sheet::has_header_of(text, sheet::ITEM_LIST, options) {
        Format::Json
    } else {
        Format::Csv
    };
    Ok(benchmark::detect(text, is_named("ins2d"), options)?.unwrap_or(otherwise))
}

fn read_sources(
    source: &Source,
    path: Option<&Path>,
    companions: Option<&Companions>,
    options: &ReadOptions,
) -> Result<ProblemFile, ReadError> {
    let stock = open::stock(options)?;
    let others = companions.into_iter().flat_map(Companions::sources).chain(&stock).collect_vec();
    let mut file = read_text(source, path, companions, stock.as_ref(), options)
        .map_err(|flaw| source.locate(flaw, &others))?;
    file.warnings.extend(Source::warnings(Some(source), &others));
    Ok(file)
}

fn read_text<'a>(
    source: &'a Source,
    path: Option<&Path>,
    companions: Option<&'a Companions>,
    stock: Option<&'a Source>,
    options: &ReadOptions,
) -> Outcome<'a, ProblemFile> {
    let text = source.text();
    let format = match options.format {
        _ if source.is_worksheet() => Format::Csv,
        Some(format) => format,
        None if companions.is_some() => Format::PackingSolver,
        None => detect(text, path, options)?,
    };
    sheet::check_choices(
        (format == Format::Csv).then_some((source, sheet::ITEM_LIST)),
        stock,
        options,
    )?;
    let mut warnings = Vec::new();
    let drafts = match format {
        Format::Json => vec![json::read_problem(text)?],
        Format::Csv => vec![sheet::read_item_list(source, options, &mut warnings)?],
        Format::TwoKp => vec![benchmark::read_two_kp(text, options.objective)?],
        Format::PackingSolver => {
            let message = "PackingSolver's format needs a file named `X_items.csv`, with `X_bins.csv` beside it";
            let companions = companions.ok_or_else(|| Flaw::missing(NOWHERE, message))?;
            vec![sheet::read_packing_solver(text, companions, options, &mut warnings)?]
        }
        _ => benchmark::read_counted(text, format, options.objective)?,
    };
    if options.format.is_none() {
        warnings.extend(benchmark::assumptions(format, &drafts, options));
    }
    let build = |mut draft| {
        overlay::apply(options, stock, &mut draft, &mut warnings)?;
        let instance = scale::build(draft)?;
        warnings.extend(super::lone_names::warnings(&instance.problem));
        Ok(instance)
    };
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
