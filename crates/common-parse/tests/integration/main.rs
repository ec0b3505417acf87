//! Decoding, and the placing of errors.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};
use std::path::Path;

use common_parse::grammar::number;
use common_parse::{
    Content, Decoded, Encoding, Error, ErrorKind, Lines, TextReader, decode, read_file, read_text,
};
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

fn streamed(bytes: &[u8]) -> String {
    io::read_to_string(TextReader::new(bytes)).unwrap()
}

#[test]
fn one_encoding_serves_the_whole_file() {
    // The bytes of `É’` alone would be valid UTF-8.
    for bytes in [&b"CAF\xC9\x92S \xE9"[..], b"\xEF\xBB\xBFCAF\xC9\x92S \xE9"] {
        let decoded = Decoded::read(bytes, None).unwrap();
        assert_eq!((decoded.text(), decoded.assumed_windows_1252()), ("CAFÉ’S é", true));
        assert_eq!(streamed(bytes), "CAFÉ’S é");
    }
    for bytes in [&b"plain"[..], "é".as_bytes(), b"\xFF\xFE\xE9\0"] {
        assert!(!Decoded::read(bytes, None).unwrap().assumed_windows_1252());
    }
}

#[test]
fn a_named_encoding_is_used_unless_the_file_has_a_mark() {
    let read = |bytes: &[u8], name: &str| Decoded::read(bytes, Some(name.parse().unwrap()));
    for (bytes, name, text) in [
        (&b"\xCF\xEE\xEB\r\n"[..], "CP1251", "Пол\n"),
        (b"\x8C\x95", "shift_jis", "剣"),
        (b"\xE9", "windows-1252", "é"),
        (b"\xEF\xBB\xBF\xC3\xA9", "windows-1251", "é"),
        (b"\0\0\xFE\xFF\0\0\0\xE9", "windows-1251", "é"),
    ] {
        let decoded = read(bytes, name).unwrap();
        assert_eq!((decoded.text(), decoded.assumed_windows_1252()), (text, false));
    }
    let error = read(b"a\r\ncaf\xE9 noir", "utf8").unwrap_err();
    assert_eq!(error.message(), "the bytes here are not valid UTF-8");
    assert_eq!((error.line(), error.column()), (Some(2), Some(4)));
    assert_eq!("klingon".parse::<Encoding>().unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_stream_chooses_its_encoding_where_ascii_ends() {
    let ascii = "a".repeat(200_000);
    assert_eq!(streamed(&[ascii.as_bytes(), b"\xE9"].concat()), ascii.clone() + "é");
    // Three bytes each, so that looking ahead stops inside one.
    let utf8 = ascii + "\u{FEFF}" + &"剣".repeat(30_000);
    assert_eq!(streamed(utf8.as_bytes()), utf8);
    assert_eq!(streamed(&[utf8.as_bytes(), b"\xE9"].concat()), utf8.clone() + "\u{FFFD}");
    let marked = format!("\u{FEFF}{utf8}");
    let utf32: Vec<_> = marked.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect();
    assert_eq!(streamed(&utf32), utf8);
}

#[test]
fn an_error_shows_its_place() {
    let (text, error) = ("a\r\n\r剣\tb\x1b[0m\nc", Error::new(ErrorKind::Invalid, "bad\x07"));
    let shown = "f: line 3, column 3: bad\u{FFFD}\n  |\n3 | 剣 b\u{FFFD}[0m\n  |    ^";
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
fn the_caret_is_drawn_at_any_place() {
    let drawing = |text: &str, line, column| {
        let error = Error::new(ErrorKind::Invalid, "bad").at_line(text, line, column);
        error.to_string().split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(drawing("ab", 1, 3), "  |\n1 | ab\n  |   ^");
    assert_eq!(drawing("", 10, 1), "   |\n10 |\n   | ^");
    let (kept, indent) = ("剣".repeat(60), " ".repeat(121));
    let wide = drawing(&"剣".repeat(200), 1, 101);
    assert_eq!(wide, format!("  |\n1 | …{kept}{kept}…\n  | {indent}^"));
    assert_eq!(drawing("ab", u64::MAX, 1), "");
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
        ("Armour: 2", None),
        ("name,width,height", None),
    ] {
        let kind = Error::expecting("x", text).or_wrong_file(text).kind();
        assert_eq!(kind, content.map_or(ErrorKind::Syntax, ErrorKind::WrongContent), "{text}");
    }
    let message = |path| read_file(Path::new(path)).unwrap_err().to_string();
    assert_eq!(message("src"), "src: this is a folder, not a file");
    assert_eq!(message("absent"), "absent: no such file");
}

#[test]
#[allow(deprecated)]
fn the_superseded_guesses_still_answer() {
    for (text, content) in [
        ("", Content::Empty),
        ("Armour: 2", Content::Boss),
        (" a y\nB X", Content::Guide),
        ("Sue 1: cars: 9", Content::Aunts),
        ("{\n", Content::Json),
    ] {
        assert_eq!(Content::of(text), Some(content));
        let kind = |wanted| Error::expecting("x", text).or_wrong_content(text, wanted).kind();
        assert_eq!(kind(&[]), ErrorKind::WrongContent(content));
        assert_eq!(kind(std::slice::from_ref(&content)), ErrorKind::Syntax);
    }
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
        room in 1..40usize,
    ) {
        let bytes = [mark, &body].concat();
        let reader = BufReader::with_capacity(room, TextReader::new(Trickle(&bytes, step)));
        let text = reader.bytes().collect::<io::Result<Vec<_>>>().unwrap();
        prop_assert_eq!(text, decode(&bytes).into_owned().into_bytes());
    }

    #[test]
    fn any_place_in_any_text_is_safe_to_show(
        text in prop_oneof![any::<Vec<char>>().prop_map(String::from_iter), " {0,70}[ a剣\u{A0}\u{3000}\u{301}\u{200D}]{0,150}"],
        offset in 0..400usize,
    ) {
        let error = Error::expecting("x", &text).at_offset(&text, offset).or_wrong_file(&text);
        prop_assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
    }
}
