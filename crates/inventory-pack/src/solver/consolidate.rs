//! When everything fits, moves it into the earliest bins.

use super::schedule;
use crate::budget::Meter;
use crate::options::Options;
use crate::solver::bounds::prices::Relaxation;
use crate::solver::construct::{self, Draft, Stock};
use crate::solver::incumbent::{Incumbent, Standing};
use crate::solver::presolve::plain::{Piece, PlainProblem, Spot};

/// The most steps that go into trying to leave the last bins empty.
const STEPS: u64 = 20_000;

/// `spots` must hold every copy.
pub(super) fn into_earliest_bins(
    plain: &PlainProblem,
    stock: &mut Stock,
    mut spots: Vec<Spot>,
    options: &Options,
    meter: &mut Meter,
) -> Vec<Spot> {
    meter.lend(STEPS, |meter| {
        while let Some(fewer) = without_last_bin(plain, &spots, options, meter) {
            spots = fewer;
        }
    });
    let mut draft = Draft::new(plain, stock, &spots);
    draft.gather();
    draft.spots()
}

/// A packing of everything in the bins before the last that `spots` uses, if a search finds one.
fn without_last_bin(
    plain: &PlainProblem,
    spots: &[Spot],
    options: &Options,
    meter: &mut Meter,
) -> Option<Vec<Spot>> {
    let last = spots
        .iter()
        .map(|spot| spot.bin)
        .max()
        .filter(|&last| last > 0 && meter.spend(100 * spots.len()))?;
    let fewer = PlainProblem {
        pieces: plain.pieces.iter().map(|piece| Piece { required: true, ..*piece }).collect(),
        bins: plain.bins[..last as usize].to_vec(),
        max_weight: plain.max_weight,
    };
    let relaxation = Relaxation::new(&fewer)?;
    let staying: Vec<Spot> = spots.iter().copied().filter(|spot| spot.bin < last).collect();
    let first = construct::finished(&fewer, &mut Stock::new(&fewer, &relaxation.ranking), &staying);
    let incumbent = Incumbent::new(&fewer, &relaxation, first, &|_: &Standing| {});
    schedule::search(&fewer, &relaxation, &incumbent, options, meter);
    incumbent.profit().map(|_| incumbent.spots())
}
