use super::*;

#[test]
fn every_shipped_input_has_its_stored_answer_from_any_folder() {
    let elsewhere = Folder::with(&[]);
    let outcome = finish(
        xtask("run-all --json --instances 0 --time-limit 60").current_dir(elsewhere.path("")),
    );
    let shipped: Vec<_> =
        outcome.checks().into_iter().filter(|row| !row.starts_with("personal/")).collect();
    assert!(shipped.len() >= 15 && shipped.iter().all(|row| row.ends_with(" ok")), "{shipped:#?}");
}

#[test]
fn the_table_is_followed_by_the_experiment() {
    let folder =
        Folder::with(&[("rpg-sim/a.txt", BOSS), ("answers.txt", "rpg-sim/a.txt: 121 201")]);
    let outcome = folder.xtask("run-all --instances 2 --time-limit 0.05");
    let rows: Vec<Vec<_>> =
        outcome.stdout.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((outcome.code, &*outcome.stderr), (0, ""));
    assert_eq!(rows[1][..4], ["rpg-sim/a.txt", "121,", "201", "ok"]);
    assert_eq!(rows.iter().filter(|row| row.first() == Some(&"seed")).count(), 2);

    let experiment =
        &folder.xtask("run-all --instances 1 --time-limit 0.05 --json").json()["experiment"];
    let instance = &experiment["instances"][0];
    assert!(
        instance["profits"]["fgbl"].as_u64().unwrap() <= instance["best_profit"].as_u64().unwrap()
    );
    assert_eq!(experiment["mean_gap_percent"].as_object().unwrap().len(), 6);
}

#[test]
fn a_mismatch_fails_after_the_rest_has_run() {
    let answers = "rpg-sim/a.txt: 121 200\ninventory-pack/case.json: 6.50";
    let folder = Folder::with(&[
        ("rpg-sim/a.txt", BOSS),
        ("inventory-pack/case.json", CASE),
        ("answers.txt", answers),
    ]);
    let outcome = folder.xtask("run-all --instances 0 --json");
    assert_eq!(outcome.checks(), ["rpg-sim/a.txt mismatch", "inventory-pack/case.json ok"]);
    assert_eq!((outcome.code, &outcome.json()["ok"]), (1, &Value::Bool(false)));
    assert_eq!(outcome.stderr, "MISMATCH: rpg-sim/a.txt gives 121, 201, but 121, 200 is stored\n");
    let plain = folder.xtask("run rpg-sim").stdout;
    assert!(plain.contains("MISMATCH: stored 121, 200") && !plain.contains('\u{1b}'), "{plain}");
    let mut coloured = xtask("run rpg-sim --inputs .");
    coloured.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").current_dir(folder.path(""));
    assert!(finish(&mut coloured).stdout.contains("\u{1b}[31mrpg-sim/a.txt"));
}

#[test]
fn a_missing_answer_has_its_reason_and_every_match_is_shown() {
    let folder = Folder::with(&[
        ("rpg-sim/a.txt", "Hit Points: 999\nDamage: 99\nArmor: 9"),
        ("sue-filter/a.txt", "Sue 5: cats: 7\nSue 2: cats: 7, cars: 2"),
    ]);
    let text = folder.xtask("run-all --instances 0").stdout;
    let notes = "
rpg-sim/a.txt
  part 1: no loadout wins

sue-filter/a.txt
  part 1: 2 Sues match: 5, 2
  part 2: no Sue matches; the nearest is Sue 5: cats is 7, but must be > 7
";
    assert!(text.contains(notes), "{text}");
    let row = &folder.xtask("run rpg-sim --json").json()["results"][0];
    assert_eq!(row["notes"][0], "part 1: no loadout wins");
}

