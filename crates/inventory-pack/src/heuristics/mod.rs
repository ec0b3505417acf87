//! The paper's methods and the other textbook ones.
//!
//! All work on coordinates, so their cost depends on the number of items and never on their size.

mod allowance;
mod best_fit;
mod bottom_left;
mod improve;
mod local_search;
mod packing;
mod problem;
mod shelves;
mod skyline;
#[cfg(test)]
mod tests;

use self::allowance::Allowance;
use self::best_fit::{best_fit, scored_skyline};
use self::bottom_left::Rule::{BottomLeft, ImprovedBottomLeft, LowestAnywhere};
use self::improve::{drop_largest, fill_gaps, tallest_first};
use self::local_search::{search_layouts, search_sequences};
use self::packing::Packing;
use self::problem::TextbookProblem;
use self::shelves::next_fit_decreasing_height;
use self::skyline::Side;
use crate::budget::Budget;
use crate::method::Method;
use crate::model::{Layout, Problem};
use crate::random::Random;

/// Runs a textbook method, or names in words the rule of the problem that it does not support.
pub(crate) fn run(
    method: Method,
    problem: &Problem,
    seed: u64,
    budget: &mut Budget,
) -> Result<Layout, &'static str> {
    let textbook = &TextbookProblem::new(problem)?;
    let work = &mut Allowance::new(budget);
    let random = &mut Random::new(seed);
    let mut by = |rule| Packing::build(textbook, textbook.in_order(), rule, work);
    let packed = match method {
        Method::Auto => unreachable!("`solve` gives `auto` to the solver"),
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
        Method::NextFitDecreasingHeight => next_fit_decreasing_height(textbook),
        Method::ScoredSkyline => scored_skyline(textbook, work),
        Method::SequenceSearch => search_sequences(by(LowestAnywhere), random, work).packed,
        Method::LayoutSearch => search_layouts(by(LowestAnywhere), random, work).packed,
    };
    Ok(textbook.layout(&packed))
}
