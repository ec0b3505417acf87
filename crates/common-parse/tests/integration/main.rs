//! Decoding, and the placing of errors.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use common_parse::grammar::number;
use common_parse::{Content, Error, ErrorKind, Lines, TextReader, decode, read_file, read_text};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Gives at most so many bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

#[test]
fn every_encoding_gives_the_same_text() {
    let clean = "name,width\népée 🗡,3\n\nshield,2\n";
    for (end, mark) in
        ["\n", "\r\n", "\r"].into_iter().flat_map(|end| [(end, ""), (end, "\u{FEFF}")])
    {
        let text = mark.to_owned() + &clean.replace('\n', end);
        let utf16 =
            |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [text.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)] {
            assert_eq!(decode(bytes), clean);
            assert_eq!(read_text(bytes).unwrap(), clean);
        }
    }
    assert_eq!(decode(b"\xFF\xFE\0\0A\0\0\0"), "A");
    assert_eq!(decode(b"\xE9p\xE9e\xA0\x80 \xE9"), "épée\u{A0}€ é");
    assert_eq!(decode(b"\xFF\xFEA\0B"), "A\u{FFFD}");
    assert!(matches!(decode(clean.as_bytes()), Cow::Borrowed(_)));
}

#[test]
fn an_error_shows_its_place() {
    let (text, error) = ("a\r\n\r剣\tb\x1b[0m\nc", Error::new(ErrorKind::Invalid, "bad\x07"));
    let shown = "f: line 3, column 3: bad\u{FFFD}\n 3 | 剣 b\u{FFFD}[0m\n   |    ^";
    assert_eq!(error.clone().at_offset(text, 8).in_file("f").to_string(), shown);
    assert_eq!(error.at_line(text, 3, 3).in_file("f").to_string(), shown);
}

#[test]
fn a_long_line_is_cut_around_the_caret() {
    let text = format!("{0}!{0}", "x".repeat(100_000));
    let error = Error::expecting("y", &text).at_offset(&text, 100_000);
    assert_eq!(error.column(), Some(100_001));
    assert_eq!(error.line_text().unwrap(), format!("…{}!{}…", "x".repeat(60), "x".repeat(59)));
    assert!(error.to_string().len() < 400);
}

#[test]
fn numbers_are_whole_and_in_range() {
    let read =
        |text| Lines::new(text).next().unwrap().parse(number::<u32>).map_err(|error| error.kind());
    assert_eq!(read("\u{A0}007\t"), Ok(7));
    assert_eq!(read("4294967296"), Err(ErrorKind::Limit));
    for text in ["-1", "1.5", "1,000", "1 000", "1e3"] {
        assert_eq!(read(text), Err(ErrorKind::Syntax), "{text}");
    }
}

#[test]
fn accidents_are_recognised() {
    for (text, content) in [
        ("\u{FEFF} \n\n", Some(Content::Empty)),
        ("PK\x03\x04", Some(Content::Binary)),
        ("\n<!DOCTYPE html>", Some(Content::WebPage)),
        ("Puzzle inputs differ by user.", Some(Content::LoginNotice)),
        ("Armour: 2", Some(Content::Boss)),
        ("a y\nB X", Some(Content::Guide)),
        ("Sue 1: cars: 9", Some(Content::Aunts)),
        ("{\n", Some(Content::Json)),
        ("name,width,height", None),
    ] {
        assert_eq!(Content::of(text), content, "{text}");
    }
    let message = |path| read_file(Path::new(path)).unwrap_err().to_string();
    assert_eq!(message("src"), "src: this is a folder, not a file");
    assert_eq!(message("absent"), "absent: no such file");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_stream_decodes_as_the_whole_does(
        mark in select(vec![&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", b"\xFF\xFE\0\0"]),
        body in vec(select(&b"aaa\r\n\0\xC3\xA9\xE2\x82\xF0\x9F\xD8\xDC"[..]), 0..600),
        step in 1..40u64,
    ) {
        let bytes = [mark, &body].concat();
        let mut text = String::new();
        TextReader::new(Trickle(&bytes, step)).read_to_string(&mut text).unwrap();
        prop_assert_eq!(text, decode(&bytes));
    }

    #[test]
    fn any_place_in_any_text_is_safe_to_show(text in any::<Vec<char>>(), offset in 0..400usize) {
        let text = String::from_iter(text);
        let error = Error::expecting("x", &text).at_offset(&text, offset).or_wrong_content(&text, &[]);
        prop_assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
    }
}
