//! The flags that say how to read spreadsheets, shared by every subcommand that reads one.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use common_parse::cli;
use inventory_pack::formats::{Decision, Encoding, ReadError, ReadOptions};
use itertools::chain;

use crate::flags::set;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Spreadsheets (an error names the flag that it needs)")]
pub(crate) struct SpreadsheetFlags {
    /// Read a field from the column with this heading, as in width=Breadth. The field `ignore` leaves a
    /// column unread
    #[arg(long, value_name = "FIELD=HEADING", value_parser = decision("column"))]
    column: Vec<Decision>,
    /// Say what a word in a field's cells means, as in grain:plain=no
    #[arg(long, value_name = "FIELD:WORD=MEANING", value_parser = decision("word"))]
    word: Vec<Decision>,
    /// Say what a field's empty cells hold: a value, `above` or `none`
    #[arg(long, value_name = "FIELD=VALUE", value_parser = decision("fill"))]
    fill: Vec<Decision>,
    /// Leave out some rows, such as 7 or 7-9
    #[arg(long, value_name = "ROWS", value_parser = decision("skip-rows"))]
    skip_rows: Vec<Decision>,
    /// Read rows that look like a total or another table
    #[arg(long, value_name = "ROWS", value_parser = decision("keep-rows"))]
    keep_rows: Vec<Decision>,
    /// Leave out the rows that have no size, such as hardware
    #[arg(long)]
    skip_unsized: bool,
    /// What to do with a workbook's hidden and filtered rows
    #[arg(long, value_name = "include|skip", value_parser = decision("hidden"))]
    hidden: Option<Decision>,
    /// Whether the titles between rows name their material
    #[arg(long, value_name = "material|titles", value_parser = decision("sections"))]
    sections: Option<Decision>,
    /// The unit of lengths that are written without one: mm, cm, m, in or ft [default: that of the list]
    #[arg(long, value_name = "UNIT", value_parser = decision("unit"))]
    unit: Option<Decision>,
    /// As --unit, for the sheets or containers alone
    #[arg(long, value_name = "UNIT", value_parser = decision("sheet-unit"))]
    sheet_unit: Option<Decision>,
    /// A workbook's worksheet, by name or by number from 1; repeat it for several [default: the one that
    /// holds a list]
    #[arg(long, value_name = "NAME", value_parser = decision("worksheet"))]
    worksheet: Vec<Decision>,
    /// As --worksheet, for the --stock
    #[arg(long, value_name = "NAME", value_parser = decision("stock-worksheet"), requires = "stock")]
    stock_worksheet: Vec<Decision>,
    /// How a spreadsheet writes decimals, for numbers such as 1,234
    #[arg(long, value_name = "point|comma", value_parser = decision("decimal-mark"))]
    decimal_mark: Option<Decision>,
    /// The files' encoding, such as windows-1251 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl SpreadsheetFlags {
    /// Options with these settings, whose messages name the command's flags.
    pub(crate) fn options(&self) -> ReadOptions {
        let options = ReadOptions::default().with_flag_names();
        let cells = chain!(
            &self.column,
            &self.word,
            &self.fill,
            &self.decimal_mark,
            &self.unit,
            &self.sheet_unit
        );
        let rows = chain!(&self.skip_rows, &self.keep_rows, &self.hidden, &self.sections);
        let decisions = chain!(cells, rows, &self.worksheet, &self.stock_worksheet).cloned();
        let decisions = decisions.chain(self.skip_unsized.then_some(Decision::SkipUnsized));
        set(
            decisions.fold(options, ReadOptions::with_decision),
            self.encoding,
            ReadOptions::with_encoding,
        )
    }
}

/// Parses the value of the flag with this name.
pub(crate) fn decision(
    setting: &'static str,
) -> impl Fn(&str) -> Result<Decision, ReadError> + Clone {
    move |value| Decision::parse(setting, value)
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
