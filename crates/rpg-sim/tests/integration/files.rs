use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rpg_sim::{ErrorKind, Fighter, Item, Planner, parse, parse_shop};

const BOSS: &str = "Hit Points: 103\nDamage: 9\nArmor: 2\n";
const SHOP: &str = include_str!("shop.txt");

fn untidy(text: &str) -> [String; 4] {
    [
        text.trim_end().replace('\n', "\r\n"),
        text.replace('\n', " \r\r\t"),
        format!("\u{FEFF}{}", text.replace("  ", "\u{A0}\t")),
        text.replace("Armor", "ARMOUR").replace("Hit Points:", "hit\u{A0} points :"),
    ]
}

fn mutated(text: &'static str) -> impl Strategy<Value = String> {
    let new = prop_oneof![
        vec(any::<u8>(), 0..40),
        "[-+:( \r\n0-9]|[0-9]{9,21}".prop_map(String::into_bytes)
    ];
    vec((any::<Index>(), new), 1..3).prop_map(move |edits| {
        let mut bytes = text.as_bytes().to_vec();
        for (at, new) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..=at, new);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    })
}

#[test]
fn untidy_files_read_as_the_clean_ones() {
    for text in
        untidy(BOSS).iter().map(String::as_str).chain([BOSS, "armor:2\nHIT POINTS:103\nDamage:9"])
    {
        assert_eq!(parse(text).unwrap(), Fighter::new(103, 9, 2).unwrap());
    }
    let shop = parse_shop(SHOP).unwrap();
    assert_eq!(
        (shop.hit_points(), shop.slots()[0].buy(), shop.slots()[1].buy()),
        (30, 1..=1, 1..=2)
    );
    assert_eq!(shop.slots()[0].items()[1], Item::new("Mark 2", 20, 6, 0));
    for text in untidy(SHOP) {
        assert_eq!(parse_shop(&text).unwrap(), shop);
    }
}

#[test]
fn a_bosss_faults_are_located() {
    for (old, new, kind, place) in [
        ("103", "0", ErrorKind::Invalid, (1, 13)),
        ("9", "-9", ErrorKind::Syntax, (2, 9)),
        ("9", "99999999999999999999", ErrorKind::Limit, (2, 9)),
        ("Armor", "Damage", ErrorKind::Repeated, (3, 1)),
        ("Armor: 2", "", ErrorKind::Missing, (2, 10)),
        ("2\n", "2\nMana: 1", ErrorKind::Syntax, (4, 1)),
    ] {
        let error = parse(&BOSS.replace(old, new)).unwrap_err();
        assert_eq!(
            (error.kind(), error.line().zip(error.column())),
            (kind, Some(place)),
            "{error}"
        );
    }
}

#[test]
fn a_shops_faults_are_located() {
    for (text, line, cause) in [
        ("Sling 5 3 0", 1, "expected a heading"),
        ("Hats:\nCap 1 0 1", 1, "how many"),
        ("Hats (2):\nCap 1 0 1", 1, "only 1"),
        ("Hats (1-0):\nCap 1 0 1", 1, "at most 0"),
        ("Hats (1): Cost Armor Damage\nCap 1 0 1", 1, "in that order"),
        ("Rings:\nWeapons:", 1, "no items"),
        ("Rings:\nBand 1 0 1\nrings:", 3, "twice"),
        ("Rings:\nBand 1 0", 2, "name, cost"),
        ("Rings:\nDamage +1 25 1", 2, "whole number"),
        ("Rings:\nBand 1 000 0 1", 2, "ambiguous"),
    ] {
        let error = parse_shop(text).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn the_fast_path_agrees_with_the_grammar_on_mutated_bytes(text in mutated(BOSS)) {
        // An indented file is not canonical.
        prop_assert_eq!(parse(&text).ok(), parse(&format!(" {text}")).ok());
    }

    #[test]
    fn a_mutated_shop_loses_no_row(text in mutated(SHOP)) {
        if let Ok(planner) = parse_shop(&text).and_then(Planner::new) {
            let rows = common_parse::Lines::new(&text).filter(|line| !line.text().contains(':')).count();
            prop_assert_eq!(planner.shop().slots().iter().map(|slot| slot.items().len()).sum::<usize>(), rows);
        }
    }
}
