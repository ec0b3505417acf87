//! File operations whose errors name the path.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

/// A folder's entries in order of name, without the hidden ones and editors' backups.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> = fs::read_dir(folder)
        .and_then(Iterator::collect)
        .with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let is_shown = |entry: &&fs::DirEntry| {
        let name = entry.file_name();
        !name.as_encoded_bytes().starts_with(b".") && !name.as_encoded_bytes().ends_with(b"~")
    };
    Ok(entries.iter().filter(is_shown).map(fs::DirEntry::path).sorted().collect())
}

/// Replaces a file in one step, so that a failure leaves the earlier one whole.
pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.{}", std::process::id()));
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(&draft, text))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", path.display()))
}
