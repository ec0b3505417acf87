//! Measures an ods before it is loaded, and takes its marks (OpenDocument 1.3, part 3).

use std::io::BufRead;

use calamine::Dimensions;
use common_parse::Error;
use quick_xml::events::{BytesStart, Event};

use super::guard::{MAX_CELLS, MAX_TEXT_BYTES, damaged, too_many_bytes, too_many_cells};
use super::marks::Marks;

/// The marks of every table, unless they hold too much once repeated rows, cells and spaces are written out.
pub(super) fn marks(content: impl BufRead) -> Result<Vec<Marks>, Error> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut tally) = (Vec::new(), Tally::default());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => tally.enter(&tag),
            Event::Text(text) => tally.add_text(text.len() as u64),
            Event::GeneralRef(_) => tally.add_text(1),
            Event::Eof => return Ok(tally.marks),
            _ => {}
        }
        if tally.cells() > MAX_CELLS {
            return Err(too_many_cells());
        } else if tally.text_bytes > MAX_TEXT_BYTES {
            return Err(too_many_bytes(MAX_TEXT_BYTES, "of text"));
        }
    }
}

#[derive(Default)]
struct Tally {
    marks: Vec<Marks>,
    cells_of_earlier_tables: u64,
    text_bytes: u64,
    /// The rows and columns of this table so far, and those of them up to the last filled cell.
    reached: (u64, u64),
    filled: (u64, u64),
    row_repeats: u64,
    /// How often the current cell stands in the table, or 0 if it is empty.
    cell_repeats: u64,
}

impl Tally {
    fn enter(&mut self, tag: &BytesStart<'_>) {
        let count = |name: &str| {
            let attribute = tag.try_get_attribute(name).ok().flatten();
            attribute.map_or(1, |count| count.value.parse().unwrap_or(u32::MAX).into())
        };
        match tag.name().0 {
            "table:table" => {
                self.cells_of_earlier_tables = self.cells();
                (self.reached, self.filled, self.cell_repeats) = Default::default();
                self.marks.push(Marks::default());
            }
            "table:table-row" => {
                self.row_repeats = count("table:number-rows-repeated");
                let first = self.reached.0;
                self.reached = (first + self.row_repeats.max(1), 0);
                let visibility = tag.try_get_attribute("table:visibility").ok().flatten();
                if let Some((marks, visibility)) = self.marks.last_mut().zip(visibility)
                    && visibility.value != "visible"
                {
                    marks.hidden_rows.push(clamped(first)..clamped(self.reached.0));
                }
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats: u64 = count("table:number-columns-repeated");
                let spanned: u64 = count("table:number-rows-spanned");
                if let Some(marks) = self.marks.last_mut().filter(|_| spanned > 1) {
                    let (row, column) = (self.reached.0.saturating_sub(1), self.reached.1);
                    let [start, end] =
                        [row, row + spanned - 1].map(|row| (clamped(row), clamped(column)));
                    marks.merged.push(Dimensions::new(start, end));
                }
                self.reached.1 += repeats;
                self.cell_repeats = 0;
                for attribute in tag.attributes().with_checks(false).flatten() {
                    if attribute.key.0.contains("value") || attribute.key.0.ends_with("formula") {
                        self.cell_repeats = repeats * self.row_repeats.max(1);
                        self.filled = (self.reached.0, self.filled.1.max(self.reached.1));
                        self.add_text(attribute.value.len() as u64);
                    }
                }
            }
            "text:s" => self.add_text(count("text:c")),
            _ => self.add_text(1),
        }
    }

    fn add_text(&mut self, bytes: u64) {
        self.text_bytes = self.text_bytes.saturating_add(bytes.saturating_mul(self.cell_repeats));
    }

    fn cells(&self) -> u64 {
        self.cells_of_earlier_tables.saturating_add(self.filled.0.saturating_mul(self.filled.1))
    }
}

fn clamped(position: u64) -> u32 {
    position.try_into().unwrap_or(u32::MAX)
}
