//! Labels and DXF have an entry for every copy of a part, where the pages draw equal sheets once. So they have a limit.

use super::{Batch, Job, Part};

/// About a thousand pages of labels.
const MOST_PARTS: u64 = 20_000;

/// A job has more parts than labels or a DXF can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("labels and DXF take at most {MOST_PARTS} parts, and this job has {0}")]
pub struct TooManyParts(u64);

impl Job {
    /// Tells, before any search, whether its plan can be written as labels or as DXF.
    ///
    /// # Errors
    /// When it has more than 20,000 parts to cut.
    pub fn check_part_count(&self) -> Result<(), TooManyParts> {
        let count = self.batches().iter().flat_map(Batch::parts).map(Part::copies).sum();
        if count <= MOST_PARTS { Ok(()) } else { Err(TooManyParts(count)) }
    }
}
