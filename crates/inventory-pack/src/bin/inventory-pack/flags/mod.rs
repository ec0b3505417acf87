//! The groups of flags that the subcommands share.

pub(crate) mod budget;
pub(crate) mod cut_list;
#[cfg(feature = "pdf")]
pub(crate) mod printing;
pub(crate) mod problem;
mod spreadsheet;
pub(crate) mod study;

use std::io::Read;
use std::path::Path;

use common_parse::cli;
use inventory_pack::formats::ReadError;
pub(crate) use inventory_pack::request::values;

/// Applies a builder's setter when its flag was given.
pub(crate) fn set<B, T>(builder: B, value: Option<T>, setter: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => setter(builder, value),
        None => builder,
    }
}

/// As [`cli::stream`], for a reader whose error may hold doubts.
pub(crate) fn stream<T>(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    cli::stream(path, |input| Ok(read(input)))?
        .map_err(|error| error.in_file(cli::input_name(path)))
}
