//! Turns a problem into its plain form, so that the engines need to know only rectangles, bins and weight.
//!
//! Spacing grows every item, block and bin by the same amount, after which rectangles may touch. Margins
//! shrink the bins, pins become blocks, and all lengths are divided by their greatest common divisor.
//! Items that nothing tells apart merge into one piece.

mod containers;
pub(crate) mod plain;
mod postsolve;
pub(crate) mod shape;
mod tighten;

use std::cmp::Reverse;

use itertools::Itertools;

pub(crate) use self::containers::Supply;
use self::containers::{bin_types, merge_equal_types};
use self::plain::{Bin, Kind, Piece, PlainProblem, UNLIMITED, descending, sort_key};
pub(crate) use self::postsolve::Postsolve;
use self::shape::Shape;
use self::tighten::{Room, shrink_bins};
use super::coroutine::{Meter, RUN, sort_by_key};
use super::sums::gcd;
use crate::model::{Item, Problem, Rect};

/// The plain form and the way back. Under an objective its bins are the types of bin, each listed once.
/// `None` proves that the pins and minimums cannot be met.
pub(crate) async fn presolve(
    problem: &Problem,
    meter: &mut Meter,
) -> Option<(PlainProblem, Postsolve)> {
    let (mut types, mut max_weight) = bin_types(problem)?;
    if problem.objective().is_some() {
        types = merge_equal_types(
            types,
            problem.items.iter().map(|item| item.copies).sum::<u64>() as u32,
        );
        // Everything is packed, so the overall limit holds for every packing or for none.
        let unpinned_weight = |item: &Item| item.weight * (item.copies - item.pins.len() as u64);
        std::mem::replace(&mut max_weight, UNLIMITED)
            .checked_sub(problem.items.iter().map(unpinned_weight).sum())?;
    } else if let [(only, Supply { copies: 1, .. })] = &mut types[..] {
        // A lone bin's limit is the overall one, which spares the engines from telling them apart.
        max_weight = max_weight.min(std::mem::replace(&mut only.max_weight, UNLIMITED));
    }
    let (mut bins, supplies): (Vec<Bin>, Vec<Supply>) = types.into_iter().unzip();
    let scale = common_divisor(problem, &bins);
    for bin in bins.iter_mut().filter(|_| scale > 1) {
        let divided = |block: &Rect| {
            Rect::new(block.x / scale, block.y / scale, block.width / scale, block.height / scale)
        };
        (bin.width, bin.height, bin.blocks) =
            (bin.width / scale, bin.height / scale, bin.blocks.iter().map(divided).collect());
        if let Some(saw) = &mut bin.saw {
            saw.pins = saw.pins.iter().map(divided).collect();
        }
    }
    let mut plain = PlainProblem { pieces: Vec::new(), bins, max_weight };
    let room = Room::new(&plain, &supplies);
    let mut postsolve = Postsolve::new(problem, scale, supplies);
    let pieces = sorted_pieces(problem, &room, scale, meter).await?;
    plain.pieces.reserve(pieces.len());
    for run in pieces.chunks(RUN) {
        meter.spend(5 * run.len()).await;
        for &(piece, item) in run {
            match plain.pieces.last_mut() {
                Some(last) if Piece { copies: piece.copies, ..*last } == piece => {
                    last.copies =
                        room.capped(&piece, u64::from(last.copies) + u64::from(piece.copies))?;
                }
                _ => {
                    plain.pieces.push(piece);
                    postsolve.begin_piece();
                }
            }
            postsolve.add_source(item, piece.copies);
        }
    }
    shrink_bins(&mut plain);
    if problem.objective().is_none() {
        postsolve.list_every_bin(&mut plain);
    }
    Some((plain, postsolve))
}

fn common_divisor(problem: &Problem, bins: &[Bin]) -> u32 {
    let sides = problem
        .items
        .iter()
        .flat_map(|item| [item.width, item.height])
        .map(|side| side + problem.spacing);
    let edges = bins
        .iter()
        .flat_map(|bin| bin.blocks.iter())
        .flat_map(|block| [block.x, block.y, block.width, block.height]);
    let mut divisor = 0;
    for length in sides.chain(edges) {
        divisor = gcd(divisor, length.into());
        if divisor == 1 {
            break;
        }
    }
    divisor.max(1) as u32
}

/// A required and an optional piece for each item that has them, with the item's position: the required
/// first, and then by profit per area.
async fn sorted_pieces(
    problem: &Problem,
    room: &Room,
    scale: u32,
    meter: &mut Meter,
) -> Option<Vec<(Piece, u32)>> {
    let has_limit = (problem.max_weight.is_some() && problem.objective().is_none())
        || problem.containers.iter().any(|bin| bin.max_weight.is_some());
    let kind_of = |item: &Item| {
        let side = |length: u32| (length + problem.spacing) / scale;
        let shape = Shape::new(side(item.width), side(item.height), problem.may_rotate(item));
        let weight = if has_limit { item.weight } else { 0 };
        Some(Kind { shape: shape.within(room.width, room.height)?, weight })
    };
    let mut pieces = Vec::with_capacity(problem.items.len());
    for (index, item) in problem.items.iter().enumerate() {
        if index % RUN == 0 {
            meter.spend(5 * RUN.min(problem.items.len() - index)).await;
        }
        let pinned = item.pins.len() as u64;
        let needed = problem.least_copies(item).saturating_sub(pinned);
        let kind = match kind_of(item) {
            Some(kind) => kind,
            None if needed > 0 => return None,
            None => continue,
        };
        for (required, copies) in [(true, needed), (false, item.copies - pinned - needed)] {
            let mut piece = Piece { kind, profit: item.profit, copies: 0, required };
            piece.copies = if copies == 0 { 0 } else { room.capped(&piece, copies)? };
            if piece.copies > 0 {
                pieces.push((piece, index as u32));
            }
        }
    }
    // Sorting short keys is quicker, and they leave few ties to break. A key's low bits are its position.
    let key = |((piece, _), position): (&(Piece, u32), u32)| {
        sort_key(u8::from(!piece.required), descending(piece.density()), position)
    };
    let mut order = pieces.iter().zip(0..).map(key).collect_vec();
    sort_by_key(&mut order, |&key| key, meter).await;
    let mut sorted = Vec::with_capacity(pieces.len());
    for run in order.chunks(RUN) {
        sorted.extend(run.iter().map(|&key| pieces[key as u32 as usize]));
        meter.spend(5 * run.len()).await;
    }
    let mut rest = &mut sorted[..];
    for tied in order.chunk_by(|a, b| a >> 32 == b >> 32) {
        let own = rest.split_off_mut(..tied.len()).unwrap_or_default();
        if own.len() > 1 {
            sort_by_key(own, |&(piece, item)| (Reverse(piece.profit), piece.kind, item), meter)
                .await;
        }
    }
    Some(sorted)
}
