//! Measures the text of an xls.
//!
//! The file holds each string once, and `calamine` copies it into every cell that refers to it, so two
//! megabytes can grow to gigabytes. The records are those of Microsoft's specification MS-XLS.

use std::io::{Cursor, Read};
use std::iter::from_fn;

const SHARED_STRINGS: u16 = 0x00FC;
const CONTINUE: u16 = 0x003C;
const STRING_CELL: u16 = 0x00FD;

/// The characters in all cells that refer to shared strings. `None` leaves a damaged file to `calamine`.
pub(super) fn shared_characters(bytes: &[u8]) -> Option<u64> {
    let mut stream = Vec::new();
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    let workbook = file.open_stream("Workbook").ok()?;
    workbook.take(bytes.len() as u64).read_to_end(&mut stream).ok()?;
    let mut parts = records(&stream).skip_while(|record| record.0 != SHARED_STRINGS);
    let (_, first) = parts.next()?;
    let later = parts.take_while(|record| record.0 == CONTINUE).map(|record| record.1);
    // Two counts stand before the first string.
    let mut table = Table { part: first.get(8..)?, later };
    let lengths: Vec<_> = from_fn(|| table.skip_string()).collect();
    let cells = records(&stream).filter(|record| record.0 == STRING_CELL);
    let indices =
        cells.filter_map(|(_, cell)| Some(u32::from_le_bytes(*cell.get(6..)?.first_chunk()?)));
    Some(indices.filter_map(|index| lengths.get(index as usize)).map(|&length| length as u64).sum())
}

/// The type and the data of each record.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let data;
        (data, stream) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        Some((u16::from_le_bytes([a, b]), data))
    })
}

/// The shared strings, which run on through several records.
struct Table<'a, Later> {
    part: &'a [u8],
    later: Later,
}

impl<'a, Later: Iterator<Item = &'a [u8]>> Table<'a, Later> {
    /// Steps over a string, and returns its number of characters.
    fn skip_string(&mut self) -> Option<usize> {
        let (length, mut flags) = (self.number(2)?, self.number(1)?);
        let formatting = if flags & 8 == 0 { 0 } else { 4 * self.number(2)? };
        let phonetics = if flags & 4 == 0 { 0 } else { self.number(4)? };
        let mut left = length;
        loop {
            let width = 1 + (flags & 1);
            let here = left.min(self.part.len() / width);
            (self.part, left) = (&self.part[here * width..], left - here);
            if left == 0 {
                break;
            }
            // Each record says anew whether a character takes one byte or two.
            self.part = self.later.next()?;
            flags = self.number(1)?;
        }
        (0..formatting.saturating_add(phonetics)).try_for_each(|_| self.number(1).map(drop))?;
        Some(length)
    }

    /// A little-endian number of this many bytes.
    fn number(&mut self, bytes: usize) -> Option<usize> {
        (0..bytes).try_fold(0, |number, place| {
            while self.part.is_empty() {
                self.part = self.later.next()?;
            }
            Some(number | usize::from(*self.part.split_off_first()?) << (8 * place))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_string_counts_once_for_each_cell_even_when_it_spans_records() {
        let record = |kind: u16, data: &[u8]| {
            [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
        };
        let cell = |index| record(STRING_CELL, &[0, 0, 0, 0, 0, 0, index, 0, 0, 0]);
        // Five characters, of which the last two are wide and in the next record; then one more.
        let table = record(SHARED_STRINGS, b"\0\0\0\0\0\0\0\0\x05\0\0abc");
        let rest = record(CONTINUE, b"\x01d\0e\0\x01\0\0f");
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        let stream = [table, rest, cell(0), cell(1), cell(0)].concat();
        file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
        file.flush().unwrap();
        assert_eq!(shared_characters(file.into_inner().get_ref()), Some(11));
    }
}
