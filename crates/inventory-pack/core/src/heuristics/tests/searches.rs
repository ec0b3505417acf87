//! The searches, against trying every order, and the parts that tell them apart.

use proptest::prelude::*;

use super::*;
use crate::Trace;
use crate::budget::{Alarm, Budget};
use crate::generate::Recipe;
use crate::heuristics::allowance::Allowance;
use crate::heuristics::bottom_left::Rule;
use crate::heuristics::packing::Packing;
use crate::heuristics::problem::{Merit, TextbookProblem};
use crate::heuristics::sequence::{Member, batches, first_sequence};
use crate::heuristics::tabu::TabuWalk;
use crate::heuristics::tries::Tries;
use crate::heuristics::{Log, genetic, grasp};
use crate::random::Random;

fn unlimited<T>(
    problem: &Problem,
    test: impl FnOnce(&TextbookProblem, &mut Allowance<'_>) -> T,
) -> T {
    let (mut budget, mut log) = (Budget::new(None, Alarm::default()), Log::new(false));
    test(&TextbookProblem::new(problem).unwrap(), &mut Allowance::new(&mut budget, &mut log))
}

fn ranks(sequence: &[Member]) -> Vec<usize> {
    sequence.iter().map(|member| member.rank).collect()
}

fn squares(count: u64) -> Problem {
    problem(9, 9, [Item::rectangle(1, 1).with_copies(count)])
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_searches_over_sequences_find_the_best_of_all_orders(
        items in prop::collection::vec((1..=4u32, 1..=4u32, 1..=30u64), 5),
    ) {
        let items = items.into_iter().map(|(w, h, profit)| Item::rectangle(w, h).with_profit(profit));
        let problem = problem(5, 5, items);
        let best = unlimited(&problem, |textbook, work| {
            let orders = first_sequence(textbook).into_iter().permutations(5);
            orders.map(|order| Packing::build(textbook, batches(&order), Rule::LowestAnywhere, work).profit).max()
        });
        for method in [Method::TabuSearch, Method::GeneticAlgorithm, Method::SimulatedAnnealing] {
            let found = solved(&problem, method, Options::default().with_steps(4000));
            prop_assert_eq!(Some(found.profit()), best, "{}", method);
        }
    }
}

#[test]
fn steps_and_a_seed_give_the_same_profit_on_every_machine() {
    let problem = Recipe::default().generate(4).unwrap();
    let profit = |method| solved(&problem, method, Options::default().with_steps(10_000)).profit();
    assert_eq!(searches().map(profit).collect_vec(), [1993, 1951, 2007, 2002, 2004, 2019, 2005]);
}

#[test]
fn patience_ends_a_search_that_many_tries_after_its_last_gain() {
    let recipe = Recipe::default().with_container(100, 100).with_items(30);
    let problem = recipe.with_widths(10..=40).with_heights(10..=40).generate(1).unwrap();
    for method in searches() {
        let trace = Trace::new();
        let options = Options::default().with_steps(u64::MAX).with_trace(trace.clone());
        solved(&problem, method, options.with_patience(20));
        let text = trace.to_string();
        let mut gains =
            text.lines().filter_map(|line| line.strip_prefix("  try ")?.split_once(':'));
        let last_gain: u64 = gains.next_back().map_or(0, |(number, _)| number.parse().unwrap());
        let ending = format!("stopped after {} tries, as its patience ran out", last_gain + 20);
        assert!(text.contains(&ending), "{text}");
    }
}

#[test]
fn a_tabu_walk_goes_downhill_and_does_not_step_straight_back() {
    unlimited(&squares(30), |textbook, work| {
        let start = first_sequence(textbook);
        let packing = Packing::build(textbook, batches(&start), Rule::LowestAnywhere, work);
        let mut tries = Tries::new(textbook, packing.packed, 0, None, work);
        // The start is the only summit.
        let merit = |order: &[Member]| {
            -(ranks(order).iter().enumerate().filter(|&(at, &rank)| at != rank).count() as Merit)
        };
        let mut walk = TabuWalk::new(start, 0);
        let mut path = Vec::new();
        for _ in 0..200 {
            walk.step(&mut tries, |order, _| Some(merit(order)));
            path.push(ranks(&walk.current));
        }
        assert!(merit(&walk.current) < 0 && walk.best_merit == 0);
        assert!(path.iter().tuple_windows().all(|(a, b, c)| a == b || a != c));
    });
}

#[test]
fn a_child_has_its_mothers_head_and_the_rest_in_its_fathers_order() {
    let mother = unlimited(&squares(6), |textbook, _| first_sequence(textbook));
    let father = [5, 1, 3, 0, 4, 2].map(|rank| mother[rank]);
    assert_eq!(ranks(&genetic::crossover(&mother, &father, 2)), [0, 1, 5, 3, 4, 2]);
    assert_eq!(ranks(&genetic::crossover(&mother, &father, 0)), ranks(&father));
}

#[test]
fn grasp_draws_each_item_from_the_best_few_left() {
    let greedy = unlimited(&squares(40), |textbook, _| first_sequence(textbook));
    for seed in 0..20 {
        let drawn = ranks(&grasp::randomised(greedy.clone(), &mut Random::new(seed)));
        assert!(!drawn.is_sorted() && drawn.iter().copied().sorted().eq(0..40));
        let better_left = |at: usize| drawn[at..].iter().filter(|&&rank| rank < drawn[at]).count();
        assert!((0..40).all(|at| better_left(at) < 8), "{drawn:?}");
    }
}

#[test]
fn grasp_blames_a_piece_for_the_hole_beside_it() {
    // They earn 4, 3 and 2.5 for each cell. The first goes in last, beside any cells left empty.
    let worst_first = |sizes: [(u32, u64); 3], width| {
        let items = sizes.map(|(width, profit)| Item::rectangle(width, 1).with_profit(profit));
        unlimited(&problem(width, 1, items), |textbook, work| {
            let order = [1, 2, 0].map(|rank| first_sequence(textbook)[rank]);
            let packing = Packing::build(textbook, batches(&order), Rule::LowestAnywhere, work);
            grasp::worst_first(&packing, work).unwrap().iter().map(|copy| copy.piece).collect_vec()
        })
    };
    let sizes = [(1, 4), (1, 3), (2, 5)];
    assert_eq!(worst_first(sizes, 4), [2, 1, 0]);
    assert_eq!(worst_first(sizes, 7), [0, 2, 1]);
}
