//! A genetic algorithm over sequences.
//!
//! It keeps a population. Two parents, each the better of two members drawn at random, have a child
//! by crossover; one random move mutates it; and it replaces the worst member unless it is worse.

use itertools::Itertools;

use super::problem::Merit;
use super::sequence::{Member, Sequence, first_sequence, neighbour, try_sequence};
use super::tries::Tries;
use crate::random::Random;

const POPULATION: usize = 40;
/// The random moves by which each founder differs from the paper's order.
const FOUNDING_MOVES: usize = 3;

pub(super) fn evolve(tries: &mut Tries<'_, '_>) {
    let mut population = vec![(tries.best_merit, first_sequence(tries.textbook))];
    while population.len() < POPULATION {
        let founder = (0..FOUNDING_MOVES)
            .fold(population[0].1.clone(), |sequence, _| neighbour(&sequence, tries));
        let Some(merit) = try_sequence(&founder, tries) else { return };
        population.push((merit, founder));
    }
    loop {
        let [mother, father] = [(); 2].map(|()| tournament(&population, &mut tries.random));
        // A cut past the packed items would give the mother's layout again.
        let cut = tries.random.below(mother.len().min(tries.best.len()));
        let child = neighbour(&crossover(mother, father, cut), tries);
        let Some(merit) = try_sequence(&child, tries) else { return };
        let worst = population.iter_mut().min_by_key(|(merit, _)| *merit);
        if let Some(worst) = worst.filter(|(least, _)| merit >= *least) {
            *worst = (merit, child);
        }
    }
}

fn tournament<'a>(population: &'a [(Merit, Sequence)], random: &mut Random) -> &'a [Member] {
    let [one, other] = [(); 2].map(|()| &population[random.below(population.len())]);
    if one.0 >= other.0 { &one.1 } else { &other.1 }
}

/// Order crossover: the mother's members before the cut, then the rest in the father's order.
pub(super) fn crossover(mother: &[Member], father: &[Member], cut: usize) -> Sequence {
    let mut is_taken = vec![false; mother.len()];
    mother[..cut].iter().for_each(|member| is_taken[member.rank] = true);
    let rest = father.iter().filter(|member| !is_taken[member.rank]);
    mother[..cut].iter().chain(rest).copied().collect_vec()
}
