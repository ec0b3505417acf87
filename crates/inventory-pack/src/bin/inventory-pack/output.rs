//! Standard output, and files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use common_parse::cli::is_stdin as is_dash;
use inventory_pack::render::TextStyle;
use tempfile::NamedTempFile;

/// Writes to standard output. A reader that has gone away is no error.
pub(crate) fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

pub(crate) fn print(text: &str) -> Result<()> {
    to_stdout(|stdout| stdout.write_all(text.as_bytes()))
}

/// The terminal's width and colours, or the plain default when the output goes elsewhere.
pub(crate) fn text_style() -> TextStyle {
    if !io::stdout().is_terminal() {
        return TextStyle::default();
    }
    let terminal = console::Term::stdout();
    let colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        && terminal.features().colors_supported();
    TextStyle::default().with_columns(terminal.size().1.into()).with_colour(colour)
}

/// Somewhere to write a result: a file, or standard output for `-`.
pub(crate) struct Target(PathBuf);

/// A result that is written in full beside its target, and vanishes unless it is committed.
#[must_use]
pub(crate) struct Staged(Option<(NamedTempFile, PathBuf)>);

impl Target {
    /// Refuses now, before a long search, a path that cannot be written or that is one of the inputs.
    pub(crate) fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self(path.into()));
        }
        // Through a link, it is the file behind it that is replaced.
        let target = Self(path.canonicalize().unwrap_or_else(|_| path.into()));
        if target.0.is_dir() {
            bail!("cannot write {}: it is a folder", path.display());
        }
        if !target.is_stream() {
            if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target.0))
            {
                bail!("cannot write {}: it is also the input", path.display());
            }
            target.temporary().with_context(|| target.failure())?;
        }
        Ok(target)
    }

    /// Whether it is a device or a pipe, which is written to and never replaced.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.0).is_ok_and(|metadata| !metadata.is_file())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.0.display())
    }

    fn temporary(&self) -> io::Result<NamedTempFile> {
        let folder = self.0.parent().unwrap_or(Path::new(""));
        // Made as any new file is, and not private as a temporary one would be.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        match fs::metadata(&self.0).map(|earlier| earlier.permissions()) {
            Ok(permissions) if permissions.readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            Ok(permissions) => file.as_file().set_permissions(permissions).map(|()| file),
            Err(_) => Ok(file),
        }
    }

    pub(crate) fn stage(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged> {
        if is_dash(&self.0) {
            return to_stdout(write).map(|()| Staged(None));
        }
        let staged = if self.is_stream() {
            File::create(&self.0).and_then(|mut stream| write(&mut stream)).map(|()| None)
        } else {
            self.temporary().and_then(|mut file| {
                write(file.as_file_mut()).map(|()| Some((file, self.0.clone())))
            })
        };
        staged.map(Staged).with_context(|| self.failure())
    }
}

impl Staged {
    pub(crate) fn commit(self) -> Result<()> {
        let Some((file, path)) = self.0 else { return Ok(()) };
        file.persist(&path).map(drop).with_context(|| format!("cannot write {}", path.display()))
    }
}
