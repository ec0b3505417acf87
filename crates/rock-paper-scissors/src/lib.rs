//! The `rock-paper-scissors` crate.
