//! The files that PackingSolver keeps beside its list of items.

use std::iter;
use std::path::{Path, PathBuf};

use super::ReadOptions;
use super::source::Source;

pub(super) struct Companions {
    pub(super) bins: Source,
    pub(super) defects: Option<Source>,
    pub(super) parameters: Option<Source>,
}

/// The other files that [`read_path`](super::read_path) may read for this path, whether or not they
/// exist. For `X_items.csv` they are `X_bins.csv`, `X_defects.csv` and `X_parameters.csv`.
pub fn companion_paths(path: impl AsRef<Path>) -> Vec<PathBuf> {
    paths(path.as_ref()).into_iter().flatten().collect()
}

fn paths(items: &Path) -> Option<[PathBuf; 3]> {
    let prefix = items.file_name()?.to_str()?.strip_suffix("items.csv")?;
    let beside = |kind| items.with_file_name(format!("{prefix}{kind}.csv"));
    (prefix.is_empty() || prefix.ends_with('_'))
        .then(|| ["bins", "defects", "parameters"].map(beside))
}

impl Companions {
    /// `None` when the path is not named as PackingSolver's items are, or has no bins beside it.
    pub(super) fn open(
        items: &Path,
        options: &ReadOptions,
    ) -> Result<Option<Self>, common_parse::Error> {
        let Some([bins, defects, parameters]) = paths(items) else { return Ok(None) };
        let open = |path: PathBuf| path.exists().then(|| Source::open(&path, options)).transpose();
        let Some(bins) = open(bins)? else { return Ok(None) };
        Ok(Some(Self { bins, defects: open(defects)?, parameters: open(parameters)? }))
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = &Source> {
        iter::once(&self.bins).chain(&self.defects).chain(&self.parameters)
    }
}
