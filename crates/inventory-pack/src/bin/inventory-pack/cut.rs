//! `cut`: from a workshop's cut list to a plan for the saw.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use common_parse::cli;
use inventory_pack::formats::Length;
use inventory_pack::workshop::{CutPlan, Job, Paper};
use inventory_pack::{Options, Status};

use crate::flags::budget::BudgetFlags;
use crate::flags::cut_list::CutListFlags;
use crate::flags::set;
use crate::flags::values::{self, Size};
use crate::interrupt;
use crate::output::files::Files;
use crate::output::reserve::PlanOutputs;
use crate::output::target::{self, Staged, Target};
use crate::output::{self, progress};

pub(crate) const EXAMPLES: &str = "\
Examples:
  # Pages to print, for sheets in millimetres and in inches
  inventory-pack cut kitchen.csv --sheet 2440x1220 --kerf 3.2 --trim 10 --pdf plan.pdf
  inventory-pack cut bookcase.csv --sheet 96x48 --kerf 1/8 --pdf plan.pdf
  # A longer search among the sheets and offcuts in stock, with a row for each part's label
  inventory-pack cut kitchen.csv --stock rack.csv --kerf 3.2 --time-limit 30 --csv stickers.csv

A cut list has a row for each part, under headings such as:
  Name,Length,Width,Qty,Material,Grain
  Door,716,396,2,Oak,yes

The exit status is 0 if every part is cut, 1 if some are left out, and 2 for bad input.";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: CutListFlags,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The plan")]
struct ResultFlags {
    /// Write the pages for the saw to this file, or to standard output for -
    #[arg(long, value_name = "OUT")]
    pdf: Option<PathBuf>,
    /// Write the same pages as one picture
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Write a row for each part, with its sheet and its place
    #[arg(long, value_name = "OUT")]
    csv: Option<PathBuf>,
    /// Write the stock that is left after the job, with its new offcuts, for the next --stock
    #[arg(long, value_name = "OUT")]
    stock_out: Option<PathBuf>,
    /// Print the plan as JSON
    #[arg(long)]
    json: bool,
    /// The size of the pages [default: letter for a job in inches, or else a4]
    #[arg(long, value_name = "SIZE", ignore_case = true)]
    paper: Option<PaperName>,
    /// The smallest offcut worth keeping; of a bar, only L counts [default: 300x100 for sheets of 2440x1220, and in proportion for others]
    #[arg(long, value_name = "LxW", value_parser = two_lengths)]
    keep: Option<[Length; 2]>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

fn two_lengths(text: &str) -> Result<[Length; 2], String> {
    if let Ok(length) = values::length(text) {
        return Ok([length; 2]);
    }
    match values::size(text).map_err(|error| error.message)? {
        Size { width, height, copies: None } => Ok([width, height]),
        _ => Err("expected only a length and a width, such as 300x100".to_owned()),
    }
}

/// Where each file that is asked for goes.
struct Targets {
    pdf: Option<Target>,
    svg: Option<Target>,
    csv: Option<Target>,
    stock: Option<Target>,
}

/// Returns whether every part is cut.
pub(crate) fn run(args: &Args, started: Instant) -> Result<bool> {
    let flags = &args.results;
    let targets = Targets::claim(args)?;
    let job = args.input.load()?;
    let plan = search(args, &job, started)?;

    let is_text = !flags.json && !targets.all().any(Target::is_stdout);
    if plan.sheet_count() > 0 {
        let paper = flags.paper.map_or_else(
            || job.usual_paper(),
            |name| match name {
                PaperName::A4 => Paper::A4,
                PaperName::Letter => Paper::Letter,
            },
        );
        targets.write(&plan, paper)?;
    } else if targets.all().next().is_some() {
        cli::warn("no part can be cut, so there is no plan to write");
    }
    if is_text {
        output::print(&(plan.summary() + &advice(&plan, &targets)))?;
    } else {
        plan.unplanned_summary().iter().for_each(cli::note);
        plan.left_out_summary().iter().for_each(cli::warn);
    }
    if flags.json {
        output::to_stdout(|sink| plan.write_json(sink))?;
    }
    Ok(plan.status().has_layout())
}

fn search<'a>(args: &Args, job: &'a Job, started: Instant) -> Result<CutPlan<'a>> {
    let flags = &args.results;
    let outputs = PlanOutputs {
        lists: u8::from(flags.json) + u8::from(flags.csv.is_some()),
        printouts: u8::from(flags.pdf.is_some()) + u8::from(flags.svg.is_some()),
    };
    let time = args.budget.share(started, outputs.time_to_write(job), 1);
    let options = args.budget.options().with_cancel(interrupt::cancel_token());
    let mut plan = progress::plan(job, &set(options, time, Options::with_time_limit), started)
        .context("the solver's layout is faulty")?;
    if let Some([length, width]) = flags.keep {
        plan = plan.with_min_offcut(length, width);
    }
    let list = args.input.paths().next().filter(|path| !cli::is_stdin(path));
    let name = list.and_then(|path| path.file_name());
    Ok(set(plan, name.map(|name| name.to_string_lossy()), CutPlan::with_title))
}

