//! Decoding, and the placing of errors.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};
use std::path::Path;

use common_parse::grammar::number;
use common_parse::{
    Content, Decoded, Encoding, Error, ErrorKind, Lines, TextReader, decode, read_file, read_text,
};
use proptest::prelude::*;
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
        let marked = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        for bytes in marked.iter().filter(|_| !mark.is_empty()).chain([&text.clone().into_bytes()])
        {
            assert_eq!(decode(bytes), clean);
            assert_eq!(read_text(&bytes[..]).unwrap(), clean);
            assert_eq!(streamed(bytes), clean);
        }
    }
    assert_eq!(decode(b"\xFF\xFEA\0B"), "A\u{FFFD}");
    assert!(matches!(decode(clean.as_bytes()), Cow::Borrowed(_)));
}

fn streamed(bytes: &[u8]) -> String {
    io::read_to_string(TextReader::new(bytes)).unwrap()
}

#[test]
fn invalid_bytes_are_refused_at_their_place_with_advice_that_can_help() {
    let refusal = |bytes: &[u8]| read_text(bytes).unwrap_err().or_give("a name");
    let unmarked = refusal(b"a\r\n\xD1\xF2\xEE\xEB");
    let cause = "the bytes here are not valid UTF-8; save the file as UTF-8";
    assert_eq!(unmarked.message(), format!("{cause}, or give a name"));
    assert_eq!((unmarked.line(), unmarked.column()), (Some(2), Some(1)));
    assert_eq!(refusal(b"\xEF\xBB\xBFcaf\xE9").message(), cause);
    assert_eq!(refusal(b"\x1F\x8B\x08").kind(), ErrorKind::WrongContent(Content::Binary));
    assert_eq!(read_text("\u{FFFD}".as_bytes()).unwrap(), "\u{FFFD}");
}

#[test]
fn a_named_encoding_is_used_unless_the_file_has_a_mark() {
    let read = |bytes: &[u8], name: &str| Decoded::read(bytes, Some(name.parse().unwrap()));
    for (bytes, name, text) in [
        (&b"\xCF\xEE\xEB\r\n"[..], "CP1251", "Пол\n"),
        (b"\x8C\x95", "shift_jis", "剣"),
        (b"\xE9", "windows-1252", "é"),
        (b"\xEF\xBB\xBF\xC3\xA9", "windows-1251", "é"),
        (b"\xFE\xFF\0\xE9", "windows-1251", "é"),
        (b"\xE9\0", "utf-16le", "é"),
    ] {
        assert_eq!(read(bytes, name).unwrap().text(), text);
    }
    let error = read(b"a\r\ncaf\xE9 noir", "utf8").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Encoding);
    assert_eq!((error.line(), error.column()), (Some(2), Some(4)));
    assert_eq!("klingon".parse::<Encoding>().unwrap_err().kind(), ErrorKind::Invalid);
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

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_stream_decodes_as_the_whole_does(
        body in "[a\r\né剣🗡]{0,600}",
        form in 0..4usize,
        step in 1..40u64,
        room in 1..40usize,
    ) {
        let marked = format!("\u{FEFF}{body}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let forms = [body.into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.into_bytes()];
        let bytes = forms[form].clone();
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
