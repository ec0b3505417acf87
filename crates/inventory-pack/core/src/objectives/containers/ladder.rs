//! The exact engine: goes through the sets of bins by rising cost, and asks of each whether everything fits.
//!
//! The cheapest set that is not refuted is a lower bound. A set that a short search does not settle stays
//! open, and is asked again with twice the work, while the listing goes on above it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use itertools::Itertools;

use crate::objectives::job::{Job, NO_PACKING, Pattern};
use crate::objectives::tuning::containers::*;
use crate::random::Random;
use crate::solver::coroutine::{Meter, unless};
use crate::solver::fit::Verdict;
use crate::solver::portfolio::fit_all;
use crate::solver::tuning::fit::{MAX_BINS, MAX_COPIES};

/// A set of bins, by how many of each type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rung {
    value: u64,
    counts: Vec<u32>,
    /// Only this type and later ones are added to it, so that each set is listed once.
    first_type: usize,
    /// What its last attempt was allowed.
    work: u64,
}

pub(super) async fn run(job: Arc<Job>, mut random: Random, mut meter: Meter) {
    let copies = job.plain.total_copies();
    if copies > MAX_COPIES.into() || job.supplies.len() > MAX_BINS {
        return;
    }
    // Bins that cost nothing are in every set.
    let counts = job
        .supplies
        .iter()
        .map(|supply| if supply.cost == 0 { supply.copies.min(copies as u32) } else { 0 })
        .collect();
    let mut unlisted =
        BinaryHeap::from([Reverse(Rung { value: job.fixed_cost, counts, first_type: 0, work: 0 })]);
    let mut open: Vec<Rung> = Vec::new();
    while !job.incumbent.is_settled() {
        let (best, bound) = (job.best(), job.lower_bound());
        open.retain(|rung| (bound..best).contains(&rung.value));
        let next = unlisted.peek().map_or(NO_PACKING, |rung| rung.0.value);
        job.raise_bound(open.first().map_or(next, |rung| rung.value));
        meter.spend(20 + open.len()).await;
        let had = |&rank: &usize| open[rank].work.saturating_mul(rank as u64 + 1);
        let neediest = (0..open.len()).min_by_key(had);
        let has_room = open.len() < MOST_OPEN_RUNGS
            && unlisted.len() * job.supplies.len() < MOST_UNLISTED_COUNTS;
        let may_list = next < best
            && has_room
            && neediest.is_none_or(|rank| had(&rank) >= FIRST_RUNG_WORK * open.len() as u64);
        if may_list && let Some(Reverse(rung)) = unlisted.pop() {
            unlisted.extend(successors(&job, &rung).filter(|next| next.value < best).map(Reverse));
            meter.count(30 * job.supplies.len());
            if rung.value >= bound && open_area(&job, &rung) >= job.total_area {
                open.push(rung);
            }
        } else if let Some(rank) = neediest {
            let rung = &mut open[rank];
            rung.work = rung.work.saturating_mul(2).max(FIRST_RUNG_WORK);
            let is_needless = || !(job.lower_bound()..job.best()).contains(&rung.value);
            if unless(is_needless, is_settled_by_asking(&job, rung, random.bits(), &mut meter))
                .await
                == Some(true)
            {
                open.remove(rank);
            }
        } else {
            return;
        }
    }
}

fn successors(job: &Job, rung: &Rung) -> impl Iterator<Item = Rung> {
    let addable = (rung.first_type..job.supplies.len()).filter(|&index| {
        job.supplies[index].cost > 0 && rung.counts[index] < job.supplies[index].copies
    });
    addable.map(|index| {
        let mut counts = rung.counts.clone();
        counts[index] += 1;
        Rung { value: rung.value + job.supplies[index].cost, counts, first_type: index, work: 0 }
    })
}

fn open_area(job: &Job, rung: &Rung) -> u64 {
    rung.counts
        .iter()
        .zip(&job.plain.bins)
        .map(|(&count, bin)| u64::from(count) * bin.open_area())
        .sum()
}

async fn is_settled_by_asking(job: &Job, rung: &Rung, seed: u64, meter: &mut Meter) -> bool {
    let types = (0..)
        .zip(&rung.counts)
        .flat_map(|(bin, &count)| std::iter::repeat_n(bin, count as usize))
        .collect_vec();
    let bins = types.iter().map(|&bin: &u32| job.plain.bins[bin as usize].clone()).collect();
    let verdict = fit_all(job.question(job.everything(), bins), &[], rung.work, seed, meter).await;
    verdict.map(|spots| job.offer(Pattern::of_packing(spots, &types))) != Verdict::Unsettled
}
