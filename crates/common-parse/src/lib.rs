//! The `common-parse` crate.
