//! The flags for studying a textbook method.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use inventory_pack::{Method, Options, Trace};

use crate::flags::set;
use crate::output;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Textbook methods")]
pub(crate) struct PatienceFlag {
    /// Also stop a textbook search after N tries in a row with no gain
    #[arg(long, value_name = "N")]
    patience: Option<u64>,
}

impl PatienceFlag {
    pub(crate) fn apply(&self, options: Options) -> Options {
        set(options, self.patience, Options::with_patience)
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Textbook methods")]
pub(crate) struct StudyFlags {
    /// Show each step of the textbook --method: where each item goes, or each gain of a search
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    patience: PatienceFlag,
    #[arg(skip)]
    trace: Trace,
}

impl StudyFlags {
    /// Sets the method and these flags, unless one of them would do nothing.
    pub(crate) fn apply(&self, options: Options, method: Method) -> Result<Options> {
        ensure!(
            !self.explain || method != Method::Auto,
            "--explain traces a textbook method; choose one, as in `--method bl`"
        );
        ensure!(
            self.patience.patience.is_none() || method.is_search(),
            "--patience stops a textbook search, such as `--method tabu`, and `{method}` is not one"
        );
        let options = self.patience.apply(options.with_method(method));
        Ok(set(options, self.explain.then(|| self.trace.clone()), Options::with_trace))
    }

    /// Shows the trace, if there is one: on standard error when standard output is for a program.
    pub(crate) fn show_trace(&self, output_is_text: bool) -> Result<()> {
        if output_is_text {
            return output::print(&self.trace.to_string());
        }
        // With standard error closed, there is nowhere left to complain.
        let _ = write!(io::stderr(), "{}", self.trace);
        Ok(())
    }
}

pub(crate) fn method_parser() -> impl TypedValueParser<Value = Method> {
    let values = Method::all()
        .iter()
        .map(|method| PossibleValue::new(method.name()).help(method.description()));
    PossibleValuesParser::new(values)
        .try_map(|name| Method::from_name(&name).ok_or("unknown method"))
}
