//! The paper's methods and the other textbook ones.
//!
//! All work on coordinates, so their cost depends on the number of items and never on their size.

mod allowance;
mod best_fit;
mod bottom_left;
mod free_space;
mod improve;
mod instance;
mod local_search;
mod packing;
mod shelves;
mod skyline;
#[cfg(test)]
mod tests;

use self::allowance::Allowance;
use self::best_fit::{best_fit, scored_skyline};
use self::bottom_left::Rule::{BottomLeft, ImprovedBottomLeft, LowestAnywhere};
use self::improve::{drop_largest, fill_gaps, tallest_first};
use self::instance::Instance;
use self::local_search::{search_layouts, search_sequences};
use self::packing::Packing;
use self::shelves::next_fit_decreasing_height;
use self::skyline::Side;
use crate::budget::Meter;
use crate::method::Method;
use crate::model::{Layout, Problem};
use crate::random::Random;

/// Runs a textbook method, or names in words the rule of the problem that it does not support.
pub(crate) fn run(
    method: Method,
    problem: &Problem,
    seed: u64,
    meter: &mut Meter,
) -> Result<Layout, &'static str> {
    let instance = &Instance::new(problem)?;
    let work = &mut Allowance::new(meter);
    let random = &mut Random::new(seed);
    let mut by = |rule| Packing::build(instance, instance.in_order(), rule, work);
    let packed = match method {
        Method::Auto => unreachable!("`solve` gives `auto` to the solver"),
        Method::Bl => by(BottomLeft).packed,
        Method::Ibl => by(ImprovedBottomLeft).packed,
        Method::IhBl => tallest_first(instance, BottomLeft, work).packed,
        Method::IhIbl => tallest_first(instance, ImprovedBottomLeft, work).packed,
        Method::FgBl => fill_gaps(by(BottomLeft), work).packed,
        Method::FgIbl => fill_gaps(by(ImprovedBottomLeft), work).packed,
        Method::FgIhBl => fill_gaps(tallest_first(instance, BottomLeft, work), work).packed,
        Method::FgIhIbl => {
            fill_gaps(tallest_first(instance, ImprovedBottomLeft, work), work).packed
        }
        Method::DropBl => drop_largest(by(BottomLeft), work).packed,
        Method::DropIbl => drop_largest(by(ImprovedBottomLeft), work).packed,
        Method::BottomLeftFill => by(LowestAnywhere).packed,
        Method::BestFitLeftmost => best_fit(instance, Side::Left, work),
        Method::BestFitTallest => best_fit(instance, Side::Taller, work),
        Method::BestFitShortest => best_fit(instance, Side::Shorter, work),
        Method::NextFitDecreasingHeight => next_fit_decreasing_height(instance),
        Method::ScoredSkyline => scored_skyline(instance, work),
        Method::SequenceSearch => search_sequences(by(LowestAnywhere), random, work).packed,
        Method::LayoutSearch => search_layouts(by(LowestAnywhere), random, work).packed,
    };
    Ok(instance.layout(&packed))
}
