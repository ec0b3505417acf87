//! The paper's methods and the other textbook ones.
//!
//! All work on coordinates, so their cost depends on the number of items and never on their size.

mod allowance;
mod annealing;
mod best_fit;
mod bottom_left;
mod doubling;
mod genetic;
mod grasp;
mod improve;
mod local_search;
mod log;
mod packing;
mod problem;
mod sequence;
mod shelves;
mod skyline;
mod tabu;
#[cfg(test)]
mod tests;
mod tries;

use self::allowance::Allowance;
use self::best_fit::{best_fit, scored_skyline};
use self::bottom_left::Rule::{BottomLeft, ImprovedBottomLeft, LowestAnywhere};
use self::improve::{drop_largest, fill_gaps, tallest_first};
pub(crate) use self::log::{Log, Pass, Skip, Step, Stop};
use self::packing::Packing;
pub(crate) use self::problem::least_height;
use self::problem::{Packed, TextbookProblem};
use self::shelves::next_fit_decreasing_height;
use self::skyline::Side;
use self::tries::Tries;
use crate::budget::Budget;
use crate::method::Method;
use crate::model::{Layout, Problem};

/// Runs a textbook method, or names in words the rule of the problem that it does not support.
/// A strip's layout may lack copies, if they find no room under its ceiling.
pub(crate) fn run(
    method: Method,
    problem: &Problem,
    seed: u64,
    patience: Option<u64>,
    budget: &mut Budget,
    log: &mut Log,
) -> Result<Layout, &'static str> {
    let textbook = &TextbookProblem::new(problem)?;
    let is_strip = textbook.least_height.is_some();
    if is_strip && matches!(method, Method::LayoutSearch | Method::Grasp) {
        return Err("minimising, as it chooses which items to leave out");
    }
    log.note(Step::Begin(Pass::First));
    note_the_unfit(problem, textbook, log);
    let work = &mut Allowance::new(budget, log);
    let mut packed = if method.is_search() {
        search(method, textbook, seed, patience, work)
    } else {
        construct(method, textbook, work)
    };
    if work.is_exhausted() {
        work.log.note(Step::CutShort);
        if is_strip {
            // Part of a strip is no answer, and shelves take next to no time.
            packed = next_fit_decreasing_height(textbook, packed, &mut Log::new(false));
        }
    }
    Ok(textbook.layout(&packed))
}

fn construct(method: Method, textbook: &TextbookProblem, work: &mut Allowance<'_>) -> Vec<Packed> {
    let mut by = |rule| Packing::build(textbook, textbook.in_order(), rule, work);
    match method {
        Method::Bl => by(BottomLeft).packed,
        Method::Ibl => by(ImprovedBottomLeft).packed,
        Method::IhBl => tallest_first(textbook, BottomLeft, work).packed,
        Method::IhIbl => tallest_first(textbook, ImprovedBottomLeft, work).packed,
        Method::FgBl => fill_gaps(by(BottomLeft), work).packed,
        Method::FgIbl => fill_gaps(by(ImprovedBottomLeft), work).packed,
        Method::FgIhBl => fill_gaps(tallest_first(textbook, BottomLeft, work), work).packed,
        Method::FgIhIbl => {
            fill_gaps(tallest_first(textbook, ImprovedBottomLeft, work), work).packed
        }
        Method::DropBl => drop_largest(by(BottomLeft), work).packed,
        Method::DropIbl => drop_largest(by(ImprovedBottomLeft), work).packed,
        Method::BottomLeftFill => by(LowestAnywhere).packed,
        Method::BestFitLeftmost => best_fit(textbook, Side::Left, work),
        Method::BestFitTallest => best_fit(textbook, Side::Taller, work),
        Method::BestFitShortest => best_fit(textbook, Side::Shorter, work),
        Method::NextFitDecreasingHeight => {
            next_fit_decreasing_height(textbook, Vec::new(), work.log)
        }
        Method::ScoredSkyline => {
            scored_skyline(textbook, textbook.in_order(), textbook.height, work)
        }
        _ => unreachable!("`{method}` is not a construction"),
    }
}

/// Each search starts from its own placement rule on the paper's order.
fn search(
    method: Method,
    textbook: &TextbookProblem,
    seed: u64,
    patience: Option<u64>,
    work: &mut Allowance<'_>,
) -> Vec<Packed> {
    if method == Method::DoublingSearch {
        let start = construct(Method::ScoredSkyline, textbook, work);
        let mut tries = Tries::new(textbook, start, seed, patience, work);
        doubling::doubling_search(&mut tries);
        return tries.finish();
    }
    let start = Packing::build(textbook, textbook.in_order(), LowestAnywhere, work);
    let mut tries = Tries::new(textbook, start.packed.clone(), seed, patience, work);
    match method {
        Method::SequenceSearch => local_search::search_sequences(&mut tries),
        Method::LayoutSearch => local_search::search_layouts(start, &mut tries),
        Method::SimulatedAnnealing => annealing::anneal(&mut tries),
        Method::TabuSearch => tabu::tabu_search(&mut tries),
        Method::GeneticAlgorithm => genetic::evolve(&mut tries),
        Method::Grasp => grasp::grasp(&mut tries),
        _ => unreachable!("`{method}` is not a search"),
    }
    tries.finish()
}

/// Notes the items that no method will see, as they are larger than the container.
fn note_the_unfit(problem: &Problem, textbook: &TextbookProblem, log: &mut Log) {
    for (index, item) in problem.items().iter().enumerate() {
        let copies = item.copies();
        if copies > 0 && (item.width() > textbook.width || item.height() > textbook.height) {
            log.note(Step::Skipped { item: index, copies, cause: Skip::TooLarge });
        }
    }
}
