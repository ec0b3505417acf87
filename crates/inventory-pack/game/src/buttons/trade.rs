//! Looting as a [`Request`]: any stack may be moved, dropped or left behind, each at its price.

use itertools::Itertools;

use super::loot::Terms;
use super::stacks::Stacks;
use crate::grid::{Cap, Piece, Price, Request};
use crate::model::{Item, Problem};
use crate::tuning::loot::MAX_FOUND;

/// What is carried, topped up as far as the limits allow, and the rest of what is found as new pieces.
/// `None` when that is too much to search, or too little for a minimum.
pub(super) fn offer<'a>(carried: &Stacks<'a>, terms: &Terms) -> Option<(Stacks<'a>, Request<'a>)> {
    let (problem, board, mut stacks) = (carried.problem, carried.board, carried.clone());
    let mut counts = stacks.counts();
    let had = problem.resources_taken(counts.iter().copied());
    for item in stackable_and_left(problem, &counts) {
        let copies = affordable(problem, &counts, item);
        counts[item] += copies - stacks.top_up(item, copies);
    }
    let (cells, mut new_pieces) = (board.open.count(), 0);
    let mut spare = vec![usize::MAX / 2; problem.items.len()];
    for (index, item) in problem.items.iter().enumerate().filter(|(_, item)| item.copies > 0) {
        let (class, stack) = (&board.classes[board.class_of(index)], u64::from(item.stack()));
        let places = if class.forms.is_empty() { 0 } else { cells / class.area };
        let found = (item.copies - counts[index]).min(places * stack);
        new_pieces += found.div_ceil(stack);
        if new_pieces > MAX_FOUND {
            return None;
        }
        stacks.add(index, found);
        if item.min_copies > 0 {
            spare[index] = ((counts[index] + found).checked_sub(item.min_copies)? / stack) as usize;
        }
    }
    for piece in &mut stacks.pieces {
        let profit = problem.items[piece.item].profit.saturating_mul(piece.count.into());
        piece.drop_price =
            Price::of_profit(profit) + piece.home.map_or(Price::LEAVE, |_| Price::DROP);
    }
    let cap = |min, max: Option<u64>, each: &dyn Fn(&Item) -> u64| {
        let amount =
            |piece: &Piece| each(&problem.items[piece.item]).saturating_mul(piece.count.into());
        Cap {
            min,
            max: max.unwrap_or(u64::MAX),
            amounts: stacks.pieces.iter().map(amount).collect(),
        }
    };
    // A minimum that is not met yet is left for the solver to reach.
    let resources = (problem.limits.iter().zip(had))
        .map(|(own, had)| cap(own.min.min(had), own.max, &|item| item.amount_of(&own.resource)));
    let weight = problem.max_weight.map(|max| cap(0, Some(max), &Item::weight));
    let request = Request {
        spare,
        move_price: terms.move_price(),
        max_moves: terms.max_moves,
        caps: weight.into_iter().chain(resources).collect(),
        ..Request::new(board, stacks.pieces.clone())
    };
    Some((stacks, request))
}

/// Takes what the limits allow of the stacks that could not be kept whole. A stack of `before` gets its
/// old place if that is free.
pub(super) fn take_parts(stacks: &mut Stacks<'_>, before: &Stacks<'_>, terms: &Terms) {
    let (problem, board, mut counts) = (stacks.problem, stacks.board, stacks.counts());
    for item in stackable_and_left(problem, &counts) {
        let (own, copies) = (&problem.items[item], affordable(problem, &counts, item));
        let left = stacks.top_up(item, copies);
        counts[item] += copies - left;
        let in_use = stacks.pieces.iter().filter(|piece| piece.item == item).count();
        let had = before.pieces.iter().filter(|piece| piece.item == item);
        if left == 0 || in_use >= had.clone().count().saturating_add(terms.found_stacks[item]) {
            continue;
        }
        let (free, slack) = (stacks.free_cells(), stacks.slack());
        let homes = had.filter_map(|piece| piece.home).collect_vec();
        let forms = board.classes[board.class_of(item)].forms.clone();
        let offers = forms.flat_map(|form| board.places(form, &free)).map(|spot| {
            let bearable = slack[board.bin_at(spot.cell)].checked_div(own.weight);
            (left.min(own.stack().into()).min(bearable.unwrap_or(u64::MAX)), spot)
        });
        let best = offers.min_by_key(|&(count, spot)| (!homes.contains(&spot), u64::MAX - count));
        if let Some((count, spot)) = best.filter(|&(count, _)| count > 0) {
            let pose = board.placement(item, spot).pose();
            stacks.pieces.push(Piece {
                home: Some(spot),
                pose,
                ..stacks.new_piece(item, count as u32)
            });
            counts[item] += count;
        }
    }
}

/// The items that stack and have copies to take, with the most profit for their weight first.
fn stackable_and_left(problem: &Problem, counts: &[u64]) -> Vec<usize> {
    let items = problem.items.iter().zip(counts);
    let mut left =
        items.positions(|(item, &count)| item.stack() > 1 && count < item.copies).collect_vec();
    let rate = |a: usize, b: usize| {
        u128::from(problem.items[a].profit) * u128::from(problem.items[b].weight.max(1))
    };
    left.sort_by(|&a, &b| rate(b, a).cmp(&rate(a, b)));
    left
}

/// How many more copies of the item there are that the limits on totals allow.
fn affordable(problem: &Problem, counts: &[u64], item: usize) -> u64 {
    let own = &problem.items[item];
    let room = |max: Option<u64>, each: &dyn Fn(&Item) -> u64| {
        let (max, amount) = (max?, Some(each(own)).filter(|&amount| amount > 0)?);
        let amounts = problem.items.iter().zip(counts).map(|(own, &n)| each(own).saturating_mul(n));
        Some(amounts.fold(max, u64::saturating_sub) / amount)
    };
    let resources =
        problem.limits.iter().map(|own| room(own.max, &|item| item.amount_of(&own.resource)));
    let rooms = resources.chain([room(problem.max_weight, &Item::weight)]).flatten();
    rooms.fold(own.copies - counts[item], u64::min)
}
