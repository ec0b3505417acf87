//! The *palletiser*: the engine for copies of one rectangle that may turn, in one clear bin.
//!
//! Its bound colours the pallet, in each of several [scales](scaled). Its layouts come of [cutting](partition) the pallet
//! into [L shapes](ell).

mod ell;
mod partition;
mod scaled;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::ell::Ell;
use self::partition::Partitioner;
use self::scaled::Pallet;
use crate::solver::context::Context;
use crate::solver::coroutine::Meter;
use crate::solver::presolve::plain::{PlainProblem, Spot};
use crate::solver::tuning::pallet::*;

fn pallet_of(plain: &PlainProblem) -> Option<Pallet> {
    let ([piece], [bin]) = (&plain.pieces[..], &plain.bins[..]) else { return None };
    let shape = piece.kind.shape;
    let sides = [shape.width.max(shape.height), shape.width.min(shape.height)];
    let is_pallet = plain.is_of_free_rectangles()
        && shape.turns
        && bin.blocks.is_empty()
        && bin.saw.is_none()
        && piece.kind.weight.saturating_mul(piece.copies.into()) <= plain.weight_capacity()
        && bin.width.max(bin.height) / sides[1] <= MOST_IN_A_ROW;
    is_pallet.then_some(Pallet { size: bin.size(), sides })
}

/// Whether the engine can work on this problem.
pub(crate) fn suits(plain: &PlainProblem) -> bool {
    pallet_of(plain).is_some()
}

/// Lowers the bound, and then adds one box after another to the best layout, for as long as it can.
pub(crate) async fn run(context: Arc<Context>, mut meter: Meter) {
    let Some(pallet) = pallet_of(&context.plain) else { return };
    let piece = context.plain.pieces[0];
    let most = most_boxes(pallet, &mut meter).await;
    if piece.required && most < piece.copies {
        return context.incumbent.refute();
    }
    let most = most.min(piece.copies);
    context.tighten(piece.profit * u64::from(most));
    let Some(small) = pallet.rescalings().find(|other| pallet.is_equivalent_to(*other)) else {
        return;
    };
    if small.size.iter().any(|&length| length > LONGEST_SIDE) || most > MOST_BOXES {
        return;
    }
    let mut partitioner = Partitioner::new(small);
    while !context.incumbent.is_settled() {
        let packed = context.incumbent.packing().len() as u32;
        let wanted = if piece.required { piece.copies } else { packed + 1 };
        let layout =
            if packed < most { partitioner.layout(wanted, &mut meter).await } else { None };
        let Some(mut layout) = layout else { return };
        layout.truncate(piece.copies as usize);
        meter.spend(layout.len().pow(2)).await;
        let spots =
            pallet.layout_from(small, &layout).into_iter().map(|rect| Spot::new(0, 0, rect));
        if !context.offer(&spots.collect::<Vec<_>>())
            && context.incumbent.packing().len() as u32 == packed
        {
            return;
        }
    }
}

async fn most_boxes(pallet: Pallet, meter: &mut Meter) -> u32 {
    let mut most = u32::MAX;
    for Pallet { size, sides } in pallet.rescalings() {
        if let [Ok(width), Ok(height)] = size.map(u16::try_from) {
            most = most.min(Ell::rectangle(width, height).most_boxes(sides));
        }
        meter.spend(100 + 40 * sides[0] as usize + size[0].max(size[1]) as usize / 10).await;
    }
    most
}
