//! `completions`: a completion script for a shell.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Command, output};

pub(crate) const EXAMPLES: &str = "\
Example:
  # Have the Tab key complete subcommands and flags in bash
  inventory-pack completions bash > ~/.local/share/bash-completion/completions/inventory-pack";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    // The generator panics when its sink fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "inventory-pack", &mut script);
    output::to_stdout(|stdout| stdout.write_all(&script))
}
