//! Where a result goes. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::{interrupt, output};

/// Somewhere to write a result. [`Files`](crate::output::files::Files) chooses it.
pub(crate) enum Target {
    Stdout,
    /// A device, a pipe or a file that the shell has open, which is added to and never replaced.
    Stream(PathBuf),
    File(PathBuf),
}

/// The new content of a file, which is not touched until it is [committed](commit).
#[must_use]
pub(crate) struct Staged(Option<(PathBuf, Vec<u8>)>);

impl Target {
    /// A file to replace, once a trial has shown that it can be.
    pub(crate) fn replacing(path: PathBuf) -> io::Result<Self> {
        interrupt::undisturbed(|| temporary_beside(&path, &[]).map(drop))?;
        Ok(Self::File(path))
    }

    pub(crate) fn is_stdout(&self) -> bool {
        matches!(self, Self::Stdout)
    }

    pub(crate) fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        commit(vec![self.stage(write)?])
    }

    /// Writes a stream at once, and keeps a file's content for [`commit`].
    pub(crate) fn stage(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged> {
        match self {
            Self::Stdout => output::to_stdout(write)?,
            Self::Stream(path) => (File::options().append(true).open(path))
                .and_then(|mut stream| write(&mut stream))
                .with_context(|| failure(path))?,
            Self::File(path) => {
                let mut content = Vec::new();
                write(&mut content).with_context(|| failure(path))?;
                return Ok(Staged(Some((path.clone(), content))));
            }
        }
        Ok(Staged(None))
    }
}

/// Writes every file beside its target, and only then puts them in their places.
pub(crate) fn commit(results: Vec<Staged>) -> Result<()> {
    let files = results.into_iter().filter_map(|staged| staged.0).collect_vec();
    interrupt::undisturbed(|| {
        let temporaries: Vec<_> = (files.iter())
            .map(|(path, content)| temporary_beside(path, content).with_context(|| failure(path)))
            .try_collect()?;
        for (temporary, (path, _)) in temporaries.into_iter().zip(&files) {
            temporary.persist(path).with_context(|| failure(path))?;
        }
        Ok(())
    })
}

pub(super) fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file in the same folder, with the permissions of the one that it will replace.
fn temporary_beside(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // Made as any new file is, and not private as a temporary one would be.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(earlier) = fs::metadata(path) {
        if earlier.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.as_file_mut().write_all(content)?;
    Ok(file)
}
