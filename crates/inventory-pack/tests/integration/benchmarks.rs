//! The research formats.

use inventory_pack::formats::{self, Format, ReadOptions};
use inventory_pack::{Container, Item, Problem};

use crate::{assert_has, assert_refused, load, problem, resaved};

/// One problem in each format that can state copies.
pub(crate) const FORMS: [(Format, &str); 6] = [
    (Format::Ngcut, "2\n12 9\n3 7 0 2 35\n8 2 0 1 40\n"),
    (Format::Cgcut, " 2 \n 12 9 \n 3 7 2 35 \n 8 2 1 40 \n"),
    (Format::Okp, "12\t9\n2\n3 7 35 2\n8 2 40 1\n"),
    (Format::PackLib, "2\n12 9\n1 3 7 2 35\n2 8 2 1 40\n"),
    (Format::PackLib, "2\n12 9\n1 3 7 1 2 35\n2 8 2 1 1 40\n"),
    (Format::TwoKp, "DIM, 12, 9\nrect, 0, 3, 7, 35, 2\nRect,1,8,2,40,1\n"),
];

pub(crate) const COLLECTION: &str = "2\n1\n5 5\n2 2 1 3 4\n2\n4 4\n1 1 0 1 1\n4 3 0 1 9\n";

fn expected() -> Problem {
    let items = [
        Item::rectangle(3, 7).with_copies(2).with_profit(35),
        Item::rectangle(8, 2).with_profit(40),
    ];
    Problem::builder().container(Container::new(12, 9)).items(items).build().unwrap()
}

#[test]
fn each_format_is_told_from_its_content() {
    for (format, text) in FORMS {
        assert_eq!(load(text, &ReadOptions::default().with_format(format)), expected());
        for bytes in resaved(text) {
            let file = formats::read(&bytes[..], &ReadOptions::default()).unwrap();
            assert_eq!((file.format(), file.instances()[0].problem()), (format, &expected()));
        }
    }
    assert_eq!(problem("1\n12 9\n8 2 40").items(), &expected().items()[1..]);
}

#[test]
fn packlib_takes_the_area_only_when_every_profit_is_zero() {
    let profits = |text| problem(text).items().iter().map(Item::profit).collect::<Vec<_>>();
    assert_eq!(profits("2\n9 9\n1 2 3 1 1 0\n2 4 5 1 1 0"), [6, 20]);
    assert_eq!(profits("2\n9 9\n1 2 3 1 1 0\n2 4 5 1 1 7"), [0, 7]);
}

#[test]
fn a_collection_gives_every_instance_or_the_chosen_one() {
    let all =
        formats::read(COLLECTION.as_bytes(), &ReadOptions::default()).unwrap().into_instances();
    assert_eq!(all.len(), 2);
    assert_eq!(all[0].problem().items()[0].min_copies(), 1);
    let chosen = |number: usize| ReadOptions::default().with_instance(number.try_into().unwrap());
    assert_eq!(&load(COLLECTION, &chosen(2)), all[1].problem());
    assert_refused(COLLECTION, &chosen(3), None, "no instance 3: the file holds 2");
}

#[test]
fn an_ambiguous_file_names_the_formats_that_settle_it() {
    for (text, line, formats) in [
        ("2\n9 9\n1 2 1 3 5\n2 4 1 2 6\n", 3, [Format::Ngcut, Format::PackLib]),
        ("2 12 2\n3 1 35 2\n8 2 40 1\n", 1, [Format::Cgcut, Format::Okp]),
        ("12 9\n2\n3 7 2 35\n8 2 1 40\n", 3, [Format::Okp, Format::Hccut]),
        ("12 9\n2\n3 7 2 3\n8 2 4 1\n", 3, [Format::Okp, Format::Hccut]),
        ("2\n9 9\n1 4 5\n2 3 7\n", 3, [Format::Gcut, Format::Numbered]),
        ("3\n9 9\n1 4 5\n2 3 70\n3 3 7\n", 3, [Format::Gcut, Format::Numbered]),
    ] {
        let advice = format!("`{}`\n  - read it in the format `{}`", formats[0], formats[1]);
        assert_refused(text, &ReadOptions::default(), Some(line), &advice);
        let [one, other] =
            formats.map(|format| load(text, &ReadOptions::default().with_format(format)));
        assert_ne!(one, other);
    }
    let hccut = ReadOptions::default().with_format(Format::Hccut);
    assert_eq!(load("12 9\n2\n3 7 2 35\n8 2 1 40\n", &hccut), expected());
}

#[test]
fn the_count_of_rows_settles_a_header_on_one_line() {
    assert_eq!(problem("2 12 9\n3 7 2 35\n8 2 1 40\n"), expected());
    assert_eq!(problem("12 9 2\n3 7 35 2\n8 2 40 1\n"), expected());
}

#[test]
fn a_running_number_is_not_taken_for_a_width() {
    let read = |text: &str| {
        let file = formats::read(text.as_bytes(), &ReadOptions::default()).unwrap();
        (file.instances()[0].problem().items().to_vec(), file.assumptions().join("\n"))
    };
    let pieces = [(8, 3), (25, 11), (4, 9)].map(|(width, height)| Item::rectangle(width, height));
    let (from_zero, assumption) = read("3\n25 30\n0 8 3\n1 25 11\n2 4 9\n");
    assert_eq!(from_zero, pieces);
    assert_has(&assumption, &["`id width height`"]);
    let many: String = (1..=10).map(|id| format!("{id} 8 3\n")).collect();
    assert_eq!(read(&format!("10\n25 30\n{many}")).0, vec![pieces[0].clone(); 10]);
    let (squares, assumption) = read("3\n25 30\n1 1 1\n2 2 4\n3 3 9\n");
    assert_eq!(squares, [1, 2, 3].map(|side| Item::rectangle(side, side)));
    assert_has(&assumption, &["gcut", "one copy of each", "any number"]);
    // A few widths may well be 1, 2 and 3.
    let options = ReadOptions::default();
    assert_refused("3\n25 30\n1 8 3\n2 25 11\n3 4 9\n", &options, Some(3), "gcut and numbered");
    assert_refused("3\n9 9\n1 4 5 9\n2 3 7 9\n3 3 7 9\n", &options, None, "counts the rows");
}

#[test]
fn a_final_ctrl_z_is_no_row() {
    for (_, text) in FORMS {
        for ending in ["\x1a", "\x1a\x1a\r\n"] {
            assert_eq!(problem(&format!("{text}{ending}")), expected());
        }
    }
}

#[test]
fn a_damaged_file_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("3\n9 9\n1 2 3\n4 5 6\n", 4, "ends before row 3 of the 3"),
        ("1\n9 9\n1 2 3\n4 5 6\n", 4, "more rows than the header states"),
        ("2\n9 9\n1 2 3\n4 5\n", 4, "a row of `width height profit`"),
        ("2\n9 9\n1 2 3\n4 5 6 7\n", 4, "a row of `width height profit`"),
        ("2\n9 9\n1 2 3\n4 x 6\n", 4, "the height `x` is not a number"),
        ("2\n9 9\n1 2 3\n4 0 6\n", 4, "a side of 0"),
        ("99999999999\n9 9\n1 2 3\n", 1, "past the limit of 2000000"),
        ("dim, 9, 9\nbox, 0, 1, 1, 1, 1\n", 2, "a row of `rect id"),
        ("1 2\n3 4\n", 1, "no known format"),
    ] {
        assert_refused(text, &ReadOptions::default(), Some(line), cause);
    }
}
