use super::*;

#[test]
fn the_shipped_inputs_are_what_the_default_seed_gives() {
    let outcome = finish(&mut xtask("generate --check"));
    assert_eq!(outcome.code, 0, "{}", outcome.stdout);
}

#[test]
fn another_seed_gives_other_full_size_inputs_with_both_answers() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.xtask("generate --seed 7 --check").code, 1);
    assert!(!folder.path("rpg-sim").exists());
    assert_eq!(folder.xtask("generate --seed 7").code, 0);
    assert_eq!(
        folder.xtask("generate --check --json").json()["changed"].as_array().unwrap().len(),
        5
    );
    for (puzzle, lines) in [("rpg-sim", 3), ("sue-filter", 500), ("rock-paper-scissors", 2500)] {
        assert_eq!(folder.read(&format!("{puzzle}/generated.txt")).lines().count(), lines);
        let result = &folder.xtask(&format!("run {puzzle} --json")).json()["results"][0];
        assert!(result["part1"].is_u64() && result["part2"].is_u64(), "{result}");
    }
}
