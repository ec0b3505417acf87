//! Can any choice of the copies fill a bin exactly? If none can, the bound need not pay for all of its area.
//!
//! With no waste, some copy stands in the left corner of each valley of the skyline, so trying each there is a
//! complete search. With long sides few lengths are sums of sides, which keeps it small.

use itertools::Itertools;

use crate::model::skyline::{Ledge, lift, valleys};
use crate::solver::coroutine::Effort;
use crate::solver::presolve::plain::{Bin, Piece, PlainProblem};
use crate::solver::space::bits::WORD;
use crate::solver::space::symmetry::Symmetry;
use crate::solver::sums::LongSums;
use crate::solver::tuning::bounds::{EXACT_FILL_COPIES, EXACT_FILL_SIDES};

/// True proves that every packing leaves some area empty.
pub(crate) async fn must_waste(plain: &PlainProblem, effort: Effort<'_>) -> bool {
    let [bin] = &plain.bins[..] else { return false };
    let suits = plain.rules.are_plain()
        && bin.blocks.is_empty()
        && EXACT_FILL_SIDES.contains(&bin.width.max(bin.height))
        && plain.total_copies() <= EXACT_FILL_COPIES;
    suits && has_no_exact_fill(bin, &plain.pieces, effort).await
}

async fn has_no_exact_fill(bin: &Bin, pieces: &[Piece], mut effort: Effort<'_>) -> bool {
    let sums_across = |transpose: bool| {
        let view = Symmetry::transposing(transpose);
        let (length, mut sums) = (view.bin(bin).width, LongSums::new(view.bin(bin).width));
        for piece in pieces {
            (0..piece.copies).for_each(|_| sums.add(view.shape(piece.kind.shape).widths()));
        }
        let count = (0..=length).filter(|&at| sums.contains(at)).count();
        (count as f64 / f64::from(length + 1), sums)
    };
    // The floor lies along the side where fewer lengths are sums, as that leaves fewer ways to fill a valley.
    let [(across, widths), (up, heights)] = [false, true].map(sums_across);
    let view = Symmetry::transposing(up < across);
    let (widths, heights) = if view.transpose { (heights, widths) } else { (widths, heights) };
    let Bin { width, height: ceiling, .. } = view.bin(bin);
    effort.meter.count((width + ceiling) as usize * (1 + 4 * pieces.len() / WORD));
    let sizes = pieces.iter().enumerate().flat_map(|(index, piece)| {
        view.shape(piece.kind.shape).sizes().map(move |size| (index, size))
    });
    let sizes = sizes.sorted_unstable_by_key(|&(index, size)| (size, index)).collect_vec();

    // Each node is a skyline with the copies that are left of each piece.
    let mut nodes = vec![(
        vec![Ledge { x: 0, width, y: 0 }],
        pieces.iter().map(|piece| piece.copies).collect_vec(),
    )];
    while let Some((ledges, left)) = nodes.pop() {
        let Some(valley) = valleys(&ledges, ceiling).min_by_key(|valley| valley.width) else {
            return false;
        };
        if effort.spend(20 + sizes.len() / 2).await.is_err() {
            return false;
        }
        let room = ceiling - valley.y;
        for &(index, (width, height)) in
            sizes.iter().take_while(|&&(_, (width, _))| width <= valley.width)
        {
            let leaves_sums = height <= room
                && widths.contains(valley.width - width)
                && heights.contains(room - height);
            if left[index] > 0 && leaves_sums {
                let (mut ledges, mut left) = (ledges.clone(), left.clone());
                lift(&mut ledges, valley.index, valley.x, valley.x + width, valley.y + height);
                left[index] -= 1;
                nodes.push((ledges, left));
            }
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;
    use crate::random::Random;
    use crate::solver::coroutine::complete;
    use crate::solver::presolve::presolve;
    use crate::testing::{best_profit, cut_up, rectangles};

    /// Whether it proves waste, and the area of the bin as presolve leaves it.
    fn verdict(problem: &Problem) -> (bool, u64) {
        complete(async |meter| {
            let (plain, _) = presolve(problem, meter).await.unwrap();
            (
                has_no_exact_fill(&plain.bins[0], &plain.pieces, Effort::new(meter, 1_000_000))
                    .await,
                plain.open_area(),
            )
        })
    }

    #[test]
    fn it_agrees_with_brute_force() {
        let (mut random, mut proofs) = (Random::new(1), 0);
        for case in 0..500 {
            let mut side = |least: u32| least + random.below(3) as u32;
            // A single cell keeps presolve from dividing the lengths.
            let items =
                [(side(2), side(2), 2), (side(1), side(2), 2), (side(2), side(1), 1), (1, 1, 1)];
            let problem =
                rectangles(&[(side(4), side(4))], &items).rotation(case % 2 == 0).build().unwrap();
            let (must_waste, area) = verdict(&problem);
            assert_eq!(must_waste, best_profit(&problem) < Some(area), "case {case}");
            proofs += u32::from(must_waste);
        }
        assert!((50..450).contains(&proofs), "{proofs}");
    }

    #[test]
    fn it_never_rules_out_a_planted_fill() {
        let random = &mut Random::new(2);
        for count in 5..40 {
            let parts = cut_up((3000, 2000), count, count % 2 == 0, random);
            let items = parts
                .iter()
                .map(|part| (part.width, part.height, 1))
                .chain([(701, 333, 2)])
                .collect_vec();
            assert!(
                !verdict(&rectangles(&[(3000, 2000)], &items).build().unwrap()).0,
                "{count} parts"
            );
        }
    }
}
