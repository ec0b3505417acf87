//! Solutions, written and read back.

use inventory_pack::formats::{self, Number};
use inventory_pack::{Options, Problem, Status, minimize, solve};
use serde_json::{Value, json};

use crate::{assert_has, problem};

const PAIR: &str = r#"{"containers": [{"width": 5, "height": 2}], "items": [{"width": 2, "height": 2, "copies": 2}]}"#;

fn solved(problem: &Problem) -> String {
    let mut bytes = Vec::new();
    formats::write_solution(&mut bytes, problem, &solve(problem, &Options::default()).unwrap())
        .unwrap();
    String::from_utf8(bytes).unwrap()
}

pub(crate) fn faults(problem: &Problem, solution: &str) -> Vec<String> {
    let checked = formats::read_solution(solution.as_bytes()).unwrap().check(problem).unwrap();
    checked.faults().iter().map(|fault| fault.explain(checked.problem())).collect()
}

#[test]
fn a_solution_accounts_for_every_item_in_the_users_units() {
    let problem = problem(
        r#"{"origin": "top-left", "containers": [{"id": "box", "width": 3, "height": 1.5, "max_weight": 1}], "items": [
            {"id": "a", "name": "tile\u009b", "width": 1.5, "height": 1.5, "weight": 0.25, "pinned": [{"x": 0.5, "y": 0}]},
            {"width": 4, "height": 1}, {"width": 1, "height": 1, "weight": 2}, {"width": 2, "height": 1, "copies": 3}]}"#,
    );
    let text = solved(&problem);
    assert!(!text.contains('\u{9b}'));
    let expected = json!({
        "version": 1, "status": "optimal", "profit": 2.25, "upper_bound": 2.25, "containers_used": 1, "origin": "top-left", "rotatable": "none",
        "placements": [{"item": 0, "container": 0, "container_copy": 0, "x": 0.5, "y": 0, "rotated": false, "width": 1.5, "height": 1.5,
                        "id": "a", "name": "tile\u{9b}", "container_id": "box"}],
        "left_out": [{"item": 1, "copies": 1, "reason": "too_large"}, {"item": 2, "copies": 1, "reason": "too_heavy"},
                     {"item": 3, "copies": 3, "reason": "no_room"}],
        "containers": [{"container": 0, "id": "box", "containers_used": 1, "copies": 1, "used_area": 2.25, "open_area": 4.5, "fill": 0.5, "weight": 0.25}],
    });
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), expected);

    let saved = formats::read_solution(text.as_bytes()).unwrap();
    let profit = "2.25".parse::<Number>().ok();
    assert_eq!(
        (saved.status(), saved.profit(), saved.upper_bound()),
        (Some(Status::Optimal), profit, profit)
    );
    let checked = saved.check(&problem).unwrap();
    assert_eq!((checked.faults(), Some(checked.profit())), (&[][..], profit));
}

#[test]
fn sixty_fourths_leave_an_open_side_open() {
    for (text, least) in [
        (
            r#"{"minimize": "height", "spacing": 0.015625, "containers": [{"width": 54}], "items": [{"width": 30, "height": 48, "copies": 30}]}"#,
            "1440.453125",
        ),
        (
            r#"{"minimize": "area", "items": [{"width": 700, "height": 3}, {"width": 400.046875, "height": 3}]}"#,
            "3300.140625",
        ),
    ] {
        let problem = problem(text);
        let plan = minimize(&problem, &Options::default()).unwrap();
        let mut bytes = Vec::new();
        formats::write_plan(&mut bytes, &problem, &plan).unwrap();
        let saved = formats::read_solution(&bytes[..]).unwrap();
        assert_eq!((saved.status(), saved.value()), (Some(Status::Optimal), least.parse().ok()));
        let checked = saved.check(&problem).unwrap();
        assert_eq!((checked.faults(), checked.misstatements()), (&[][..], &[][..]));
    }
}

