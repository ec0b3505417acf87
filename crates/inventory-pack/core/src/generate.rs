//! Random problems by the paper's recipe.
//!
//! ```
//! # use inventory_pack_core as inventory_pack;
//! use inventory_pack::generate::Recipe;
//!
//! let problem = Recipe::default().with_container(10, 6).with_items(20).generate(7)?;
//! assert_eq!(problem.items().len(), 20);
//! # Ok::<(), inventory_pack::generate::GenerateError>(())
//! ```

use std::ops::RangeInclusive;

use crate::model::limits::{MAX_ITEMS, MAX_LENGTH};
use crate::model::{Container, Item, Objective, Problem, ProblemError};
use crate::random::Random;

/// The sizes of a random problem.
///
/// The default is the paper's: a 24 x 24 inventory, and 100 items with sides from 1 to 8 that may
/// not turn, each worth its area times a factor from 1 to 4, rounded.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Recipe {
    container: (u32, u32),
    items: usize,
    widths: RangeInclusive<u32>,
    heights: RangeInclusive<u32>,
    profit_factors: RangeInclusive<f64>,
    rotate: bool,
    strip: bool,
}

/// Why a [`Recipe`] makes no problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A side of the container is 0 or past the limit.
    #[error("the container's sides must be from 1 to {MAX_LENGTH}")]
    Container,
    /// The number of items is past the limit.
    #[error("the number of items is past the limit of {MAX_ITEMS}")]
    TooManyItems,
    /// The range of widths or heights is empty, starts at 0 or ends past the limit.
    #[error(
        "the items' sides must be from 1 to {MAX_LENGTH}, and the least not above the greatest"
    )]
    Sides,
    /// The range of profit factors is empty, negative or not finite.
    #[error(
        "the profit factors must be finite and not negative, and the least not above the greatest"
    )]
    ProfitFactors,
    /// The problem that was drawn is past a limit, such as that on the total profit.
    #[error(transparent)]
    Problem(#[from] ProblemError),
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            container: (24, 24),
            items: 100,
            widths: 1..=8,
            heights: 1..=8,
            profit_factors: 1.0..=4.0,
            rotate: false,
            strip: false,
        }
    }
}

impl Recipe {
    /// Sets the size of the one container.
    pub fn with_container(self, width: u32, height: u32) -> Self {
        Self { container: (width, height), ..self }
    }

    /// Sets the number of items. Each has one copy.
    pub fn with_items(self, items: usize) -> Self {
        Self { items, ..self }
    }

    /// Sets the range from which each item's width is drawn.
    pub fn with_widths(self, widths: RangeInclusive<u32>) -> Self {
        Self { widths, ..self }
    }

    /// Sets the range from which each item's height is drawn.
    pub fn with_heights(self, heights: RangeInclusive<u32>) -> Self {
        Self { heights, ..self }
    }

    /// Sets the range from which each item's profit per area is drawn.
    pub fn with_profit_factors(self, profit_factors: RangeInclusive<f64>) -> Self {
        Self { profit_factors, ..self }
    }

    /// Allows or forbids quarter turns. The items drawn are the same either way.
    pub fn with_rotation(self, allowed: bool) -> Self {
        Self { rotate: allowed, ..self }
    }

    /// Asks for the shortest strip of the container's width, in place of the most profit. The items
    /// drawn are the same either way.
    pub fn with_strip(self, strip: bool) -> Self {
        Self { strip, ..self }
    }

    /// Draws a problem. A recipe and a seed give the same one on every machine and in every version.
    ///
    /// # Errors
    /// When a size is 0 or past one of the [`limits`](crate::limits), or a range is empty.
    pub fn generate(&self, seed: u64) -> Result<Problem, GenerateError> {
        self.validate()?;
        let mut random = Random::new(seed);
        let (width, height) = self.container;
        let builder = Problem::builder()
            .name(format!("seed {seed}"))
            .rotation(self.rotate)
            .items((0..self.items).map(|_| self.draw_item(&mut random)));
        let builder = if self.strip {
            builder.container(Container::strip(width)).minimize(Objective::Height)
        } else {
            builder.container(Container::new(width, height))
        };
        Ok(builder.build()?)
    }

