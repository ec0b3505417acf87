//! Objectives, copies and costs in problems and solutions.

use inventory_pack::formats::{self, Copies, ReadOptions};
use inventory_pack::{Container, Item, Objective, Options, Problem, minimize, solve};
use serde_json::{Value, json};

use crate::{assert_has, assert_refused, load, problem};

fn planned(problem: &Problem) -> Value {
    let mut bytes = Vec::new();
    let plan = minimize(problem, &Options::default().with_steps(100_000)).unwrap();
    formats::write_plan(&mut bytes, problem, &plan).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

fn written(problem: &Problem) -> String {
    let mut bytes = Vec::new();
    formats::write_problem(&mut bytes, problem).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The layout's value and its faults.
fn judged(problem: &Problem, placements: Value) -> (String, Vec<String>) {
    let text = json!({ "placements": placements }).to_string();
    let checked = formats::read_solution(text.as_bytes()).unwrap().check(problem).unwrap();
    (
        checked.value().unwrap().to_string(),
        checked.faults().iter().map(ToString::to_string).collect(),
    )
}

#[test]
fn json_holds_copies_open_sides_and_objectives_and_writes_them_back() {
    let tile = Item::rectangle(2, 1);
    let sheet = Container::new(4, 3);
    let least = |objective| Problem::builder().minimize(objective).item(tile.clone());
    for (fields, expected) in [
        (
            r#""minimize": "Containers", "containers": [{"width": 4, "height": 3, "copies": "unlimited", "cost": 7},
                {"width": 4, "height": 3, "copies": 0}, {"width": 4, "height": 3, "copies": 5, "cost": 0}]"#,
            least(Objective::Containers).containers([
                sheet.clone().with_unlimited_copies().with_cost(7),
                sheet.clone().with_copies(0),
                sheet.clone().with_copies(5).with_cost(0),
            ]),
        ),
        (
            r#""minimize": "height", "containers": [{"width": 4}]"#,
            least(Objective::Height).container(Container::strip(4)),
        ),
        (r#""minimize": "area""#, least(Objective::Area)),
        (
            r#""minimize": "area", "containers": [{"margin": 2}]"#,
            least(Objective::Area).container(Container::open().with_margin(2)),
        ),
    ] {
        let read = problem(&format!(r#"{{{fields}, "items": [{{"width": 2, "height": 1}}]}}"#));
        assert_eq!(read, expected.build().unwrap());
        assert_eq!(problem(&written(&read)), read);
    }
}

#[test]
fn an_unlimited_item_fills_every_copy_of_a_container() {
    let read = problem(
        r#"{"containers": [{"width": 2, "height": 1, "copies": 2}], "items": [{"width": 2, "height": 1, "copies": "unlimited"}]}"#,
    );
    assert!(read.items()[0].is_unlimited());
    assert_eq!(problem(&written(&read)), read);
    let (solution, mut bytes) = (solve(&read, &Options::default()).unwrap(), Vec::new());
    formats::write_solution(&mut bytes, &read, &solution).unwrap();
    let json: Value = serde_json::from_slice(&bytes).unwrap();
    let copies = [0, 1].map(|index| json["placements"][index]["container_copy"].as_u64());
    assert!(copies.contains(&Some(0)) && copies.contains(&Some(1)), "{json}");
    assert_eq!(json["left_out"], json!([{"item": 0, "copies": "unlimited", "reason": "no_room"}]));
    assert_eq!((json.get("value"), &json["containers_used"]), (None, &json!(2)));

    let mut csv = Vec::new();
    formats::write_placements(&mut csv, &read, solution.layout()).unwrap();
    let rows = ["profit,weight,container_copy\n", "false,2,0,0\n", "false,2,0,1\n"];
    assert_has(&String::from_utf8(csv).unwrap(), &rows);
}

#[test]
fn a_plan_states_its_value_and_bound_in_the_users_units() {
    let strip = problem(
        r#"{"minimize": "height", "containers": [{"width": 2.5, "margin": 0.25}], "items": [{"width": 2, "height": 1.5}]}"#,
    );
    let expected = json!({
        "version": 1, "status": "optimal", "minimize": "height", "value": 2, "lower_bound": 2, "width": 2.5, "height": 2,
        "profit": 3, "upper_bound": null, "containers_used": 1, "origin": "bottom-left", "rotatable": "none",
        "placements": [{"item": 0, "container": 0, "container_copy": 0, "x": 0.25, "y": 0.25, "rotated": false, "width": 2, "height": 1.5}],
        "left_out": [],
        "containers": [{"container": 0, "containers_used": 1, "copies": 1, "used_area": 3, "open_area": 3, "fill": 1, "weight": 0}],
    });
    assert_eq!(planned(&strip), expected);
    let saved = formats::read_solution(expected.to_string().as_bytes()).unwrap();
    assert_eq!((saved.value(), saved.lower_bound()), (Some(2.into()), Some(2.into())));

    let none = planned(&problem(
        r#"{"minimize": "height", "containers": [{"width": 1}], "items": [{"width": 2, "height": 1}]}"#,
    ));
    assert_eq!(none["status"], "infeasible");
    assert_eq!([none.get("value"), none.get("lower_bound")], [Some(&Value::Null); 2]);
}

#[test]
fn own_costs_and_default_areas_add_up_exactly() {
    // Costs that are coarser than an area, as fine, and finer; and an area of more than six places.
    for (side, cost, total) in [
        ("1.5", "3", "5.25"),
        ("1.5", "0.07", "2.32"),
        ("1.5", "0.001", "2.251"),
        ("2", "19.99", "23.99"),
        ("1.0001", "0.1", "1.10020001"),
    ] {
        let read = problem(&format!(
            r#"{{"minimize": "containers", "items": [{{"width": 1, "height": 1, "copies": 2}}],
                "containers": [{{"width": {side}, "height": {side}}}, {{"width": 2, "height": 1, "cost": {cost}}}]}}"#
        ));
        assert_eq!(problem(&written(&read)), read);
        // The second x is finer than some of the problems, which are then scaled again.
        for x in [0.0, 0.25] {
            let both =
                json!([{"item": 0, "x": 0, "y": 0}, {"item": 0, "container": 1, "x": x, "y": 0}]);
            assert_eq!(judged(&read, both), (total.into(), vec![]), "{side} {cost} {x}");
        }
    }
}

#[test]
fn saved_layouts_are_judged_by_copy_and_valued() {
    let sheets = problem(
        r#"{"minimize": "containers", "containers": [{"width": 3, "height": 2, "copies": 2}], "items": [{"width": 2, "height": 2, "copies": 2}]}"#,
    );
    let in_copy = |copy: u32| json!([{"item": 0, "x": 0.5, "y": 0}, {"item": 0, "container_copy": copy, "x": 0, "y": 0}]);
    assert_eq!(judged(&sheets, in_copy(1)), ("12".into(), vec![]));
    assert_has(&judged(&sheets, in_copy(0)).1[0], &["overlap"]);
    assert_has(&judged(&sheets, in_copy(2)).1[0], &["copy"]);
    assert_eq!(judged(&sheets, json!([{"item": 0, "x": 0, "y": 0}])).1.len(), 1);

    let open = problem(r#"{"minimize": "area", "items": [{"width": 2, "height": 2}]}"#);
    assert_eq!(judged(&open, json!([{"item": 0, "x": 0.5, "y": 1}])), ("7.5".into(), vec![]));

    for (copy, cause) in
        [("-1", "is negative"), ("4294967296", "must be from 0 to 4294967295"), ("0.5", "whole")]
    {
        let text = format!(
            r#"{{"placements": [{{"item": 0, "x": 0, "y": 0, "container_copy": {copy}}}]}}"#
        );
        let error = formats::read_solution(text.as_bytes()).unwrap_err();
        assert_has(&error.to_string(), &["container_copy", cause]);
    }
}

#[test]
fn what_an_objective_cannot_mean_is_refused_at_its_line() {
    for (head, container, copies, line, cause) in [
        (
            r#""minimize": "sheets","#,
            r#""height": 1"#,
            "1",
            Some(1),
            "one of `containers`, `height`, `area`",
        ),
        (r#""objective": "area","#, r#""height": 1"#, "1", Some(1), "did you mean `minimize`?"),
        ("", r#""height": 1, "price": 2"#, "1", Some(2), "did you mean `cost`?"),
        ("", r#""height": 1, "copies": "many""#, "1", Some(2), r#"a number or "unlimited""#),
        ("", r#""height": 1, "copies": -1"#, "1", Some(2), "is negative"),
        ("", r#""height": 1, "cost": 1e19"#, "1", Some(2), "total cost"),
        ("", r#""margin": 0"#, "1", Some(2), "has no height"),
        (r#""minimize": "height","#, r#""copies": 2"#, "1", None, "exactly one container"),
        (
            r#""minimize": "height","#,
            r#""margin": 0"#,
            r#""unlimited""#,
            Some(3),
            "unlimited copies",
        ),
        ("", r#""height": 1, "copies": "unlimited""#, r#""unlimited""#, Some(3), "needs a number"),
    ] {
        let text = format!(
            "{{{head}\n\"containers\": [{{\"width\": 1, {container}}}],\n\"items\": [{{\"width\": 1, \"height\": 1, \"copies\": {copies}}}]}}"
        );
        assert_refused(&text, &ReadOptions::default(), line, cause);
    }
}

#[test]
fn a_research_file_is_posed_as_the_literature_poses_it() {
    let under = |text, objective| load(text, &ReadOptions::default().with_objective(objective));
    let text = "2\n12 9\n1 3 7 4 5 35\n2 8 2 2 5 40\n";
    let bins = under(text, Objective::Containers);
    assert_eq!(bins.containers(), [Container::new(12, 9).with_unlimited_copies()]);
    assert_eq!(bins.items().iter().map(Item::copies).collect::<Vec<_>>(), [4, 2]);
    assert_eq!(under(text, Objective::Height).containers(), [Container::strip(12)]);
    assert_eq!(under(text, Objective::Area).containers(), [Container::open()]);
    let endless = "1\n12 -1\n1 3 7 4 5 35\n";
    assert_eq!(under(endless, Objective::Height).containers(), [Container::strip(12)]);

    let unlimited = ReadOptions::default().with_copies(Copies::Unlimited);
    let gcut = formats::read(&b"2\n12 9\n3 7 21\n8 2 16\n"[..], &unlimited).unwrap();
    assert!(gcut.instances()[0].problem().items().iter().all(Item::is_unlimited));
    assert_eq!(gcut.warnings(), [""; 0]);
}
