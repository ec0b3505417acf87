//! Edge-to-edge cuts, in files, in the checker and in pictures.

use inventory_pack::Axis;
use inventory_pack::formats::{self, ReadOptions};
use inventory_pack::render::{self, TextStyle};
use inventory_pack::{Layout, Method, Options, Placement, Problem, Reason, solve};
use serde_json::{Value, json};

use crate::json::written;
use crate::solutions::faults;
use crate::{assert_has, assert_refused, problem};

/// Four slats that make a pinwheel around the middle of a 3x3 sheet, and a tile for that.
fn slats(rule: &str) -> Problem {
    problem(&format!(
        r#"{{{rule}, "rotate": true, "containers": [{{"width": 3, "height": 3, "copies": 2}}],
            "items": [{{"width": 2, "height": 1, "copies": 4}}, {{"width": 1, "height": 1}}]}}"#
    ))
}

fn pinwheel(slats: usize) -> Vec<Value> {
    let places = [(0, 0, false), (2, 0, true), (1, 2, false), (0, 1, true)].into_iter().take(slats);
    places.map(|(x, y, rotated)| json!({"item": 0, "container_copy": 1, "x": x, "y": y, "rotated": rotated})).collect()
}

#[test]
fn the_rule_is_written_as_it_was_read() {
    for (rule, stages) in [(r#""guillotine": true"#, None), (r#""stages": 2"#, Some(2))] {
        let read = slats(rule);
        assert_eq!((read.is_guillotine(), read.stages()), (true, stages));
        assert_eq!(problem(&written(&read)), read);
    }
    let one_way = slats(r#""first_cut": "y""#);
    assert_eq!((one_way.is_guillotine(), one_way.first_cut()), (true, Some(Axis::Y)));
    assert_eq!(problem(&written(&one_way)), one_way);
    assert!(!written(&slats(r#""stages": 2"#)).contains("first_cut"));
    for (rule, cause) in [
        (r#""first_cut": "rip""#, "`first_cut`"),
        (r#""first_cut": "x", "guillotine": false"#, "`guillotine` is false"),
        (r#""stages": 0"#, "`stages`: must be from 1"),
        (r#""stages": 2.5"#, "not a whole number"),
        (r#""stages": 2, "guillotine": false"#, "`guillotine` is false"),
        (r#""kerf": 3"#, "did you mean `spacing`?"),
    ] {
        assert_refused(
            &format!("{{\"items\": [],\n{rule}}}"),
            &ReadOptions::default(),
            Some(2),
            cause,
        );
    }
}

#[test]
fn the_checker_names_the_container_that_cannot_be_cut() {
    let check =
        |rule, count| faults(&slats(rule), &json!({"placements": pinwheel(count)}).to_string());
    assert_eq!(check(r#""guillotine": false"#, 4), [""; 0]);
    assert_eq!(
        check(r#""guillotine": true"#, 4),
        ["copy 1 of container 0 cannot be cut edge to edge"]
    );
    assert_eq!(check(r#""stages": 2"#, 3), [""; 0]);
    assert_eq!(
        check(r#""stages": 1"#, 3),
        ["copy 1 of container 0 needs 2 stages of cuts, over the limit of 1"]
    );
}

#[test]
fn a_hole_that_no_cut_reaches_is_no_room() {
    let slat = |x, y, rotated| Placement::new(0, 0, x, y).with_rotated(rotated);
    let three =
        [slat(0, 0, false), slat(2, 0, true), slat(1, 2, false), Placement::new(1, 0, 1, 1)];
    let other_copy = Placement::new(2, 0, 0, 0).with_container_copy(1);
    let reason = |rule| {
        let whole = inventory_pack::Item::rectangle(3, 3);
        let problem = slats(rule).into_builder().item(whole).build().unwrap();
        Layout::from_iter(three.into_iter().chain([other_copy])).left_out(&problem)[0].reason()
    };
    assert_eq!(reason(r#""guillotine": false"#), Reason::Skipped);
    assert_eq!(reason(r#""guillotine": true"#), Reason::NoRoom);
}

#[test]
fn a_solution_has_its_cuts_in_the_users_units_and_they_are_replayed() {
    let problem = problem(
        r#"{"guillotine": true, "spacing": 0.3, "containers": [{"width": 9, "height": 2}],
            "items": [{"width": 4, "height": 2, "pinned": [{"x": 0.1, "y": 0}]}]}"#,
    );
    let solution = solve(&problem, &Options::default()).unwrap();
    assert_has(&render::summary(&problem, &solution), &["It takes 2 edge-to-edge cuts."]);
    let mut bytes = Vec::new();
    formats::write_solution(&mut bytes, &problem, &solution).unwrap();
    let saved: Value = serde_json::from_slice(&bytes).unwrap();
    let cut = |at: f64| json!({"container": 0, "container_copy": 0, "axis": "x", "at": at, "from": 0, "to": 2, "stage": 1, "trim": true});
    assert_eq!(saved["cuts"], json!([cut(-0.2), cut(4.1)]));
    let with = |cuts: &[f64]| {
        let cuts: Vec<_> = cuts.iter().copied().map(cut).collect();
        faults(&problem, &json!({"placements": saved["placements"], "cuts": cuts}).to_string())
    };
    assert_eq!(with(&[6.05, 4.1, -0.2]), [""; 0]);
    assert_eq!(with(&[-0.2, 4.11]), ["the cuts do not free placement 0 at its size"]);
    assert_eq!(with(&[]), ["the cuts do not free placement 0 at its size"]);
    assert_eq!(with(&[4.1, 4.1]), ["cut 1 does not cross one piece from edge to edge"]);
}

#[test]
fn stored_cuts_must_keep_to_the_stages_and_the_first_cut() {
    let check = |rule: &str, cuts: &[(&str, u32, u32, u32)]| {
        let grid = problem(&format!(
            r#"{{{rule}, "containers": [{{"width": 2, "height": 3}}],
                "items": [{{"width": 1, "height": 1, "copies": 4}}]}}"#
        ));
        let placements =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| json!({"item": 0, "x": x, "y": y}));
        let stated = |&(axis, at, from, to): &(&str, u32, u32, u32)| json!({"axis": axis, "at": at, "from": from, "to": to, "stage": 1, "trim": true});
        let cuts: Vec<_> = cuts.iter().map(stated).collect();
        faults(&grid, &json!({"placements": placements, "cuts": cuts}).to_string())
    };
    let rips_first = [("y", 1, 0, 2), ("y", 2, 0, 2), ("x", 1, 0, 1), ("x", 1, 1, 2)];
    let waste_then_across = [("y", 2, 0, 2), ("x", 1, 0, 2), ("y", 1, 0, 1), ("y", 1, 1, 2)];
    let then_trims =
        [("y", 1, 0, 2), ("x", 1, 0, 1), ("x", 1, 1, 3), ("y", 2, 0, 1), ("y", 2, 1, 2)];
    assert_eq!(check(r#""stages": 2, "first_cut": "y""#, &rips_first), [""; 0]);
    assert_eq!(check(r#""stages": 2, "first_cut": "y""#, &then_trims), [""; 0]);
    assert_eq!(check(r#""stages": 3, "first_cut": "y""#, &waste_then_across), [""; 0]);
    assert_eq!(
        check(r#""stages": 2"#, &waste_then_across),
        ["cut 2 is in stage 3, over the limit of 2"]
    );
    assert_eq!(
        check(r#""first_cut": "x""#, &rips_first),
        ["cut 0 begins its container on y, but `first_cut` is x"]
    );
}

#[test]
fn pictures_show_the_cuts_only_under_the_rule() {
    let layout = Layout::from_iter([Placement::new(0, 0, 0, 0), Placement::new(1, 0, 0, 1)]);
    for (rule, is_shown) in [(r#""stages": 2"#, true), (r#""guillotine": false"#, false)] {
        let problem = slats(rule);
        assert_eq!(render::svg(&problem, &layout).contains("first cuts"), is_shown);
        assert_eq!(
            render::text(&problem, &layout, &TextStyle::default()).contains("╌ cut"),
            is_shown
        );
    }
}

#[test]
fn textbook_methods_refuse_the_rule_by_name() {
    let problem =
        problem(r#"{"guillotine": true, "containers": [{"width": 1, "height": 1}], "items": []}"#);
    for &method in Method::all().iter().filter(|&&method| method != Method::Auto) {
        let error = solve(&problem, &Options::default().with_method(method)).unwrap_err();
        assert_has(&error.to_string(), &["edge-to-edge cuts"]);
    }
}
