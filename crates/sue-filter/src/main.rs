//! The `sue-filter` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use common_parse::{Encoding, cli, printable};
use itertools::Itertools;
use serde_json::{Value, json};
use sue_filter::{Aunts, Check, Comparison, Filter, Sue};

const EXAMPLES: &str = "\
Examples:
  # Both answers, and why those Sues match
  sue-filter aunts.txt --explain
  # Why Sue 213 does or does not match
  sue-filter aunts.txt --explain 213
  # In part 2, let a Sue have at least as many cats as the reading
  sue-filter aunts.txt --change cats:ge
  # Save the puzzle's readings, edit them, and use them with comparisons of your own
  sue-filter --print-readings > tape.txt
  sue-filter aunts.txt --readings tape.txt --compare cats:ge --compare cars:ne";

/// How many near misses are shown when no Sue matches.
const NEAREST: usize = 3;
const MOST_NAMES_IN_WARNING: usize = 20;
const LINE_WIDTH: usize = 80;

/// Finds the Aunt Sue who agrees with the readings (Advent of Code 2015, day 16)
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
struct Args {
    /// The Sues, with lines like `Sue 1: cars: 9, akitas: 3`, or - for standard input
    #[arg(required_unless_present_any = ["explain", "print_readings"])]
    file: Option<PathBuf>,
    /// Readings in place of the puzzle's, with lines like `children: 3`
    #[arg(long, value_name = "FILE")]
    readings: Option<PathBuf>,
    /// Print the puzzle's readings, to edit and give to --readings
    #[arg(long, exclusive = true)]
    print_readings: bool,
    /// A comparison for part 2, such as cats:gt (eq, ne, lt, le, gt, ge); together they replace the puzzle's four
    #[arg(long, value_name = "NAME:HOW", value_delimiter = ',', value_parser = comparison)]
    compare: Vec<(String, Comparison)>,
    /// As --compare, but the other comparisons stay as they are
    #[arg(long, value_name = "NAME:HOW", value_delimiter = ',', value_parser = comparison)]
    change: Vec<(String, Comparison)>,
    /// Show how each attribute of Sue N fares [default: of each Sue who matches]
    #[arg(long, value_name = "N")]
    explain: Option<Option<PathBuf>>,
    /// The files' encoding, such as windows-1251 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn comparison(text: &str) -> Result<(String, Comparison)> {
    let (name, how) =
        text.split_once(':').context("expected a name and a comparison, such as cats:gt")?;
    Ok((name.trim().to_lowercase(), how.parse()?))
}

impl Args {
    /// The file, and the number after `--explain`. Any other word there is the file.
    fn file_and_number(&self) -> Result<(&Path, Option<u64>)> {
        let word = self.explain.as_ref().and_then(Option::as_deref);
        let number = word.and_then(|word| word.to_str()?.parse().ok());
        match (self.file.as_deref(), word.filter(|_| number.is_none())) {
            (Some(file), None) | (None, Some(file)) => Ok((file, number)),
            (Some(_), Some(word)) => {
                bail!("--explain takes a Sue's number or nothing, not `{}`", word.display())
            }
            (None, None) => bail!("name the file of Sues, or - for standard input"),
        }
    }
}

/// What one part found.
struct Part<'a> {
    filter: Filter,
    matches: Vec<Sue<'a>>,
    /// Only if there is no match.
    nearest: Vec<Sue<'a>>,
}

/// Whose attributes are shown.
#[derive(Clone, Copy)]
enum Explained<'a> {
    Nobody,
    Matches,
    One(Sue<'a>),
}

fn main() -> ExitCode {
    let args = Args::parse();
    cli::run(|out| {
        if args.print_readings {
            for (name, reading) in Filter::puzzle().readings() {
                writeln!(out, "{name}: {reading}")?;
            }
            return Ok(true);
        }
        let (file, number) = args.file_and_number()?;
        let filters = filters(&args, file)?;
        let aunts = cli::load_as(file, args.encoding, sue_filter::parse)?;
        let explained =
            match number {
                Some(number) => Explained::One(aunts.get(number).with_context(|| {
                    format!("{}: there is no Sue {number}", cli::input_name(file))
                })?),
                None if args.explain.is_some() => Explained::Matches,
                None => Explained::Nobody,
            };
        warn_of_missing_readings(&aunts, &filters[0]);
        let parts = filters.map(|filter| {
            let matches = filter.matches(&aunts).collect_vec();
            let nearest =
                if matches.is_empty() { filter.nearest(&aunts, NEAREST) } else { Vec::new() };
            Part { filter, matches, nearest }
        });
        if args.json {
            writeln!(out, "{}", as_json(&parts, explained))?;
        } else {
            write_text(out, &parts, explained)?;
        }
        Ok(parts.iter().all(|part| !part.matches.is_empty()))
    })
}

