//! The commands of a student who follows the paper.

use serde_json::{Value, json};

use crate::assert_has;
use crate::desk::Desk;

#[test]
fn explain_traces_a_method_and_keeps_out_of_a_programs_output() {
    let desk = Desk::new();
    let line = "solve list.csv --container 3x2 --method bl --explain";
    let step = "gem (1x1, profit 5): down to (2, 0), left to (0, 0); total 5";
    assert_has(&desk.run(line, 0).out, &[step, "slab (2x2, profit 9): skipped"]);
    let for_program = desk.run(&format!("{line} --json"), 0);
    assert_eq!(for_program.json()["profit"], 10);
    assert_has(&for_program.err, &[step]);
    assert_has(&desk.run("solve list.csv --container 3x2 --explain", 2).err, &["`--method bl`"]);
}

#[test]
fn patience_stops_a_search_and_is_refused_for_anything_else() {
    let desk = Desk::new();
    let line = "solve list.csv --container 2x2 --steps 1000000000 --patience 7";
    let text = desk.run(&format!("{line} --method tabu --explain"), 0).out;
    assert_has(&text, &["stopped after 7 tries"]);
    assert_has(&desk.run(&format!("{line} --method bl"), 2).err, &["`bl` is not one"]);
    let text = desk.run("compare list.csv --container 2x2 --steps 1000000000 --patience 7", 0).out;
    assert_has(&text, &["annealing", "tabu", "genetic", "idbs", "grasp"]);
}

#[test]
fn a_method_minimizes_height_and_compare_shows_it() {
    let desk = Desk::new();
    let flags = "list.csv --minimize height --container 3 --steps 1000";
    let plan = desk.run(&format!("solve {flags} --method nfdh --json"), 0).json();
    assert_eq!(
        json!([plan["status"], plan["value"], plan["lower_bound"]]),
        json!(["feasible", 3, 2])
    );
    let row = &desk.run(&format!("compare {flags} --json"), 0).json()["instances"][0];
    assert_eq!(
        json!([row["status"], row["minimize"], row["value"]]),
        json!(["optimal", "height", 2])
    );
    let methods = &row["methods"];
    assert_eq!(json!([methods["nfdh"], methods["bl"], methods["grasp"]]), json!([3, 2, null]));
}

#[test]
fn generate_writes_a_folder_of_instances_for_compare_to_table_as_csv() {
    let desk = Desk::new();
    let sizes = "--container 6x6 --items 8 --sides 1..4";
    desk.run(&format!("generate {sizes} --seed 9 --count 2 -o cases"), 0);
    for (file, seed) in [("cases/seed-09.json", 9), ("cases/seed-10.json", 10)] {
        assert_eq!(desk.read(file), desk.run(&format!("generate {sizes} --seed {seed}"), 0).out);
    }
    let line = "compare cases/seed-09.json cases/seed-10.json --method bl,tabu --steps 1000";
    let results = desk.run(&format!("{line} --csv out.csv --json"), 0).json();
    let csv = desk.run(&format!("{line} --csv -"), 0).out;
    assert_eq!((csv.lines().count(), &csv), (7, &desk.read("out.csv")));
    let second = &results["instances"][1];
    let row = format!("\nseed-10,bl,profit,{},{},", second["methods"]["bl"], second["profit"]);
    assert_has(&csv, &[&row]);
    assert_eq!(second.get("minimize"), None::<&Value>);

    for (line, cause) in [
        ("generate --count 2", "`--output cases`"),
        ("generate --count 2 -o list.csv", "cannot make the folder"),
        ("generate --count 2 -o more --seed 18446744073709551615", "last seed"),
        (&format!("{line} --csv - --json"), "standard output"),
        (&format!("{line} --csv cases/seed-09.json"), "also the input"),
    ] {
        assert_has(&desk.run(line, 2).err, &[cause]);
    }
}

#[test]
fn the_figure_of_every_method_fits_a_page_and_has_a_key() {
    let desk = Desk::new();
    for (flags, note) in
        [("--rotate", "turned"), ("--strip", "higher than"), ("--container 90x4", "misses")]
    {
        desk.run(&format!("generate --items 40 {flags} -o case.json"), 0);
        let svg = desk.run("compare case.json --steps 2000 --svg -", 0).out;
        let document = roxmltree::Document::parse(&svg).unwrap();
        let side = |name| document.root_element().attribute(name).unwrap().parse::<f64>().unwrap();
        assert!(side("width") <= 794.0 && side("height") <= 1123.0, "{flags}: {}", &svg[..200]);
        assert_has(
            &svg,
            &[">Key<", "nfdh: Next-Fit Decreasing Height", "auto: the full solver", note],
        );
    }
}

#[test]
fn generate_makes_a_strip_of_the_same_items() {
    let desk = Desk::new();
    let [plain, strip] = ["generate", "generate --strip"].map(|line| desk.run(line, 0).json());
    assert_eq!((&strip["minimize"], &strip["items"]), (&json!("height"), &plain["items"]));
    assert_eq!(strip["containers"][0]["height"], Value::Null);
}
