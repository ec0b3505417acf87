//! Where a result goes. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::{interrupt, output};

/// Somewhere to write a result. [`Files`](crate::output::files::Files) chooses it.
pub(crate) enum Target {
    Stdout,
    Stderr,
    /// A device, a pipe or a file that the shell has open, which is added to and never replaced.
    Stream(PathBuf),
    File(PathBuf),
}

/// A result that is written in full beside its target, and vanishes unless it is [committed](commit).
#[must_use]
pub(crate) struct Staged(Option<(NamedTempFile, PathBuf)>);

impl Target {
    /// A file to replace, once a trial has shown that it can be.
    pub(crate) fn replacing(path: PathBuf) -> io::Result<Self> {
        temporary_beside(&path).map(|_| Self::File(path))
    }

    pub(crate) fn is_stdout(&self) -> bool {
        matches!(self, Self::Stdout)
    }

    pub(crate) fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        commit(vec![self.stage(write)?])
    }

    pub(crate) fn stage(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged> {
        match self {
            Self::Stdout => output::to_stdout(write)?,
            Self::Stderr => write(&mut io::stderr()).context("cannot write to standard error")?,
            Self::Stream(path) => (File::options().append(true).open(path))
                .and_then(|mut stream| write(&mut stream))
                .with_context(|| failure(path))?,
            Self::File(path) => {
                let mut file = temporary_beside(path).with_context(|| failure(path))?;
                write(file.as_file_mut()).with_context(|| failure(path))?;
                return Ok(Staged(Some((file, path.clone()))));
            }
        }
        Ok(Staged(None))
    }
}

/// Puts results in their places, with no signal coming between them.
pub(crate) fn commit(results: Vec<Staged>) -> Result<()> {
    let _signals_wait = interrupt::leftovers();
    for (file, path) in results.into_iter().filter_map(|staged| staged.0) {
        file.persist(&path).with_context(|| failure(&path))?;
    }
    Ok(())
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// An empty file in the same folder, with the permissions of the one that it will replace.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut leftovers = interrupt::leftovers();
    // Made as any new file is, and not private as a temporary one would be.
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    leftovers.temporary_files.push(file.path().into());
    match fs::metadata(path).map(|earlier| earlier.permissions()) {
        Ok(permissions) if permissions.readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        Ok(permissions) => file.as_file().set_permissions(permissions).map(|()| file),
        Err(_) => Ok(file),
    }
}