#[test]
fn a_layout_past_the_limit_on_an_open_side_is_not_called_illegal() {
    let strip = problem(
        r#"{"minimize": "height", "containers": [{"width": 2}], "items": [{"width": 2, "height": 0.5}]}"#,
    );
    let value_at = |y: &str| {
        let text = format!(r#"{{"placements": [{{"item": 0, "x": 0, "y": {y}}}]}}"#);
        let checked = formats::read_solution(text.as_bytes()).unwrap().check(&strip);
        checked.map(|checked| (checked.faults().len(), checked.value().unwrap().to_string()))
    };
    assert_eq!(value_at("5000.015625"), Ok((0, "5000.515625".into())));
    assert_eq!(value_at("-1").unwrap().0, 1);
    for y in ["5000.000001", "1e12"] {
        assert!(value_at(y).unwrap_err().to_string().contains("left open"), "{y}");
    }
}

#[test]
fn coordinates_finer_than_the_problems_are_judged_exactly() {
    let at = |first: &str, second: &str| {
        let placements = format!(
            r#"[{{"item": 0, "x": {first}, "y": 0}}, {{"item": 0, "x": {second}, "y": -0.0}}]"#
        );
        faults(
            &problem(PAIR),
            &format!(r#"{{"placements": {placements}, "solver": {{"any": []}}}}"#),
        )
    };
    assert_eq!(at("0.5", "2.5"), [""; 0]);
    assert_eq!(at("0.500001", "2.5"), ["placements 0 and 1 overlap"]);
    assert_eq!(at("0", "3.01"), ["placement 1 sticks out of its container"]);
    assert_eq!(at("-0.5", "3"), ["placement 0 sticks out of its container"]);
    assert_eq!(at("0", "4294967298"), ["placement 1 sticks out of its container"]);
}

#[test]
fn a_position_outside_the_lists_is_a_fault() {
    let placements = r#"{"placements": [{"item": -1, "x": 0, "y": 0}, {"item": 0, "container": 1, "x": 0, "y": 0}]}"#;
    assert_has(
        &faults(&problem(PAIR), placements).join("\n"),
        &["0 names an item", "1 names a container"],
    );
}

#[test]
fn ids_carry_a_saved_layout_across_edits() {
    let with = |containers: [&str; 2], items: &[&str]| {
        problem(&format!(
            r#"{{"containers": [{}], "items": [{}]}}"#,
            containers.join(","),
            items.join(",")
        ))
    };
    let (wide, tall) =
        (r#"{"id": "w", "width": 3, "height": 1}"#, r#"{"id": "t", "width": 1, "height": 3}"#);
    let saved = solved(&with([wide, tall], &[wide, tall]));
    assert_eq!(faults(&with([tall, wide], &[wide, tall]), &saved), [""; 0]);
    assert_eq!(faults(&with([wide, tall], &[tall, wide]), &saved), [""; 0]);
    assert_has(&faults(&with([wide, tall], &[tall]), &saved)[0], &["an item that does not exist"]);
}

#[test]
fn a_stated_size_must_be_the_items_as_it_lies() {
    let problem = problem(
        r#"{"rotate": true, "containers": [{"width": 4, "height": 4}], "items": [{"width": 2.5, "height": 1}]}"#,
    );
    let with = |fields| {
        faults(
            &problem,
            &format!(r#"{{"placements": [{{"item": 0, "x": 0.25, "y": 0, {fields}}}]}}"#),
        )
    };
    assert_eq!(with(r#""width": 2.50, "height": 1"#), [""; 0]);
    assert_eq!(with(r#""width": 1, "height": 2.5, "rotated": true"#), [""; 0]);
    for fields in [r#""width": 1, "height": 2.5"#, r#""Width": 2.500001"#, r#""height": -1"#] {
        assert_eq!(
            with(fields),
            ["placement 0 states a size that is not its item's, which lies 2.5 x 1"]
        );
    }
}

#[test]
fn whatever_else_the_layout_belies_is_reported() {
    let problem = problem(
        r#"{"limits": {"gold": {"max": 9}}, "containers": [{"width": 5, "height": 2}],
            "items": [{"name": "tile", "width": 2, "height": 2, "copies": 3, "uses": {"gold": 1}}]}"#,
    );
    let text = solved(&problem);
    let misstatements = |text: &str| {
        let checked = formats::read_solution(text.as_bytes()).unwrap().check(&problem).unwrap();
        assert_eq!(checked.faults(), []);
        checked.misstatements().join("\n")
    };
    assert_eq!(misstatements(&text), "");
    assert_eq!(misstatements(&text.replace(r#""fill": 0.8"#, r#""FILL": 8e-1, "own": 1"#)), "");
    for (true_claim, false_claim, report) in [
        (r#""profit": 8"#, r#""profit": 9"#, "a profit of 9, but its placements earn 8"),
        (
            r#""upper_bound": 8"#,
            r#""upper_bound": 7.5"#,
            "a bound of 7.5, but its own layout reaches 8",
        ),
        (r#""upper_bound": 8"#, r#""upper_bound": 12"#, "that it is optimal"),
        ("optimal", "infeasible", "that no layout is legal"),
        ("bottom-left", "top-left", "`origin` as"),
        (r#""version": 1"#, r#""minimize": "area""#, "has no objective"),
        (
            r#""containers_used": 1"#,
            r#""containers_used": 2"#,
            "`containers_used` as `2`, but it is `1`",
        ),
        (r#""name": "tile""#, r#""name": "slab""#, "placement 0 is `slab`, but its item is `tile`"),
        (r#""copies": 1"#, r#""copies": 0"#, "`left_out[0].copies`"),
        (r#""left_out""#, r#""left_out": [], "own""#, "0 in `left_out`, where there are 1"),
        (r#""used_area": 8"#, r#""used_area": 10"#, "`containers[0].used_area`"),
        (r#""gold": 2"#, r#""gold": 1"#, "`uses.gold`"),
    ] {
        assert_has(&misstatements(&text.replacen(true_claim, false_claim, 1)), &[report]);
    }
}

#[test]
fn a_malformed_cut_is_refused_at_its_line() {
    let saved = "{\"placements\": [],\n\"cuts\": [\n{\"axis\": \"x\", \"at\": 1, \"from\": 0, \"to\": 2},\n7]}";
    let error = formats::read_solution(saved.as_bytes()).unwrap_err();
    assert_has(error.message(), &["expected an object"]);
    assert_eq!(error.line(), Some(4));
}

#[test]
fn a_malformed_solution_is_refused() {
    for (text, cause) in [
        ("{}", "missing field `placements`"),
        (PAIR, "this is a problem"),
        (r#"{"placements": [], "cuts": 3}"#, "`cuts`: invalid type"),
        (r#"{"version": 3, "placements": 1}"#, "format version 3"),
        (r#"{"placements": [{"x": 0, "y": 0}]}"#, "needs `item`"),
        (r#"{"placements": [{"item": 0, "x": 0}]}"#, "missing field `y`"),
        (r#"{"placements": [{"item": 0, "x": 0, "y": 0, "x": 1}]}"#, "duplicate field `x`"),
        (
            r#"{"placements": [], "cuts": [{"axis": "x", "at": 1, "to": 2}]}"#,
            "missing field `from`",
        ),
    ] {
        assert_has(&formats::read_solution(text.as_bytes()).unwrap_err().to_string(), &[cause]);
    }
}
