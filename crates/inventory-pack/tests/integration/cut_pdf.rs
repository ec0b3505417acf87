//! The PDFs that `cut` writes, of pages and of labels, and their fonts.

use std::fs;

use crate::assert_has;
use crate::cut::{WARDROBE, cut};
use crate::desk::Desk;

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.0.path().join(name)).unwrap()
}

/// All of the file, and then what its compressed streams hold.
fn unpacked(pdf: &[u8]) -> String {
    let starts = (0..pdf.len()).filter(|&at| pdf[..at].ends_with(b"stream\n"));
    let streams = starts.flat_map(|at| miniz_oxide::inflate::decompress_to_vec_zlib(&pdf[at..]));
    String::from_utf8_lossy(&[pdf.to_vec(), streams.flatten().collect()].concat()).into_owned()
}

#[test]
fn pages_and_labels_have_the_letters_of_every_name_and_are_the_same_each_time() {
    let (desk, list) =
        (Desk::new(), "Name,Length,Width\nŁóżko Ντουλάπι Шкаф თარო מדף باب,900,600\n");
    let flags = "--sheet 1000x700 --pdf plan.pdf --labels labels.pdf";
    let files = || {
        assert_eq!(cut(&desk, list, flags, 0).err, "");
        ["plan.pdf", "labels.pdf"].map(|name| bytes(&desk, name))
    };
    let first = files();
    assert!(first == files());
    for pdf in first {
        assert!(pdf.starts_with(b"%PDF-") && pdf.len() < 60_000, "{} bytes", pdf.len());
        let text = unpacked(&pdf);
        for letter in "ŁżάШთףب".chars() {
            // Its entry in the table that makes the text searchable.
            assert!(text.contains(&format!("> <{:04X}>", u32::from(letter))), "{letter}");
        }
    }
}

#[test]
fn a_character_that_no_font_has_is_warned_of_once() {
    // Unicode has not given this code a meaning, so no computer has a font for it.
    let (desk, list) = (Desk::new(), "Name,Length,Width\nDoor \u{50000},900,600\n");
    let run = cut(&desk, list, "--sheet 1000x700 --pdf plan.pdf --labels labels.pdf", 0);
    assert_has(&run.err, &["no font has \u{50000} (U+50000)", "--font FILE"]);
    assert_eq!(run.err.lines().count(), 1);
}

#[test]
fn a_font_file_gives_its_letters_and_is_never_written_over() {
    let (desk, list) = (Desk::new(), "Name,Length,Width\nDoor \u{1d434},900,600\n");
    let font = dejavu::serif::italic();
    fs::write(desk.0.path().join("own.ttf"), font).unwrap();
    fs::write(desk.0.path().join("short.ttf"), &font[..font.len() / 2]).unwrap();
    let run = |flags, status| cut(&desk, list, &format!("--sheet 1000x700 {flags}"), status).err;
    assert_eq!(run("--font own.ttf --labels labels.pdf", 0), "");
    assert_has(&unpacked(&bytes(&desk, "labels.pdf")), &["+DejaVuSerif-Italic"]);
    for (flags, cause) in [
        ("--font own.ttf --pdf own.ttf", "it is also the input"),
        ("--font short.ttf --pdf plan.pdf", "short.ttf: the font is damaged or cut short"),
        ("--font parts.csv --pdf plan.pdf", "parts.csv: it is not a TrueType or OpenType font"),
        ("--font none.ttf --pdf plan.pdf", "cannot use the font none.ttf"),
    ] {
        assert_has(&run(flags, 2), &[cause]);
    }
    assert!(bytes(&desk, "own.ttf") == font && !desk.0.path().join("plan.pdf").exists());
}

#[test]
fn the_label_stock_follows_the_paper_unless_it_is_named() {
    let (desk, list) = (Desk::new(), "Name,Length,Width,Qty\nShelf,500,300,21\n");
    for (flags, width, pages) in [
        ("--paper a4", "595.28", 1),
        ("--skip-labels 1", "595.28", 2),
        ("--paper letter --skip-labels 9", "612", 1),
        ("--label-stock 5163", "612", 3),
        ("--label-stock l7163", "595.28", 2),
    ] {
        cut(&desk, list, &format!("--sheet 2440x1220 --labels labels.pdf {flags}"), 0);
        let text = unpacked(&bytes(&desk, "labels.pdf"));
        assert_eq!(text.matches(&format!("/MediaBox[0 0 {width} ")).count(), pages, "{flags}");
    }
}

#[test]
fn labels_that_cannot_be_made_are_refused() {
    let (desk, many) = (Desk::new(), "Name,Length,Width,Qty\nTile,50,50,20001\n");
    for (list, flags, cause) in [
        (WARDROBE, "--labels l.pdf --skip-labels 21", "a sheet of L7160 has only 21 labels"),
        (WARDROBE, "--labels l.pdf --pdf l.pdf", "--pdf and --labels name the same file"),
        (WARDROBE, "--labels parts.csv", "it is also the input"),
        (many, "--labels l.pdf", "at most 20000 parts, and this job has 20001"),
    ] {
        assert_has(&cut(&desk, list, &format!("--sheet 2440x1220 {flags}"), 2).err, &[cause]);
    }
}
