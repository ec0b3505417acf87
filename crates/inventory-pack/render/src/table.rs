//! Plain-text tables.

use comfy_table::{CellAlignment, Table, presets};

/// The blanks between two columns.
pub const GUTTER: usize = 2;

/// Lines of one width: each row's name to the left, and its figures aligned to the right.
pub fn aligned(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for column in table.column_iter_mut() {
        if column.index == 0 {
            column.set_padding((0, 0));
        } else {
            column.set_padding((GUTTER as u16, 0)).set_cell_alignment(CellAlignment::Right);
        }
    }
    table.lines().collect()
}
