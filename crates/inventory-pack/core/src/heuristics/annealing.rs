//! Simulated annealing over sequences.
//!
//! A local search that never accepts a loss stays on the first hill that it climbs. This one takes
//! a move that loses `d` with the chance `exp(-d / T)`, and lowers the temperature `T` as it goes.

use super::sequence::{first_sequence, neighbour, try_sequence};
use super::tries::Tries;

/// The first temperature, as a share of what one packed copy earns on average.
const FIRST_TEMPERATURE: f64 = 0.05;
/// The tries of the first cooling. The budget may be a time, so the tries to come are not known:
/// each cooling is followed by one twice as long.
const FIRST_COOLING: u64 = 250;

pub(super) fn anneal(tries: &mut Tries<'_, '_>) {
    let (mut current, mut merit) = (first_sequence(tries.textbook), tries.best_merit);
    let mean_profit = tries.textbook.profit(&tries.best) as f64 / tries.best.len().max(1) as f64;
    let mut cooling = FIRST_COOLING;
    loop {
        for left in (1..=cooling).rev() {
            let temperature = FIRST_TEMPERATURE * mean_profit * left as f64 / cooling as f64;
            let trial = neighbour(&current, tries);
            let Some(trial_merit) = try_sequence(&trial, tries) else { return };
            let loss = (merit - trial_merit) as f64;
            if loss <= 0.0 || tries.random.unit() < decay(loss / temperature) {
                (current, merit) = (trial, trial_merit);
            }
        }
        cooling = cooling.saturating_mul(2);
    }
}

/// `exp(-x)`, as `(1 - x / 1024)^1024`. The platform's own function may differ between machines in
/// its last bit, and one decision that differs changes all that follows.
fn decay(x: f64) -> f64 {
    (0..10).fold((1.0 - x / 1024.0).max(0.0), |power, _| power * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_of_a_loss_is_near_the_exponential() {
        for x in [0.0, 0.01, 0.5, 1.0, 3.0, 10.0, 1024.0, 1e9, f64::INFINITY] {
            assert!((decay(x) - (-x).exp()).abs() < 3e-4, "{x}");
        }
    }
}
