//! Inputs of the kinds that coverage-guided fuzzing found faults with.

#[cfg(feature = "workbooks")]
#[test]
fn an_xls_record_that_holds_less_than_it_states_is_refused() {
    use std::io::{Cursor, Read, Write};

    use inventory_pack::workshop::Job;

    let record = |kind: u16, data: &[u8]| {
        [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
    };
    let strings = |data: &[u8]| record(0xFC, &[&[0; 8], data].concat());
    let mut file =
        cfb::CompoundFile::open(Cursor::new(include_bytes!("wardrobe.xls").to_vec())).unwrap();
    let mut whole = Vec::new();
    file.open_stream("Workbook").unwrap().read_to_end(&mut whole).unwrap();
    // The record that opens the workbook takes 20 bytes.
    let opening = &whole[..20];
    let no_strings = strings(b"");
    for (damage, cause) in [
        // A string's flags promise phonetics, or formatting, and its record ends before their size.
        (strings(b"\x01\0\x04abc"), "its text is cut short"),
        ([strings(b"\x01\0\x08\0"), record(0x3C, b"\0a")].concat(), "its text is cut short"),
        // A string goes on in an empty record.
        (
            [strings(b"\x02\0\0a"), record(0x3C, b""), record(0x3C, b"\0b")].concat(),
            "its text is cut short",
        ),
        // A row of numbers ends to the left of its start.
        (record(0xBD, b"\0\0\x05\0\0\0\0\0\0\0\x01\0"), "a row of cells is cut short"),
        (record(0xE5, b"\x03\0"), "a row of cells is cut short"),
        // A sound table of strings stands before the damaged one.
        ([no_strings, strings(b"\x01\0\x04abc")].concat(), "it has two tables of text"),
    ] {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream("Workbook").unwrap().write_all(&[opening, &damage].concat()).unwrap();
        file.flush().unwrap();
        let bytes = file.into_inner().into_inner();
        let error = Job::read(&bytes[..], &crate::cut_lists::sheet(2440, 1220)).unwrap_err();
        crate::assert_has(error.message(), &["the workbook is damaged", cause]);
    }
}