#[test]
fn a_damaged_or_missing_input_fails_after_the_rest_has_run() {
    let folder = Folder::with(&[
        ("rock-paper-scissors/a.txt", "A Y\nB Q\n"),
        ("rock-paper-scissors/b.txt", GUIDE),
        ("answers.txt", "rock-paper-scissors/gone.txt: 1 2"),
    ]);
    let outcome = folder.xtask("run-all --instances 0 --json");
    let expected = ["a.txt error", "b.txt unchecked", "gone.txt error"];
    assert_eq!(outcome.checks(), expected.map(|row| format!("rock-paper-scissors/{row}")));
    assert_eq!(outcome.code, 2);
    assert!(
        outcome.stderr.contains("a.txt: line 2, column 3") && outcome.stderr.contains("gone.txt"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn personal_inputs_are_picked_up_with_answers_typed_any_way() {
    let folder = Folder::with(&[
        ("personal/rpg-sim.txt", BOSS),
        ("personal/rock-paper-scissors/my guide.txt", GUIDE),
        ("personal/day16.txt", ""),
        (
            "personal/answers.txt",
            "\u{feff}# mine\r\n\r\n rpg-sim.txt : 121\r\nrock-paper-scissors\\my guide.txt:\t15, 12 # both",
        ),
    ]);
    let outcome = folder.xtask("run-all --instances 0 --json");
    assert_eq!(
        outcome.checks(),
        ["personal/rpg-sim.txt ok", "personal/rock-paper-scissors/my guide.txt ok"]
    );
    assert_eq!(outcome.code, 0);
    assert!(outcome.stderr.contains("personal/day16.txt is not run"), "{}", outcome.stderr);
}

#[test]
fn a_damaged_answers_file_is_located_and_the_inputs_still_run() {
    for (answers, place, cause) in [
        ("version 2", "answers.txt: line 1", "version 2"),
        ("\nrpg-sim/a.txt 121", "answers.txt: line 2", "`:`"),
        ("rpg-sim/a.txt: 12l", "answers.txt: line 1", "number"),
        ("rpg-sim/a.txt: 1 2 3", "answers.txt: line 1", "at most 2"),
        ("rpg-sim/a.txt: 1\nrpg-sim/a.txt: 1", "answers.txt: line 2", "twice"),
        ("rpg/a.txt: 1", "answers.txt: line 1", "puzzle"),
    ] {
        let folder = Folder::with(&[("rpg-sim/a.txt", BOSS), ("answers.txt", answers)]);
        let outcome = folder.xtask("run-all --instances 0 --json");
        assert_eq!(
            (outcome.code, outcome.checks()),
            (2, vec!["rpg-sim/a.txt unchecked".to_owned()])
        );
        assert!(
            outcome.stderr.contains(place) && outcome.stderr.contains(cause),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn run_takes_an_input_an_outside_file_or_a_pipe() {
    let folder = Folder::with(&[
        ("rpg-sim/a.txt", BOSS),
        ("rpg-sim/b.txt", BOSS),
        (".outside", BOSS),
        ("answers.txt", "rpg-sim/a.txt: 121 201"),
    ]);
    assert_eq!(
        folder.xtask("run rpg-sim rpg-sim/../rpg-sim/a.txt --json").checks(),
        ["rpg-sim/a.txt ok"]
    );
    assert_eq!(folder.xtask("run rpg-sim .outside --json").checks(), [".outside unchecked"]);
    let mixed_up = folder.xtask("run sue-filter rpg-sim/a.txt");
    assert_eq!(mixed_up.code, 2);
    assert!(mixed_up.stderr.contains("a.txt: this is an input for rpg-sim"), "{}", mixed_up.stderr);
    let piped =
        &finish(xtask("run rock-paper-scissors - --json").write_stdin(GUIDE)).json()["results"][0];
    assert_eq!((piped["part1"].as_u64(), piped["part2"].as_u64()), (Some(15), Some(12)));
}

#[cfg(unix)]
#[test]
fn bench_hands_its_crate_and_arguments_to_cargo() {
    let asked = |arguments| finish(xtask(arguments).env("CARGO", "echo")).stdout;
    assert_eq!(
        asked("bench sue-filter -- --quick"),
        "bench --bench * --package sue-filter -- --quick\n"
    );
    assert_eq!(asked("bench").matches("--package").count(), 4);
    assert_eq!(finish(xtask("bench").env("CARGO", "false")).code, 1);
}

#[test]
fn an_item_list_with_no_container_is_told_the_flag_for_one() {
    let folder = Folder::with(&[("inventory-pack/loot.csv", "width,height\n1,2\n")]);
    let outcome = folder.xtask("run inventory-pack");
    assert_eq!(outcome.code, 2);
    assert!(outcome.stderr.contains("`--container WxH`"), "{}", outcome.stderr);
}
