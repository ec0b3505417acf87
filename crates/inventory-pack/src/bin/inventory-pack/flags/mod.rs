//! The groups of flags that the subcommands share.

pub(crate) mod budget;
pub(crate) mod cut_list;
pub(crate) mod problem;
mod setting_names;
mod spreadsheet;
pub(crate) mod study;

pub(crate) use inventory_pack::request::values;

/// Applies a builder's setter when its flag was given.
pub(crate) fn set<B, T>(builder: B, value: Option<T>, setter: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => setter(builder, value),
        None => builder,
    }
}
