//! `run` with a puzzle's own flags. A stand-in for Cargo shows what it is asked, and builds nothing.

use std::os::unix::fs::PermissionsExt;

use super::*;

/// Cargo's arguments from the package's name on, a line for each call; and the exit status.
fn asked(arguments: &str, status: i32) -> (Vec<String>, i32) {
    let script = format!("#!/bin/sh\necho \"$@\"\nexit {status}\n");
    let folder =
        Folder::with(&[("rpg-sim/a.txt", BOSS), ("rpg-sim/b.txt", BOSS), (".cargo", &script)]);
    fs::set_permissions(folder.path(".cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = xtask(&format!("--inputs . run {arguments}"));
    let outcome = finish(command.env("CARGO", folder.path(".cargo")).current_dir(folder.path("")));
    let calls = outcome.stdout.lines().map(|line| line.split_once("--package ").unwrap().1.into());
    (calls.collect(), outcome.code)
}

#[test]
fn flags_reach_the_command_wherever_they_stand() {
    for (typed, passed) in [
        ("rpg-sim boss.txt --shop s.txt --explain", "rpg-sim -- boss.txt --shop s.txt --explain"),
        ("rpg-sim --explain rpg-sim/a.txt", "rpg-sim -- --explain rpg-sim/a.txt"),
        ("rpg-sim --print-shop", "rpg-sim -- --print-shop"),
        ("rpg-sim -- --help", "rpg-sim -- --help"),
        ("sue-filter - --json --explain 3", "sue-filter -- - --explain 3 --json"),
        (
            "inventory-pack a.csv --time-limit 0.5 --container 6x4",
            "inventory-pack -- solve a.csv --container 6x4 --time-limit=0.5",
        ),
    ] {
        assert_eq!(asked(typed, 0), (vec![passed.to_owned()], 0));
    }
}

#[test]
fn flags_with_no_file_apply_to_each_input_and_the_status_is_the_commands() {
    let calls = ["a", "b"].map(|name| format!("rpg-sim -- ./rpg-sim/{name}.txt --hit-points 5"));
    assert_eq!(asked("rpg-sim --hit-points 5", 1), (calls.to_vec(), 1));
    assert_eq!(asked("rpg-sim --hit-points 5", 2), (calls[..1].to_vec(), 2));
}
