//! The research formats.

use std::fs;

use inventory_pack::formats::{self, Format, ReadOptions};
use inventory_pack::{Container, Item, Problem, Rect};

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
    let rows = "2\n9 9\n1 2 1 3 5\n2 4 1 2 6\n";
    assert_refused(
        rows,
        &ReadOptions::default(),
        Some(3),
        "`--format ngcut` or `--format 2dpacklib`",
    );
    let header = "2 12 9\n3 7 2 35\n8 2 1 40\n";
    assert_refused(header, &ReadOptions::default(), Some(1), "`--format cgcut` or `--format okp`");
    assert_eq!(load(header, &ReadOptions::default().with_format(Format::Cgcut)), expected());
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

#[test]
fn packing_solver_items_find_their_bins_and_defects() {
    let folder = tempfile::tempdir().unwrap();
    let write = |kind: &str, text: &str| {
        fs::write(folder.path().join(format!("x_{kind}.csv")), text).unwrap()
    };
    let read =
        |options: ReadOptions| formats::read_path(folder.path().join("x_items.csv"), &options);
    write(
        "items",
        "ID,HEIGHT,WIDTH,PROFIT,COPIES,COPIES_MIN,WEIGHT,ORIENTED\n0,2,3,-1,4,1,5,1\n0,1,2,9,1,0,0,0\n",
    );
    write("bins", "ID,WIDTH,HEIGHT,COPIES,MAXIMUM_WEIGHT\n0,5,5,1,20\n1,8,7,2,30\n");
    write("defects", "ID,BIN,X,Y,WIDTH,HEIGHT\n0,1,1,2,3,4\n");
    let flawed = Container::new(8, 7).with_max_weight(30).with_blocked(Rect::new(1, 2, 3, 4));
    let expected = Problem::builder()
        .containers([Container::new(5, 5).with_max_weight(20), flawed.clone(), flawed])
        .item(
            Item::rectangle(3, 2)
                .with_copies(4)
                .with_min_copies(1)
                .with_weight(5)
                .with_rotation(false),
        )
        .item(Item::rectangle(2, 1).with_profit(9).with_rotation(true));
    let file = read(ReadOptions::default()).unwrap();
    assert_eq!(
        (file.format(), file.instances()[0].problem()),
        (Format::PackingSolver, &expected.build().unwrap())
    );

    let error = || read(ReadOptions::default()).unwrap_err();
    write("defects", "BIN,X,Y,WIDTH,HEIGHT\n2,1,2,3,4\n");
    assert_has(&error().to_string(), &["x_defects.csv", "there is no bin 2"]);
    write("bins", "WIDTH,HEIGHT,COPIES\n5,5,1\n5,5,1000000000000\n");
    assert_has(&error().to_string(), &["x_bins.csv", "limit of 100000 containers"]);
    assert_eq!(error().line(), Some(3));
}
