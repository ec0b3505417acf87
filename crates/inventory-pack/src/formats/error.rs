//! Why a file could not be read.

/// Why a file could not be read, and where.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(pub(super) String);
