//! Writes a worksheet's cells as lines of text, one for each row, with commas between the cells.
//!
//! Text is always quoted and numbers never are, so the reader knows which cells need no guess at a
//! decimal mark.

use std::iter::repeat_n;

use calamine::Data;

use super::guard::{MAX_CELLS, MAX_TEXT_BYTES, damaged, too_many_bytes, too_many_cells};
use crate::formats::ReadError;

pub(super) struct Text {
    text: String,
    /// The row and column of the last cell written.
    last: Option<(u32, u32)>,
    columns: u64,
    rows_left: usize,
}

impl Text {
    /// It takes no more than this many filled rows.
    pub(super) fn new(most_rows: usize) -> Self {
        Self { text: String::new(), last: None, columns: 0, rows_left: most_rows }
    }

    /// Adds the next cell in reading order, or returns `false` if no more are wanted.
    pub(super) fn push(&mut self, place: (u32, u32), value: &Data) -> Result<bool, ReadError> {
        let Some(cell) = cell_text(value) else { return Ok(true) };
        if self.last >= Some(place) {
            return Err(damaged("its cells are out of order"));
        }
        let ((row, column), (last_row, last_column)) = (place, self.last.unwrap_or_default());
        if self.last.is_none() || row > last_row {
            let Some(left) = self.rows_left.checked_sub(1) else { return Ok(false) };
            self.rows_left = left;
        }
        self.columns = self.columns.max(u64::from(column) + 1);
        if self.columns.saturating_mul(u64::from(row) + 1) > MAX_CELLS {
            return Err(too_many_cells());
        } else if (self.text.len() + cell.len()) as u64 > MAX_TEXT_BYTES {
            return Err(too_many_bytes(MAX_TEXT_BYTES, "of text"));
        }
        let commas = if row == last_row { column - last_column } else { column };
        self.text.extend(repeat_n('\n', (row - last_row) as usize));
        self.text.extend(repeat_n(',', commas as usize));
        self.text.push_str(&cell);
        self.last = Some(place);
        Ok(true)
    }

    pub(super) fn into_string(self) -> String {
        self.text
    }
}

/// `None` for an empty cell.
fn cell_text(value: &Data) -> Option<String> {
    let text = match value {
        Data::Int(number) => return Some(number.to_string()),
        Data::Float(number) => return Some(without_noise(*number)),
        // A size such as 3/4 that was turned into a date must not pass for its serial number.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    };
    let text = text.trim();
    (!text.is_empty())
        .then(|| format!("\"{}\"", text.replace('"', "\"\"").replace(['\r', '\n'], " ")))
}

/// The decimal that a binary number stands for: `0.3` for `0.1 + 0.2`.
///
/// Sums and differences are off by some part of their operands, so the noise is cut off at a fixed
/// place, well below the six that a number may have. Large numbers have only 15 true digits.
fn without_noise(number: f64) -> String {
    let whole_digits = number.abs().max(1.0).log10() as usize + 1;
    let places = 15usize.saturating_sub(whole_digits).min(9);
    let text = format!("{number:.places$}");
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_goes_and_true_digits_stay() {
        let numbers =
            [0.1 + 0.2, 1000.1 - 1000.0, 599.9999999999999, 1e7 + 0.1, 1200.0, 0.0, 1.0 / 3.0];
        assert_eq!(
            numbers.map(without_noise),
            ["0.3", "0.1", "600", "10000000.1", "1200", "0", "0.333333333"]
        );
    }
}