/// What to try next, in the command's own flags.
fn advice(plan: &CutPlan<'_>, targets: &Targets) -> String {
    let is_unsettled = matches!(plan.status(), Status::Feasible | Status::Unknown);
    let is_unprinted = plan.status().has_layout() && targets.all().next().is_none();
    let lines = [
        (is_unsettled, "A longer --time-limit may find a better plan.\n"),
        (is_unprinted, "For the drawings and the fence settings, add --pdf plan.pdf.\n"),
    ];
    lines.into_iter().filter(|&(applies, _)| applies).map(|(_, line)| line).collect()
}

impl Targets {
    /// Refuses what cannot be written before any time goes into the search.
    fn claim(args: &Args) -> Result<Self> {
        let (flags, mut files) = (&args.results, Files::reading(args.input.paths())?);
        ensure!(
            cfg!(feature = "pdf") || flags.pdf.is_none(),
            "this program was built without its `pdf` feature; --svg gives the same pages"
        );
        let asked = [
            ("--pdf", &flags.pdf),
            ("--svg", &flags.svg),
            ("--csv", &flags.csv),
            ("--stock-out", &flags.stock_out),
        ];
        let [pdf, svg, csv, stock] = files.outputs(asked, flags.json)?;
        let targets = Self { pdf, svg, csv, stock };
        ensure!(
            !(targets.pdf.as_ref().is_some_and(Target::is_stdout) && output::is_terminal()),
            "a PDF would garble the terminal; name a file, as in --pdf plan.pdf"
        );
        Ok(targets)
    }

    fn all(&self) -> impl Iterator<Item = &Target> {
        [&self.pdf, &self.svg, &self.csv, &self.stock].into_iter().flatten()
    }

    /// Replaces all the files, or none.
    fn write(&self, plan: &CutPlan<'_>, paper: Paper) -> Result<()> {
        let mut staged: Vec<Staged> = Vec::new();
        #[cfg(feature = "pdf")]
        if let Some(target) = &self.pdf {
            staged.push(target.stage(|sink| plan.write_pdf(sink, paper).map(warn_of_lacking))?);
        }
        if let Some(target) = &self.svg {
            staged.push(target.stage(|sink| plan.write_svg(sink, paper))?);
        }
        if let Some(target) = &self.csv {
            staged.push(target.stage(|sink| plan.write_csv(sink))?);
        }
        if let Some(target) = &self.stock {
            staged.push(target.stage(|sink| plan.write_stock(sink))?);
        }
        target::commit(staged)
    }
}

#[cfg(feature = "pdf")]
fn warn_of_lacking(characters: Vec<char>) {
    const MAX_NAMED: usize = 12;
    if !characters.is_empty() {
        let named: String = characters.iter().take(MAX_NAMED).flat_map(|&own| [own, ' ']).collect();
        let more = if characters.len() > MAX_NAMED { "and others " } else { "" };
        cli::warn(format_args!(
            "the PDF cannot print {named}{more}and shows \u{fffd} for each; --svg uses your computer's own fonts"
        ));
    }
}
