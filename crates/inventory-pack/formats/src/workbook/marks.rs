//! What a worksheet says of its cells, besides their values.

use std::ops::Range;

use calamine::Dimensions;

#[derive(Default)]
pub(super) struct Marks {
    /// Rows from 0, in order.
    pub(super) hidden_rows: Vec<Range<u32>>,
    pub(super) merged: Vec<Dimensions>,
    /// Whether the saving program asks for every formula to be worked out on opening. It then wrote 0
    /// for each result, or nothing.
    pub(super) has_stale_results: bool,
}

impl Marks {
    pub(super) fn is_hidden(&self, row: u32) -> bool {
        let after = self.hidden_rows.partition_point(|rows| rows.start <= row);
        self.hidden_rows[..after].last().is_some_and(|rows| rows.contains(&row))
    }
}
