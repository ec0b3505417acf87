//! The `sue-filter` command.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use common_parse::{Encoding, cli, printable};
use itertools::Itertools;
use serde_json::{Value, json};
use sue_filter::{Aunts, Check, Comparison, Filter, Sue};

const EXAMPLES: &str = "Examples:
  sue-filter aunts.txt
  sue-filter aunts.txt --explain 213
  sue-filter aunts.txt --readings tape.txt --compare cats:ge --compare cars:ne";

/// How many near misses are shown when no Sue matches.
const NEAREST: usize = 3;
const MOST_NAMES_IN_WARNING: usize = 20;

/// Finds the Aunt Sue who agrees with the readings (Advent of Code 2015, day 16)
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
struct Args {
    /// The Sues, with lines like `Sue 1: cars: 9, akitas: 3`, or - for standard input
    file: PathBuf,
    /// Readings in place of the puzzle's, with lines like `children: 3`
    #[arg(long, value_name = "FILE")]
    readings: Option<PathBuf>,
    /// A comparison for part 2, such as cats:gt (eq, ne, lt, le, gt, ge); together they replace the puzzle's four
    #[arg(long, value_name = "NAME:HOW", value_delimiter = ',', value_parser = comparison)]
    compare: Vec<(String, Comparison)>,
    /// Show how each attribute of this Sue fares
    #[arg(long, value_name = "N")]
    explain: Option<u64>,
    /// The files' encoding, such as windows-1251 [default: Unicode, or else windows-1252]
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

/// What one part found.
struct Part<'a> {
    filter: Filter,
    matches: Vec<u64>,
    /// Only if there is no match.
    nearest: Vec<Sue<'a>>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    cli::run(|out| {
        let filters = filters(&args)?;
        let aunts = cli::load_as(&args.file, args.encoding, sue_filter::parse)?;
        let find = |number| {
            aunts.get(number).with_context(|| {
                format!("{}: there is no Sue {number}", cli::input_name(&args.file))
            })
        };
        let explained = args.explain.map(find).transpose()?;
        warn_of_missing_readings(&aunts, &filters[0]);
        let parts = filters.map(|filter| {
            let matches = filter.matches(&aunts).map(|sue| sue.number()).collect_vec();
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

fn filters(args: &Args) -> Result<[Filter; 2]> {
    let exact = match &args.readings {
        Some(path) if cli::is_stdin(path) && cli::is_stdin(&args.file) => {
            bail!("the Sues and the readings cannot both come from standard input")
        }
        Some(path) => cli::load_as(path, args.encoding, sue_filter::parse_readings)?,
        None => Filter::puzzle(),
    };
    if let Some(name) = args.compare.iter().map(|(name, _)| name).duplicates().next() {
        bail!("--compare names `{name}` twice");
    }
    let mut ranged =
        if args.compare.is_empty() { exact.clone().with_puzzle_ranges() } else { exact.clone() };
    for (name, comparison) in &args.compare {
        ensure!(exact.reading(name).is_some(), "--compare names `{name}`, which has no reading");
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
        cli::warn(format_args!(
            "no reading for {names}{more}, which rules nobody out; is it a typo?"
        ));
    }
}

fn as_json(parts: &[Part<'_>; 2], explained: Option<Sue<'_>>) -> Value {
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
        object[key] = json!(matches.first());
        object["matches"][key] = json!(matches);
        object["nearest"][key] = nearest.iter().copied().map(verdict).collect();
        if let Some(sue) = explained {
            object["explain"][key] = verdict(sue);
        }
    }
    object
}

fn write_text(
    out: &mut dyn Write,
    parts: &[Part<'_>; 2],
    explained: Option<Sue<'_>>,
) -> io::Result<()> {
    for (number, Part { filter, matches, nearest }) in (1..).zip(parts) {
        match matches[..] {
            [] => writeln!(out, "Part {number}: no Sue matches. The nearest:")?,
            [only] => writeln!(out, "Part {number}: {only}")?,
            [first, ..] => writeln!(
                out,
                "Part {number}: {first} ({} Sues match: {})",
                matches.len(),
                matches.iter().format(", ")
            )?,
        }
        for &sue in nearest {
            let against = filter.explain(sue).filter(|check| check.rules_out).map(describe);
            writeln!(out, "  Sue {}: {}", sue.number(), against.format("; "))?;
        }
    }
    let Some(sue) = explained else { return Ok(()) };
    for (number, Part { filter, .. }) in (1..).zip(parts) {
        let ruled_out = filter.explain(sue).any(|check| check.rules_out);
        writeln!(
            out,
            "\nSue {} {} part {number}:",
            sue.number(),
            if ruled_out { "is ruled out of" } else { "matches in" }
        )?;
        for check in filter.explain(sue) {
            writeln!(out, "  {}", describe(check))?;
        }
    }
    Ok(())
}

fn describe(check: Check<'_>) -> String {
    let fact = format!("{} is {}", printable(check.attribute), check.value);
    match check.comparison.zip(check.reading) {
        Some((how, reading)) if check.rules_out => format!("{fact}, but must be {how} {reading}"),
        Some((how, reading)) => format!("{fact}, which is {how} {reading}"),
        None => format!("{fact}, and has no reading"),
    }
}
