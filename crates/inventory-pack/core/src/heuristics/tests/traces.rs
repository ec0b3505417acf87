//! The trace tells what the method did.

use proptest::prelude::*;

use super::properties::small_problem;
use super::*;
use crate::Trace;

fn traced(problem: &Problem, method: Method) -> (Solution, String) {
    let trace = Trace::new();
    let solution = solved(problem, method, Options::default().with_trace(trace.clone()));
    (solution, trace.to_string())
}

#[test]
fn each_item_has_a_line_with_its_path_or_its_reason() {
    let items = [("gem", 1, 3), ("slab", 2, 6), ("coin\u{1b}", 1, 1), ("door", 4, 1)].map(
        |(name, side, profit)| Item::rectangle(side, side).with_profit(profit).with_name(name),
    );
    let expected = "\
fgbl: bl, then fill the gaps
A position is an item's bottom-left corner.

The items, by profit per area:
  door (4x4, profit 1): skipped, as it is wider or taller than the container
  gem (1x1, profit 3): down to (2, 0), left to (0, 0); total 3
  slab (2x2, profit 6): at (1, 0); total 9
  coin (1x1, profit 1): skipped, as the top-right corner is taken

Filling the gaps with the items left over:
  coin (1x1, profit 1): at (0, 1); total 10

";
    let text = traced(&problem(3, 2, items), Method::FgBl).1;
    assert_eq!(text.replace("coin\u{fffd}", "coin"), expected);
}

#[test]
fn gaps_and_shelves_are_named() {
    let problem = problem(5, 4, [Item::rectangle(3, 2).with_copies(2), Item::rectangle(4, 1)]);
    let text = traced(&problem, Method::BestFitLeftmost).1;
    assert!(text.contains("at (0, 0), in the gap of width 5 at (0, 0); total 4"), "{text}");
    assert!(
        text.contains("nothing fits the gap of width 1 at (4, 0), which is raised to 1"),
        "{text}"
    );
    let text = traced(&problem, Method::NextFitDecreasingHeight).1;
    assert!(text.contains("at (0, 2), on a new shelf; total 12"), "{text}");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_trace_changes_nothing_and_ends_with_the_layout(problem in small_problem()) {
        for method in constructive() {
            let (solution, text) = traced(&problem, method);
            prop_assert_eq!(&solution, &solved(&problem, method, Options::default()));
            let last_total = text.lines().rev().find_map(|line| line.rsplit_once("; total "));
            prop_assert_eq!(last_total.map_or("0", |(_, total)| total), solution.profit().to_string());
            for spot in solution.placements() {
                let (name, place) = (format!("  item {} (", spot.item), format!("({}, {})", spot.x, spot.y));
                prop_assert!(text.lines().any(|line| line.starts_with(&name) && line.contains(&place)));
            }
        }
    }
}