fn filters(args: &Args, file: &Path) -> Result<[Filter; 2]> {
    let exact = match &args.readings {
        Some(path) if cli::is_stdin(path) && cli::is_stdin(file) => {
            bail!("the Sues and the readings cannot both come from standard input")
        }
        Some(path) => cli::load_as(path, args.encoding, sue_filter::parse_readings)?,
        None => Filter::puzzle(),
    };
    let comparisons = args.compare.iter().chain(&args.change);
    if let Some(name) = comparisons.clone().map(|(name, _)| name).duplicates().next() {
        bail!("`{name}` is given two comparisons");
    }
    let mut ranged =
        if args.compare.is_empty() { exact.clone().with_puzzle_ranges() } else { exact.clone() };
    for (name, comparison) in comparisons {
        ensure!(exact.reading(name).is_some(), "`{name}` has no reading to compare with");
        ranged = ranged.with_comparison(name, *comparison);
    }
    Ok([exact, ranged])
}

fn warn_of_missing_readings(aunts: &Aunts, filter: &Filter) {
    let mut unread = aunts.attributes().filter(|name| filter.reading(name).is_none());
    let names =
        unread.by_ref().take(MOST_NAMES_IN_WARNING).map(|name| format!("`{name:.60}`")).join(", ");
    let more = match unread.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    if !names.is_empty() {
        let text = format!("no reading for {names}{more}, which rules nobody out; is it a typo?");
        cli::warn(wrapped(&text, LINE_WIDTH - "warning: ".len()));
    }
}

fn as_json(parts: &[Part<'_>; 2], explained: Explained<'_>) -> Value {
    let mut object = json!({});
    for (key, Part { filter, matches, nearest }) in ["part1", "part2"].into_iter().zip(parts) {
        let verdict = |sue: Sue<'_>| {
            let checks = filter.explain(sue).map(|check| {
                let comparison = check.comparison.map(|comparison| comparison.to_string());
                json!({
                    "attribute": check.attribute, "value": check.value, "reading": check.reading,
                    "comparison": comparison, "rules_out": check.rules_out,
                })
            });
            json!({"sue": sue.number(), "checks": checks.collect_vec()})
        };
        let verdicts = |sues: &[Sue<'_>]| sues.iter().copied().map(verdict).collect();
        object[key] = json!(matches.first().map(Sue::number));
        object["matches"][key] = matches.iter().map(Sue::number).collect();
        object["nearest"][key] = verdicts(nearest);
        match explained {
            Explained::Nobody => {}
            Explained::Matches => object["explain_matches"][key] = verdicts(matches),
            Explained::One(sue) => object["explain"][key] = verdict(sue),
        }
    }
    object
}

fn write_text(
    out: &mut dyn Write,
    parts: &[Part<'_>; 2],
    explained: Explained<'_>,
) -> io::Result<()> {
    for (number, Part { filter, matches, nearest }) in (1..).zip(parts) {
        let numbers = matches.iter().map(Sue::number).collect_vec();
        let answer = match numbers[..] {
            [] => "no Sue matches. The nearest:".to_owned(),
            [only] => only.to_string(),
            [first, ..] => {
                format!("{first} ({} Sues match: {})", numbers.len(), numbers.iter().format(", "))
            }
        };
        writeln!(out, "{}", wrapped(&format!("Part {number}: {answer}"), LINE_WIDTH))?;
        for &sue in nearest {
            let against = filter.explain(sue).filter(|check| check.rules_out).map(describe);
            let line = format!("  Sue {}: {}", sue.number(), against.format("; "));
            writeln!(out, "{}", wrapped(&line, LINE_WIDTH))?;
        }
    }
    for (number, Part { filter, matches, .. }) in (1..).zip(parts) {
        let sues = match &explained {
            Explained::Nobody => &[],
            Explained::Matches => &matches[..],
            Explained::One(sue) => std::slice::from_ref(sue),
        };
        for &sue in sues {
            let ruled_out = filter.explain(sue).any(|check| check.rules_out);
            let verdict = if ruled_out { "is ruled out of" } else { "matches in" };
            writeln!(out, "\nSue {} {verdict} part {number}:", sue.number())?;
            for check in filter.explain(sue) {
                writeln!(out, "  {}", describe(check))?;
            }
        }
    }
    Ok(())
}

fn wrapped(line: &str, width: usize) -> String {
    textwrap::fill(line, textwrap::Options::new(width).subsequent_indent("    "))
}

fn describe(check: Check<'_>) -> String {
    let fact = format!("{} is {}", printable(check.attribute), check.value);
    match check.comparison.zip(check.reading) {
        Some((how, reading)) if check.rules_out => format!("{fact}, but must be {how} {reading}"),
        Some((how, reading)) => format!("{fact}, which is {how} {reading}"),
        None => format!("{fact}, and has no reading"),
    }
}
