//! The `sue-filter` crate.
