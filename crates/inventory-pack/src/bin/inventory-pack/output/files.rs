//! The files of one run, known by what they are and not by how they are spelled, so that no output
//! lands on an input or on another output.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use common_parse::cli::{input_name, is_stdin as is_dash};
use inventory_pack::formats::companion_paths;
use same_file::Handle;

use crate::output::target::{Target, failure};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// The files that are in use. Only regular files can clash: pipes and devices hold nothing
/// that could be lost.
#[derive(Default)]
pub(crate) struct Files {
    inputs: Vec<PathBuf>,
    outputs: Vec<Output>,
}

struct Output {
    flag: &'static str,
    /// With every link followed, which tells apart the files that do not exist yet.
    path: PathBuf,
}

impl Files {
    /// Starts from the inputs, and the files that are read along with them.
    /// Refuses standard output that is redirected into one.
    pub(crate) fn reading<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let with_companions =
            |path: &PathBuf| [path.clone()].into_iter().chain(companion_paths(path));
        let inputs = paths.into_iter().flat_map(with_companions).collect();
        let files = Self { inputs, outputs: Vec::new() };
        if let Some(input) = regular(Handle::stdout()).and_then(|stdout| files.input_at(&stdout)) {
            bail!("cannot write to standard output: it is also the input, {input}");
        }
        Ok(files)
    }

    /// Refuses now, before a long search, a path that cannot be written or that is already in use.
    pub(crate) fn output(&mut self, flag: &'static str, path: &Path) -> Result<Target> {
        self.claim(flag, path).with_context(|| failure(path))
    }

    /// As [`output`](Self::output), for each of these flags that was given. Standard output takes only one
    /// result, and with `--json` it is taken.
    pub(crate) fn outputs<const N: usize>(
        &mut self,
        flags: [(&'static str, &Option<PathBuf>); N],
        has_json: bool,
    ) -> Result<[Option<Target>; N]> {
        let mut targets = [const { None }; N];
        for (target, (flag, path)) in targets.iter_mut().zip(flags) {
            *target = path.as_ref().map(|path| self.output(flag, path)).transpose()?;
        }
        let on_stdout = targets.iter().flatten().filter(|target| target.is_stdout()).count();
        let names = flags.map(|(flag, _)| flag);
        ensure!(
            on_stdout + usize::from(has_json) <= 1,
            "only one of --json, {} and {} can use standard output",
            names[..N - 1].join(", "),
            names[N - 1]
        );
        Ok(targets)
    }

    fn claim(&mut self, flag: &'static str, path: &Path) -> Result<Target> {
        if is_dash(path) {
            return Ok(Target::Stdout);
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => bail!("it is a folder"),
            Ok(metadata) if !metadata.is_file() => return Ok(Target::Stream(path.into())),
            _ => {}
        }
        let (handle, path) = (regular_at(path), follow_links(path)?);
        if let Some(input) = handle.as_ref().and_then(|handle| self.input_at(handle)) {
            bail!("it is also the input, {input}");
        }
        let is_this_file = |other: Option<Handle>| handle.is_some() && other == handle;
        let is_taken =
            |other: &&Output| other.path == path || is_this_file(regular_at(&other.path));
        if let Some(other) = self.outputs.iter().find(is_taken) {
            bail!("{} and {flag} name the same file", other.flag);
        }
        self.outputs.push(Output { flag, path: path.clone() });
        // To replace a file that the shell has open would lose what `>>` was meant to keep.
        Ok(if is_this_file(regular(Handle::stdout())) {
            Target::Stdout
        } else if is_this_file(regular(Handle::stderr())) || is_descriptor(&path) {
            Target::Stream(path)
        } else {
            Target::replacing(path)?
        })
    }

    /// The name of the input that is this file. Inputs are opened one at a time, as there may be
    /// more than a process can hold open.
    fn input_at(&self, file: &Handle) -> Option<String> {
        let open = |path| if is_dash(path) { regular(Handle::stdin()) } else { regular_at(path) };
        let input = self.inputs.iter().find(|path| open(path).as_ref() == Some(file))?;
        Some(input_name(input))
    }
}

fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|it| it.is_file()))
}

/// The type is tested first, as opening a named pipe waits for its other end.
fn regular_at(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The path that writing would reach, whether or not a file is there yet. It stops at a descriptor.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let names_a_folder = path.to_string_lossy().ends_with(path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_a_folder)
        else {
            bail!("it names a folder");
        };
        let folder = folder.canonicalize()?;
        path = folder.join(name);
        match path.read_link() {
            Ok(behind) if !is_descriptor(&path) => path = folder.join(behind),
            _ => return Ok(path),
        }
    }
    bail!("its links form a loop")
}

/// Whether it is the name of an open file, as `/dev/fd/3` is.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd")
        || (path.starts_with("/proc") && path.parent().is_some_and(|folder| folder.ends_with("fd")))
}
