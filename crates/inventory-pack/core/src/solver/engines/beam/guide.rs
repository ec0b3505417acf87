//! A *guide* is the set of weights by which a beam search ranks its nodes. No one guide suits every problem, so guides are drawn at random and bred.

use crate::random::Random;
use crate::solver::space::symmetry::Symmetry;
use crate::solver::tuning::guide::*;

/// The weights are in units of the pool's mean profit per area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guide {
    pub symmetry: Symmetry,
    /// Fill the narrowest valley, rather than the lowest.
    pub narrowest: bool,
    pub largest_bin_first: bool,
    /// The share of a profitable copy's reduced worth that counts for placing it early.
    pub urgency: f32,
    /// The rewards for placing area, height and width early.
    pub area: f32,
    pub height: f32,
    pub width: f32,
    /// The costs of area given up, and of area that no sum of sides can cover.
    pub waste: f32,
    pub foresight: f32,
    /// The costs of each ledge of the skyline, and of the height of the steps between them.
    pub ledges: f32,
    pub steps: f32,
    /// The size of the random reward that each copy gets.
    pub noise: f32,
    /// How many nodes of a layer may hold the same copies.
    pub twins: u8,
    /// How many valleys that some copy fits a node may give up in a row.
    pub sacrifices: u32,
}

impl Guide {
    pub(crate) fn random(random: &mut Random) -> Self {
        let (symmetry, narrowest, largest_bin_first) =
            (Symmetry::random(random), random.coin(), random.coin());
        let twins = TWINS[random.below(TWINS.len())];
        let sacrifices = u32::from(random.unit() < SACRIFICE_CHANCE);
        // Squaring favours small weights, whose useful range spans orders of magnitude.
        let mut upto = |most: f64| {
            let share = random.unit();
            (most * share * share) as f32
        };
        Self {
            symmetry,
            narrowest,
            largest_bin_first,
            urgency: 1.0 - upto(1.0),
            area: upto(AREA),
            height: upto(SIDE),
            width: upto(SIDE),
            waste: LEAST_WASTE + upto(MORE_WASTE),
            foresight: 1.0 - upto(1.0),
            ledges: upto(LEDGES),
            steps: upto(STEPS),
            noise: upto(NOISE),
            twins,
            sacrifices,
        }
    }

    /// A guide that takes each trait from a random one with a small chance.
    pub(crate) fn mutated(&self, random: &mut Random) -> Self {
        let other = Self::random(random);
        let mut child = *self;
        macro_rules! inherit {
            ($($field:ident),*) => { $(if random.unit() < MUTATION_CHANCE { child.$field = other.$field; })* };
        }
        inherit!(
            symmetry,
            narrowest,
            largest_bin_first,
            urgency,
            area,
            height,
            width,
            waste,
            foresight,
            ledges,
            steps,
            noise,
            twins,
            sacrifices
        );
        child
    }
}
