//! The problem format.

use inventory_pack::formats::{self, Number, ProblemDocument, ReadErrorKind, ReadOptions};
use inventory_pack::{Container, Item, Origin, Pin, Problem, Rect};

use crate::{assert_has, assert_refused, load, problem, resaved};

pub(crate) const EVERY_FIELD: &str = r#"{
  "version": 1, "name": "kit", "rotate": true, "max_weight": 40, "spacing": 1, "origin": "top-left",
  "meta": {"big": 123456789012345678901234567890, "list": [1.10, null]},
  "containers": [
    {"id": "c", "name": "case", "width": 12, "height": 9, "max_weight": 30, "margin": 1, "meta": "mine",
     "blocked": [{"x": 10, "y": 0, "width": 5, "height": 2}]}
  ],
  "items": [
    {"id": "a", "name": "café \"au\" lait", "width": 8, "height": 2, "profit": 40, "weight": 4, "min_copies": 1},
    {"width": 1, "height": 2, "copies": 5, "rotate": false, "name": null, "meta": {"icon": 7},
     "pinned": [{"container": 0, "x": 1, "y": 4, "rotated": false}]}
  ]
}
"#;

/// A problem with the container on line 2 and the items from line 3.
fn with_items(items: &str) -> String {
    format!("{{\n\"containers\": [{{\"width\": 10, \"height\": 6}}],\n\"items\": [{items}]}}")
}

