use std::io::Write;
use std::process::{Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;

#[test]
fn prints_json() {
    let json = "{\"part1\":15,\"part2\":12,\"rounds\":3}\n";
    cargo_bin_cmd!()
        .args(["-", "--json"])
        .write_stdin("A Y\nB X\nC Z")
        .assert()
        .success()
        .stdout(json);
}

#[test]
fn explains_both_readings() {
    let output = cargo_bin_cmd!().args(["-", "--explain"]).write_stdin("C X\nC X\n").unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("C X        2  Scissors  Rock      Win        7      14"), "{text}");
    assert!(text.ends_with("Won 0, drew 0, lost 2: 4 points\n"), "{text}");
}

#[test]
fn takes_other_meanings_and_points() {
    let run = |flags: &str| {
        cargo_bin_cmd!().arg("-").args(flags.split(' ')).write_stdin("A Y\nB X\nC Z").assert()
    };
    // Part 2 loses with scissors, wins with scissors and wins with rock.
    run("--meanings Win,lose,rock").success().stdout("Part 1: 15\nPart 2: 19\n");
    run("--meanings win,lose,rock --points loss=-10,scissors=0 --json")
        .stdout("{\"part1\":2,\"part2\":3,\"rounds\":3}\n");
    let output = run("--meanings win,loss,rock --points win=-1000000 --explain");
    let text = String::from_utf8_lossy(&output.get_output().stdout);
    assert!(text.contains("Part 2: X, Y, Z are win, lose, rock\n"), "{text}");
    let rows = text.lines().filter(|line| line.starts_with("Pair") || line.starts_with("B "));
    assert!(rows.clone().all(|row| Some(row.len()) == rows.clone().map(str::len).max()), "{text}");
    for flags in [
        "--meanings win,lose",
        "--meanings win,lose,lizard",
        "--points win",
        "--points win=1.5",
        "--points win=3000000000",
        "--points lose=1,loss=2",
    ] {
        run(flags).code(2).stdout("");
    }
}

#[test]
fn names_the_usual_accidents() {
    for (path, input, cause) in [
        ("-", "", "standard input: the input is empty"),
        ("-", "<!DOCTYPE html>", "web page"),
        ("-", "Puzzle inputs differ by user.", "log in"),
        ("-", "Hit Points: 9\n", "line 1, column 1: expected A, B or C, found `Hit`"),
        ("-", "A Y\nD X\n", "line 2, column 1: expected A, B or C, found `D`\n  |\n2 | D X\n  | ^"),
        ("src", "", "src: this is a folder"),
        ("absent", "", "absent: no such file"),
    ] {
        let run = cargo_bin_cmd!().arg(path).write_stdin(input).assert().code(2).stdout("");
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(message.starts_with("error: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rock-paper-scissors"));
    let mut child = command.arg("-").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"A Y\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_help_shows_an_example_that_works() {
    let help = String::from_utf8(cargo_bin_cmd!().arg("--help").unwrap().stdout).unwrap();
    let flags = help
        .lines()
        .find_map(|line| line.strip_prefix("  rock-paper-scissors guide.txt "))
        .unwrap();
    cargo_bin_cmd!()
        .arg("-")
        .args(flags.split(' '))
        .write_stdin("A Y\nB X\nC Z\n")
        .assert()
        .success();
}
