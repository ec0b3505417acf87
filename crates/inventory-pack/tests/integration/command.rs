//! The binary, as a user runs it.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::desk::{BINARY, Desk, LIST};
use crate::{assert_has, benchmarks};

#[test]
fn results_go_to_standard_output_and_notes_to_standard_error() {
    let desk = Desk::new();
    let run = desk.run("solve list.csv --container 2x2 --json", 0);
    assert_eq!((&run.json()["status"], &run.json()["profit"]), (&"optimal".into(), &10.into()));
    assert_has(&run.err, &["note", "list.csv", "“notes”"]);
    assert_has(
        &desk.pipe(LIST, "solve - --container 2x2").out,
        &["gem", "slab", "Profit 10: optimal (proven)."],
    );
}

#[test]
fn all_answers_yes_no_or_not_settled() {
    let desk = Desk::new();
    assert_has(
        &desk.run("solve list.csv --container 3x2 --all", 0).out,
        &["Does it all fit? Yes."],
    );
    let no = desk.run("solve list.csv --container 5x1 --all", 1).out;
    assert_has(
        &no,
        &["No (proven)", "too large for any container: slab", "area of 6, and there is room for 5"],
    );

    // The squares of sides 1 to 24 have the area of a square of 70, and only a long search shows that they do not fit.
    desk.write(
        "squares.csv",
        &(1..=24).fold("w,h\n".into(), |text: String, side| format!("{text}{side},{side}\n")),
    );
    assert_has(
        &desk.run("solve squares.csv --container 70x70 --all --steps 1", 1).out,
        &["Not settled"],
    );
}

#[test]
fn the_same_steps_and_seed_give_the_same_output() {
    let desk = Desk::new();
    desk.run("generate --seed 3 --container 200x150 --items 40 --sides 10..70 --output p.json", 0);
    let solve = || desk.run("solve p.json --steps 2000 --seed 5 --json", 0).out;
    assert_eq!(solve(), solve());
}

