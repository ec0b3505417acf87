//! How many fit, how few containers, how short a strip and how small a box, asked of the binary.

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::{assert_has, benchmarks};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("parts.csv", "name,w,h,qty\ndoor,4,3,9\n");
    desk.write("stock.csv", "name,w,h,qty,cost\nfull,8,6,unlimited,10.25\noffcut,4,3,1,0\n");
    desk
}

fn fields<const N: usize>(json: &Value, keys: [&str; N]) -> Value {
    keys.map(|key| json[key].clone()).into_iter().collect()
}

#[test]
fn how_many_fit_needs_no_file() {
    let desk = desk();
    let counted = |flags: &str| {
        fields(&desk.run(&format!("solve --json {flags}"), 0).json(), ["profit", "upper_bound"])
    };
    assert_eq!(counted("--item 400x300 --container 1200x1000"), json!([9, 9]));
    assert_eq!(counted("--item 400x300 --container 1200x1000 --rotate"), json!([10, 10]));
    assert_eq!(counted("--item 400x300 --container 1200x1000:3 --rotate"), json!([30, 30]));
    assert_eq!(counted("--item 400x300:4 --container 1200x1000"), json!([4, 4]));
    assert_eq!(counted("--item 2x2 --item 1x3 --container 3x3"), json!([9, 9]));
    assert_has(
        &desk.run("solve --item 400x300 --container 1200x1000 --rotate", 0).out,
        &["10 ", "proven"],
    );
    assert_eq!(counted("parts.csv --container 12x12 --copies unlimited"), json!([144, 144]));
    assert_eq!(counted("parts.csv --container 12x12 --copies 2"), json!([24, 24]));
}

#[test]
fn each_objective_is_solved_converted_and_checked() {
    let desk = desk();
    for (flags, value, measure) in [
        ("--minimize containers --container 8x6", json!(144), "cost"),
        ("--minimize containers --container 8x6:2 --container 5x3:1", json!(111), "cost"),
        ("--minimize containers --stock stock.csv", json!(20.5), "cost"),
        ("--minimize height --container 8", json!(15), "height"),
        ("--minimize height --container 13x --spacing 0.5", json!(10), "height"),
        ("--minimize area", json!(108), "area"),
        ("--minimize area --margin 1 --origin top-left", json!(154), "area"),
    ] {
        let solved = desk.run(&format!("solve parts.csv --json --steps 100000 {flags}"), 0);
        let figures = fields(&solved.json(), ["status", "value", "lower_bound", "upper_bound"]);
        assert_eq!(figures, json!(["optimal", value, value, null]), "{flags}");
        assert_eq!(solved.json()["origin"] == "top-left", flags.contains("top-left"));

        desk.write("plan.json", &solved.out);
        desk.run(&format!("convert parts.csv -o problem.json {flags}"), 0);
        let checked = desk.run("check problem.json plan.json", 0);
        assert_eq!(
            (checked.out, &*checked.err),
            (format!("The layout is legal, and its {measure} is {value}.\n"), "")
        );
        let verdict = desk.run(&format!("check parts.csv plan.json --json {flags}"), 0).json();
        assert_eq!(fields(&verdict, ["legal", "value"]), json!([true, value]));
    }
}

#[test]
fn a_stated_value_that_is_wrong_draws_a_warning() {
    let desk = desk();
    desk.run("convert --item 2x3 --minimize area -o box.json", 0);
    let run = desk
        .pipe(r#"{"value": 5, "placements": [{"item": 0, "x": 0, "y": 0}]}"#, "check box.json -");
    assert_has(&run.err, &["states a value of 5", "is 6"]);
}

#[test]
fn too_little_stock_is_no_answer() {
    let run = desk().run("solve parts.csv --minimize containers --container 8x6:2 --json", 1);
    assert_eq!(
        fields(&run.json(), ["status", "value", "lower_bound"]),
        json!(["infeasible", null, null])
    );
}

#[test]
fn all_says_how_many_containers_it_used() {
    let desk = desk();
    let spread = desk.run("solve parts.csv --container 4x3:20 --all", 0).out;
    assert_has(&spread, &["Yes.", "uses 9 containers", "--minimize containers"]);
    assert!(!desk.run("solve parts.csv --container 12x9 --all", 0).out.contains("--minimize"));
}

#[test]
fn a_collection_is_tabled_under_an_objective() {
    let desk = desk();
    desk.write("set.txt", benchmarks::COLLECTION);
    let table = desk.run("solve set.txt --minimize containers", 0).out;
    let rows: Vec<_> =
        table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        rows,
        [
            "instance status cost lower bound containers rotation",
            "1 optimal 25 25 1 none",
            "2 optimal 16 16 1 none"
        ]
    );
    let json = desk.run("solve set.txt --minimize height --json", 0).json();
    assert_eq!([&json["results"][0]["value"], &json["results"][1]["value"]], [4, 4]);
}

#[test]
fn a_question_that_makes_no_sense_is_bad_usage() {
    let desk = desk();
    let stock = desk.read("stock.csv");
    for (line, cause) in [
        ("solve", "<FILE>"),
        ("solve parts.csv --item 1x1", "cannot be used with"),
        ("solve --item 4 --container 8x6", "a width and a height"),
        ("solve --item 4x3", "`--container WxH`"),
        ("solve --item 4x3 --container 8x6:unlimited", "needs a number"),
        ("solve --item 0x3 --stock stock.csv", "error: item 0 has a side of 0"),
        ("solve parts.csv --container 8", "has no height"),
        ("solve parts.csv --container 8x6:some", "a count, or `unlimited`"),
        ("solve parts.csv --container 8x6 --copies -1", "is negative"),
        ("solve parts.csv --container 8x6 --copies unlimited --all", "unlimited copies"),
        ("solve parts.csv --minimize area --copies unlimited", "unlimited copies"),
        ("solve parts.csv --minimize height", "`--container WxH`"),
        ("solve parts.csv --minimize height --container 8x60:2", "exactly one container"),
        ("solve parts.csv --minimize area --method bl", "`bl` does not support"),
        ("solve parts.csv --stock absent.csv", "absent.csv"),
        ("solve parts.csv --stock -", "must be a file"),
        ("compare parts.csv --minimize area", "`compare` cannot minimize `area`"),
        ("solve parts.csv --stock stock.csv --csv stock.csv", "also the input"),
        ("convert --item 1x1 --stock stock.csv -o ./stock.csv", "also the input"),
        ("compare parts.csv --stock stock.csv --svg stock.csv", "also the input"),
    ] {
        assert_has(&desk.run(line, 2).err, &[cause]);
    }
    assert_eq!(desk.read("stock.csv"), stock);
}
