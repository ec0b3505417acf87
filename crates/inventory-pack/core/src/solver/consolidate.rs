//! When everything fits, tries to leave the last bins empty: a player expects the first bag to fill first.

use std::sync::Arc;

use super::construct::Draft;
use super::context::Context;
use super::coroutine::Meter;
use super::fit::Verdict;
use super::portfolio::fit_all;
use super::presolve::plain::{PlainProblem, Spot};
use super::tuning::construct::{CONSOLIDATION_COPIES, CONSOLIDATION_WORK};

/// Replaces the incumbent with packings in ever fewer bins, for as long as a short search finds them.
pub(super) async fn run(context: Arc<Context>, seed: u64, mut meter: Meter) {
    let Context { plain, catalogue, incumbent, .. } = &*context;
    if plain.bins.len() == 1 || incumbent.packing().len() > CONSOLIDATION_COPIES {
        return;
    }
    let mut spots = incumbent.packing().to_vec();
    if !plain.holds_everything(&spots) {
        // Copies that earn nothing are added only by finishing.
        let mut draft = Draft::new(plain, catalogue, &spots);
        draft.finish(&mut meter).await;
        spots = draft.into_spots();
    }
    while plain.holds_everything(&spots)
        && let Some(last @ 1..) = spots.iter().map(|spot| spot.bin).max()
        && let Some(work) = CONSOLIDATION_WORK.checked_sub(meter.spent())
    {
        let fewer = PlainProblem { bins: plain.bins[..last as usize].to_vec(), ..plain.clone() };
        let staying: Vec<Spot> = spots.iter().copied().filter(|spot| spot.bin < last).collect();
        let Verdict::Fits(packed) = fit_all(fewer, &staying, work, seed, &mut meter).await else {
            return;
        };
        debug_assert_eq!(plain.broken_rule(&packed), None);
        incumbent.offer_or_tie(plain.score(&packed), packed.clone(), |_, _| true);
        spots = packed;
    }
}
