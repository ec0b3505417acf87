//! Saved inventories.

use inventory_pack_core::{Cells, Container, Item, Rect};
use inventory_pack_game::{Access, Inventory, Position, SortOptions, Zone};
use serde_json::{Value, json};

use super::{assert_has, inside, pouch, pressed, rounds, shape};

fn as_json(text: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(text.as_ref()).unwrap()
}

fn saved<K: Ord + Clone + std::fmt::Display>(inventory: &Inventory<K>) -> String {
    let mut written = Vec::new();
    inventory.save(&mut written).unwrap();
    String::from_utf8(written).unwrap()
}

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
    assert_eq!(as_json(saved(&overweight())), as_json(SAVED));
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
        (r#""key": "9""#, r#""key": "7""#, 21, "another stack has the key 7"),
        (r#""x": 2, "y": 1"#, r#""x": 0, "y": 1"#, 21, "in the way"),
        (r#""x": 2"#, r#""x": 3"#, 20, "stick out"),
        (r#""count": 45"#, r#""count": 61"#, 20, "a stack holds"),
        (r#""item": 1"#, r#""item": 2"#, 21, "does not exist"),
        (r#""locked": true"#, r#""lockd": true"#, 20, "unknown field `lockd`"),
        (r#""width": 3"#, r#""width": 600"#, 3, "limit of 512"),
        (r#""weight": 1,"#, r#""weight": 0.5,"#, 12, "floating point `0.5`"),
        (r#""width": 3"#, r#""width": -3"#, 9, "integer `-3`"),
        (r#"{"number": 5, "id": "case"}"#, "", 3, "a `number` of its own"),
        (r#""version": 1"#, r#""version": 3"#, 2, "format version 3"),
    ];
    for (sound, damaged, line, cause) in damages {
        let error =
            Inventory::<u32>::load(SAVED.replacen(sound, damaged, 1).as_bytes()).unwrap_err();
        assert_has(&error, cause);
        assert_eq!(error.line(), Some(line), "{error}");
    }
    assert!(
        (0..SAVED.len() - 1).all(|end| Inventory::<u32>::load(&SAVED.as_bytes()[..end]).is_err())
    );
}

/// It has every field that a save of version 1 can hold, and is over its limits.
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

/// Commit 9ae9662 wrote these two files. They stand for players' saves, so never edit them or write them anew.
#[test]
fn a_released_save_opens_whole() {
    for (name, expected) in [("inventory", well_equipped()), ("inventory-empty", Inventory::new())]
    {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inventory/released");
        let path = format!("{folder}/{name}.json");
        let stored = std::fs::read(path).unwrap();
        assert_eq!(Inventory::load(&stored[..]).unwrap(), expected, "{name}");
        assert_eq!(as_json(saved(&expected)), as_json(stored), "{name}");
    }
}

#[test]
fn rounds_from_a_released_save_stack_with_new_ones() {
    let mut bag = Inventory::<u32>::load(SAVED.as_bytes()).unwrap().with_rotation(false);
    bag.set_max_weight(None);
    let bag = pressed(&bag, bag.pick_up(1, &rounds(5)));
    assert_eq!(bag.get(&7).unwrap().count(), 50);
    assert!(bag.sort(&SortOptions::default()).finish().is_ok());
}

/// It has every field that version 2 adds.
fn nested() -> Inventory<String> {
    let mut bag = Inventory::new();
    let slot =
        Container::new(2, 1).with_max_stacks(1).with_refuses(["wet"]).with_access(Access::AddOnly);
    bag.set_container(0, slot).unwrap();
    bag.insert("pack".into(), &pouch(Container::new(2, 1).with_id("main")), Position::new(0, 0, 0))
        .unwrap();
    bag.insert("case".into(), &pouch(Container::new(1, 1)), inside(&bag, "pack", 1)).unwrap();
    let charm = Item::rectangle(1, 1).with_zone(Zone::new([(-1, 0)], 2).with_tags(["gem"]));
    bag.insert(
        "charm".into(),
        &charm.with_data("{\"wear\": 3}").with_rotation(false),
        inside(&bag, "case", 0),
    )
    .unwrap();
    bag
}

#[test]
fn version_2_is_fixed() {
    let lying = json!({"x": 0, "y": 0, "turns": 0, "flipped": false, "count": 1, "locked": false});
    let placed = |fields: Value| {
        Value::Object(
            lying
                .as_object()
                .unwrap()
                .clone()
                .into_iter()
                .chain(fields.as_object().unwrap().clone())
                .collect(),
        )
    };
    let expected = json!({
        "version": 2,
        "problem": {
            "version": 1, "origin": "top-left", "rotate": false,
            "containers": [{"width": 2, "height": 1, "refuses": ["wet"], "max_stacks": 1, "access": "add_only"}],
            "items": [
                {"width": 1, "height": 1, "profit": 1, "containers": [{"width": 1, "height": 1}]},
                {"width": 1, "height": 1, "profit": 1, "rotate": false, "data": "{\"wear\": 3}",
                    "zones": [{"cells": [[-1, 0]], "bonus": 2, "tags": ["gem"]}]},
                {"width": 1, "height": 1, "profit": 1, "containers": [{"id": "main", "width": 2, "height": 1}]},
            ],
        },
        "containers": [{"number": 0}],
        "placements": [
            placed(json!({"key": "case", "item": 0, "inside": 1 << 30, "x": 1, "holds": [(1 << 30) + 1]})),
            placed(json!({"key": "charm", "item": 1, "inside": (1 << 30) + 1})),
            placed(json!({"key": "pack", "item": 2, "container": 0, "holds": [1 << 30]})),
        ],
    });
    assert_eq!(as_json(saved(&nested())), expected);
    assert_eq!(
        as_json(saved(&Inventory::<String>::load(expected.to_string().as_bytes()).unwrap())),
        expected
    );
}

#[test]
fn damaged_bags_are_refused() {
    let refusal = |damage: &dyn Fn(&mut Value)| {
        let mut file = as_json(saved(&nested()));
        damage(&mut file["placements"]);
        Inventory::<String>::load(file.to_string().as_bytes()).unwrap_err()
    };
    let (pack, case) = (1 << 30, (1 << 30) + 1);
    assert_has(refusal(&|placements| placements[0]["inside"] = json!(case)), "inside itself");
    assert_has(
        refusal(&|placements| {
            (placements[2]["container"], placements[2]["inside"]) = (Value::Null, json!(case))
        }),
        "inside itself",
    );
    assert_has(refusal(&|placements| placements[1]["inside"] = json!(77)), "inside no bag");
    assert_has(refusal(&|placements| placements[0]["holds"] = json!([pack])), "is in use");
    assert_has(refusal(&|placements| placements[0]["holds"] = json!([0])), "container 0 is in use");
    assert_has(refusal(&|placements| placements[0]["holds"] = json!([])), "a number for each");
    assert_has(refusal(&|placements| placements[2]["inside"] = json!(case)), "both");
    assert_has(refusal(&|placements| placements[0]["count"] = json!(u32::MAX)), "a stack holds");
    let deep = |nth: u32| json!({"key": nth.to_string(), "item": 0, "inside": nth, "x": 0, "y": 0, "holds": [nth + 1]});
    assert_has(
        refusal(&|placements| *placements = (0..500).map(deep).collect()),
        "limit of 32 on bags inside one another",
    );
}
