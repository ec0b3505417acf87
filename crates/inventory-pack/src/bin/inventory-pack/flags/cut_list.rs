//! The flags that say what to cut, and from what.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use common_parse::cli;
use inventory_pack::formats::{Length, ReadOptions};
use inventory_pack::workshop::Job;

use crate::flags::problem::with_container;
use crate::flags::set;
use crate::flags::spreadsheet::{SpreadsheetFlags, stock_parser};
use crate::flags::values::{Size, length, size, stages};

#[derive(Debug, clap::Args)]
pub(crate) struct CutListFlags {
    /// The cut list: a CSV, xlsx, xls or ods file, or - for standard input
    #[arg(value_name = "PARTS")]
    parts: PathBuf,
    /// The length and width of a sheet, in every material; repeat it for several sizes. The grain runs along L
    /// [default N: as many as are needed]
    #[arg(long, value_name = "LxW[:N]", value_parser = size, required_unless_present = "stock")]
    sheet: Vec<Size>,
    /// A spreadsheet of sheets and offcuts: length, width, quantity, material, thickness, price, trim
    #[arg(long, value_name = "FILE", value_parser = stock_parser())]
    stock: Option<PathBuf>,
    /// The width of the saw's cut, such as 3.2 or 1/8
    #[arg(long, value_name = "K", value_parser = length, allow_negative_numbers = true)]
    kerf: Length,
    /// What to take off each edge of a sheet that has no trim of its own [default: 0]
    #[arg(long, value_name = "T", value_parser = length, allow_negative_numbers = true)]
    trim: Option<Length>,
    /// Cut in at most N stages of parallel cuts; 2 is strips, then crosscuts [default: any number]
    #[arg(long, value_name = "N", value_parser = stages, allow_negative_numbers = true)]
    stages: Option<NonZeroU32>,
    #[command(flatten)]
    spreadsheets: SpreadsheetFlags,
}

impl CutListFlags {
    /// The files that are read, which no output may replace.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.parts].into_iter().chain(&self.stock)
    }

    /// What messages call the cut list.
    pub(crate) fn name(&self) -> String {
        cli::input_name(&self.parts)
    }

    /// Reads the job, and prints its warnings.
    pub(crate) fn load(&self) -> Result<Job> {
        let mut options =
            self.sheet.iter().copied().fold(self.spreadsheets.options(), with_container);
        options = set(options, self.stock.as_ref(), ReadOptions::with_stock);
        options = set(options, self.trim, ReadOptions::with_margin);
        options = set(options, self.stages, ReadOptions::with_stages).with_spacing(self.kerf);
        let job = if cli::is_stdin(&self.parts) {
            cli::stream(&self.parts, |input| Job::read(input, &options))?
        } else {
            Job::read_path(&self.parts, &options)?
        };
        for warning in job.warnings() {
            cli::warn(format_args!("{}: {warning}", self.name()));
        }
        Ok(job)
    }
}