#[test]
fn check_passes_a_solution_and_names_what_a_broken_one_breaks() {
    let desk = Desk::new();
    desk.run("convert list.csv --container 3.5x2 --spacing 0.5 -o p.json", 0);
    let solution = desk.run("solve p.json --json", 0).out;
    let legal = desk.pipe(&solution, "check p.json - --json");
    assert_eq!(
        (legal.status, &legal.json()["legal"], &legal.json()["profit"]),
        (0, &true.into(), &14.into())
    );
    desk.write("s.json", r#"{"profit": 1, "placements": [{"item": 1, "x": -1, "y": 0}, {"item": 1, "x": 0, "y": 0}]}"#);
    let broken = desk.run("check p.json s.json", 1);
    assert_has(&broken.out, &["placement 0 sticks out", "item 1 has 2 packed"]);
    assert_has(&broken.err, &["states a profit of 1, but its placements earn 18"]);
}

#[test]
fn a_collection_is_solved_whole_or_by_instance() {
    let desk = Desk::new();
    desk.write("many.txt", benchmarks::COLLECTION);
    let results = desk.run("solve many.txt --json --svg all.svg", 0).json();
    assert_eq!(
        (&results["results"][0]["profit"], &results["results"][1]["profit"]),
        (&12.into(), &10.into())
    );
    assert_has(&desk.read("all.svg"), &["instance 1", "instance 2"]);
    assert_eq!(desk.run("solve many.txt --instance 2 --json", 0).json()["profit"], 10);
    assert_eq!(desk.run("solve many.txt", 0).out.matches("optimal").count(), 2);
    assert_has(&desk.run("convert many.txt", 2).err, &["`--instance N`"]);
}

#[test]
fn compare_shows_each_method_and_marks_those_that_do_not_apply() {
    let desk = Desk::new();
    desk.run("generate --container 8x8 --items 12 --sides 1..4 -o plain.json", 0);
    desk.run("convert list.csv --container 4x4 --spacing 1 -o spaced.json", 0);
    let line = "compare plain.json spaced.json --method bl,fgbl --steps 2000";
    assert_has(
        &desk.run(&format!("{line} --svg c.svg"), 0).out,
        &["fgbl", "plain", "n/a", "mean gap"],
    );
    assert_has(&desk.read("c.svg"), &["bl: profit", "bl: n/a", "auto: profit"]);
    let instances = &desk.run(&format!("{line} --json"), 0).json()["instances"];
    assert_eq!(
        instances[0]["methods"]["bl"],
        desk.run("solve plain.json --method bl --json", 0).json()["profit"]
    );
    assert_eq!(instances[1]["methods"]["bl"], Value::Null);
}

#[test]
fn bad_usage_and_bad_input_end_with_status_2_and_the_cause() {
    let desk = Desk::new();
    desk.write("bad.csv", "w,h\n1,1\n1,oops\n");
    desk.write("empty.json", "");
    desk.write("page.json", "<!DOCTYPE html>\n<html></html>");
    for (line, causes) in [
        (
            "solve bad.csv --container 2x2",
            &["bad.csv: line 3, cell B3", "1,oops", "^", "not a number"][..],
        ),
        ("solve missing.json", &["missing.json"]),
        ("solve .", &["folder"]),
        ("solve empty.json", &["empty.json", "is empty"]),
        ("solve page.json", &["web page"]),
        ("solve list.csv", &["--container"]),
        ("solve list.csv --container 2", &["10x6"]),
        ("solve list.csv --container 0x2", &["side of 0"]),
        ("solve list.csv --threads 0", &["threads from 1"]),
        ("solve list.csv --time-limit -1", &["not negative"]),
        ("solve list.csv --spacing -1", &["negative"]),
        ("solve list.csv --rotate --no-rotate", &["--no-rotate"]),
        ("solve list.csv --json --svg -", &["standard output"]),
        ("solve list.csv --container 2x2 --spacing 1 --method bl", &["`bl` does not support"]),
        ("generate --sides 5..2", &["sides"]),
    ] {
        let run = desk.run(line, 2);
        assert_has(&run.err, causes);
        assert_eq!(run.out, "");
    }
}

#[test]
fn a_failed_run_leaves_earlier_files_alone() {
    let desk = Desk::new();
    desk.run("solve list.csv --container 3x2 --svg out.svg --csv out.csv", 0);
    let files = || ["out.svg", "out.csv", "list.csv"].map(|name| desk.read(name));
    let before = files();
    assert_eq!(before[1].lines().count(), 4);
    desk.run("solve list.csv --svg out.svg", 2);
    desk.run("solve list.csv --container 1x1 --all --svg out.svg --csv out.csv", 1);
    desk.run("solve list.csv --container 9x9 --svg out.svg --csv nowhere/out.csv", 2);
    desk.run("solve list.csv --container 9x9 --csv ./list.csv", 2);
    assert_eq!(files(), before);
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = Command::new(BINARY);
    let mut child = command
        .args(["generate", "--items", "20000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn errors_advise_the_flags_that_settle_them() {
    let desk = Desk::new();
    for (input, flags, advice) in [
        ("30 30\n1\n12 21 1 450\n", "", "`--format hccut`"),
        ("1 2\n3 4\n", "", "give `--format`"),
        (LIST, "", "`--container WxH`"),
        ("w;h\n1;1,234\n", " --container 9x9", "`--decimal-mark point`"),
        ("w\th\n1\t1.234\n", " --container 9x9", "`--decimal-mark comma`"),
    ] {
        assert_has(&desk.pipe(input, &format!("convert -{flags}")).err, &[advice]);
    }
}

#[test]
fn a_code_page_can_be_named() {
    let desk = Desk::new();
    fs::write(desk.0.path().join("ru.csv"), b"name,w,h\n\xd1\xf2\xee\xeb,1,1\n").unwrap();
    let line = "convert ru.csv --container 2x2";
    assert_has(
        &desk.run(line, 2).err,
        &["ru.csv: line 2", "as UTF-8", "`--encoding windows-1252`"],
    );
    let named = desk.run(&format!("{line} --encoding windows-1251"), 0);
    assert_eq!((&named.json()["items"][0]["name"], &*named.err), (&"Стол".into(), ""));
    assert_has(
        &desk.run(&format!("{line} --encoding utf-8"), 2).err,
        &["line 2", "not valid UTF-8"],
    );
    assert_has(&desk.run(&format!("{line} --encoding morse"), 2).err, &["not a known encoding"]);
}

#[test]
fn a_textbook_method_does_not_claim_to_turn_items() {
    let desk = Desk::new();
    desk.write("plank.csv", "w,h\n1,3\n");
    let line = "plank.csv --container 3x1 --rotate";
    assert_has(&desk.run(&format!("solve {line}"), 0).out, &["Every item may be turned."]);
    let textbook = desk.run(&format!("solve {line} --method bl"), 0).out;
    assert_has(&textbook, &["this method makes none", "skipped, though it fits"]);
    assert!(!textbook.contains("may be turned"), "{textbook}");
    assert_has(&desk.run(&format!("compare {line} --json"), 0).err, &["`--no-rotate`"]);
}

#[test]
fn version_and_completions_work() {
    let desk = Desk::new();
    assert_has(&desk.run("--version", 0).out, &[env!("CARGO_PKG_VERSION")]);
    assert_has(&desk.run("completions bash", 0).out, &["--time-limit", "fgibl"]);
}
