//! Rearranges a sheet that is cut from edge to edge, so that it leaves the largest offcut and then takes the
//! fewest cuts. It is a short ruin and recreate that keeps the sheet's copies.

use std::cmp::Reverse;

use super::job::{Job, Pattern};
use super::tuning::offcuts::*;
use crate::random::Random;
use crate::solver::coroutine::Meter;
use crate::solver::presolve::plain::Pick;
use crate::solver::space::extent::{X, Y};
use crate::solver::space::sheet::Sheet;
use crate::solver::space::slicing::Slicing;

/// The work that [`enlarge`] takes at most.
pub(super) fn work(job: &Job) -> u64 {
    if job.plain.is_guillotine() && !job.plain.rules.has_stacks {
        (WORK_PER_COPY * job.plain.total_copies()).min(MOST_WORK)
    } else {
        0
    }
}

/// The patterns are legal at every pause. The emptiest gets half of the work, as its offcut is the one to keep.
pub(super) async fn enlarge(job: &Job, patterns: &mut [Pattern], meter: &mut Meter) {
    let (total, count) = (work(job), patterns.len() as u64);
    let (least, random) = (job.plain.least_sides(), &mut Random::new(0));
    let mut by_fill: Vec<_> =
        patterns.iter_mut().filter(|pattern| pattern.spots.len() <= MOST_COPIES).collect();
    by_fill.sort_by_cached_key(|pattern| pattern.area());
    for (nth, pattern) in by_fill.into_iter().enumerate() {
        let share = if nth == 0 { total / 2 } else { total / 2 / count };
        if job.plain.bins[pattern.bin as usize].stages_if_clear().is_some() && meter.spent() < total
        {
            rearrange(
                job,
                &Sheet::blank(&job.plain, pattern.bin, least),
                pattern,
                share,
                random,
                meter,
            )
            .await;
        }
    }
}

/// More is better.
fn merit(job: &Job, bin: u32, slicing: &Slicing) -> (u64, Reverse<usize>) {
    let size = job.supplies[bin as usize].size.map(u64::from);
    let spare =
        [X, Y].map(|axis| size[axis] - u64::from(slicing.size()[axis]) * job.rulers[axis].scale);
    // A strip that none of the parts would fit is only waste.
    let least = [X, Y].map(|axis| u64::from(slicing.frame().least[axis]) * job.rulers[axis].scale);
    let strips = [X, Y]
        .map(|axis| if spare[axis] >= least[axis] { spare[axis] * size[1 - axis] } else { 0 });
    let offcut = strips[X].max(strips[Y]);
    (offcut, Reverse(slicing.uneven_joins() + spare.iter().filter(|&&length| length > 0).count()))
}

async fn rearrange(
    job: &Job,
    blank: &Sheet,
    pattern: &mut Pattern,
    share: u64,
    random: &mut Random,
    meter: &mut Meter,
) {
    let (plain, until) = (&job.plain, meter.spent() + share);
    let rate = |sheet: &Sheet| sheet.slicing().map(|slicing| merit(job, blank.bin, slicing));
    let (mut work, mut removed) = (0, Vec::new());
    let mut sheet = blank.holding(plain, &pattern.spots, &mut work);
    let (mut trial, mut best) = (sheet.clone(), rate(&sheet));
    while meter.spent() < until {
        let count = 1 + random.below(trial.copies().min(MOST_REMOVED));
        work += trial.remove(plain, blank, count, random, &mut removed);
        removed.sort_by_cached_key(|&Pick { piece, .. }| {
            (plain.pieces[piece as usize].area() as f64 * (1.0 + random.unit())).to_bits()
        });
        while let Some(&Pick { piece, .. }) = removed.last()
            && let Some(opening) = trial.opening(
                plain,
                plain.pieces[piece as usize].kind,
                || random.unit() >= BLINK_CHANCE,
                &mut work,
            )
        {
            work += trial.insert(plain, piece, opening, random);
            removed.pop();
        }
        let merit = rate(&trial).filter(|_| removed.is_empty());
        if merit > best {
            pattern.spots = Pattern::of_sheet(job, &trial).spots;
            work += 20 * trial.copies();
        }
        if merit >= best {
            best = merit;
            sheet.clone_from(&trial);
        } else {
            trial.clone_from(&sheet);
        }
        removed.clear();
        meter.spend(std::mem::take(&mut work) + 4 * sheet.copies() + 20).await;
    }
}