    fn validate(&self) -> Result<(), GenerateError> {
        let is_side = |side: &u32| (1..=MAX_LENGTH).contains(side);
        let are_sides = |range: &RangeInclusive<u32>| {
            !range.is_empty() && is_side(range.start()) && is_side(range.end())
        };
        let factors = &self.profit_factors;
        if !is_side(&self.container.0) || !is_side(&self.container.1) {
            Err(GenerateError::Container)
        } else if self.items > MAX_ITEMS {
            Err(GenerateError::TooManyItems)
        } else if !are_sides(&self.widths) || !are_sides(&self.heights) {
            Err(GenerateError::Sides)
        } else if factors.is_empty() || *factors.start() < 0.0 || !factors.end().is_finite() {
            Err(GenerateError::ProfitFactors)
        } else {
            Ok(())
        }
    }

    /// The order of the draws is part of what a seed promises, and may never change.
    fn draw_item(&self, random: &mut Random) -> Item {
        let [width, height] = [&self.widths, &self.heights].map(|range| {
            range.start() + random.below((range.end() - range.start() + 1) as usize) as u32
        });
        let (least, greatest) = self.profit_factors.clone().into_inner();
        let factor = least + (greatest - least) * random.unit();
        let item = Item::rectangle(width, height);
        // The cast saturates, and building the problem then names the limit.
        let profit = (item.area() as f64 * factor).round() as u64;
        item.with_profit(profit)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_stream_never_changes() {
        let problem = Recipe::default().generate(1).unwrap();
        let items = problem.items().iter().map(|item| (item.width, item.height, item.profit));
        assert_eq!(
            (items.clone().take(3).collect_vec(), items.map(|item| item.2).sum::<u64>()),
            (vec![(7, 6, 55), (6, 2, 33), (8, 5, 52)], 4448)
        );
    }

    #[test]
    fn every_size_is_adjustable_and_every_side_in_range_is_drawn() {
        let recipe = Recipe::default().with_container(7, 9).with_items(500).with_rotation(true);
        let recipe = recipe.with_widths(2..=4).with_heights(6..=7).with_profit_factors(2.0..=3.0);
        let problem = recipe.generate(0).unwrap();
        assert_eq!(problem.containers(), [Container::new(7, 9)]);
        assert!(problem.rotation());
        let items = problem.items();
        assert_eq!(items.len(), 500);
        let sizes = items.iter().map(|item| item.size(false)).sorted().dedup().collect_vec();
        assert_eq!(sizes, (2..=4).cartesian_product(6..=7).collect_vec());
        assert!(
            items.iter().all(|item| (2 * item.area()..=3 * item.area()).contains(&item.profit))
        );
    }

    #[test]
    fn silly_sizes_are_refused() {
        let paper = Recipe::default;
        let cases = [
            (paper().with_container(0, 5), GenerateError::Container),
            (paper().with_container(5, u32::MAX), GenerateError::Container),
            (paper().with_items(usize::MAX), GenerateError::TooManyItems),
            (paper().with_widths(0..=3), GenerateError::Sides),
            (paper().with_widths(1..=u32::MAX), GenerateError::Sides),
            (paper().with_heights(RangeInclusive::new(5, 4)), GenerateError::Sides),
            (paper().with_profit_factors(-1.0..=1.0), GenerateError::ProfitFactors),
            (paper().with_profit_factors(f64::NAN..=1.0), GenerateError::ProfitFactors),
            (paper().with_profit_factors(1.0..=f64::INFINITY), GenerateError::ProfitFactors),
        ];
        for (recipe, error) in cases {
            assert_eq!(recipe.generate(0), Err(error));
        }
        let priceless = paper().with_profit_factors(1e300..=1e300).generate(0);
        assert!(matches!(priceless, Err(GenerateError::Problem(_))));
    }
}
