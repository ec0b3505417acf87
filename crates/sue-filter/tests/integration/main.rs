//! Reading and filtering Sues.

#[cfg(feature = "cli")]
mod command;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use proptest::test_runner::RngSeed;
use sue_filter::{Aunts, ErrorKind, Filter, parse, parse_readings, part1, part2};

const LIST: &str =
    "Sue 7: cats: 7, trees: 3\nSue 9: cars: 2, akitas: 1\nSue 4: cats: 8, goldfish: 4\n";

/// Some share their first bytes, and so their key in the cache, and some are too long for the fast path to remember.
const NAMES: [&str; 7] =
    ["a", "cats", "cats2", "cars", "fourteen_bytes", "fifteen_letters", "two words"];

type Facts = Vec<(&'static str, u64)>;

/// Most have the three facts and the short values of the fast path's usual lines.
fn facts() -> impl Strategy<Value = Facts> {
    let names = prop_oneof![subsequence(&NAMES[..], 1..5), subsequence(&NAMES[..5], 3)];
    let value = prop_oneof![8 => 0..4u64, 1 => 9..12u64, 1 => 99..101u64];
    (names.prop_shuffle(), vec(value, 5))
        .prop_map(|(names, values)| names.into_iter().zip(values).collect())
}

fn text_of(sues: &[Facts]) -> String {
    let line = |(number, facts): (usize, &Facts)| {
        format!(
            "Sue {number}: {}\n",
            facts.iter().map(|(name, value)| format!("{name}: {value}")).join(", ")
        )
    };
    sues.iter().enumerate().map(line).collect()
}

#[test]
fn untidy_lists_give_the_clean_answers() {
    for text in [
        LIST.to_owned(),
        LIST.trim_end().to_uppercase(),
        LIST.replace('\n', "\r\n"),
        LIST.replace('\n', " \r\r\t"),
        LIST.replace(' ', ""),
        format!("\u{FEFF}{}", LIST.replace(' ', "\u{A0} ").replace(':', " :")),
    ] {
        let aunts = parse(&text).unwrap();
        assert_eq!((aunts.len(), part1(&aunts), part2(&aunts)), (3, Some(7), Some(4)), "{text:?}");
    }
}

#[test]
fn the_puzzles_ranges_are_strict() {
    for (name, reading, inside) in
        [("cats", 7, 8), ("trees", 3, 4), ("pomeranians", 3, 2), ("goldfish", 5, 4)]
    {
        let aunts = parse(&format!("Sue 1: {name}: {reading}\nSue 2: {name}: {inside}")).unwrap();
        assert_eq!((part1(&aunts), part2(&aunts)), (Some(1), Some(2)));
    }
}

#[test]
fn faults_are_located() {
    for (line, kind, column) in [
        ("Sue 9: cats: 1", ErrorKind::Repeated, 1),
        ("Sue 1: cats: 1, cats: 1", ErrorKind::Repeated, 17),
        ("Sue 1: cats: 1, CATS: 2", ErrorKind::Repeated, 17),
        ("Sue 1: cats: 18446744073709551616", ErrorKind::Limit, 14),
        ("Sue 1: cats: -1", ErrorKind::Syntax, 14),
        ("Sue 1: cats: 1 cars: 2", ErrorKind::Syntax, 16),
        ("Sue 1: cats: 1,", ErrorKind::Syntax, 16),
        ("Sue 1:", ErrorKind::Syntax, 7),
    ] {
        let error = parse(&format!("{LIST}{line}\n")).unwrap_err();
        assert_eq!(
            (error.kind(), error.line(), error.column()),
            (kind, Some(4), Some(column)),
            "{line}"
        );
    }
    assert_eq!(parse_readings("cats: 1\nCats: 1").unwrap_err().kind(), ErrorKind::Repeated);
    assert!(parse_readings(LIST).unwrap_err().message().contains("not a list of Sues"));
}

#[test]
fn any_one_changed_byte_of_a_usual_line_is_judged_as_by_the_grammar() {
    let line = |number| format!("Sue {number}: cats: 7, cars: 10, pomeranians: 0\n");
    let list: String = (8..14).map(line).collect();
    let read = |text: &str| match parse(text) {
        Ok(aunts) => format!("{:?}", aunts.iter().collect_vec()),
        Err(error) => format!("{:?} {:?}", error.line(), error.kind()),
    };
    let third_line = 2 * line(8).len()..2 * line(8).len() + line(10).len();
    for (at, byte) in third_line.cartesian_product(1..128u8) {
        let mut text = list.clone();
        text.replace_range(at..=at, &char::from(byte).to_string());
        assert_eq!(read(&text), read(&format!(" {}", text.replace('\n', "\n "))), "{text}");
    }
}

#[test]
fn many_names_and_odd_numbers_are_kept_apart() {
    let numbers = [5, 6, 7, u64::MAX, 0, 1, 2, 3, 9, 4].into_iter().chain(100..200);
    let facts = |i: usize| [i, i + 64, 300].map(|name| (format!("n{name}"), i as u64));
    let sues = numbers.enumerate().map(|(i, number)| (number, facts(i))).collect_vec();
    let text = sues.iter().map(|(number, facts)| {
        let facts = facts.iter().map(|(name, value)| format!("{name}: {value}")).join(", ");
        format!("Sue {number}: {facts}\n")
    });
    let text: String = text.collect();
    let aunts = parse(&text).unwrap();
    assert_eq!(aunts.len(), sues.len());
    for (sue, (number, facts)) in aunts.iter().zip(&sues) {
        assert_eq!(sue.number(), *number);
        assert!(sue.facts().eq(facts.iter().map(|(name, value)| (name.as_str(), *value))));
    }
    let error = parse(&format!("{text}Sue 6: n1: 1\n")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Repeated);
}

#[test]
fn a_sue_of_whom_nothing_is_known_always_matches() {
    let mut aunts = Aunts::new();
    for (number, cats) in [(1, None), (2, None), (3, Some(0)), (4, None)] {
        aunts.push(number, cats.map(|cats| ("cats", cats))).unwrap();
    }
    let matches = Filter::puzzle().matches(&aunts).map(|sue| sue.number()).collect_vec();
    assert_eq!(matches, [1, 2, 4]);
}

#[test]
fn a_refused_sue_leaves_no_trace() {
    let mut aunts = Aunts::new();
    aunts.push(1, [("cats", 1)]).unwrap();
    aunts.push(1, [("cats", 2), ("dogs", 2)]).unwrap_err();
    aunts.push(2, [("Cats", 3)]).unwrap();
    assert_eq!(aunts.attributes().collect_vec(), ["cats"]);
    assert_eq!(aunts.get(2).unwrap().facts().collect_vec(), [("cats", 3)]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn the_filter_agrees_with_a_plain_scan(sues in vec(facts(), 1..20), readings in facts(), hows in vec(0..7usize, 5)) {
        let mut filter = Filter::new();
        for (&(name, reading), &how) in readings.iter().zip(&hows) {
            filter = match ["eq", "ne", "lt", "le", "gt", "ge"].get(how) {
                Some(word) => filter.with_comparison(name, word.parse().unwrap()),
                None => filter.with_test(name, |value, reading| value == reading + 1),
            }
            .with_reading(&name.to_uppercase(), reading);
        }
        let objection = |&(name, v): &(&str, u64)| {
            let (&(_, r), &how) = readings.iter().zip(&hows).find(|((other, _), _)| *other == name)?;
            (![v == r, v != r, v < r, v <= r, v > r, v >= r, v == r + 1][how]).then_some(v.abs_diff(r))
        };
        let objections = sues.iter().map(|facts| facts.iter().filter_map(objection).collect_vec()).collect_vec();
        let ranked = (0..sues.len()).sorted_by_key(|&sue| (objections[sue].len(), objections[sue].iter().sum::<u64>()));

        let aunts = parse(&text_of(&sues)).unwrap();
        let matches = filter.matches(&aunts).map(|sue| sue.number() as usize).collect_vec();
        prop_assert_eq!(matches, objections.iter().positions(Vec::is_empty).collect_vec());
        let nearest = filter.nearest(&aunts, 3).iter().map(|sue| sue.number() as usize).collect_vec();
        prop_assert_eq!(nearest, ranked.take(3).collect_vec());
        for (sue, objections) in aunts.iter().zip(objections) {
            prop_assert_eq!(filter.explain(sue).filter(|check| check.rules_out).count(), objections.len());
        }
    }

    #[test]
    fn the_fast_path_agrees_with_the_grammar_on_mutated_bytes(
        sues in vec(facts(), 1..24),
        line_end in "\r?\n",
        edits in vec((any::<Index>(), prop_oneof![vec(any::<u8>(), 0..40), "[:, \r\n2rtC]|[0-9]{18,21}".prop_map(String::into_bytes)]), 0..3),
    ) {
        let mut bytes = text_of(&sues).replace('\n', &line_end).into_bytes();
        for (at, new) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..=at, new);
        }
        let text = String::from_utf8_lossy(&bytes);
        let read = |text: &str| {
            let aunts = parse(text).map_err(|error| (error.line(), error.kind()))?;
            Ok::<_, (Option<u64>, ErrorKind)>(format!("{:?} {:?}", aunts.iter().collect_vec(), aunts.attributes().collect_vec()))
        };
        // No indented line is canonical.
        prop_assert_eq!(read(&text), read(&format!(" {}", text.replace('\n', "\n "))));
    }

    #[test]
    fn damaged_readings_are_refused_at_their_line(noise in vec(any::<u8>(), 0..12), at in 0..8usize) {
        let mut bytes = b"cars: 2\ncats: 7\n".to_vec();
        bytes.splice(8 + at..8 + at, noise);
        match parse_readings(&String::from_utf8_lossy(&bytes)) {
            Ok(filter) => prop_assert_eq!(filter.reading("cars"), Some(2)),
            Err(error) => prop_assert!(error.line() >= Some(2)),
        }
    }
}
