use super::*;
use crate::generate::Recipe;
use crate::{Answer, Container, Item, Solution, solve};

/// BL and iBL pack the first two items and lock the third out; IH and FG pack all three.
fn locked_out() -> Problem {
    let items = [(1, 1, 3), (2, 2, 6), (1, 1, 1)]
        .map(|(width, height, profit)| Item::rectangle(width, height).with_profit(profit));
    Problem::builder().container(Container::new(3, 2)).items(items).build().unwrap()
}

/// A comparison whose yardstick is the given bound, so that no test depends on the solver's speed.
fn compared(methods: &[Method], name: &str, bound: u64) -> Comparison {
    let mut comparison = Comparison::new(methods);
    comparison.add(name, locked_out(), &Options::default());
    let full = solve(&locked_out(), &Options::default().with_method(Method::FgBl)).unwrap();
    comparison.trials[0].answers.last_mut().unwrap().1 =
        Answer::MostProfit(Solution::found(full.layout().clone(), full.profit(), Some(bound)));
    comparison
}

#[test]
fn a_problem_with_another_objective_than_height_is_compared_on_profit() {
    let problem = locked_out().into_builder().minimize(Objective::Area).build().unwrap();
    let mut comparison = Comparison::new(&[Method::Bl]);
    comparison.add("box", problem, &Options::default());
    assert_eq!(comparison.trials()[0].figure(Method::Auto), Some(10));
}

/// Shelves need a height of 5, and the least is 4.
fn strip(container: Container) -> Problem {
    let items = [(2, 4), (2, 3), (2, 1)].map(|(width, height)| Item::rectangle(width, height));
    Problem::builder()
        .minimize(Objective::Height)
        .container(container)
        .items(items)
        .build()
        .unwrap()
}

#[test]
fn strips_are_compared_on_height_in_the_table_and_the_csv() {
    let methods = [Method::Bl, Method::NextFitDecreasingHeight, Method::Grasp];
    let mut comparison = Comparison::new(&methods);
    comparison.add("=open", strip(Container::strip(4)), &Options::default());
    comparison.add("low, closed", strip(Container::new(4, 4)), &Options::default());
    let table = "\
instance     optimum    bl   nfdh  grasp
=open              4     4      5    n/a
low, closed        4     4   none    n/a
mean gap              0.0%  25.0%    n/a
";
    assert!(comparison.to_string().starts_with(table), "{comparison}");
    let mut csv = Vec::new();
    comparison.write_csv(&mut csv).unwrap();
    let rows = "\
instance,method,measure,value,best,gap_percent,status
'=open,bl,height,4,4,0.0000,optimal
'=open,nfdh,height,5,4,25.0000,feasible
'=open,grasp,height,,4,,unsupported
'=open,auto,height,4,4,0.0000,optimal
\"low, closed\",bl,height,4,4,0.0000,optimal
\"low, closed\",nfdh,height,,4,,unknown
";
    let csv = String::from_utf8(csv).unwrap();
    assert!(csv.starts_with(rows), "{csv}");
}

#[test]
fn the_metaheuristics_leave_the_other_tables_as_they_are() {
    let text = |methods: &[Method]| compared(methods, "small", 10).to_string();
    let others = Method::all().iter().copied().filter(|method| !method.is_metaheuristic());
    let without = text(&others.collect_vec());
    let tables = without.split("Every optimum").next().unwrap();
    assert!(text(Method::all()).starts_with(tables), "{}", text(Method::all()));
}

#[test]
fn the_table_shows_profits_gaps_and_findings() {
    let expected = "\
instance  optimum     bl    ibl  ihbl  ihibl  fgbl  fgibl
small          10      9      9    10     10    10     10
mean gap           10.0%  10.0%  0.0%   0.0%  0.0%   0.0%

Every optimum is proven.
IH is at least as good as its start in 2 of 2.
FG is at least as good as its start in 2 of 2.
BL beats iBL in 0 of 1.
iBL beats BL in 0 of 1.
FG is the best of the paper's six methods in 1 of 1.
One of the six reaches the proven optimum in 1 of 1.
";
    assert_eq!(compared(Method::paper(), "small", 10).to_string(), expected);
}

#[test]
fn an_unproven_best_is_marked_and_claims_without_results_are_left_out() {
    let comparison = compared(&[Method::Auto, Method::Bl, Method::Bl], "small", 11);
    assert_eq!(comparison.methods(), [Method::Bl]);
    assert_eq!(comparison.findings(), []);
    let text = comparison.to_string();
    assert!(text.contains("*10") && text.contains("not proven"), "{text}");
}

#[test]
fn a_refused_problem_shows_as_not_applicable_and_is_not_in_the_mean() {
    let mut comparison = compared(Method::paper(), "small", 10);
    let weighed = locked_out().into_builder().max_weight(1).build().unwrap();
    comparison.add("weighed", weighed, &Options::default());
    assert_eq!(comparison.trials()[1].answer(Method::Bl), None);
    assert_eq!(comparison.mean_gap(Method::Bl), Some(0.1));
    let text = comparison.to_string();
    assert_eq!(text.lines().nth(2).unwrap().matches("n/a").count(), 6, "{text}");
}

#[test]
fn every_method_fits_a_terminal_whatever_the_names() {
    let mut comparison = Comparison::new(Method::all());
    let problem = Recipe::default().with_profit_factors(1e12..=4e12).generate(1).unwrap();
    let name = format!("{}\u{1b}[31m\nlast", "long/".repeat(30));
    comparison.add(name, problem, &Options::default().with_steps(100));
    let text = comparison.to_string();
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert!(!text.contains('\u{1b}') && text.contains("last "), "{text}");
    let headings = text.lines().filter(|line| line.starts_with("instance"));
    let shown = headings.flat_map(|line| line.split_whitespace().skip(2)).collect_vec();
    assert_eq!(shown, Method::all()[1..].iter().map(|method| method.name()).collect_vec());
}

#[test]
fn an_optimum_that_may_turn_items_draws_a_note() {
    let has_note = |rotation, (width, height)| {
        let problem = Problem::builder().container(Container::new(3, 2)).rotation(rotation);
        let problem = problem.item(Item::rectangle(width, height)).build().unwrap();
        let mut comparison = Comparison::new(&[Method::Bl]);
        comparison.add("one item", problem, &Options::default());
        comparison.to_string().contains("may turn items")
    };
    assert!(has_note(true, (2, 3)));
    assert!(!has_note(false, (2, 3)) && !has_note(true, (2, 2)));
}
