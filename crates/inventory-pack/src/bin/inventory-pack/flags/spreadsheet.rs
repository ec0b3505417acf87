//! The flags that say how to read spreadsheets, shared by every subcommand that reads one.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use common_parse::cli;
use inventory_pack::LengthUnit;
use inventory_pack::formats::{ColumnChoice, DecimalMark, Encoding, ReadOptions};

use crate::flags::setting_names::flag_for;

const HEADING: &str = "Spreadsheets";

#[derive(Debug, clap::Args)]
pub(crate) struct SpreadsheetFlags {
    /// Read a field from the column with this heading, as in width=Breadth; repeat it for several.
    /// The field `ignore` leaves a column unread
    #[arg(long, value_name = "FIELD=HEADING", help_heading = HEADING)]
    column: Vec<ColumnChoice>,
    /// Skip the rows that have no size, such as hardware or dividers
    #[arg(long, help_heading = HEADING)]
    skip_unsized: bool,
    /// The unit of lengths that are written without one [default: that of the items]
    #[arg(long, value_name = "UNIT", value_parser = unit_parser(), ignore_case = true, help_heading = HEADING)]
    unit: Option<LengthUnit>,
    /// A workbook's worksheet, by name or by number from 1 [default: the first that holds a list]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    worksheet: Option<String>,
    /// As --worksheet, for the --stock
    #[arg(long, value_name = "NAME", requires = "stock", help_heading = HEADING)]
    stock_worksheet: Option<String>,
    /// How a spreadsheet writes decimals, for numbers such as 1,234
    #[arg(long, value_name = "MARK", value_parser = mark_parser(), ignore_case = true, help_heading = HEADING)]
    decimal_mark: Option<DecimalMark>,
    /// The files' encoding, such as windows-1251 [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<Encoding>,
}

impl SpreadsheetFlags {
    /// Options with these settings, whose messages name the command's flags.
    pub(crate) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default().with_setting_names(flag_for);
        options = self.column.iter().cloned().fold(options, ReadOptions::with_column);
        options = self.unit.into_iter().fold(options, ReadOptions::with_unit);
        options = self.worksheet.iter().fold(options, ReadOptions::with_worksheet);
        options = self.stock_worksheet.iter().fold(options, ReadOptions::with_stock_worksheet);
        options = self.decimal_mark.into_iter().fold(options, ReadOptions::with_decimal_mark);
        options = self.encoding.into_iter().fold(options, ReadOptions::with_encoding);
        if self.skip_unsized { options.with_unsized_rows_skipped() } else { options }
    }
}

pub(crate) fn stock_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if cli::is_stdin(&path) {
            Err("the stock must be a file, not standard input")
        } else {
            Ok(path)
        }
    })
}

fn unit_parser() -> impl TypedValueParser<Value = LengthUnit> {
    PossibleValuesParser::new(LengthUnit::all().iter().map(|unit| unit.name()))
        .try_map(|name| LengthUnit::from_name(&name).ok_or("unknown unit"))
}

fn mark_parser() -> impl TypedValueParser<Value = DecimalMark> {
    PossibleValuesParser::new(["point", "comma"]).map(|name| {
        if name.eq_ignore_ascii_case("point") { DecimalMark::Point } else { DecimalMark::Comma }
    })
}
