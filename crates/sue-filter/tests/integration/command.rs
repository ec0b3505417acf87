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
fn refuses_flags_that_cannot_apply() {
    for flags in [
        "--compare cats",
        "--compare cats:more",
        "--compare dogs:gt",
        "--compare cats:gt,cats:lt",
        "--explain 2",
        "--readings -",
        "--encoding klingon",
    ] {
        run(flags, "Sue 1: cats: 7").code(2).stdout("");
    }
}

#[test]
fn another_code_page_is_named_or_draws_a_warning() {
    let explain = |flags: &[&str]| {
        let input = &b"Sue 1: \xEA\xEE\xF2: 2\n"[..];
        let output =
            cargo_bin_cmd!().args(["-", "--explain=1"]).args(flags).write_stdin(input).unwrap();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [text, warnings] = explain(&["--encoding", "windows-1251"]);
    assert!(text.contains("кот is 2") && !warnings.contains("1252"), "{text}{warnings}");
    let [text, warnings] = explain(&[]);
    assert!(text.contains("êîò is 2"), "{text}");
    assert!(warnings.contains("standard input: not UTF-8, so read as Windows-1252"), "{warnings}");
}
