//! Any bytes give a problem or an error, and whatever is accepted can be written and drawn.

use std::fs;

use inventory_pack::formats::{self, Format, ProblemFile, ReadError, ReadOptions};
use inventory_pack::workshop::Job;
use inventory_pack::{Layout, Placement, render};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{benchmarks, cut_lists, json, problem, sheets};

const SOLUTION: &str = r#"{"version": 1, "status": "feasible", "profit": 42, "placements": [
  {"item": 0, "id": "a", "container": 0, "x": 1.5, "y": 1, "rotated": false}, {"item": 1, "x": 1, "y": 4}]}"#;

const SPLINTERS: &[&str] = &[
    "\"",
    ",",
    ";",
    "\t",
    "\r",
    "\n",
    " ",
    "-",
    ".",
    "0",
    "e9",
    "{",
    "[",
    "]",
    "}",
    "\\",
    "\\ud800",
    "null",
    "é",
    "\u{a0}",
    "\u{1b}",
    "\u{feff}",
    "1,234",
    "/8",
    "⅝",
    "'",
    " mm",
    "#",
    "(",
    ".000001",
    "999999999",
    "4294967296",
    "18446744073709551615",
];

fn mutated(seeds: Vec<&'static str>) -> impl Strategy<Value = Vec<u8>> {
    let patch = prop_oneof![3 => select(SPLINTERS).prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 0..3)];
    let edits = prop::collection::vec((any::<Index>(), 0..3usize, patch), 1..4);
    let edited = (select(seeds), edits).prop_map(|(seed, edits)| {
        edits.into_iter().fold(Vec::from(seed), |mut bytes, (place, cut, patch)| {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), patch);
            bytes
        })
    });
    prop_oneof![9 => edited, 1 => prop::collection::vec(any::<u8>(), 0..60)]
}

fn problem_seeds() -> Vec<&'static str> {
    let others = [
        json::EVERY_FIELD,
        json::EVERY_FIELD,
        sheets::CLEAN,
        cut_lists::WARDROBE,
        sheets::CLEAN,
        benchmarks::COLLECTION,
    ];
    benchmarks::FORMS.iter().map(|form| form.1).chain(others).collect()
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

fn assert_sound(outcome: Result<ProblemFile, ReadError>) {
    let file = match outcome {
        Ok(file) => file,
        Err(error) => return assert_printable(&error.to_string()),
    };
    assert_printable(&file.warnings().join("\n"));
    let problem = file.instances()[0].problem();
    let mut bytes = Vec::new();
    formats::write_instance(&mut bytes, &file.instances()[0]).unwrap();
    let again = formats::read_problem(&bytes[..]).unwrap();
    let mut first = Vec::new();
    formats::write_problem(&mut first, problem).unwrap();
    bytes.clear();
    formats::write_problem(&mut bytes, &again).unwrap();
    assert_eq!(String::from_utf8(first), String::from_utf8(bytes));

    let heap: Layout = (0..3).map(|item| Placement::new(item, 0, item as u32, 0)).collect();
    assert_printable(&render::text(problem, &heap, &render::TextStyle::default()));
    roxmltree::Document::parse(&render::svg(problem, &heap)).unwrap();
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn every_problem_reader_survives_any_bytes(bytes in mutated(problem_seeds())) {
        let plain = ReadOptions::default();
        let forced = Format::all().iter().map(|&format| plain.clone().with_format(format));
        for options in forced.chain([plain.clone(), plain.clone().with_container(10, 6)]) {
            assert_sound(formats::read(&bytes[..], &options));
        }
    }

    #[test]
    fn the_cut_list_reader_survives_any_bytes(bytes in mutated(vec![cut_lists::WARDROBE])) {
        let options = ReadOptions::default().with_container(2440, 1220).with_spacing(3);
        match Job::read(&bytes[..], &options) {
            Ok(job) => {
                assert_printable(&job.warnings().join("\n"));
                assert!(job.batches().len() + job.uncut().len() > 0);
            }
            Err(error) => assert_printable(&error.to_string()),
        }
    }

    #[test]
    fn the_solution_reader_survives_any_bytes(bytes in mutated(vec![SOLUTION])) {
        let problem = problem(json::EVERY_FIELD);
        match formats::read_solution(&bytes[..]) {
            Ok(saved) => {
                let checked = saved.check(&problem).unwrap();
                assert_eq!(checked.faults(), inventory_pack::check(checked.problem(), checked.layout()));
                assert_printable(&checked.misstatements().join("\n"));
            }
            Err(error) => assert_printable(&error.to_string()),
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_packing_solver_reader_survives_any_bytes(
        bytes in mutated(vec!["BIN,X,Y,WIDTH,HEIGHT,COPIES,PROFIT\n0,1,1,9,9,2,-1\n"]),
        damaged in 0..3usize,
    ) {
        let folder = tempfile::tempdir().unwrap();
        for (index, name) in ["items.csv", "bins.csv", "defects.csv"].into_iter().enumerate() {
            let clean = b"BIN,X,Y,WIDTH,HEIGHT\n0,1,1,9,9\n";
            fs::write(folder.path().join(name), if index == damaged { &bytes[..] } else { clean }).unwrap();
        }
        assert_sound(formats::read_path(folder.path().join("items.csv"), &ReadOptions::default()));
    }
}
