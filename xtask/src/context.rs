//! What every task needs to know: where the files are, and whether to print text or JSON.

use std::env;
use std::path::PathBuf;

use anyhow::Result;

use crate::output;

#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) root: PathBuf,
    pub(crate) inputs: PathBuf,
    pub(crate) json: bool,
}

impl Context {
    pub(crate) fn new(inputs: Option<PathBuf>, json: bool) -> Self {
        let root = workspace_root();
        Self { inputs: inputs.unwrap_or_else(|| root.join("inputs")), root, json }
    }

    /// Prints a task's result in the form that was asked for.
    pub(crate) fn show(&self, text: &str, json: &serde_json::Value) -> Result<()> {
        if self.json { output::print(&format!("{json:#}\n")) } else { output::print(text) }
    }
}

/// The folder that Cargo names at run time comes first, as the one compiled in is wrong once a
/// built checkout has been moved.
fn workspace_root() -> PathBuf {
    let at_run_time = env::var_os("CARGO_MANIFEST_DIR")
        .filter(|_| env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME")));
    let mut folder =
        PathBuf::from(at_run_time.unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into()));
    folder.pop();
    folder
}
