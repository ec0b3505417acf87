//! Makes room for one more stack, in the fewest moves.
//!
//! It tries the cheapest things first: the stacks that are there, the free space, lifting what is under
//! one place, and lifting more. Only then does the solver repack everything, or prove that it cannot.

use super::Outcome;
use super::stacks::Stacks;
use crate::effort::Effort;
use crate::grid::{Board, Packing, Price, Refit, Request, Spot, pack};
use crate::model::{Layout, Problem};
use crate::tuning::pick_up::{MOVES_SHARE, SHALLOW_SHARE, STEPS_BEFORE_SOLVER};

/// Adds at most a full stack of an item. The limits on totals are the caller's to check.
pub(crate) async fn pick_up(
    problem: &Problem,
    carried: &Layout,
    (item, count): (usize, u32),
    effort: &mut Effort,
) -> Outcome {
    let items = carried.placements.iter().map(|own| own.item).chain([item]);
    let board = Board::new(problem, 0..problem.containers.len(), items, false);
    let mut stacks = Stacks::new(problem, &board, &carried.placements);
    let left = stacks.top_up(item, count.into());
    stacks.add(item, left);
    stacks.pieces.iter_mut().for_each(|piece| piece.drop_price = Price::MOVE);
    let request =
        Request { spare: stacks.mergeable(), ..Request::new(&board, stacks.pieces.clone()) };
    let mut refit = Refit::new(&request);
    refit.fill_free_space(effort).await;
    if refit.lacks_area() {
        return refusal(&stacks, item);
    }

    let start = effort.spent();
    let left_of = |steps: u64, effort: &Effort| steps.saturating_sub(effort.spent() - start);
    let steps = effort.share(MOVES_SHARE);
    effort.allow(effort.share(SHALLOW_SHARE).min(STEPS_BEFORE_SOLVER));
    refit.search_shallow(1, effort).await;
    effort.allow(left_of(steps.min(STEPS_BEFORE_SOLVER), effort));
    refit.search(effort).await;
    let mut repacked = None;
    if refit.best().is_none() && !refit.is_finished() {
        match repack(&stacks, &request, effort).await {
            Ok(spots) => {
                let pieces = stacks.pieces.iter().zip(&spots);
                let moves =
                    pieces.filter(|(piece, spot)| piece.home.is_some() && piece.home != **spot);
                refit.beat(Price::MOVE.times(moves.count()));
                repacked = Some(spots);
            }
            Err(Packing::Impossible) => return refusal(&stacks, item),
            Err(_) => {}
        }
        effort.allow((steps / 2).min(effort.rest()));
    } else {
        effort.allow(left_of(steps, effort));
    }
    refit.search(effort).await;
    match refit.best().or(repacked.as_deref()) {
        Some(spots) => Outcome::Done {
            layout: stacks.merged_at(spots).layout(),
            is_proven: refit.is_finished(),
        },
        None if refit.is_finished() => refusal(&stacks, item),
        None => Outcome::Unsettled,
    }
}

/// Asks the solver, with as many stacks merged away as can be.
async fn repack(
    stacks: &Stacks<'_>,
    request: &Request<'_>,
    effort: &mut Effort,
) -> Result<Vec<Option<Spot>>, Packing> {
    let (mut spare, pieces) = (request.spare.clone(), &stacks.pieces);
    let mut kept: Vec<usize> = (0..pieces.len()).collect();
    kept.sort_by_key(|&index| pieces[index].count);
    kept.retain(|&index| {
        let spare = &mut spare[pieces[index].item];
        let is_merged = *spare > 0 && !pieces[index].is_locked;
        *spare -= usize::from(is_merged);
        !is_merged
    });
    let own: Vec<_> = kept.iter().map(|&index| pieces[index]).collect();
    match pack(stacks.problem, stacks.board, &own, effort.rest(), effort).await {
        Packing::Found(found) => {
            let mut spots = vec![None; pieces.len()];
            kept.into_iter().zip(found).for_each(|(index, spot)| spots[index] = Some(spot));
            Ok(spots)
        }
        failure => Err(failure),
    }
}

/// Why it is proven not to go in.
fn refusal(stacks: &Stacks<'_>, item: usize) -> Outcome {
    let (board, free) = (stacks.board, stacks.free_cells());
    let mut forms = board.classes[board.class_of(item)].forms.clone();
    let has_place = forms.any(|form| board.places(form, &free).next().is_some());
    if has_place { Outcome::TooHeavy } else { Outcome::NoRoom }
}