pub(crate) fn written(problem: &Problem) -> String {
    let mut bytes = Vec::new();
    formats::write_problem(&mut bytes, problem).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_field_reaches_the_model() {
    let case = Container::new(12, 9).with_id("c").with_name("case").with_max_weight(30);
    let first = Item::rectangle(8, 2).with_id("a").with_name("café \"au\" lait").with_profit(40);
    let expected = Problem::builder()
        .name("kit")
        .rotation(true)
        .max_weight(40)
        .spacing(1)
        .origin(Origin::TopLeft)
        .container(case.with_margin(1).with_blocked(Rect::new(10, 0, 2, 2)))
        .item(first.with_weight(4).with_min_copies(1))
        .item(Item::rectangle(1, 2).with_copies(5).with_rotation(false).with_pin(Pin::new(0, 1, 4)))
        .build()
        .unwrap();
    assert_eq!(problem(EVERY_FIELD), expected);
    assert_eq!(problem(&EVERY_FIELD.replace("width", "Width")), expected);
    assert_eq!(formats::read_problem(written(&expected).as_bytes()).unwrap(), expected);
    for bytes in resaved(EVERY_FIELD) {
        assert_eq!(load(bytes, &ReadOptions::default()), expected);
    }
}

#[test]
fn converting_keeps_meta_digit_for_digit() {
    let read = |bytes: &[u8]| {
        formats::read(bytes, &ReadOptions::default()).unwrap().into_instances().remove(0)
    };
    let mut bytes = Vec::new();
    formats::write_instance(&mut bytes, &read(EVERY_FIELD.as_bytes())).unwrap();
    assert_eq!(read(&bytes), read(EVERY_FIELD.as_bytes()));
    let kept = ["123456789012345678901234567890", "1.10", r#""meta": "mine""#, r#"{"icon": 7}"#];
    assert_has(&String::from_utf8(bytes).unwrap(), &kept);
}

#[test]
fn each_kind_of_number_takes_the_fewest_places() {
    let text = with_items(r#"{"width": 2.50, "height": 2e0, "profit": 7.0, "weight": 0.35}"#);
    let item = problem(&text).items()[0].clone();
    assert_eq!((item.width(), item.height(), item.profit(), item.weight()), (25, 20, 7, 35));

    let number = |text: &str| text.parse::<Number>().unwrap();
    let options =
        ReadOptions::default().with_spacing(number("0.125")).with_max_weight(number("1.001"));
    let finer = load(&text, &options);
    assert_eq!(
        (finer.items()[0].width(), finer.spacing(), finer.max_weight()),
        (2500, 125, Some(1001))
    );
    assert_eq!(finer.items()[0].profit(), 7);
}

#[test]
fn a_default_profit_is_the_exact_area_in_the_users_units() {
    let items = r#"{"width": 0.000003, "height": 1.000001}, {"width": 2, "height": 3}"#;
    let fine = problem(&with_items(items));
    let profits = fine.items().iter().map(|item| fine.units().profit(item.profit()).to_string());
    assert_eq!(profits.collect::<Vec<_>>(), ["0.000003000003", "6"]);
    assert_eq!(problem(&written(&fine)), fine);

    let whole = with_items(r#"{"width": 2.5, "height": 2}"#);
    assert_eq!(problem(&whole).items()[0].profit(), 5);
}

#[test]
fn odd_but_legal_problems_load() {
    assert_eq!(problem(&with_items("")).items(), []);
    let same_keys = r#"{"width": 1, "height": 1, "meta": [{"k": {"k": 1e999}}, {"k": "k:"}]}"#;
    assert_eq!(problem(&with_items(same_keys)).items().len(), 1);
    let zeros = r#"{"max_weight": 0, "containers": [{"width": 2, "height": 2, "margin": 5}],
                    "items": [{"width": 9, "height": 9, "copies": 0, "profit": 0}]}"#;
    let zeros = problem(zeros);
    assert_eq!(
        (zeros.max_weight(), zeros.items()[0].copies(), zeros.items()[0].profit()),
        (Some(0), 0, 0)
    );
}

#[test]
fn a_bad_item_is_refused_at_its_line() {
    for (item, cause) in [
        (r#"{"width": 0, "height": 1}"#, "item 1 has a side of 0"),
        (r#"{"width": 1, "height": -2}"#, "`items[1].height`: `-2` is negative"),
        (r#"{"width": 1, "height": 1, "profit": -0.5}"#, "is negative"),
        (r#"{"width": "1", "height": 1}"#, r#"`items[1].width`: `"1"` is not a number"#),
        (r#"{"width": 1}"#, "an item needs `height`"),
        ("{}", "an item needs `width`"),
        ("[1, 2]", "expected an object"),
        ("null", "expected an object"),
        (r#""x, expected y at line 1""#, "expected an object"),
        (r#"{"width": 1, "height": 1, "pinned": {"x": 0}}"#, "expected a list"),
        (r#"{"width": 1, "height": 1, "pinned": [{}]}"#, "`items[1].pinned[0]`: missing field `x`"),
        (r#"{"width": 1, "height": 1, "WIDTH": 1}"#, "duplicate field `width`"),
        (
            r#"{"width": 1, "height": 1, "meta": {"k": {"j": [1, ":"]}, "\u006b": 2}}"#,
            "is repeated",
        ),
        (r#"{"width": 1, "heigth": 1}"#, "did you mean `height`?"),
        (r#"{"width": 1, "height": 1, "qty": 1}"#, "did you mean `copies`?"),
        (r#"{"width": 1, "height": 1, "zzz": 1}"#, "the fields here are id, name, width"),
        (r#"{"width": 1, "height": 1, "width": null}"#, "duplicate field `width`"),
        (r#"{"width": 1, "height": 1, "meta": [{"k": 1, "k": 2}]}"#, "the key `k` is repeated"),
        (r#"{"width": 1, "height": 1, "id": "a"}"#, "repeats the id"),
        (r#"{"width": 1, "height": 1, "copies": 1.5}"#, "not a whole number"),
        (r#"{"width": 1, "height": 1, "min_copies": 2}"#, "`min_copies` above its `copies`"),
        (r#"{"width": 1, "height": 1, "rotate": 1}"#, "expected a boolean"),
        (r#"{"width": 1, "height": 1, "pinned": [{"x": 10, "y": 0}]}"#, "crosses a wall"),
        (
            r#"{"width": 1, "height": 2, "pinned": [{"x": 0, "y": 0, "rotated": true}]}"#,
            "is rotated",
        ),
        (
            r#"{"width": 1, "height": 1, "pinned": [{"x": 0, "y": 0}, {"x": 1, "y": 0}]}"#,
            "more pins",
        ),
        (r#"{"width": 1, "height": 1},"#, "a comma after the last entry"),
        ("{\"width\":\u{a0}1}", "a no-break or other special space"),
        ("// none", "comments are not allowed"),
        (r#"{"width": 1.0000001, "height": 1}"#, "limit of 6 decimal places"),
        (r#"{"width": 5e9, "height": 1}"#, "limit of 1000000000 on the length of a side"),
        (r#"{"width": 5000.000001, "height": 1}"#, "after multiplying lengths by 1000000"),
        (r#"{"width": 1, "height": 1, "copies": 1e30}"#, "limit of 18446744073709551615"),
    ] {
        let text = with_items(&format!("{{\"width\": 1, \"height\": 1, \"id\": \"a\"}},\n{item}"));
        assert_refused(&text, &ReadOptions::default(), Some(4), cause);
    }
}

#[test]
fn a_bad_file_is_refused_by_name() {
    let squares = r#"{"containers": [{"width": 1e5, "height": 1e5}], "items": [{"width": 1, "height": 1, "copies": 1e9}]}"#;
    let outside = r#"{"items": [], "containers": [{"width": 2, "height": 2, "blocked": [{"x": 2, "y": 0, "width": 1, "height": 1}]}]}"#;
    let deep_meta = format!(r#"{{"items": [], "meta": {}{}}}"#, "[".repeat(100), "]".repeat(100));
    for (text, line, cause) in [
        (r#"{"shapes": [], "version": 2}"#, Some(1), "format version 2"),
        (r#"{"items": {"new": 1}, "version": 2}"#, Some(1), "format version 2"),
        (r#"{"containers": [], "items": []}"#, None, "no containers"),
        (r#"{"containers": []}"#, Some(1), "missing field `items`"),
        (r#"{"placements": []}"#, Some(1), "this is a solution"),
        (r#"{"items": ["#, Some(1), "cut short"),
        ("{\"items\": []}\n{}", Some(2), "trailing characters"),
        (outside, Some(1), "wholly outside"),
        (squares, None, "limit of 2000000 on the number of placements"),
        (&"[".repeat(1_000_000), Some(1), "cut short"),
        (&deep_meta, Some(1), "limit of 64 levels of nesting"),
    ] {
        assert_refused(text, &ReadOptions::default(), line, cause);
    }
}

#[test]
fn nesting_counts_from_the_top_of_the_file() {
    let nested = |levels| format!("{}{}", "[".repeat(levels), "]".repeat(levels));
    let on_problem = |total: usize| with_items(&format!("], \"meta\": [{}", nested(total - 2)));
    let on_item = |total: usize| {
        with_items(&format!(r#"{{"width": 1, "height": 1, "meta": {}}}"#, nested(total - 3)))
    };
    for text in [&on_problem as &dyn Fn(usize) -> String, &on_item] {
        assert_eq!(problem(&text(64)).containers().len(), 1);
        assert_refused(&text(65), &ReadOptions::default(), Some(3), "limit of 64 levels");
    }
}

#[test]
fn an_error_points_at_its_key_or_value_however_the_file_is_laid_out() {
    let lines = "{\n\"items\": [{\n\"Width\": 1,\n \"Height\":\n  2\n}]\n}";
    for (sound, damaged, line, column, kind) in [
        ("  2", "  -2", 5, 3, ReadErrorKind::Invalid),
        ("  2", "  2e99", 5, 3, ReadErrorKind::Limit),
        ("Height", "Heigth", 4, 2, ReadErrorKind::Invalid),
        ("Height", "WIDTH", 4, 2, ReadErrorKind::Repeated),
        ("[{", "[7, {", 2, 11, ReadErrorKind::Syntax),
        ("  2", "  2, \"pinned\": [{\n}]", 5, 17, ReadErrorKind::Missing),
    ] {
        let error =
            formats::from_json::<ProblemDocument>(&lines.replace(sound, damaged)).unwrap_err();
        assert_eq!(
            (error.line(), error.column(), error.kind()),
            (Some(line), Some(column), kind),
            "{error}"
        );
    }
}

#[test]
fn a_long_list_is_refused_at_its_limit() {
    let text = format!(r#"{{"items": [], "containers": [{}{{}}]}}"#, "{},".repeat(100_000));
    assert_refused(&text, &ReadOptions::default(), Some(1), "past the limit of 100000 entries");
}

#[test]
fn json_keeps_more_digits_than_a_float_has() {
    let item = r#"{"width": 1, "height": 1, "profit": 12345678901.234567, "copies": 2.0}"#;
    let problem = problem(&with_items(item));
    assert_eq!(problem.items()[0].profit(), 12_345_678_901_234_567);
    assert_has(&written(&problem), &[r#""profit": 12345678901.234567, "copies": 2}"#]);
    let almost = with_items(r#"{"width": 1.00000000000000000001, "height": 1}"#);
    assert_refused(&almost, &ReadOptions::default(), Some(3), "limit of 6 decimal places");
}

#[test]
fn a_document_passes_through_a_format_that_is_not_json() {
    let expected = problem(&EVERY_FIELD.replace(r#""spacing": 1"#, r#""spacing": 0.35"#));
    let mut bytes = Vec::new();
    ciborium::into_writer(&ProblemDocument::from(&expected), &mut bytes).unwrap();
    let document: ProblemDocument = ciborium::from_reader(&bytes[..]).unwrap();
    assert_eq!(document.into_problem().unwrap(), expected);
}

#[test]
fn a_document_for_the_smallest_box_needs_no_container() {
    let text = r#"{"minimize": "Area", "items": [{"width": 1, "height": 2}]}"#;
    let document: ProblemDocument = formats::from_json(text).unwrap();
    assert_eq!(document.into_problem().unwrap(), problem(text));
}

#[test]
fn options_lay_rules_over_the_file() {
    let text = with_items(
        r#"{"width": 1, "height": 2, "copies": 3}, {"width": 1, "height": 2, "rotate": true},
           {"width": 1, "height": 2, "rotate": false}"#,
    );
    let turns = |allowed| {
        let problem = load(&text, &ReadOptions::default().with_rotation(allowed));
        problem.items().iter().map(|item| problem.may_rotate(item)).collect::<Vec<_>>()
    };
    assert_eq!(turns(true), [true, true, false]);
    assert_eq!(turns(false), [false; 3]);
    let strict = load(&text, &ReadOptions::default().with_all_required().with_margin(2));
    assert_eq!((strict.items()[0].min_copies(), strict.containers()[0].margin()), (3, 2));
    assert_refused(
        &text,
        &ReadOptions::default().with_container(4, 4),
        Some(2),
        "is for item lists",
    );
}
