//! The `inventory-pack` crate.
