//! Finds the pattern that is worth most at given prices, which is a knapsack problem on one bin.

use itertools::Itertools;

use super::sheet::Sheet;
use crate::objectives::job::{Job, Pattern};
use crate::random::Random;
use crate::solver::coroutine::Meter;
use crate::solver::portfolio::Portfolio;
use crate::solver::presolve::plain::{Pick, Spot};

/// Copies that a pattern may hold, and the price of each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Priced {
    pub pick: Pick,
    pub price: u64,
}

/// A quick guess: the copies go in by price for their size, give or take some noise.
pub(super) fn greedily(
    job: &Job,
    blank: &Sheet,
    offers: &[Priced],
    random: &mut Random,
    meter: &mut Meter,
) -> Pattern {
    let (noise, favours_large) = (0.02 + 0.3 * random.unit() as f32, random.below(3) == 0);
    let kind = |offer: &Priced| job.plain.pieces[offer.pick.piece as usize].kind;
    let rank = |offer: &Priced| {
        let area = kind(offer).shape.area() as f32;
        let size = if favours_large { area.sqrt() * area.sqrt().sqrt() } else { area };
        offer.price as f32 / size * (1.0 + noise * random.unit() as f32)
    };
    let mut order = offers.iter().map(rank).zip(0u32..).collect_vec();
    order.sort_unstable_by_key(|&(rank, index)| {
        (u64::from(!rank.to_bits()) << 32) | u64::from(index)
    });
    let (mut sheet, mut work) = (blank.clone(), 40 + 8 * offers.len());
    for (_, index) in order {
        let offer = &offers[index as usize];
        for _ in 0..offer.pick.copies {
            let Some(opening) = sheet.opening(kind(offer), || random.below(16) > 0, &mut work)
            else {
                break;
            };
            work += sheet.insert(job, offer.pick.piece, opening, random);
        }
    }
    meter.count(work);
    sheet.pattern()
}

/// What the knapsack solver has found out about one type of bin.
pub(super) struct Appraisal {
    pub pattern: Pattern,
    /// No pattern is worth more.
    pub bound: u64,
}

/// Searches for about this much work, or until it knows whether some pattern is worth more than `enough`.
pub(super) async fn thoroughly(
    job: &Job,
    bin: u32,
    offers: &[Priced],
    (enough, work): (u64, u64),
    seed: u64,
    meter: &mut Meter,
) -> Appraisal {
    let room = job.plain.bins[bin as usize].clone();
    let kind = |offer: &Priced| job.plain.pieces[offer.pick.piece as usize].kind;
    let offers = offers.iter().filter(|offer| room.admits(kind(offer))).collect_vec();
    let capped = offers.iter().map(|offer| Pick {
        copies: room.most_copies(kind(offer)).min(offer.pick.copies.into()) as u32,
        ..offer.pick
    });
    let mut question = job.question(capped, vec![room.clone()]);
    for (piece, offer) in question.pieces.iter_mut().zip(&offers) {
        (piece.required, piece.profit) = (false, offer.price);
    }
    let mut portfolio =
        Portfolio::nested(question, &[], seed, meter).await.expect("nothing is required");
    let context = portfolio.context.clone();
    let bound = || context.incumbent.bound().map_or(0, |bound| bound.profit);
    // The first pattern that pays is seldom a good one, so the search goes on a little.
    portfolio.search(work / 16, meter).await;
    portfolio
        .schedule
        .run_for(work, || context.profit() <= Some(enough) && bound() > enough, meter)
        .await;
    let spots = context.incumbent.packing();
    let spots =
        spots.iter().map(|spot| Spot { piece: offers[spot.piece as usize].pick.piece, ..*spot });
    Appraisal { pattern: Pattern::once(bin, spots), bound: bound() }
}
