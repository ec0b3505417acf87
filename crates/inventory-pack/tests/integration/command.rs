//! The binary, as a user runs it.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::{assert_has, benchmarks};

const BINARY: &str = env!("CARGO_BIN_EXE_inventory-pack");
const LIST: &str = "name,w,h,value,qty,notes\ngem,1,1,5,2,shiny\nslab,2,2,9,1,\n";

/// A folder to run in, which holds `list.csv`.
struct Desk(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("list.csv", LIST);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn pipe(&self, input: &str, line: &str) -> Run {
        let mut command = assert_cmd::Command::new(BINARY);
        let output =
            command.current_dir(&self.0).args(line.split(' ')).write_stdin(input).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!out.contains('\x1b') && !err.contains('\x1b'), "{out}{err}");
        Run { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Run {
        let run = self.pipe("", line);
        assert_eq!(run.status, status, "{line}\n{}{}", run.out, run.err);
        run
    }
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

#[test]
fn results_go_to_standard_output_and_warnings_to_standard_error() {
    let desk = Desk::new();
    let run = desk.run("solve list.csv --container 2x2 --json", 0);
    assert_eq!((&run.json()["status"], &run.json()["profit"]), (&"optimal".into(), &10.into()));
    assert_has(&run.err, &["warning", "list.csv", "`notes`"]);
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
            &["bad.csv: line 3, column 3", "1,oops", "^", "not a number"][..],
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

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_prints_the_best_layout_so_far() {
    let desk = Desk::new();
    desk.run("generate --container 9973x9973 --items 300 --sides 300..2500 -o hard.json", 0);
    let mut command = Command::new(BINARY);
    command.current_dir(&desk.0).args([
        "solve",
        "hard.json",
        "--json",
        "--threads",
        "1",
        "--time-limit",
        "600",
    ]);
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    // The handler is in place once its thread exists.
    while fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 2 {
        std::thread::yield_now();
    }
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["status"], "feasible");
}

#[test]
fn help_version_and_completions_work() {
    let desk = Desk::new();
    for subcommand in ["", "solve ", "check ", "compare ", "generate ", "convert ", "completions "]
    {
        assert_has(&desk.run(&format!("{subcommand}--help"), 0).out, &["Example"]);
    }
    assert_has(&desk.run("--version", 0).out, &[env!("CARGO_PKG_VERSION")]);
    assert_has(&desk.run("completions bash", 0).out, &["--time-limit", "fgibl"]);
}
