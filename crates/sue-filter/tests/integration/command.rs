use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

fn run(flags: &str, input: &str) -> Assert {
    cargo_bin_cmd!().arg("-").args(flags.split_whitespace()).write_stdin(input).assert()
}

#[test]
fn lists_every_match_or_else_the_nearest() {
    let input = "Sue 5: cats: 7\nSue 2: cats: 7, cars: 2\n";
    run("", input).code(1).stdout(
        "Part 1: 5 (2 Sues match: 5, 2)
Part 2: no Sue matches. The nearest:
  Sue 5: cats is 7, but must be > 7
  Sue 2: cats is 7, but must be > 7
",
    );
    let object: Value =
        serde_json::from_slice(&run("--json", input).code(1).get_output().stdout).unwrap();
    assert_eq!(
        json!([object["part1"], object["part2"], object["matches"]["part1"]]),
        json!([5, null, [5, 2]])
    );
}

#[test]
fn takes_other_readings_and_comparisons() {
    let flags = "--readings tests/integration/readings.txt --compare cats:le --explain 1";
    run(
        flags,
        "Sue 1: guinea pigs: 4, cats: 6, cast: 1\nSue 2: cast: 2, cats: 8\nSue 3: cats: 7\n",
    )
    .success()
    .stderr("warning: no reading for `cast`, which rules nobody out; is it a typo?\n")
    .stdout(
        "Part 1: 3
Part 2: 1 (2 Sues match: 1, 3)

Sue 1 is ruled out of part 1:
  guinea pigs is 4, which is = 4
  cats is 6, but must be = 7
  cast is 1, and has no reading

Sue 1 matches in part 2:
  guinea pigs is 4, which is = 4
  cats is 6, which is <= 7
  cast is 1, and has no reading
",
    );
}

#[test]
fn a_bare_explain_explains_the_matches_before_or_after_the_file() {
    let input = "Sue 1: cats: 7\nSue 2: cats: 8\nSue 3: cats: 0\n";
    let expected = "Part 1: 1
Part 2: 2

Sue 1 matches in part 1:
  cats is 7, which is = 7

Sue 2 matches in part 2:
  cats is 8, which is > 7
";
    for arguments in [["--explain", "-"], ["-", "--explain"]] {
        cargo_bin_cmd!().args(arguments).write_stdin(input).assert().success().stdout(expected);
    }
    let object: Value =
        serde_json::from_slice(&run("--explain --json", input).get_output().stdout).unwrap();
    assert_eq!(object["explain_matches"]["part2"][0]["checks"][0]["comparison"], ">");
    let fileless = cargo_bin_cmd!().args(["--explain", "1"]).assert().code(2);
    fileless.stderr("error: name the file of Sues, or - for standard input\n");
}

#[test]
fn change_keeps_the_comparisons_that_compare_replaces() {
    let input = "Sue 1: cats: 7, trees: 3\nSue 2: cats: 7, trees: 4\n";
    run("--change cats:ge", input).stdout("Part 1: 1\nPart 2: 2\n");
    run("--compare cats:ge", input).stdout("Part 1: 1\nPart 2: 1\n");
}

#[test]
fn long_lists_are_wrapped_and_whole() {
    let input: String = (1..=99).map(|n| format!("Sue {n}: cars: 2, thing{n}: 1\n")).collect();
    let output = run("", &input).success().get_output().clone();
    let [text, warning] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(text.lines().chain(warning.lines()).all(|line| line.len() <= 80), "{text}{warning}");
    let numbers = (1..=99).map(|n| n.to_string()).collect::<Vec<_>>().join(", ");
    let unwrapped = text.replace("\n    ", " ");
    assert!(unwrapped.starts_with(&format!("Part 1: 1 (99 Sues match: {numbers})\n")), "{text}");
}

#[test]
fn the_printed_readings_read_back_as_the_puzzles() {
    let text = String::from_utf8(cargo_bin_cmd!().arg("--print-readings").unwrap().stdout).unwrap();
    assert!(text.starts_with("children: 3\ncats: 7\n"), "{text}");
    let read = sue_filter::parse_readings(&text).unwrap();
    assert!(read.readings().eq(sue_filter::Filter::puzzle().readings()));
}

#[test]
fn refuses_flags_that_cannot_apply() {
    for flags in [
        "--compare cats",
        "--compare cats:more",
        "--compare dogs:gt",
        "--compare cats:gt,cats:lt",
        "--compare cats:gt --change cats:lt",
        "--change dogs:gt",
        "--explain 2",
        "--explain two",
        "--print-readings",
        "--readings -",
        "--encoding klingon",
    ] {
        run(flags, "Sue 1: cats: 7").code(2).stdout("");
    }
}

#[test]
fn another_code_page_is_named_or_refused() {
    let explain = |flags: &[&str]| {
        let input = &b"Sue 1: \xEA\xEE\xF2: 2\n"[..];
        let output = cargo_bin_cmd!()
            .args(["-", "--explain=1"])
            .args(flags)
            .write_stdin(input)
            .output()
            .unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [text, warnings] = explain(&["--encoding", "windows-1251"]);
    assert!(text.contains("кот is 2") && !warnings.contains("1252"), "{text}{warnings}");
    let [text, error] = explain(&[]);
    assert!(text.is_empty() && error.contains("standard input: line 1, column 8"), "{error}");
    assert!(error.contains("as UTF-8") && error.contains("`--encoding windows-1252`"), "{error}");
}

#[test]
fn the_help_shows_an_example_that_works() {
    let help = String::from_utf8(cargo_bin_cmd!().arg("--help").unwrap().stdout).unwrap();
    let flags = help.lines().find_map(|line| line.strip_prefix("  sue-filter aunts.txt ")).unwrap();
    cargo_bin_cmd!()
        .arg("-")
        .args(flags.split(' '))
        .write_stdin("Sue 213: cars: 2\nSue 2: akitas: 0\n")
        .assert()
        .success();
}
