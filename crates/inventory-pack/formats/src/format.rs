//! The formats that can be read.

use std::fmt;

/// A problem file's format. In the benchmark formats, `m` counts the rows and `W H` is the container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// This crate's own format, which holds every rule.
    Json,
    /// A spreadsheet's item list, separated by commas, semicolons or tabs.
    Csv,
    /// OR-Library: `m`, `W H`, then rows of `w h min max profit`.
    Ngcut,
    /// OR-Library: `m`, `W H`, then rows of `w h max profit`.
    Cgcut,
    /// OR-Library: `m`, `W H`, then rows of `w h profit`.
    Gcut,
    /// Fekete and Schepers: `W H`, `m`, then rows of `w h profit copies`.
    Okp,
    /// 2DPackLib: `m`, `W H`, then rows of `id w h demand max profit`, perhaps without the demand.
    PackLib,
    /// Egeblad and Pisinger's `.2kp`: `dim, W, H`, then rows of `rect, id, w, h, profit, copies`.
    TwoKp,
    /// PackingSolver's `X_items.csv`, with `X_bins.csv` and its other [companions](super::companion_paths) beside it.
    PackingSolver,
    /// Hadjiconstantinou and Christofides: `W H`, `m`, then rows of `w h copies profit`.
    Hccut,
    /// The sets of Burke and of Bengtsson: `m`, `W H`, then rows of `id w h`.
    Numbered,
}

impl Format {
    /// Every format.
    pub fn all() -> &'static [Format] {
        use Format::*;
        &[Json, Csv, Ngcut, Cgcut, Gcut, Okp, PackLib, TwoKp, PackingSolver, Hccut, Numbered]
    }

    /// Its short name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Ngcut => "ngcut",
            Self::Cgcut => "cgcut",
            Self::Gcut => "gcut",
            Self::Okp => "okp",
            Self::PackLib => "2dpacklib",
            Self::TwoKp => "2kp",
            Self::PackingSolver => "packingsolver",
            Self::Hccut => "hccut",
            Self::Numbered => "numbered",
        }
    }

    /// The format with this [`name`](Self::name), in any letter case. `tsv` also names [`Csv`](Self::Csv).
    pub fn from_name(name: &str) -> Option<Format> {
        let name = if name.eq_ignore_ascii_case("tsv") { "csv" } else { name };
        Self::all().iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
