use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

fn run(flags: &str, [hit_points, damage, armor]: [u64; 3], status: i32) -> String {
    let boss = format!("Hit Points: {hit_points}\nDamage: {damage}\nArmor: {armor}");
    let run = cargo_bin_cmd!()
        .arg("-")
        .args(flags.split_whitespace())
        .write_stdin(boss)
        .assert()
        .code(status);
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn names_the_items_from_another_shop() {
    let text = run("--shop tests/integration/shop.txt", [30, 6, 0], 0);
    assert_eq!(text, "Part 1: 21 (Mark 2, Old boot)\nPart 2: 18 (Sling, Lucky coin, Old boot)\n");
}

#[test]
fn a_missing_answer_is_null() {
    let object: Value = serde_json::from_str(&run("--json", [1, 0, 0], 1)).unwrap();
    assert_eq!(json!([object["part1"], object["part2"]]), json!([8, null]));
    assert_eq!(object["loadouts"]["part1"]["items"][0]["name"], "Dagger");
}

#[test]
fn a_long_fight_is_summarised() {
    let text = run("--explain --hit-points 1000000000000", [1_000_000_000_000, 0, 99], 1);
    assert!(text.contains("  ... 999999999994 more rounds alike ...\n"), "{text}");
    assert!(
        text.ends_with("player deals 1, boss has 0\n  The player wins in round 1000000000000.\n"),
        "{text}"
    );
}

#[test]
fn one_hit_point_is_singular() {
    let text = run("--explain --hit-points 2", [1, 0, 0], 1);
    assert!(
        text.contains("Player: 2 hit points,") && text.contains("Boss: 1 hit point,"),
        "{text}"
    );
}

#[test]
fn the_printed_shop_is_the_puzzles_and_can_be_edited() {
    let shop = String::from_utf8(cargo_bin_cmd!().arg("--print-shop").unwrap().stdout).unwrap();
    assert_eq!(rpg_sim::parse_shop(&shop).unwrap(), rpg_sim::Shop::puzzle());
    let edited = shop.replace("Rings (0-2):", "Rings (0-3):").replace("Points: 100", "Points: 7");
    let edited = rpg_sim::parse_shop(&edited).unwrap();
    assert_eq!((edited.hit_points(), edited.slots()[2].buy()), (7, 0..=3));
}

#[test]
fn bad_input_prints_no_answer() {
    assert_eq!(run("--json", [0, 1, 1], 2), "");
    assert_eq!(run("--hit-points 0", [1, 1, 1], 2), "");
}

#[test]
fn a_shop_in_another_code_page_is_named_or_refused() {
    let run = |flags: &[&str]| {
        let boss = "tests/integration/boss.txt";
        let shop = &b"Weapons:\n\xCC\xE5\xF7 5 200 0\n"[..];
        let mut command = cargo_bin_cmd!();
        command.args([boss, "--shop", "-"]).args(flags).write_stdin(shop).assert()
    };
    let answers = |name| format!("Part 1: 5 ({name})\nPart 2: no loadout loses\n");
    run(&["--encoding", "windows-1251"]).code(1).stdout(answers("Меч")).stderr("");
    let refused = run(&[]).code(2).stdout("");
    let error = String::from_utf8_lossy(&refused.get_output().stderr);
    assert!(error.contains("line 2") && error.contains("`--encoding windows-1252`"), "{error}");
}

#[test]
fn the_help_shows_an_example_that_works() {
    let help = String::from_utf8(cargo_bin_cmd!().arg("--help").unwrap().stdout).unwrap();
    let flags = help.lines().find_map(|line| line.strip_prefix("  rpg-sim boss.txt ")).unwrap();
    cargo_bin_cmd!()
        .arg("-")
        .args(flags.split(' '))
        .write_stdin("Hit Points: 103\nDamage: 9\nArmor: 2\n")
        .assert()
        .success();
}
