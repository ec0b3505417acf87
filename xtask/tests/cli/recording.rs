use super::*;

#[test]
fn recorded_answers_pass_and_personal_ones_stay_apart() {
    let folder = Folder::with(&[
        ("inventory-pack/case.json", CASE),
        ("sue-filter/nobody.txt", "Sue 1: cars: 9"),
        ("personal/rpg-sim/mine.txt", BOSS),
    ]);
    assert_eq!(folder.xtask("record").code, 0);
    let shipped = "version 1\nsue-filter/nobody.txt: none none\ninventory-pack/case.json: 6.5\n";
    assert!(folder.read("answers.txt").ends_with(shipped), "{}", folder.read("answers.txt"));
    assert!(
        folder.read("personal/answers.txt").ends_with("version 1\nrpg-sim/mine.txt: 121 201\n")
    );
    let checks = folder.xtask("run-all --instances 0 --json").checks();
    assert_eq!(checks.iter().filter(|row| row.ends_with(" ok")).count(), 3);
}

#[test]
fn a_differing_answer_is_replaced_only_on_request_and_comments_survive() {
    let typed = "# from the site\nrpg-sim/a.txt: 120 201 # a guess\n";
    let folder = Folder::with(&[("rpg-sim/a.txt", BOSS), ("answers.txt", typed)]);
    let refused = folder.xtask("record");
    assert_eq!((refused.code, folder.read("answers.txt")), (1, typed.to_owned()));
    assert!(refused.stderr.contains("--overwrite"));
    assert_eq!(folder.xtask("record --overwrite").code, 0);
    assert_eq!(folder.read("answers.txt"), typed.replace("120", "121"));
}

#[cfg(unix)]
#[test]
fn awkward_file_names_are_recorded_and_read_back() {
    let names =
        ["boss #2.txt", "a: b", "back\\slash", "\"quoted\" #", "end ", "two\nlines", "plain"];
    let names = names.map(|name| format!("rpg-sim/{name}"));
    let folder = Folder::with(&names.each_ref().map(|name| (name.as_str(), BOSS)));
    assert_eq!(folder.xtask("record").code, 0);
    let stored = folder.read("answers.txt");
    assert!(stored.contains("\n\"rpg-sim/boss #2.txt\": 121 201\n"), "{stored}");
    assert!(stored.contains("\nrpg-sim/plain: 121 201\n"), "{stored}");
    let checks = folder.xtask("run rpg-sim --json").checks();
    assert_eq!(checks.len(), names.len());
    assert!(checks.iter().all(|row| row.ends_with(" ok")), "{checks:?}");
}

#[test]
fn a_damaged_answers_file_is_left_as_it_is() {
    let folder = Folder::with(&[("rpg-sim/a.txt", BOSS), ("answers.txt", "version 9\n")]);
    assert_eq!(folder.xtask("record --overwrite").code, 2);
    assert_eq!(folder.read("answers.txt"), "version 9\n");
}

#[test]
fn a_minimum_is_recorded_in_the_units_of_its_file_and_checked() {
    let too_wide = STRIP.replace(r#""width": 1,"#, r#""width": 3,"#);
    let folder =
        Folder::with(&[("inventory-pack/a.json", STRIP), ("inventory-pack/b.json", &too_wide)]);
    assert_eq!(folder.xtask("record --time-limit 60").code, 0);
    let stored = folder.read("answers.txt");
    assert!(stored.ends_with("a.json: 1.5\ninventory-pack/b.json: infeasible\n"), "{stored}");
    fs::write(folder.path("answers.txt"), stored.replace("1.5", "2")).unwrap();
    assert_eq!(
        folder.xtask("run inventory-pack --time-limit 60 --json").checks(),
        ["inventory-pack/a.json mismatch", "inventory-pack/b.json ok"]
    );
}
