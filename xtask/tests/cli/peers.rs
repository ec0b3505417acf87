use super::*;

#[test]
fn our_solver_alone_gets_a_table_and_a_chart() {
    let folder = Folder::with(&[("set/case.json", CASE), ("set/notes.txt", "")]);
    let outcome =
        folder.xtask("peers set --solvers inventory-pack --time-limits 20,10 --out out --json");
    let summary = &outcome.json()["summary"];
    assert_eq!(outcome.code, 0);
    assert_eq!([&summary[0]["time_limit"], &summary[1]["time_limit"]], [10.0, 20.0]);
    assert_eq!([&summary[0]["problems"], &summary[0]["proven"], &summary[0]["wrong"]], [1, 1, 0]);
    assert_eq!(folder.read("out/results.json"), outcome.stdout);
    assert!(folder.read("out/results.md").contains("| inventory-pack"));
    assert_eq!(folder.read("out/gap.svg").matches("<polyline").count(), 1);
}

#[test]
fn a_problem_with_an_objective_is_scored_by_its_value() {
    let folder = Folder::with(&[("set/strip.json", STRIP)]);
    let report =
        folder.xtask("peers set --solvers inventory-pack --time-limits 60 --out out --json").json();
    assert_eq!(report["runs"][0]["minimize"], "height");
    assert_eq!([&report["runs"][0]["best_value"], &report["summary"][0]["proven"]], [15, 1]);
}

#[test]
fn bad_requests_are_refused_before_anything_runs() {
    let folder = Folder::with(&[("empty/notes.txt", ""), ("bad/case.json", "{")]);
    for (arguments, cause) in [
        ("empty", "no .json files"),
        ("bad", "case.json"),
        ("--python ./nowhere", "nowhere"),
        ("--time-limits 0", "above 0"),
    ] {
        let outcome = folder.xtask(&format!("peers {arguments} --out out"));
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
    assert!(!folder.path("out").exists());
}

/// A stand-in for Python that has CP-SAT alone, and whose CP-SAT stacks two items on one spot.
#[cfg(unix)]
#[test]
fn a_missing_peer_is_left_out_and_an_illegal_layout_is_caught() {
    use std::os::unix::fs::PermissionsExt;

    let script = r#"#!/bin/sh
case "$2 $3" in
    "version cp-sat") echo 9.9 ;;
    version*) exit 1 ;;
    solve*) echo '{"status": "optimal", "seconds": 1, "placements": [[0,0,0,0,false], [2,0,0,0,false]]}' >"$6" ;;
esac"#;
    let folder = Folder::with(&[("set/case.json", CASE), ("python", script)]);
    fs::set_permissions(folder.path("python"), fs::Permissions::from_mode(0o755)).unwrap();
    let outcome = folder.xtask("peers set --python ./python --time-limits 10 --out out --json");
    let peer = &outcome.json()["summary"][1];
    assert_eq!(peer["solver"], "CP-SAT 9.9");
    assert_eq!([&peer["wrong"], &peer["proven"]], [1, 0]);
    assert!(
        outcome.stderr.contains("pip install packingsolver") && outcome.stderr.contains("overlap")
    );
    assert_eq!(
        folder.xtask("peers set --python ./python --solvers packingsolver --out out").code,
        2
    );
}
