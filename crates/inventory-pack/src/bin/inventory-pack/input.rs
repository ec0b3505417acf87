//! The flags that say how to read a problem, shared by the subcommands.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use common_parse::cli;
use inventory_pack::formats::{
    self, DecimalMark, Encoding, Format, Instance, Number, ReadOptions, Setting,
};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Problem")]
pub(crate) struct ProblemFlags {
    /// A container for an item list; repeat it for several
    #[arg(long, value_name = "WxH", value_parser = size)]
    container: Vec<(Number, Number)>,
    /// Require every copy of every item: does it all fit?
    #[arg(long)]
    pub(crate) all: bool,
    /// Allow quarter turns of the items that have no rule of their own
    #[arg(long, conflicts_with = "no_rotate")]
    rotate: bool,
    /// Forbid every turn
    #[arg(long)]
    no_rotate: bool,
    /// The least gap between items, such as a saw's kerf
    #[arg(long, value_name = "S", value_parser = number, allow_negative_numbers = true)]
    spacing: Option<Number>,
    /// The least gap between an item and the walls of every container
    #[arg(long, value_name = "M", value_parser = number, allow_negative_numbers = true)]
    margin: Option<Number>,
    /// The limit on the weight of all packed items together
    #[arg(long, value_name = "W", value_parser = number, allow_negative_numbers = true)]
    max_weight: Option<Number>,
    /// The file's format [default: told from its content]
    #[arg(long, value_name = "F", value_parser = format_parser(), ignore_case = true)]
    format: Option<Format>,
    /// One instance of an OR-Library collection, counted from 1 [default: all]
    #[arg(long, value_name = "N")]
    instance: Option<NonZeroUsize>,
    /// How a spreadsheet writes decimals, for numbers such as 1,234
    #[arg(long, value_name = "MARK", value_parser = mark_parser(), ignore_case = true)]
    decimal_mark: Option<DecimalMark>,
    /// The problem's encoding, such as windows-1251 [default: Unicode, or else windows-1252]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

fn number(text: &str) -> Result<Number, String> {
    text.trim().parse().map_err(|error| {
        let hint =
            if text.contains(',') { "; write decimals with a point, and no thousands" } else { "" };
        format!("{text:?} {error}{hint}")
    })
}

fn size(text: &str) -> Result<(Number, Number), String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected a width and a height, such as 10x6")?;
    Ok((number(width)?, number(height)?))
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let values = Format::all().iter().map(|&format| {
        PossibleValue::new(format.name()).aliases((format == Format::Csv).then_some("tsv"))
    });
    PossibleValuesParser::new(values)
        .try_map(|name| Format::from_name(&name).ok_or("unknown format"))
}

fn mark_parser() -> impl TypedValueParser<Value = DecimalMark> {
    PossibleValuesParser::new(["point", "comma"]).map(|name| {
        if name.eq_ignore_ascii_case("point") { DecimalMark::Point } else { DecimalMark::Comma }
    })
}

/// The flag that gives a setting, for the library's errors and warnings to advise.
fn flag_for(setting: Setting) -> String {
    match setting {
        Setting::Container => "`--container WxH`".into(),
        Setting::AllRequired => "`--all`".into(),
        Setting::Encoding => "its encoding, as in `--encoding windows-1251`".into(),
        Setting::Format(None) => "`--format`".into(),
        Setting::Format(Some(format)) => format!("`--format {format}`"),
        Setting::DecimalMark(DecimalMark::Point) => "`--decimal-mark point`".into(),
        Setting::DecimalMark(DecimalMark::Comma) => "`--decimal-mark comma`".into(),
        other => other.to_string(),
    }
}

/// Applies a builder's setter when its flag was given.
pub(crate) fn set<B, T>(builder: B, value: Option<T>, setter: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => setter(builder, value),
        None => builder,
    }
}

impl ProblemFlags {
    fn options(&self) -> ReadOptions {
        let mut options = (self.container.iter()).fold(
            ReadOptions::default().with_setting_names(flag_for),
            |options, &(width, height)| options.with_container(width, height),
        );
        let rotation = (self.rotate || self.no_rotate).then_some(self.rotate);
        options = set(options, rotation, ReadOptions::with_rotation);
        options = set(options, self.spacing, ReadOptions::with_spacing);
        options = set(options, self.margin, ReadOptions::with_margin);
        options = set(options, self.max_weight, ReadOptions::with_max_weight);
        options = set(options, self.format, ReadOptions::with_format);
        options = set(options, self.instance, ReadOptions::with_instance);
        options = set(options, self.decimal_mark, ReadOptions::with_decimal_mark);
        options = set(options, self.encoding, ReadOptions::with_encoding);
        if self.all { options.with_all_required() } else { options }
    }

    /// Reads a file's instances. They are never freed: with a million names, that would eat into the time limit.
    pub(crate) fn load(&self, path: &Path) -> Result<&'static [Instance]> {
        let file = if cli::is_stdin(path) {
            cli::stream(path, |input| formats::read(input, &self.options()))?
        } else {
            formats::read_path(path, &self.options())?
        };
        for warning in file.warnings() {
            cli::warn(format_args!("{}: {warning}", cli::input_name(path)));
        }
        Ok(file.into_instances().leak())
    }

    /// As [`load`](Self::load), for a subcommand that takes one problem.
    pub(crate) fn load_one(&self, path: &Path) -> Result<&'static Instance> {
        match self.load(path)? {
            [only] => Ok(only),
            several => bail!(
                "{} holds {} instances; choose one with `--instance N`",
                cli::input_name(path),
                several.len()
            ),
        }
    }
}
