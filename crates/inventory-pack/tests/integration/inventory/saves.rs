//! Saved inventories, and layouts as JSON.

use inventory_pack::formats::{read_solution, write_layout};
use inventory_pack::game::{Inventory, Position};
use inventory_pack::{Cells, Container, Item, Rect};

use super::{rounds, shape};
use crate::assert_has;
use crate::released::as_json;

/// Files that a release has written must always load.
const SAVED: &str = r###"{
  "version": 1,
  "problem": {
    "version": 1,
    "origin": "top-left",
    "rotate": true,
    "max_weight": 10,
    "containers": [
      {"width": 3, "height": 2}
    ],
    "items": [
      {"width": 1, "height": 1, "profit": 1, "weight": 1, "copies": 45, "rotate": true, "stack": 60},
      {"cells": ["##", "#."], "profit": 3, "rotate": true}
    ]
  },
  "containers": [
    {"number": 5, "id": "case"}
  ],
  "placements": [
    {"key": "7", "kind": "rounds", "item": 0, "container": 0, "x": 2, "y": 1, "turns": 0, "flipped": false, "count": 45, "locked": true},
    {"key": "9", "item": 1, "container": 0, "x": 0, "y": 0, "turns": 3, "flipped": false, "count": 1, "locked": false}
  ]
}
"###;

fn overweight() -> Inventory<u32> {
    let mut bag = Inventory::new().with_rotation(true);
    bag.set_container(5, Container::new(3, 2).with_id("case")).unwrap();
    bag.insert(7, &rounds(45), Position::new(5, 2, 1)).unwrap();
    bag.insert(9, &shape(&["##", "#."]), Position::new(5, 0, 0).with_turns(3)).unwrap();
    bag.set_locked(&7, true).unwrap();
    bag.set_max_weight(Some(10));
    bag
}

#[test]
fn the_format_is_fixed() {
    let mut written = Vec::new();
    overweight().save(&mut written).unwrap();
    assert_eq!(as_json(written), as_json(SAVED));
    for text in [
        SAVED,
        &SAVED.replace('\n', "\r\n"),
        &format!("\u{feff}{SAVED}"),
        &SAVED.replace("width", "Width"),
    ] {
        assert_eq!(Inventory::load(text.as_bytes()).unwrap(), overweight());
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_cause() {
    let damages = [
        (r#""key": "9""#, r#""key": "nine""#, 21, "`key` is not of the game's type"),
        (r#""key": "9""#, r#""key": "7""#, 21, "another stack has that key"),
        (r#""x": 2, "y": 1"#, r#""x": 0, "y": 1"#, 21, "in the way"),
        (r#""x": 2"#, r#""x": 3"#, 20, "stick out"),
        (r#""count": 45"#, r#""count": 61"#, 20, "a stack holds"),
        (r#""item": 1"#, r#""item": 2"#, 21, "does not exist"),
        (r#""locked": true"#, r#""lockd": true"#, 20, "unknown field `lockd`"),
        (r#""width": 3"#, r#""width": 600"#, 3, "limit of 512"),
        (r#""weight": 1,"#, r#""weight": 0.5,"#, 12, "floating point `0.5`"),
        (r#""width": 3"#, r#""width": -3"#, 9, "integer `-3`"),
        (r#"{"number": 5, "id": "case"}"#, "", 3, "a `number` of its own"),
        (r#""version": 1"#, r#""version": 2"#, 2, "format version 2"),
    ];
    for (sound, damaged, line, cause) in damages {
        let error =
            Inventory::<u32>::load(SAVED.replacen(sound, damaged, 1).as_bytes()).unwrap_err();
        assert_has(&error.to_string(), &[cause]);
        assert_eq!(error.line(), Some(line), "{error}");
    }
    assert!(
        (0..SAVED.len() - 1).all(|end| Inventory::<u32>::load(&SAVED.as_bytes()[..end]).is_err())
    );
}

#[test]
fn a_written_layout_reads_back_the_same() {
    let mut bag = overweight();
    bag.insert(
        1,
        &Item::rectangle(1, 1).with_flip(true),
        Position::new(5, 2, 0).with_turns(2).with_flipped(true),
    )
    .unwrap();
    let ((problem, layout), mut written) = (bag.to_layout(), Vec::new());
    write_layout(&mut written, &problem, &layout).unwrap();
    assert_eq!(read_solution(&written[..]).unwrap().check(&problem).unwrap().layout(), &layout);
}

/// It has every field that a save can hold, and is over its limits.
fn well_equipped() -> Inventory<String> {
    let mut bag = Inventory::new().with_rotation(true);
    let sack = Container::shaped(Cells::from_rows([".###", "####", "####"]).unwrap());
    let belt = Container::new(6, 4).with_margin(1).with_blocked(Rect::new(4, 1, 1, 1));
    let belt = belt.with_accepts(["ammo"]).with_cost(7);
    bag.set_container(2, sack.with_id("sack").with_name("old \"sack\" Ø")).unwrap();
    bag.set_container(9, belt.clone()).unwrap();
    let axe = shape(&["##", "#.", "#."]).with_flip(true).with_name("axe").with_min_copies(1);
    let axe = axe.with_profit(40).with_weight(6).with_use("gold", 30).with_use("weapon", 1);
    let ammo = |count| rounds(count).with_tags(["ammo", "small"]).with_rotation(false);
    bag.insert("axe".into(), &axe, Position::new(2, 1, 0).with_turns(3).with_flipped(true))
        .unwrap();
    bag.insert("mag 1".into(), &ammo(60), Position::new(9, 1, 1)).unwrap();
    bag.insert("mag 2".into(), &ammo(5), Position::new(9, 2, 2)).unwrap();
    bag.set_locked(&"mag 1".into(), true).unwrap();
    bag.set_container(9, belt.with_max_weight(50)).unwrap();
    bag.set_limit("gold", 0, Some(20)).unwrap();
    bag.set_limit("weapon", 1, None).unwrap();
    bag.set_max_weight(Some(70));
    bag
}

#[test]
fn a_save_passes_through_a_format_that_is_not_json() {
    let mut bytes = Vec::new();
    ciborium::into_writer(&well_equipped().to_saved(), &mut bytes).unwrap();
    let saved = ciborium::from_reader(&bytes[..]).unwrap();
    assert_eq!(Inventory::from_saved(saved).unwrap(), well_equipped());
}

/// Commit 9ae9662 wrote these two files.
#[test]
fn a_released_save_opens_whole() {
    for (name, expected) in [("inventory", well_equipped()), ("inventory-empty", Inventory::new())]
    {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/integration/released/9ae9662");
        let path = format!("{folder}/{name}.json");
        let stored = std::fs::read(path).unwrap();
        assert_eq!(Inventory::load(&stored[..]).unwrap(), expected, "{name}");
        let mut written = Vec::new();
        expected.save(&mut written).unwrap();
        assert_eq!(as_json(written), as_json(stored), "{name}");
    }
}
