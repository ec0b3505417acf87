//! Answer files that version 0.1.0 (commit 38713c0) stored must open whole.
//!
//! That version's `record` wrote the two in `released/`: one from nothing, and one over typed text.
//! They stand for users' files, so never edit them or record them anew.

use serde_json::json;

use super::*;

#[test]
fn every_stored_answer_is_read_and_still_holds() {
    let inputs = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/released");
    let mut command = xtask("run-all --instances 0 --time-limit 60 --json");
    let outcome = finish(command.args(["--inputs", inputs]));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
    let mut stored = json!({});
    for row in outcome.json()["results"].as_array().unwrap() {
        assert_eq!(row["check"], "ok", "{row}");
        stored[row["input"].as_str().unwrap()] = row["stored"].clone();
    }
    let expected = json!({
        "rpg-sim/a giant.txt": [null, 356],
        "rpg-sim/boss.txt": [90, 148],
        "personal/rpg-sim/mine.txt": [65, 141],
        "rock-paper-scissors/guide.txt": [17, 21],
        "sue-filter/aunts.txt": [7, 12],
        "sue-filter/nobody.txt": [null, null],
        "inventory-pack/crowded.json": ["infeasible"],
        "inventory-pack/decimal.json": [0.1875],
        "inventory-pack/random.json": [63],
    });
    assert_eq!(stored, expected);
}
